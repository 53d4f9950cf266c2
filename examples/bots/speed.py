#!/usr/bin/env python3
"""Measure Rogue steps a second through the client, with every step's view parsed."""

from __future__ import annotations

import argparse
import random
import time
from collections.abc import Callable, Iterator

from quadrille import Client

TABLES = 32


def one_game(client: Client, actions: list[str], seeds: Iterator[int]) -> None:
    """A round trip for each step. A game that ends is followed by another."""
    client.start("rogue", seed=next(seeds))
    for action in actions:
        if client.act(action)["view"]["ending"]:
            client.start("rogue", seed=next(seeds))


def many_games(client: Client, actions: list[str], seeds: Iterator[int]) -> None:
    """A round trip for a step of every game, as in a vectorised environment."""
    for table in range(TABLES):
        client.start("rogue", seed=next(seeds), table=table)
    for first in range(0, len(actions), TABLES):
        for table, reply in enumerate(client.act_at_tables(actions[first : first + TABLES])):
            if reply["view"]["ending"]:
                client.start("rogue", seed=next(seeds), table=table)


def rate(play: Callable[[Client, list[str], Iterator[int]], None], steps: int) -> float:
    actions = random.Random(1).choices("wasd", k=steps)
    with Client() as client:
        began = time.perf_counter()
        play(client, actions, iter(range(1 << 32)))
        return steps / (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000, help="in each run")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    for name, play in [("one game", one_game), (f"{TABLES} games", many_games)]:
        rates = sorted(rate(play, args.steps) for _ in range(args.runs))
        print(f"{name:>8}: median {rates[len(rates) // 2]:,.0f} steps/s, best {rates[-1]:,.0f}")


if __name__ == "__main__":
    main()
