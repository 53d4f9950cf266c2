#!/usr/bin/env python3
"""Play Rogue: pick up the coins nearby, keep clear of monsters, and make for the stairs."""

from __future__ import annotations

import argparse
import heapq

from quadrille import Client, Json

Square = tuple[int, int]

STEPS = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}
DETOUR = 12  # How far to go for a coin.
DANGER = 8  # How many steps it is worth to avoid passing a monster.
TELEPORT_COST = 3


def squares(view: Json) -> dict[Square, str]:
    """What is on each square that is not rock. Row 0 is the status line."""
    rows = enumerate(view["rows"][1:], 1)
    return {(x, y): glyph for y, row in rows for x, glyph in enumerate(row) if glyph not in "# "}


def goal(view: Json) -> str:
    """The Amulet if it lies on this floor, and otherwise the stairs to take."""
    if view["amulet"]:
        return "<"
    return "," if any("," in row for row in view["rows"][1:]) else ">"


def route(view: Json, wanted: str) -> tuple[int, str] | None:
    """The cost and first step of the cheapest way to a square that shows `wanted`."""
    cave = squares(view)
    monsters = [square for square, glyph in cave.items() if glyph == "^"]
    risky = {(x + dx, y + dy) for x, y in monsters for dx, dy in [(0, 0), *STEPS.values()]}
    start: Square = (view["player"][0], view["player"][1])
    frontier, seen = [(0, start, "")], {start}
    while frontier:
        cost, (x, y), first = heapq.heappop(frontier)
        if cave.get((x, y)) == wanted:
            return cost, first
        for action, (dx, dy) in STEPS.items():
            square = (x + dx, y + dy)
            if square not in seen and cave.get(square) in (".", "$", "^", ",", wanted):
                seen.add(square)
                step = 1 + DANGER * (square in risky)
                heapq.heappush(frontier, (cost + step, square, first or action))
    return None


def choose(view: Json) -> str:
    coin, onward = route(view, "$"), route(view, goal(view))
    if coin and (coin[0] <= DETOUR or not onward):
        return coin[1]
    if onward:
        return onward[1]
    return "t" if view["sealed"] or view["score"] >= TELEPORT_COST else "."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, help="default: a fresh one")
    parser.add_argument("--turns", type=int, default=5000, help="stop after this many")
    parser.add_argument("--save", metavar="FILE", help="keep the game, for `quadrille replay`")
    args = parser.parse_args()

    with Client() as client:
        reply = client.start("rogue", seed=args.seed)
        seed = reply["seed"]
        while not reply["outcome"] and reply["view"]["turn"] < args.turns:
            reply = client.act(choose(reply["view"]))
        if args.save:
            client.request("save", file=args.save)

    view, outcome = reply["view"], reply["outcome"]
    print("\n".join(view["rows"]))
    ending = outcome["text"] if outcome else "Still alive."
    print(f"Seed {seed}: floor {view['floor']} after {view['turn']} turns. {ending}")


if __name__ == "__main__":
    main()
