"""Sweeps sizes and flags for every puzzle, to show any step in cost that the work does not explain.

`python3 scripts/figures sweep` prints the tables, and draws docs/pictures/cost.svg.
"""

import math
import os
import random
import resource
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from cost_chart import Panel, chart
from measure import BINARY, ROOT, SCRATCH, corpus, duration, table, times
from world import random_world

PICTURE = ROOT / "docs" / "pictures" / "cost.svg"
# Each job is made at least this long, so that starting the process hardly counts.
LEAST_SECONDS = 0.1
ROUNDS = 9
SEED = "--seed", 1
JSON = "--format", "jsonl"

# The command's arguments for so many puzzles.
Job = Callable[[int], Sequence[object]]


@dataclass(frozen=True)
class Series:
    puzzle: str
    label: str
    sizes: Sequence[int]
    job: Callable[[int], Job]


def drawn(puzzle: str, *flags: object) -> Callable[[int], Job]:
    return lambda size: lambda count: [puzzle, "solve", "--size", size, "--count", count, *SEED, *flags]


def filled(items: int) -> Job:
    world = random_world(8 * items, items)
    return lambda count: ["world", "generate", world, "--count", count, *SEED, *JSON]


# Sizes come in pairs on either side of each width of a lane or a word.
CLOCKS = 8, 13, 16, 17, 20, 26, 27, 32, 33, 48, 64, 65, 100
MAZES = 8, 16, 17, 32, 33, 48, 64, 65, 100
GLYPHS = 4, 8, 16, 24, 32, 33, 48, 64, 65
SERIES = [
    Series("Clocks", "planted, paths", CLOCKS, drawn("clock", "--kind", "planted", *JSON)),
    Series("Clocks", "uniform, summary", CLOCKS, drawn("clock", "--summary")),
    Series("Mazes", "moves", MAZES, drawn("maze", "--path", *JSON)),
    Series("Mazes", "steps", MAZES, drawn("maze", "--summary")),
    Series("Golem levels", "planted", range(4, 11), drawn("golem", *JSON)),
    Series("Glyph sets", "planted", GLYPHS, drawn("glyph", *JSON)),
    Series("Glyph sets", "uniform", GLYPHS, drawn("glyph", "--kind", "uniform", *JSON)),
    Series("Worlds", "assumed fill", (16, 32, 33, 64, 65, 128, 129), filled),
]
AXES = {"Clocks": "positions", "Mazes": "side", "Golem levels": "side", "Glyph sets": "size", "Worlds": "items"}

# For each puzzle: the size of a file, a range of about the same mean cost, its puzzles, and the flags that it lacks.
FILES = {
    "clock": (13, "10..16", 200_000, {"--path"}),
    "maze": (20, "17..23", 5000, {"--count-solutions"}),
    "golem": (6, "5..7", 1000, {"--count-solutions", "--path"}),
    "glyph": (20, "17..23", 100_000, {"--path"}),
}
FLAGS = [
    ["--summary"],
    [],
    ["--format", "csv"],
    ["--only", "solved"],
    ["--echo"],
    ["--echo", *JSON],
    ["--echo", "--format", "csv"],
    ["--count-solutions", *JSON],
    ["--path", *JSON],
]


def seconds(args: Sequence[object]) -> float:
    """The processor time of the command on one thread, which other work on the machine disturbs least."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    core = str(max(os.sched_getaffinity(0)))
    command = ["taskset", "-c", core, str(BINARY), *map(str, args), "--quiet", "--threads", "1"]
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


@cache
def start_up() -> float:
    return min(seconds(["clock", "solve", "--example"]) for _ in range(5))


def long_enough(job: Job) -> int:
    count = 1
    while (spent := seconds(job(count)) - start_up()) < LEAST_SECONDS:
        count = math.ceil(count * min(1.4 * LEAST_SECONDS / max(spent, 1e-4), 50))
    return count


def best_costs(jobs: Sequence[Job]) -> list[float]:
    """Each job's seconds for a count of one. They take turns, so that a slow spell of the host falls on them all."""
    sized = [(job, long_enough(job)) for job in jobs]
    rounds = [[(seconds(job(count)) - start_up()) / count for job, count in sized] for _ in range(ROUNDS)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def from_file(puzzle: str, path: Path, flags: Sequence[object]) -> Job:
    return lambda copies: [puzzle, "solve", *[path] * copies, *flags]


def shuffled(puzzle: str, sizes: str, count: int) -> Path:
    """Seven sizes in one file, in no order."""
    gap = "\n\n" if puzzle in ("maze", "golem") else "\n"
    text = corpus(puzzle, "generate", "--size", sizes, "--count", count, *SEED).read_text()
    puzzles = text.strip("\n").split(gap)
    random.Random(1).shuffle(puzzles)
    path = Path(SCRATCH.name, f"{puzzle}-mixed.txt")
    path.write_text(gap.join(puzzles) + "\n")
    return path


def flag_column(puzzle: str) -> list[str]:
    size, sizes, count, lacks = FILES[puzzle]
    path = corpus(puzzle, "generate", "--size", size, "--count", count, *SEED)
    mixed = shuffled(puzzle, sizes, count // 7)
    in_order = corpus(puzzle, "generate", "--size", sizes, "--count", count // 7, *SEED)
    offered = [flags for flags in FLAGS if not lacks & set(flags)]
    jobs = [from_file(puzzle, file, JSON) for file in (path, mixed, in_order)]
    plain, unordered, ordered, *others = best_costs(jobs + [from_file(puzzle, path, flags) for flags in offered])
    cells = [times(others[offered.index(flags)] / plain) if flags in offered else "" for flags in FLAGS]
    return [duration(plain / count), *cells, times(unordered / ordered)]


def steepest(series: Series, costs: Sequence[float]) -> list[str]:
    """The first and last costs, and the greatest rise from one size to the next whole number."""
    points = list(zip(series.sizes, costs, strict=True))
    rises = [(high / low, size) for (size, low), (after, high) in pairwise(points) if after == size + 1]
    rise, size = max(rises)
    ends = (f"{duration(cost)} at {size}" for size, cost in (points[0], points[-1]))
    return [f"{series.puzzle}: {series.label}", *ends, f"{times(rise)} from {size} to {size + 1}"]


def tables() -> Iterator[tuple[str, str]]:
    costs = [best_costs([series.job(size) for size in series.sizes]) for series in SERIES]
    panels = {puzzle: Panel(puzzle, axis, {}) for puzzle, axis in AXES.items()}
    for series, found in zip(SERIES, costs, strict=True):
        panels[series.puzzle].lines[series.label] = list(zip(series.sizes, found, strict=True))
    PICTURE.write_text(chart("Time to draw and solve one puzzle, on one thread", list(panels.values())))
    yield "sweep-sizes", table(["Job", "Smallest", "Largest", "Steepest step"], map(steepest, SERIES, costs))

    names = ["`--format jsonl`", *(f"`{' '.join(flags)}`" if flags else "Text" for flags in FLAGS), "Sizes shuffled"]
    header = ["Flags", *(f"{puzzle} {size}" for puzzle, (size, *_) in FILES.items())]
    yield "sweep-flags", table(header, zip(names, *map(flag_column, FILES), strict=True))
