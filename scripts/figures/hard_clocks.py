"""The regular clocks of data/clock/regular.txt, beside CP-SAT. It needs `pip install ortools`."""

import importlib
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import ROOT, SCRATCH, duration, table, timed, times

CPSAT_LIMIT = 10.0
# Enough of one clock that starting the process hardly counts.
COPIES = 20


def tables() -> Iterator[tuple[str, str]]:
    try:
        cpsat = importlib.import_module("cpsat")
    except ModuleNotFoundError:
        print("the hard clocks are left out: they need `pip install ortools`", file=sys.stderr)
        return
    rows, ratios, path = [], [], Path(SCRATCH.name, "regular.txt")
    for line in (ROOT / "data" / "clock" / "regular.txt").read_text().splitlines():
        clock, note = line.split(" # ")
        recipe, status = note.split(": ")
        values = [*map(int, clock.split())]
        theirs = cpsat.seconds_to_solve(values, CPSAT_LIMIT, solvable=status == "solved")
        path.write_text(f"{clock}\n" * COPIES)
        ours = timed("clock", "solve", path, "--format", "jsonl", runs=3).seconds / COPIES
        ratios.append(theirs / ours)
        bound = "over " if theirs >= CPSAT_LIMIT else ""
        rows.append([recipe, len(values), status, bound + duration(theirs), duration(ours), bound + times(ratios[-1])])
    rows.append(["median", "", "", "", "", times(statistics.median(ratios))])
    yield "clock-regular", table(["Clock", "Size", "Status", "CP-SAT", "puzzlemill", "Ratio"], rows)
