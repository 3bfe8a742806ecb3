"""Golem searches: against the pathfinding crate, and by size and threads."""

import json
from collections.abc import Iterator

from measure import corpus, criterion, duration, figure, on_one_and_two, table, timed, times

RACES = {
    "golem-solve-6": "`solve`, 100 levels of 6x6",
    "golem-explore-8": "`explore`, 8x8",
    "golem-explore-16": "`explore`, 16x16",
}
# The side, the golems, and the timed runs for each thread count.
BOARDS = [(16, 2, 7), (24, 2, 7), (15, 3, 3)]


def tables() -> Iterator[tuple[str, str]]:
    yield "golem-baseline", against_pathfinding()
    yield "golem-scale", by_size()
    yield "golem-memory", memory_of_solve()


def against_pathfinding() -> str:
    seconds = criterion("golem")
    rows = []
    for name, label in RACES.items():
        ours, theirs = seconds[f"{name}/puzzlemill"], seconds[f"{name}/pathfinding"]
        rows.append([label, duration(theirs), duration(ours), times(theirs / ours)])
    return table(["Search", "pathfinding", "puzzlemill", "Ratio"], rows)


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


def memory_of_solve() -> str:
    idle = timed("golem", "solve", "--example", threads=2).peak_mib
    rows = []
    for side in 16, 24:
        board = corpus("golem", "generate", "--size", side, "--kind", "uniform", "--seed", 1)
        board.write_text(out_of_reach(board.read_text()))
        states = json.loads(timed("golem", "explore", board, "-f", "jsonl", runs=1, keep_output=True).stdout)["states"]
        solve = timed("golem", "solve", board, threads=2, runs=1)
        each = (solve.peak_mib - idle) * 2**20 / states
        rows.append([f"{side}x{side}", f"{states:,}", duration(solve.seconds), figure(solve.peak_mib), figure(each)])
    return table(["Board", "States", "Time", "Peak MiB", "Bytes a state"], rows)


def out_of_reach(level: str) -> str:
    """Moves the goals to a corner and walls one of them in, so that `solve` visits every state."""
    rows = level.upper().replace("*", ".").split()
    for first, second, *rest in rows, rows[::-1]:
        if set(first[:3] + second[0]) <= set(".#"):
            return "\n".join(["*#*" + first[3:], "#" + second[1:], *rest]) + "\n"
    raise SystemExit("pieces stand in both corners")
