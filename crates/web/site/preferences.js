// The toolbar's choices: text size, theme and pad.

import { byId } from "./dom.js";
import { clamp } from "./fit.js";

/** @import { Screen } from "./screen.js" */
/** What the player has chosen. The rest follows the device. @typedef {{ zoom?: number, dark?: boolean, pad?: boolean }} Choices */

const KEY = "quadrille.page";
const ZOOM = { least: -3, most: 10 };

/** @returns {Choices} */
function load() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {Screen} screen */
export function watchPreferences(screen) {
  const night = matchMedia("(prefers-color-scheme: dark)");
  const touch = matchMedia("(pointer: coarse)");
  let choices = load();
  const present = () => ({
    zoom: clamp(Math.round(Number(choices.zoom)) || 0, ZOOM.least, ZOOM.most),
    dark: Boolean(choices.dark ?? night.matches),
    pad: Boolean(choices.pad ?? touch.matches),
  });

  function apply() {
    const { zoom, dark, pad } = present();
    const theme = dark ? "dark" : "light";
    document.documentElement.dataset.theme = theme;
    document.body.classList.toggle("with-pad", pad);
    byId("theme", HTMLElement).ariaPressed = String(dark);
    byId("show-pad", HTMLElement).ariaPressed = String(pad);
    screen.restyle(theme, zoom);
  }

  /** @param {string} id @param {() => Choices} change */
  function offer(id, change) {
    byId(id, HTMLElement).addEventListener("click", () => {
      choices = { ...choices, ...change() };
      apply();
      try {
        localStorage.setItem(KEY, JSON.stringify(choices));
      } catch {
        // The choice then lasts as long as the page. The games report such storage themselves.
      }
    });
  }

  offer("smaller", () => ({ zoom: present().zoom - 1 }));
  offer("larger", () => ({ zoom: present().zoom + 1 }));
  offer("theme", () => ({ dark: !present().dark }));
  offer("show-pad", () => ({ pad: !present().pad }));
  night.addEventListener("change", apply);
  touch.addEventListener("change", apply);
  apply();
}
