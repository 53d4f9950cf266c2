// The grid on the page: its size, its picture and its text.

import { byId } from "./dom.js";
import { fit } from "./fit.js";
import { Painter } from "./painter.js";
import { THEMES } from "./palette.js";
import { Transcript } from "./transcript.js";

/** @import { Frame, Row, Send } from "./types.js" */

export class Screen {
  #stage = byId("stage", HTMLElement);
  #grid = byId("grid", HTMLElement);
  #canvas = byId("canvas", HTMLCanvasElement);
  #transcript = new Transcript();
  #send;
  #theme = THEMES.dark;
  #zoom = 0;
  #layout = { cell: { width: 0, height: 0 }, columns: 0, rows: 0 };
  /** @type {Row[]} */
  #rows = [];
  /** None while the canvas is not yet set up for the layout. @type {Painter | undefined} */
  #painter;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    new ResizeObserver(() => this.#refit()).observe(this.#stage, { box: "border-box" });
    this.#watchDensity();
    this.#canvas.addEventListener("contextrestored", () => this.#repaint());
  }

  /** A window that is dragged to another display changes its density, but not its size. */
  #watchDensity() {
    const changed = () => {
      this.#watchDensity();
      this.#refit();
    };
    const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    present.addEventListener("change", changed, { once: true });
  }

  /** @param {keyof THEMES} theme @param {number} zoom */
  restyle(theme, zoom) {
    [this.#theme, this.#zoom] = [THEMES[theme], zoom];
    this.#refit();
  }

  #refit() {
    const { width, height } = this.#stage.getBoundingClientRect();
    const room = { width: width * devicePixelRatio, height: height * devicePixelRatio };
    const [old, layout] = [this.#layout, fit(room, devicePixelRatio, this.#zoom)];
    const { cell, columns, rows } = (this.#layout = layout);
    const overflows = columns * cell.width > room.width || rows * cell.height > room.height;
    this.#stage.classList.toggle("scrolls", overflows);
    if (columns !== old.columns || rows !== old.rows) this.#send({ is: "resize", columns, rows });
    this.#repaint();
  }

  /** Paints everything, as soon as there are rows of the right size. */
  #repaint() {
    const { cell, columns, rows } = this.#layout;
    const pen = this.#canvas.getContext("2d", { alpha: false });
    this.#painter = undefined;
    if (!pen || this.#rows.length !== rows || this.#rows[0]?.symbols.length !== columns) return;
    [this.#canvas.width, this.#canvas.height] = [columns * cell.width, rows * cell.height];
    const density = devicePixelRatio;
    const [width, height] = [cell.width / density, cell.height / density];
    for (const [name, value] of Object.entries({ columns, rows, width, height, density })) {
      this.#grid.style.setProperty(`--${name}`, String(value));
    }
    const family = getComputedStyle(this.#grid).fontFamily;
    const painter = (this.#painter = new Painter(pen, cell, this.#theme, family));
    this.#rows.forEach((row) => painter.paint(row));
  }

  /** @param {Frame} frame */
  show({ columns, rows, changed, pad }) {
    if (this.#rows.length !== rows || this.#rows[0]?.symbols.length !== columns) {
      [this.#rows, this.#painter] = [[], undefined];
      this.#transcript.resize(rows);
    }
    for (const row of changed) {
      this.#painter?.paint(row, this.#rows[row.y]);
      this.#transcript.show(row);
      this.#rows[row.y] = row;
    }
    if (!this.#painter) this.#repaint();
    this.#grid.classList.toggle("selectable", pad.selectable);
  }

  /** The cell under a pointer, in fractions. @param {MouseEvent} event */
  locate({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const { columns, rows } = this.#layout;
    return { column: ((clientX - left) / width) * columns, row: ((clientY - top) / height) * rows };
  }
}
