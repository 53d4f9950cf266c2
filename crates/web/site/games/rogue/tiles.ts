// Rogue's hero, monsters and treasure.

import { circle, ellipse, path, place, rect, type Shape } from "../../tiles/shapes";
import type { Look, Sprite, Tileset } from "../../tiles/tileset";
import { ground, groundColour, rock, rockColour } from "./cave";

const [CLOAK, MONSTER, GEM, DOWN, UP] = ["#2f7fe0", "#e2483d", "#b548e0", "#19a7a0", "#e9dcc0"];

const inked = ({ palette }: Look, fill: string, width = 1.4) => ({
  fill,
  stroke: palette.outline,
  width,
});
const shadow = ellipse(16, 28.5, 10, 2.6, { fill: "#000000", opacity: 0.2 });

const coin: Sprite = (look) => [
  circle(16, 16, 9.5, inked(look, look.palette.gold)),
  circle(16, 16, 6.2, { stroke: "#a86f0c", width: 1.2 }),
  path("M16 12.5v7", { stroke: "#a86f0c", width: 2.2 }),
  path("M9.3 13.5a7.2 7.2 0 0 1 4-4.2", { stroke: "#fff6d6", width: 1.4 }),
];

const amulet: Sprite = (look) => [
  path("M7 3q1 9 9 11q8-2 9-11", { stroke: look.palette.outline, width: 3.4 }),
  path("M7 3q1 9 9 11q8-2 9-11", { stroke: look.palette.gold, width: 1.6 }),
  circle(16, 20.5, 9, inked(look, look.palette.gold)),
  path("M16 14.5l5.5 6-5.5 6-5.5-6z", inked(look, GEM, 1)),
  path("M16 16.8l-3 3.4", { stroke: "#ffffff", width: 1.2 }),
];

const cloaked = (look: Look, cloak: string): Shape[] => [
  shadow,
  path("M12 25v4M20 25v4", { stroke: look.palette.outline, width: 3.4 }),
  path("M11 14q-4 6-5 12q10 3 20 0q-1-6-5-12z", inked(look, cloak)),
  path("M16 1.5q8.5 3 8 10q-1 6-8 6t-8-6q-.5-7 8-10z", inked(look, cloak)),
  ellipse(16, 11.5, 5.2, 4.3, inked(look, "#ffdcb4", 1)),
  path("M14 11v1.2M18 11v1.2", { stroke: look.palette.outline, width: 1.6 }),
  ...(look.states.includes("carrying")
    ? place(amulet(look), 0.5, 0, 6)
    : [path("M9 22q7 2.5 14 0", { stroke: look.palette.gold, width: 1.8 })]),
];

const monster: Sprite = (look) => [
  shadow,
  path("M8 12L5 3l8 5M24 12l3-9-8 5", inked(look, "#fff3dc")),
  path(
    "M16 6q12 1 12.5 15l.5 7-4.5-2-4 3-4.5-2.5-4.5 2.5-4-3-4.5 2 .5-7Q4 7 16 6z",
    inked(look, MONSTER),
  ),
  // One that stays still next turn has its eyes shut. It still bites.
  look.states.includes("still")
    ? path("M8.5 14q2.5 3 6 1.5M23.5 14q-2.5 3-6 1.5", { stroke: look.palette.outline, width: 1.8 })
    : path(
        "M8.5 12.5l6 3q-1 2.5-3.5 2t-2.5-5zM23.5 12.5l-6 3q1 2.5 3.5 2t2.5-5z",
        inked(look, "#fff3a8", 0.9),
      ),
  path("M10 20.5q6 5.5 12 0z", { fill: look.palette.outline }),
  path("M11.5 20.5l1.3 3 1.3-3M17.9 20.5l1.3 3 1.3-3", { fill: "#ffffff" }),
];

function stairs(look: Look, frame: string, steps: string[], arrow: string): Shape[] {
  return [
    rect(2, 2, 28, 28, inked(look, frame), 4),
    ...steps.map((fill, step) => rect(5 + step, 5 + 5.5 * step, 22 - 2 * step, 5.6, { fill })),
    path(arrow, { stroke: look.palette.outline, width: 5.4 }),
    path(arrow, { stroke: "#ffffff", width: 2.8 }),
  ];
}

const hoard: Sprite = (look) =>
  [-9, 0, 9, -4.5, 4.5, 0].flatMap((dx, index) =>
    place(coin(look), 0.55, dx, index < 3 ? 8 : index < 5 ? 0.5 : -7),
  );

const grave: Sprite = (look) => [
  path("M8 28V12a8 8 0 0 1 16 0v16z", inked(look, "#b9bdc7")),
  path("M16 10v11M12 14h8", { stroke: look.palette.outline, width: 1.8 }),
  path("M3 29q13-6 26 0z", inked(look, "#7c6a55")),
];

const teleport: Sprite = (look) => [
  path("M14 3q1.5 10 11 12-9.5 2-11 12-1.5-10-11-12 9.5-2 11-12z", inked(look, GEM, 1.2)),
  path(
    "M25 20q.6 4 4.5 4.8-3.9.8-4.5 4.8-.6-4-4.5-4.8 3.9-.8 4.5-4.8z",
    inked(look, look.palette.gold, 1),
  ),
];

export default {
  accent: { light: "#0a6e6a", dark: "#62d6cc" },
  sprites: {
    rock,
    ground,
    hero: (look) => cloaked(look, CLOAK),
    monster,
    coin,
    amulet,
    hoard,
    grave,
    teleport,
    rival: (look) => cloaked(look, "#ffffff"),
    "stairs-down": (look) =>
      stairs(look, DOWN, ["#8fdcd6", "#4fb3ad", "#23736f", "#0d3432"], "M11 14l5 5 5-5"),
    "stairs-up": (look) =>
      stairs(look, UP, ["#fffaf0", "#eadfc6", "#cdbf9f", "#a89877"], "M11 18l5-5 5 5"),
  },
  backdrop: rockColour,
  mapColour: (name, { palette }) =>
    ({
      rock: rockColour(palette),
      ground: groundColour(palette),
      hero: CLOAK,
      rival: palette.ink,
      monster: MONSTER,
      coin: palette.gold,
      amulet: GEM,
      "stairs-down": DOWN,
      "stairs-up": palette.neutral,
    })[name],
} satisfies Tileset;
