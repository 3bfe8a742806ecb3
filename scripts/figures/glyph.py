"""The figures for glyph codewords."""

import itertools
import random
import string
from collections.abc import Iterator

from measure import corpus, criterion, duration, figure, on_one_and_two, records, table, times

# As in benches/glyph.rs.
GAME_SETS, COPIES, SETS_OF_A_SIZE = 5200, 200, 200


def against_baseline(seconds: dict[str, float]) -> str:
    rows = [
        ("Plain Hierholzer", seconds["game/baseline"]),
        ("`glyph solve`, file in and JSON Lines out", seconds["game/command"] / COPIES),
        ("Library, one set at a time, `trail`", seconds["game/trail"]),
    ]
    return table(
        ["Lengths 5 to 30, one thread", "A set", "Speed"],
        [(name, duration(time / GAME_SETS), times(rows[0][1] / time)) for name, time in rows],
    )


def engines(seconds: dict[str, float]) -> str:
    names = "baseline", "trail", "dp"
    rows = [
        (f"{size}", *(duration(seconds[f"size {size}/{name}"] / SETS_OF_A_SIZE) for name in names))
        for size in (3, 10, 20, 30)
    ]
    rows.append(("100,000, glyphs of 12", duration(seconds["long/baseline"]), duration(seconds["long/trail"]), "-"))
    return table(["Codeword length", "Plain Hierholzer", "`trail`", "`dp`"], rows)


def jobs() -> str:
    def sets(*options: object) -> object:
        return corpus("glyph", "generate", "--seed", 1, *options)

    count = "--count-solutions"
    work: list[tuple[str, list[object]]] = [
        ("Solve 5.2 million sets of lengths 5 to 30", [sets("--size", "5..30", "--count", 200_000), "-f", "jsonl"]),
        ("Count 260,000 such sets", [sets("--size", "5..30", "--count", 10_000), count]),
        ("Explain 260,000 uniform sets", [sets("--size", "5..30", "--count", 10_000, "--kind", "uniform")]),
        ("Solve one set of a million glyphs", [sets("--size", 1_000_011, "--glyph-length", 12, "--letters", 4)]),
        ("Count all 17,576 triples of letters", [sets("--size", 17_578, "--glyph-length", 3), count]),
    ]
    rows = []
    for name, args in work:
        one, two = on_one_and_two("glyph", "solve", *args)
        speedup = times(one.seconds / two.seconds)
        rows.append((name, duration(one.seconds), duration(two.seconds), speedup, figure(two.peak_mib)))
    return table(["Job", "One thread", "Two threads", "Gain", "Peak MiB"], rows)


def guesses() -> str:
    """The game reveals pairs at random, so as large a share of the absent ones is known as of the present ones."""
    glyphs = corpus("glyph", "generate", "--size", 30, "--game-rules", "--seed", 1).read_text().split()
    others = [a + b for a, b in itertools.product(string.ascii_uppercase, repeat=2) if a + b not in glyphs]
    random.Random(1).shuffle(others)
    rows = []
    for known in 8, 12, 16, 20, 24:
        absent = others[: len(others) * known // len(glyphs)]
        args = ["glyph", "guess", *glyphs[:known], "--length", 30, "--absent", *absent]
        [record] = records(*args)
        costs = on_one_and_two(*args, runs=3)
        rows.append((known, f"{int(record['count']):.3g}", *(duration(cost.seconds) for cost in costs)))
    return table(["Present, of 29", "Codewords left", "One thread", "Two threads"], rows)


def tables() -> Iterator[tuple[str, str]]:
    seconds = criterion("glyph")
    yield "glyph-baseline", against_baseline(seconds)
    yield "glyph-engines", engines(seconds)
    yield "glyph-jobs", jobs()
    yield "glyph-guess", guesses()
