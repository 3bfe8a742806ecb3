"""The figures of the item randomizer."""

import random
from collections.abc import Iterator
from pathlib import Path

from measure import SCRATCH, corpus, criterion, duration, on_one_and_two, table, times


def random_world(locations: int, items: int) -> Path:
    """A world of the kind that benches/world.rs makes, as Completionist facts."""
    dice = random.Random(1)
    names = [f"item{n}" for n in range(items)]
    rules: list[list[list[str]]] = [[[]]] * (locations // 12)
    while len(rules) < locations:
        rules.append([dice.sample(names, dice.randint(1, 4)) for _ in range(dice.randint(1, 2))])
    rules.append([dice.sample(names, items // 2)])
    facts = [f"location(place{n}). rq(place{n}, {ways})." for n, ways in enumerate(rules)]
    path = Path(SCRATCH.name, f"world-{locations}x{items}.pl")
    path.write_text("\n".join([*facts, f"terminal_location(place{locations}). items({names})."]))
    return path


def baseline_rows() -> Iterator[list[str]]:
    seconds = criterion("world")
    for job, label in ("fill", "Assumed fill"), ("spheres", "Spheres"):
        for size in "300x40", "600x100", "2000x300":
            plain, fast = (seconds[f"world/{size}/{job}/{engine}"] for engine in ("baseline", "puzzlemill"))
            yield [label, *size.split("x"), duration(plain), duration(fast), times(plain / fast)]


def command_rows() -> Iterator[list[str]]:
    world = random_world(300, 40)
    placements = corpus("world", "generate", world, "--count", 50_000, "--seed", 1)
    for verb, rest, count in (
        ("generate", ["--count", "200000", "--seed", "1"], 200_000),
        ("solve", [str(placements)], 50_000),
        ("stats", ["--count", "20000", "--seed", "1"], 20_000),
    ):
        one, two = (cost.seconds for cost in on_one_and_two("world", verb, world, *rest, "--format", "jsonl"))
        yield [f"`{verb}`", duration(one / count), duration(two / count), times(one / two)]


def tables() -> Iterator[tuple[str, str]]:
    yield "world-baseline", table(["Job", "Locations", "Items", "Baseline", "puzzlemill", "Ratio"], baseline_rows())
    yield "world-command", table(["Verb", "One thread", "Two threads", "Speed-up"], command_rows())
