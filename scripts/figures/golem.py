"""Golem searches: against the pathfinding crate, and by size and threads."""

import json
from collections.abc import Iterator

from measure import corpus, criterion, duration, figure, on_one_and_two, table, times

# Each benchmark, with its label and its number of levels.
RACES = {
    "golem-solve-game": ("`solve`, the game's level", 100),
    "golem-solve-planted-6": ("`solve`, planted 6x6", 100),
    "golem-solve-uniform-6": ("`solve`, uniform 6x6", 100),
    "golem-solve-planted-8": ("`solve`, planted 8x8", 100),
    "golem-solve-planted-9": ("`solve`, planted 9x9", 100),
    "golem-explore-8": ("`explore`, 8x8", 1),
    "golem-explore-12": ("`explore`, 12x12", 1),
}
# The side, the golems, and the timed runs for each thread count.
BOARDS = [(16, 2, 7), (24, 2, 5), (15, 3, 1)]


def tables() -> Iterator[tuple[str, str]]:
    yield "golem-baseline", against_pathfinding()
    yield "golem-scale", by_size()


def against_pathfinding() -> str:
    seconds = criterion("golem")
    rows = []
    for name, (label, levels) in RACES.items():
        ours, theirs = seconds[f"{name}/puzzlemill"], seconds[f"{name}/pathfinding"]
        rows.append([label, duration(theirs / levels), duration(ours / levels), times(theirs / ours)])
    return table(["One level", "pathfinding", "puzzlemill", "Ratio"], rows)


def by_size() -> str:
    rows = []
    for side, golems, runs in BOARDS:
        level = corpus("golem", "generate", "--size", side, "--golems", golems, "--kind", "uniform", "--seed", 1)
        command = ["golem", "explore", level, "--format", "jsonl"]
        one, two = on_one_and_two(*command, runs=runs, keep_output=True)
        states = json.loads(two.stdout)["states"]
        figures = [duration(one.seconds), duration(two.seconds), times(one.seconds / two.seconds)]
        rate = figure(states / two.seconds / 1e6)
        rows.append([f"{side}x{side}, {golems} golems", f"{states:,}", *figures, rate, figure(two.peak_mib)])
    return table(["Board", "States", "1 thread", "2 threads", "Speed-up", "Million states/s", "Peak MiB"], rows)
