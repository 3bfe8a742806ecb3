"""The figures for glyph codewords."""

import itertools
import random
import string
from collections.abc import Iterator

from measure import corpus, criterion, duration, records, table, timed, times

# As in benches/glyph.rs.
GAME_SETS, COPIES, SETS_OF_A_SIZE = 5200, 50, 200
SETS = 520_000


def against_baseline() -> str:
    seconds = criterion("glyph")
    races = [
        ("Lengths 5 to 30, in bulk", "game", "bulk", GAME_SETS, COPIES),
        ("Lengths 5 to 30, one call a set", "game", "trail", GAME_SETS, 1),
        ("Length 20, one call a set, `dp`", "size 20", "dp", SETS_OF_A_SIZE, 1),
        ("Length 100,000, glyphs of 12", "long", "trail", 1, 1),
    ]
    rows = []
    for label, group, engine, sets, copies in races:
        theirs, ours = seconds[f"{group}/baseline"] / sets, seconds[f"{group}/{engine}"] / sets / copies
        rows.append((label, duration(theirs), duration(ours), times(theirs / ours)))
    return table(["One set", "Plain Hierholzer", "puzzlemill", "Ratio"], rows)


def jobs() -> str:
    def drawn(sizes: str, count: int, *options: object) -> list[object]:
        return ["--size", sizes, "--count", count, "--seed", 1, *options]

    def stored(*options: object) -> object:
        return corpus("glyph", "generate", *options)

    game = drawn("5..30", SETS // 26)
    planted = stored(*game)
    work: list[tuple[str, list[object]]] = [
        ("`solve`", ["solve", planted]),
        ("`generate`", ["generate", *game]),
        ("`solve --size`: both in one step", ["solve", *game]),
        ("`solve`, sets as JSON lists", ["solve", stored(*game, "--format", "jsonl")]),
        ("`solve --count-solutions`", ["solve", planted, "--count-solutions"]),
        ("`solve`, uniform sets: chains and a reason", ["solve", stored(*game, "--kind", "uniform")]),
        ("`solve`, with digits", ["solve", stored(*game, "--letters", 36)]),
        ("`solve`, glyphs of 3", ["solve", stored(*game, "--glyph-length", 3)]),
        ("`solve`, length 33", ["solve", stored(*drawn("33", SETS))]),
    ]
    return table(
        ["Job", "A set"], [(name, duration(timed("glyph", *args, runs=3).seconds / SETS)) for name, args in work]
    )


def guesses() -> str:
    """The game reveals pairs at random, so as large a share of the absent ones is known as of the present ones."""
    glyphs = corpus("glyph", "generate", "--size", 30, "--game-rules", "--seed", 1).read_text().split()
    others = [a + b for a, b in itertools.product(string.ascii_uppercase, repeat=2) if a + b not in glyphs]
    random.Random(1).shuffle(others)
    rows = []
    for known in 8, 16, 20, 24:
        absent = others[: len(others) * known // len(glyphs)]
        args = ["glyph", "guess", *glyphs[:known], "--length", 30, "--absent", *absent]
        [record] = records(*args)
        rows.append((known, f"{int(record['count']):.3g}", duration(timed(*args, runs=3).seconds)))
    return table(["Present, of 29", "Codewords left", "Time"], rows)


def tables() -> Iterator[tuple[str, str]]:
    yield "glyph-baseline", against_baseline()
    yield "glyph-jobs", jobs()
    yield "glyph-guess", guesses()
