// Taxi's tiles: a toy town from above, and the cards that its programs are built from.

import type { Tileset } from "../../tiles/tileset";
import { card, guard } from "./cards";
import { cab, crash, parked, passenger } from "./figures";
import { closed, lot, plot, road, ruler, streetIcon } from "./ground";

export default {
  accent: { light: "#8a5a00", dark: "#ffc91f" },
  sprites: {
    road,
    closed,
    lot,
    plot,
    ruler,
    street: streetIcon,
    cab,
    passenger,
    crash,
    parked,
    card,
    guard,
  },
  turning: ["cab"],
} satisfies Tileset;
