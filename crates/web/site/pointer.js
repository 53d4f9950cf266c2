// Clicks, taps, the wheel and swipes on the grid.

import { byId } from "./dom.js";
import { clamp } from "./fit.js";

/** @import { Screen } from "./screen.js" */
/** @import { Send } from "./types.js" */

/** A notch is this many pixels of a wheel's turning, or this many rows of a swipe. */
const NOTCH = { pixels: 50, rows: 3 };

/** @param {Screen} screen @param {Send} send */
export function watchPointer(screen, send) {
  const [stage, grid] = [byId("stage", HTMLElement), byId("grid", HTMLElement)];
  let [turned, swipedFrom] = [0, 0];
  const scroll = (/** @type {number} */ amount) => {
    turned += amount;
    const notches = Math.trunc(turned);
    turned -= notches;
    if (notches) send({ is: "scroll", notches });
  };

  // A second click is a move in the game, unless the page has text worth selecting.
  grid.addEventListener("mousedown", (event) => {
    if (event.detail > 1 && !grid.classList.contains("selectable")) event.preventDefault();
  });
  grid.addEventListener("click", (event) => {
    if (getSelection()?.toString()) return;
    const { column, row } = screen.locate(event);
    byId("canvas", HTMLElement).focus({ preventScroll: true });
    send({ is: "click", column: Math.floor(column), row: Math.floor(row) });
  });

  const wheel = (/** @type {WheelEvent} */ { ctrlKey, deltaMode, deltaY }) => {
    if (ctrlKey || stage.scrollHeight > stage.clientHeight + 1) return;
    scroll(clamp(deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY / NOTCH.pixels : deltaY, -1, 1));
  };
  grid.addEventListener("wheel", wheel, { passive: true });

  grid.addEventListener("pointerdown", (event) => {
    [turned, swipedFrom] = [0, screen.locate(event).row];
  });
  grid.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch" || !event.isPrimary) return;
    const { row } = screen.locate(event);
    scroll((swipedFrom - row) / NOTCH.rows);
    swipedFrom = row;
  });
}
