// What makes the site installable: its manifest, its icons and its service worker.

import { readFileSync } from "node:fs";

import { Resvg } from "@resvg/resvg-js";
import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const PAPER = "#f6f1e4";
const SIZES = [192, 512];
/** The share of an icon that a launcher's mask is sure to leave. */
const SAFE_SHARE = 0.7;

const iconName = (size: number): string => `icon-${size}.png`;

/** The picture in the file `svg`, in the middle of a square of paper. */
function drawIcon(svg: string, size: number): Buffer {
  const source = `data:image/svg+xml;base64,${readFileSync(svg, "base64")}`;
  const [side, margin] = [size * SAFE_SHARE, (size * (1 - SAFE_SHARE)) / 2];
  const framed = `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}">
    <image href="${source}" x="${margin}" y="${margin}" width="${side}" height="${side}"/></svg>`;
  return new Resvg(framed, { background: PAPER, font: { loadSystemFonts: false } })
    .render()
    .asPng();
}

function icons(svg: string): Plugin {
  const attrs = { rel: "apple-touch-icon", href: `./${iconName(192)}` };
  return {
    name: "icons",
    transformIndexHtml: () => [{ tag: "link", attrs, injectTo: "head" }],
    generateBundle() {
      for (const size of SIZES) {
        this.emitFile({ type: "asset", fileName: iconName(size), source: drawIcon(svg, size) });
      }
    },
  };
}

/** `svg` is the path of the site's icon. */
export function installable(svg: string): Plugin[] {
  const pwa = VitePWA({
    // `site/host/offline.ts` registers it, and chooses when a new release takes over.
    injectRegister: false,
    registerType: "prompt",
    manifest: {
      name: "Quadrille",
      short_name: "Quadrille",
      description: "Four classic games on squared paper: Rogue, Taxi, Empire and Exile.",
      categories: ["games"],
      background_color: PAPER,
      theme_color: PAPER,
      icons: SIZES.flatMap((size) =>
        ["any", "maskable"].map((purpose) => ({
          src: iconName(size),
          sizes: `${size}x${size}`,
          type: "image/png",
          purpose,
        })),
      ),
    },
    workbox: {
      globPatterns: ["**/*.{html,js,css,svg,png,woff2}", "**/{games_bg,*.part}-*.wasm"],
      globIgnores: ["**/workbench*"],
      maximumFileSizeToCacheInBytes: 64 << 20,
      inlineWorkboxRuntime: true,
      clientsClaim: true,
      // Every page has the site's own path, and other paths of the host are not the site's to answer.
      navigateFallback: null,
      ignoreURLParametersMatching: [/.*/],
      runtimeCaching: [
        {
          urlPattern: /\/tools_bg-[^/]*\.wasm$/,
          handler: "CacheFirst",
          options: { cacheName: "quadrille-tools", expiration: { maxEntries: 2 } },
        },
        {
          urlPattern: /\/workbench\.html/,
          handler: "NetworkFirst",
          options: { cacheName: "quadrille-workbench-page", networkTimeoutSeconds: 5 },
        },
        {
          // The workbench's own, and what a newer release of it shares with the games.
          urlPattern: /\/assets\/[^/]*\.(js|css)$/,
          handler: "CacheFirst",
          // Workbox deletes any database that has a cache's name, so this must not be the store's.
          options: { cacheName: "quadrille-assets", expiration: { maxEntries: 24 } },
        },
      ],
    },
  });
  return [icons(svg), ...pwa];
}
