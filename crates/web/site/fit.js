// Choosing the size of a cell, and of the grid, for the room that there is.

/** @import { Cell } from "./types.js" */

const LEAST = { columns: 80, rows: 24 };
const MOST = { columns: 240, rows: 80 };
/** The grid at which every game has room for its panels. */
const ROOMY = { columns: 116, rows: 31 };
/** A cell's height over its width: usually, at the least, and where width is scarce. */
const SHAPE = { usual: 2, squat: 1.8, tall: 2.4 };
/** A cell's width in CSS pixels: what reads in comfort, and what is hard to read. */
const WIDTH = { comfortable: 9, cramped: 6 };

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * Cells are whole display pixels, so that their edges are sharp. The grid is never below 80x24:
 * zoomed beyond that, it is larger than the room, and scrolls.
 * @param {{ width: number, height: number }} room in display pixels
 * @param {number} density display pixels to a CSS pixel
 * @param {number} zoom steps larger than usual
 * @returns {{ cell: Cell, columns: number, rows: number }}
 */
export function fit(room, density, zoom) {
  const widest = (/** @type {typeof LEAST} */ grid, /** @type {number} */ shape) =>
    Math.min(room.width / grid.columns, Math.floor(room.height / grid.rows) / shape);
  const liked = Math.max(widest(ROOMY, SHAPE.usual), WIDTH.comfortable * density);
  const fits = Math.floor(widest(LEAST, SHAPE.squat));
  const usual = Math.min(Math.floor(liked), fits);
  const width = Math.max(3, usual + zoom * Math.max(1, Math.round(usual / 8)));

  const shape = width < WIDTH.cramped * density ? SHAPE.tall : SHAPE.usual;
  const tallest = width <= fits ? Math.floor(room.height / LEAST.rows) : Infinity;
  const height = Math.min(Math.round(width * shape), tallest);
  return {
    cell: { width, height },
    columns: clamp(Math.floor(room.width / width), LEAST.columns, MOST.columns),
    rows: clamp(Math.floor(room.height / height), LEAST.rows, MOST.rows),
  };
}
