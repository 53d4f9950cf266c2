// Lines, blocks and pointers, drawn to the cell's own size. A font's would leave gaps between
// cells, and differ from one device to the next.

/** @import { Cell } from "./types.js" */
/** A character's outline in a cell at the origin. @typedef {{ path: Path2D, alpha: number }} Shape */
/** @typedef {(path: Path2D, cell: Cell) => void} Tracer */

/** Each character, then its arms up, right, down and left: none, light, heavy or double. */
const ARMS = `
  ─0101 │1010 ┌0110 ┐0011 └1100 ┘1001 ├1110 ┤1011 ┬0111 ┴1101 ┼1111 ╴0001 ╵1000 ╶0100 ╷0010
  ━0202 ┃2020 ┏0220 ┓0022 ┗2200 ┛2002 ┣2220 ┫2022 ┳0222 ┻2202 ╋2222 ╸0002 ╹2000 ╺0200 ╻0020
  ═0303 ║3030 ╔0330 ╗0033 ╚3300 ╝3003 ╠3330 ╣3033 ╦0333 ╩3303 ╬3333`;
/** Each character, then the left, top, right and bottom of its rectangles, in eighths. */
const BLOCKS = `
  █0088 ▀0084 ▔0081 ▁0788 ▂0688 ▃0588 ▄0488 ▅0388 ▆0288 ▇0188 ▉0078 ▊0068 ▋0058 ▌0048 ▍0038
  ▎0028 ▏0018 ▐4088 ▕7088 ▖0448 ▗4488 ▘0044 ▝4084 ▚00444488 ▞40840448 ▙00480488 ▛00840048
  ▜00844088 ▟40880488 ░0088 ▒0088 ▓0088`;
/** Each character, then its corners across and down, in eighths of a square as wide as the cell. */
const POLYGONS = `
  ▲408808 ▼008048 ▶008408 ►018407 ◀808804 ◄818704 ▸217427 ◂616714 ◆40844804 ■11717717 ▪22626626`;
/** @type {Record<string, number>} */
const SHADES = { "░": 0.22, "▒": 0.45, "▓": 0.72 };

/** @param {Cell} cell */
export const lineWidth = (cell) => Math.max(1, Math.round(cell.width / 9));

/** Where a line of this thickness starts, to lie in the middle. @param {number} side @param {number} thickness */
const middle = (side, thickness) => Math.floor((side - thickness) / 2);

/**
 * Adds arms that meet in the middle of the cell.
 * @param {Path2D} path @param {Cell} cell @param {number[]} arms @param {number} thickness
 */
function cross(path, { width, height }, [up, right, down, left], thickness) {
  const [x, y] = [middle(width, thickness), middle(height, thickness)];
  path.rect(x, y, thickness, thickness);
  if (up) path.rect(x, 0, thickness, y);
  if (down) path.rect(x, y + thickness, thickness, height - y - thickness);
  if (left) path.rect(0, y, x, thickness);
  if (right) path.rect(x + thickness, y, width - x - thickness, thickness);
}

/** Shapes are filled by the even-odd rule, so a double line is a thick one less a thin one. @param {number[]} arms @returns {Tracer} */
const box = (arms) => (path, cell) => {
  const weight = Math.max(...arms);
  cross(path, cell, arms, weight * lineWidth(cell));
  if (weight === 3) cross(path, cell, arms, lineWidth(cell));
};

/** @param {number[]} edges @returns {Tracer} */
const blocks = (edges) => (path, cell) => {
  const at = edges.map((edge, i) => Math.round((edge * (i % 2 ? cell.height : cell.width)) / 8));
  while (at.length > 0) {
    const [left = 0, top = 0, right = 0, bottom = 0] = at.splice(0, 4);
    path.rect(left, top, right - left, bottom - top);
  }
};

/** @param {number[]} corners @returns {Tracer} */
const polygon = (corners) => (path, cell) => {
  const at = corners.map((eighths) => (eighths * cell.width) / 8);
  while (at.length > 0) {
    const [x = 0, y = 0] = at.splice(0, 2);
    path.lineTo(x, y + middle(cell.height, cell.width));
  }
};

/** A rounded corner whose arms go right (1) or left (-1), and down (1) or up (-1). @param {number} dx @param {number} dy @returns {Tracer} */
const corner = (dx, dy) => (path, cell) => {
  const half = lineWidth(cell) / 2;
  const [x, y] = [middle(cell.width, 2 * half) + half, middle(cell.height, 2 * half) + half];
  const [endX, endY] = [dx > 0 ? cell.width : 0, dy > 0 ? cell.height : 0];
  const radius = Math.min(x, cell.width - x);
  path.moveTo(endX, y - dy * half);
  path.arcTo(x - dx * half, y - dy * half, x - dx * half, endY, radius + half);
  path.lineTo(x - dx * half, endY);
  path.lineTo(x + dx * half, endY);
  path.arcTo(x + dx * half, y + dy * half, endX, y + dy * half, radius - half);
  path.lineTo(endX, y + dy * half);
};

/** @param {number} count @param {boolean} upright @returns {Tracer} */
const dashes = (count, upright) => (path, cell) => {
  const [line, period] = [lineWidth(cell), (upright ? cell.height : cell.width) / count];
  for (let dash = 0; dash < count; dash++) {
    const [from, length] = [Math.round((dash + 0.2) * period), Math.ceil(period / 2)];
    if (upright) path.rect(middle(cell.width, line), from, line, length);
    else path.rect(from, middle(cell.height, line), length, line);
  }
};

/** @param {string} table @param {(digits: number[]) => Tracer} tracer @returns {[string, Tracer][]} */
const read = (table, tracer) =>
  table
    .trim()
    .split(/\s+/)
    .map((entry) => [entry.charAt(0), tracer([...entry.slice(1)].map(Number))]);

const TRACERS = new Map([
  ...read(ARMS, box),
  ...read(BLOCKS, blocks),
  ...read(POLYGONS, polygon),
  ["╭", corner(1, 1)],
  ["╮", corner(-1, 1)],
  ["╰", corner(1, -1)],
  ["╯", corner(-1, -1)],
  ["╌", dashes(2, false)],
  ["┄", dashes(3, false)],
  ["╎", dashes(2, true)],
  ["┆", dashes(3, true)],
]);

/** The shape of `symbol`, unless it is left to the font. @param {string} symbol @param {Cell} cell @returns {Shape | null} */
export function shape(symbol, cell) {
  const trace = TRACERS.get(symbol);
  if (!trace) return null;
  const path = new Path2D();
  trace(path, cell);
  return { path, alpha: SHADES[symbol] ?? 1 };
}
