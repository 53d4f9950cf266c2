// Painting rows of cells on a canvas whose pixels are the display's own.

import { look } from "./palette.js";
import { lineWidth, shape } from "./shapes.js";

/** @import { Look, Theme } from "./palette.js" */
/** @import { Cell, Row } from "./types.js" */

/** @template K, V @param {(key: K) => V} compute @returns {(key: K) => V} */
function remembering(compute) {
  const known = new Map();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key);
  };
}

/** Paints in one theme, at one size. */
export class Painter {
  #pen;
  #cell;
  #family;
  #size;
  /** How much narrower than the font a cell is. */
  #squeeze;
  #baseline;
  #font = "";
  #look;
  #shape;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Cell} cell
   * @param {Theme} theme
   * @param {string} family
   */
  constructor(pen, cell, theme, family) {
    this.#pen = pen;
    this.#cell = cell;
    this.#family = family;
    this.#look = remembering((/** @type {number} */ style) => look(style, theme));
    this.#shape = remembering((/** @type {string} */ symbol) => shape(symbol, cell));
    this.#size = Math.round(cell.height * 0.82);
    pen.font = `${this.#size}px ${family}`;
    const capital = pen.measureText("H");
    const squeeze = cell.width / capital.width;
    // Text that is not scaled is sharper, so a near fit is left alone.
    this.#squeeze = squeeze > 0.95 ? 1 : squeeze;
    this.#baseline = Math.round((cell.height + capital.actualBoundingBoxAscent) / 2);
    pen.textAlign = "center";
  }

  /** Paints the part of `row` that differs from `old`. @param {Row} row @param {Row} [old] */
  paint(row, old) {
    const differs = (/** @type {string} */ symbol, /** @type {number} */ x) =>
      symbol !== old?.symbols[x] || row.styles[x] !== old.styles[x];
    const first = row.symbols.findIndex(differs);
    if (first < 0) return;
    const [pen, { width, height }] = [this.#pen, this.#cell];
    // A letter may lean into the next cell, and a wide one starts a cell earlier still.
    const [from, to] = [first - 1, row.symbols.findLastIndex(differs) + 2];
    const [start, end] = [Math.max(0, from - 2), Math.min(row.symbols.length, to + 1)];
    pen.save();
    pen.beginPath();
    pen.rect(from * width, row.y * height, (to - from) * width, height);
    pen.clip();
    this.#paintPaper(row, start, end);
    for (let x = start; x < end; x++) this.#paintInk(row, x);
    pen.restore();
    this.#font = "";
  }

  /** @param {Row} row @param {number} start @param {number} end */
  #paintPaper({ y, styles }, start, end) {
    const { width, height } = this.#cell;
    const paper = (/** @type {number} */ x) => this.#look(styles[x] ?? 0).paper;
    for (let x = start, run = start; x < end; x++) {
      if (x + 1 < end && paper(x + 1) === paper(x)) continue;
      this.#pen.fillStyle = paper(x);
      this.#pen.fillRect(run * width, y * height, (x + 1 - run) * width, height);
      run = x + 1;
    }
  }

  /** @param {Row} row @param {number} x */
  #paintInk({ y, symbols, styles }, x) {
    const [pen, { width, height }] = [this.#pen, this.#cell];
    const [symbol, look] = [(symbols[x] ?? "").trim(), this.#look(styles[x] ?? 0)];
    if (!symbol && !look.underlined && !look.struck) return;
    const [shape, line] = [this.#shape(symbol), lineWidth(this.#cell)];
    pen.fillStyle = look.ink;
    pen.setTransform(1, 0, 0, 1, x * width, y * height);
    if (look.underlined) pen.fillRect(0, height - 2 * line, width, line);
    if (look.struck) pen.fillRect(0, height >> 1, width, line);
    if (shape) {
      pen.globalAlpha = shape.alpha;
      pen.fill(shape.path, "evenodd");
      pen.globalAlpha = 1;
    } else if (symbol) {
      this.#write(symbol, look, symbols[x + 1] === "" ? 2 * width : width);
    }
  }

  /** @param {string} symbol @param {Look} look @param {number} width */
  #write(symbol, { bold, italic }, width) {
    const pen = this.#pen;
    const font = `${italic ? "italic " : ""}${bold ? "bold " : ""}${this.#size}px ${this.#family}`;
    if (font !== this.#font) pen.font = this.#font = font;
    if (this.#squeeze < 1) pen.scale(this.#squeeze, 1);
    const room = width / this.#squeeze;
    if (symbol <= "~") pen.fillText(symbol, room / 2, this.#baseline);
    // The selector asks for a heart or a star as text, where a phone would draw an emoji.
    else pen.fillText(`${symbol}\ufe0e`, room / 2, this.#baseline, room * 1.1);
  }
}
