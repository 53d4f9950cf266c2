// The town: a play mat with streets, houses and gardens on it. At night its lamps are lit.

import type { Palette } from "../../tiles/palette";
import { mix } from "../../tiles/palette";
import { circle, noise, path, place, rect, rotate, text, type Shape } from "../../tiles/shapes";
import type { Look, Sprite } from "../../tiles/tileset";

const DAY = {
  grass: "#c4e0a0",
  tuft: "#9cc479",
  leaves: "#62ad62",
  water: "#9ed3ea",
  pavement: "#f3eddc",
  kerb: "#b4ab93",
  asphalt: "#4d566b",
  /** Every other square has this, so that squares can be counted. */
  patch: "#59637a",
  dash: "#ffffff",
};

const NIGHT: typeof DAY = {
  grass: "#1c3a38",
  tuft: "#2c544b",
  leaves: "#2f6b52",
  water: "#27557a",
  pavement: "#8792a8",
  kerb: "#2b3448",
  asphalt: "#3b465f",
  patch: "#46536f",
  dash: "#e4eaf4",
};

const ROOFS = ["#e69a7c", "#e8c38a", "#9db9d6", "#d9a3a8", "#c9b79c"];
/** The pavement's width. */
const KERB = 3.5;
/** West, north, east and south: the side on which each corner of an outline begins. */
const SIDES = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
] as const;

type Joins = (dx: number, dy: number) => boolean;

const coloursOf = (palette: Palette) => palette.pick(DAY, NIGHT);
const streetsRound =
  ({ near }: Look): Joins =>
  (dx, dy) =>
    ["road", "closed"].includes(near(dx, dy) ?? "");

/**
 * A square that is `inset` from each neighbour that it does not join, with rounded corners.
 * `area` is all of it, and `rim` is the part of its edge that faces those neighbours.
 */
function outline(joins: Joins, inset: number, radius: number): { area: string; rim: string } {
  let [area, rim] = ["", ""];
  SIDES.forEach(([ax, ay], corner) => {
    const [bx, by] = SIDES[(corner + 1) % 4] ?? SIDES[0];
    /** The point that is `a` in from this corner's first side, and `b` in from its second. */
    const at = (a: number, b: number) =>
      `${16 + ax * (16 - a) + bx * (16 - b)} ${16 + ay * (16 - a) + by * (16 - b)}`;
    const [a, b] = [joins(ax, ay) ? 0 : inset, joins(bx, by) ? 0 : inset];
    let edge = "";
    if (a && b) {
      const arc = `A${radius} ${radius} 0 0 1 ${at(a + radius, b)}`;
      edge = `${at(a, 16)}L${at(a, b + radius)}${arc}L${at(16, b)}`;
    } else if (a) edge = `${at(a, 16)}L${at(a, 0)}`;
    else if (b) edge = `${at(0, b)}L${at(16, b)}`;
    else if (!joins(ax + bx, ay + by)) {
      edge = `${at(0, inset)}A${inset} ${inset} 0 0 0 ${at(inset, 0)}`;
    }
    area += `${area ? "L" : "M"}${edge || at(0, 0)}`;
    if (edge) rim += `M${edge}`;
  });
  return { area: `${area}z`, rim };
}

/** Grass, with an inked edge where the board ends. */
function lawn({ near, palette }: Look): Shape[] {
  const { area, rim } = outline((dx, dy) => near(dx, dy) !== undefined, 0.75, 11);
  const grass = path(area, { fill: coloursOf(palette).grass });
  const stroke = palette.pick(palette.outline, palette.edge);
  return rim ? [grass, path(rim, { stroke, width: 1.25, cap: "butt" })] : [grass];
}

function street(look: Look): Shape[] {
  const [colours, joins] = [coloursOf(look.palette), streetsRound(look)];
  const [pavement, lane] = [outline(joins, 0.5, 11), outline(joins, KERB, 8)];
  return [
    rect(0, 0, 32, 32, { fill: colours.grass }),
    path(pavement.area, { fill: colours.pavement }),
    path(lane.area, { fill: (look.x + look.y) % 2 ? colours.patch : colours.asphalt }),
    ...(pavement.rim ? [path(pavement.rim, { stroke: colours.kerb, width: 1, cap: "butt" })] : []),
  ];
}

/** One mark to a square: a dash along a straight street, and a dot at a bend or a junction. */
export const road: Sprite = (look) => {
  const [joins, { dash }] = [streetsRound(look), coloursOf(look.palette)];
  const [across, down] = [joins(-1, 0) || joins(1, 0), joins(0, -1) || joins(0, 1)];
  const mark =
    across === down
      ? circle(16, 16, 2.4, { fill: dash })
      : path(across ? "M11 16h10" : "M16 11v10", { stroke: dash, width: 2.6 });
  return [...street(look), mark];
};

/** A striped barrier across the street, over a hole in it. */
export const closed: Sprite = (look) => {
  const joins = streetsRound(look);
  const stroke = look.palette.outline;
  const barrier = [
    rect(3, 3, 26, 26, { fill: "#8a6644" }, 4),
    rect(1, 10, 30, 12, { fill: "#ffffff" }, 2),
    path("M2 22l6-12h6L8 22zM14 22l6-12h6l-6 12zM26 22l5-10v10z", { fill: "#e5402e" }),
    rect(1, 10, 30, 12, { stroke, width: 1.5 }, 2),
  ];
  return [...street(look), ...rotate(barrier, joins(0, -1) || joins(0, 1) ? 0 : 90)];
};

const shadow = (palette: Palette) => ({ fill: palette.outline, opacity: palette.pick(0.16, 0.4) });

/** A roof from above, with its door to the south. */
function house({ palette, x, y }: Look): Shape[] {
  const tiles = ROOFS[Math.floor(noise(x, y, 1) * ROOFS.length)] ?? "#e69a7c";
  const roof = palette.pick(tiles, mix(tiles, "#16233c", 0.68));
  const [shade, line] = [mix(roof, palette.outline, 0.16), mix(roof, palette.outline, 0.62)];
  const window = palette.pick("#fffdf7", "#ffd873");
  const isHipped = noise(x, y, 2) < 0.45;
  return [
    rect(13.5, 24, 5, 8, { fill: coloursOf(palette).pavement, opacity: palette.pick(1, 0.35) }),
    rect(4, 5, 24, 21, shadow(palette), 3),
    rect(5, 6, 22, 18, { fill: roof }, 1.5),
    path(isHipped ? "M5 24l8-9h6l8-9v18z" : "M5 15h22v9H5z", { fill: shade }),
    path(isHipped ? "M5 6l8 9-8 9M27 6l-8 9 8 9M13 15h6" : "M5 15h22", {
      stroke: line,
      width: 0.7,
    }),
    rect(5, 6, 22, 18, { stroke: line, width: 1.1 }, 1.5),
    isHipped
      ? rect(14, 18.5, 4, 3, { fill: window, stroke: line, width: 0.6 })
      : rect(20, 8.5, 3.5, 4, { fill: window, stroke: line, width: 0.6 }),
  ];
}

function tree({ palette }: Look): Shape[] {
  const { leaves } = coloursOf(palette);
  const crown =
    "M16 5a6 6 0 0 1 8 3.5a6 6 0 0 1 2 10a6 6 0 0 1-7 7a6 6 0 0 1-9.5-2a6 6 0 0 1-3-9.5a6.5 6.5 0 0 1 9.5-9z";
  return [
    circle(17.5, 18, 11, shadow(palette)),
    path(crown, { fill: leaves, stroke: mix(leaves, palette.outline, 0.55), width: 1.1 }),
    path("M11 14a4 4 0 0 1 5-4M17 20a4 4 0 0 0 4-3", {
      stroke: mix(leaves, "#ffffff", 0.3),
      width: 1.3,
    }),
  ];
}

function garden(look: Look): Shape[] {
  const { palette, x, y } = look;
  const { tuft, water } = coloursOf(palette);
  const [kind, dx, dy] = [noise(x, y, 3), 8 * noise(x, y, 4) - 4, 8 * noise(x, y, 5) - 4];
  if (kind < 0.3) return place(tree(look), 0.65 + kind, dx / 2, dy / 2);
  if (kind < 0.33) {
    const pond = "M6 15c0-6 6-8 11-7s10 3 9 9-6 8-11 7-9-4-9-9z";
    return [
      path(pond, { fill: water, stroke: mix(water, palette.outline, 0.4), width: 1 }),
      path("M11 14h5M16 19h5", { stroke: "#ffffff", width: 1.1, opacity: 0.7 }),
    ];
  }
  if (kind > 0.62) return [];
  return place(
    [path("M13 18l-1.5-3M16 18v-4M19 18l1.5-3", { stroke: tuft, width: 1.2 })],
    1,
    dx,
    dy,
  );
}

/** Most plots by a street have a house that faces it. */
export const lot: Sprite = (look) => {
  const joins = streetsRound(look);
  const side = SIDES.findIndex(([dx, dy]) => joins(dx, dy));
  const isBuilt = side >= 0 && noise(look.x, look.y) < 0.6;
  return [...lawn(look), ...(isBuilt ? rotate(house(look), 90 * (side + 1)) : garden(look))];
};

/** A length of street, for the editor's tool. */
export const streetIcon: Sprite = () => [
  rect(1, 6, 30, 20, { fill: DAY.asphalt, stroke: DAY.pavement, width: 2 }, 5),
  path("M7 16h6M19 16h6", { stroke: DAY.dash, width: 2.6 }),
];

/** An empty square of the editor's map. */
export const plot: Sprite = (look) => [
  ...lawn(look),
  rect(3, 3, 26, 26, { stroke: coloursOf(look.palette).tuft, width: 1, opacity: 0.7 }, 8),
];

/** The number of a column or a row. */
export const ruler: Sprite = (look) => [
  ...lawn(look),
  text(look.variant, 16, 16, 17, { fill: look.palette.pick("#2f5230", "#a9cdbb") }),
];
