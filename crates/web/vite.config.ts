import { join } from "node:path";

import { defineConfig } from "vite";

import { gameIcons } from "./build/game-icons.ts";
import { homeFrames } from "./build/home-frames.ts";
import { installable } from "./build/install.ts";
import { policy } from "./build/policy.ts";

const site = join(import.meta.dirname, "site");

export default defineConfig({
  root: site,
  // The site works from any path.
  base: "./",
  plugins: [
    gameIcons(),
    homeFrames(join(site, "built")),
    policy(),
    installable(join(site, "icon.svg")),
  ],
  logLevel: "warn",
  build: {
    outDir: "../../../target/web",
    emptyOutDir: true,
    reportCompressedSize: false,
    rolldownOptions: {
      input: ["index", "workbench"].map((page) => join(site, `${page}.html`)),
      output: {
        // By their names, the workbench's files are left out of what is installed for offline play.
        chunkFileNames: ({ moduleIds }) =>
          moduleIds.some((id) => id.includes("/site/workbench/"))
            ? "assets/workbench-[name]-[hash].js"
            : "assets/shared-[hash].js",
      },
    },
  },
});
