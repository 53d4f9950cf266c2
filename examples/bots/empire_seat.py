#!/usr/bin/env python3
"""Take a seat in an Empire match: armies explore, and attack whatever they meet.

quadrille empire match --players 'easy,exec:python3 empire_seat.py'

It builds no ships, so it never leaves its island. That is the first thing to improve.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

STEPS = {
    "N": (0, -1), "NE": (1, -1), "E": (1, 0), "SE": (1, 1),
    "S": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (-1, -1),
}  # fmt: skip
NEUTRAL_CITY, LAND = "*", "+"


def targets(view: Json) -> list[tuple[int, int]]:
    """The cities that are not ours, and the enemies in sight."""
    rows = enumerate(view["map"])
    neutral = [(x, y) for y, row in rows for x, glyph in enumerate(row) if glyph == NEUTRAL_CITY]
    return neutral + [tuple(seen["at"]) for seen in view["sightings"] if not seen["stale"]]


def distance(view: Json, a: tuple[int, int], b: tuple[int, int]) -> int:
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    if view["wraps"]:
        dx, dy = min(dx, view["width"] - dx), min(dy, view["height"] - dy)
    return max(dx, dy)


def wishes(view: Json) -> Iterator[str]:
    """What we would like to do, best first. Not all of it need be legal."""
    if not all(piece["scanned"] for piece in view["cities"] + view["units"]):
        yield "look"
    goals = targets(view)
    for unit in view["units"]:
        x, y = unit["at"]
        near = [goal for goal in goals if distance(view, (x, y), goal) <= 6]
        if near and unit["kind"] == "army":
            goal = min(near, key=lambda goal: distance(view, (x, y), goal))
            for name, (dx, dy) in STEPS.items():
                square = ((x + dx) % view["width"], (y + dy) % view["height"])
                on_land = square == goal or view["map"][square[1]][square[0]] == LAND
                if on_land and distance(view, square, goal) < distance(view, (x, y), goal):
                    yield f"move {unit['id']} {name}"
        if unit["idle"]:
            yield f"explore {unit['id']}"


def main() -> None:
    tried: set[tuple[int, str]] = set()
    for line in sys.stdin:
        question = json.loads(line)
        view, legal = question["view"], set(question["legal"])
        fresh = (wish for wish in wishes(view) if (view["turn"], wish) not in tried)
        action = next((wish for wish in fresh if wish in legal), "end")
        tried.add((view["turn"], action))
        print(json.dumps({"action": action}), flush=True)


if __name__ == "__main__":
    main()
