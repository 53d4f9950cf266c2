// The colours of a cell, from its style and the theme.

/** @typedef {number[]} Rgb */
/** @typedef {{ paper: Rgb, ink: Rgb, basic: Rgb[] }} Theme */
/**
 * @typedef {object} Look
 * @property {string} ink
 * @property {string} paper
 * @property {boolean} bold
 * @property {boolean} italic
 * @property {boolean} underlined
 * @property {boolean} struck
 */

/** The number of the theme's own colour. A style's bits are laid out in `src/frame.rs`. */
const DEFAULT = 256;
/** How much of its strength dim ink keeps. */
const DIM = 0.64;

/** @param {string} hex @returns {Rgb} */
const rgb = (hex) => [0, 2, 4].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** @param {string} paper @param {string} ink @param {string} basic @returns {Theme} */
const theme = (paper, ink, basic) => ({
  paper: rgb(paper),
  ink: rgb(ink),
  basic: basic.split(" ").map(rgb),
});

// Black, red, green, yellow, blue, magenta, cyan and white; then the bright ones. Each paper is
// also `--sheet` in the style sheet.
export const THEMES = {
  dark: theme(
    "101826",
    "dde5f0",
    "0b111c ff7670 7fd48b f4c95d 6ba6ff e79ae0 5cc5d6 d3dbe8 " +
      "7d8aa0 ff9d96 a5e8ad ffe28f 99c2ff f4bdef 93e3ee ffffff",
  ),
  light: theme(
    "fffdf7",
    "1c2740",
    "1c2740 c0272d 1d7536 8f6200 1f56c4 a12b8c 0b6c8a 5d6779 " +
      "677084 cf3a30 23803d 9a6a00 2f66d4 b03a9b 0d7896 1c2740",
  ),
};

/** One of a terminal's 256 colours. @param {number} number @param {Theme} theme @returns {Rgb} */
function numbered(number, { basic }) {
  if (number >= 232) return Array(3).fill(8 + 10 * (number - 232));
  const level = (/** @type {number} */ unit) => Math.floor((number - 16) / unit) % 6;
  return basic[number] ?? [36, 6, 1].map(level).map((step) => step && 55 + 40 * step);
}

/** @param {Rgb} color */
const isLight = ([red = 0, green = 0, blue = 0]) => 0.3 * red + 0.59 * green + 0.11 * blue > 140;

/**
 * Text on the theme's own paper takes the theme's inks. A picture that sets its background was
 * drawn for a terminal's colours, and looks the same in both themes.
 * @param {number} style
 * @param {Theme} theme
 * @returns {Look}
 */
export function look(style, theme) {
  const [fore, back] = [style & 511, (style >> 9) & 511];
  const flag = (/** @type {number} */ bit) => ((style >> (18 + bit)) & 1) === 1;
  const ground = back === DEFAULT ? theme.paper : numbered(back, THEMES.dark);
  const figure =
    fore === DEFAULT
      ? THEMES[isLight(ground) ? "light" : "dark"].ink
      : numbered(fore, back === DEFAULT ? theme : THEMES.dark);
  const [ink, paper] = flag(2) ? [ground, figure] : [figure, ground];
  const strength = flag(1) ? DIM : 1;
  const mixed = ink.map((part, at) => part * strength + (paper[at] ?? 0) * (1 - strength));
  return {
    ink: `rgb(${mixed.map(Math.round)})`,
    paper: `rgb(${paper})`,
    bold: flag(0),
    underlined: flag(3),
    italic: flag(4),
    struck: flag(5),
  };
}
