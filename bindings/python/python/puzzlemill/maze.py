"""Infi's shifting maze. A maze is its text, or a list of its rows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from ._call import Kind, checked, text_of
from ._native import EXAMPLE_MAZE
from ._options import Drawn, Judged, Path, Run, Seeded, Sizes
from ._results import Picture, Record, Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

One: TypeAlias = str | Iterable[str]
Many: TypeAlias = "Iterable[One] | str | Path"

_KIND = Kind("maze", text_of)


class Walking(Run, total=False):
    """wait: lets the walker stand still. from_, to: the ends, as (column, row). max_steps: by default 100,000."""

    wait: bool
    from_: tuple[int, int]
    to: tuple[int, int]
    max_steps: int


class Showing(Walking, total=False):
    """pattern: the shifts, one a step; by default `"rt+,ct+"`."""

    pattern: str


class Solving(Showing, total=False):
    """path: adds the `moves` through the shifting maze."""

    path: bool


class Bulk(Solving, Drawn, total=False):
    """The keywords of `Solving` and of `Drawn`."""


class Verifying(Showing, Judged, total=False):
    """The keywords of `Showing` and of `Judged`."""


class Stressing(Walking, Drawn, total=False):
    """baseline: a pattern to compare with, maze by maze. by_size: a row for each size. top: lists the hardest."""

    baseline: str
    by_size: bool
    top: int


class Searching(Showing, Drawn, total=False):
    """tries: how many to try. To vary the pattern: its `length`, its `shifts`, and the `min_share` to solve."""

    tries: int
    length: int
    shifts: str
    min_share: float


class Maze(str):
    """A maze's text, which draws itself with its walks under the default pattern."""

    def _repr_svg_(self) -> str | None:
        return Record({}, lambda: show(self))._repr_svg_()


EXAMPLE = Maze(EXAMPLE_MAZE.strip())
"""The maze of Infi's 2018 Christmas puzzle."""


def _renamed(options: dict[str, Any]) -> dict[str, Any]:
    return {"moves" if name == "path" else name: value for name, value in options.items()}


def solve(maze: One, **options: Unpack[Solving]) -> Record:
    """The fewest steps, as `static` and `shifting`. Each is None if there is no way.

    Raises ValueError, with the place and the cause, for bad input. A limit gives the status `unknown`.
    """
    return _KIND.solve(maze, _renamed(checked(options, Solving)))


def solve_all(mazes: Many | None = None, **options: Unpack[Bulk]) -> Table:
    """A record for each of a list, a text or a file; or, given `size`, for each of a drawn corpus."""
    return _KIND.solve_all(mazes, _renamed(checked(options, Bulk)))


def summary(mazes: Many | None = None, **options: Unpack[Bulk]) -> Table:
    """The verdicts of what `solve_all` takes, counted in a row for each size. It draws itself as a chart."""
    return _KIND.summary(mazes, _renamed(checked(options, Bulk)))


def verify(maze: One, answer: str | Mapping[str, Any], **options: Unpack[Verifying]) -> Record:
    """Replays moves such as `"RRDD"`, or a record, by the rules alone.

    The `status` is `correct`, `rejected` with a `reason`, or `unchecked` if there was nothing to replay.
    """
    return _KIND.verify(maze, answer, _renamed(checked(options, Verifying)))


def verify_all(mazes: Many, answers: Iterable[Mapping[str, Any]] | str | Path, **options: Unpack[Verifying]) -> Record:
    """Counts the answers by their verdicts, and lists the `faults`. They are records, or what a solver printed."""
    return _KIND.verify_all(mazes, answers, _renamed(checked(options, Verifying)))


def show(maze: One, **options: Unpack[Showing]) -> Picture:
    """Draws it with its solution."""
    return _KIND.show(maze, _renamed(checked(options, Showing)))


def generate(size: Sizes = 20, **options: Unpack[Seeded]) -> list[Maze]:
    """The command's corpus: `count` mazes of each size."""
    return list(map(Maze, _KIND.call("generate", checked(options, Seeded) | {"size": size})[0].split("\n\n")[:-1]))


def stress(mazes: Many | None = None, pattern: str | Iterable[str] = "infi", **options: Unpack[Stressing]) -> Table:
    """Tries each pattern on the mazes, or on a corpus of `size`. A row has its shares and steps, with intervals."""
    given = checked(options, Stressing) | {"patterns": [pattern] if isinstance(pattern, str) else list(pattern)}
    return _KIND.table("stress", *_KIND.source(mazes, ({"count": 1000} if mazes is None else {}) | given))


def search(mazes: Many | None = None, *, vary: str, **options: Unpack[Searching]) -> Record:
    """Looks for a worst case.

    `vary="maze"` gives the `maze` of `size` with the most steps, as `shifting`. `vary="pattern"` gives the row of
    `stress` for the pattern with the highest mean, on the mazes or on a corpus of `size`.
    """
    given = checked(options, Searching)
    if vary not in ("maze", "pattern"):
        raise ValueError("vary: choose from maze, pattern")
    unused = ["pattern"] if vary == "pattern" else ["length", "shifts", "min_share", "count", "kind", "index"]
    if clash := next(
        (name for name in unused if name in given), "mazes" if vary == "maze" and mazes is not None else None
    ):
        raise ValueError(f"{clash} does not go with vary={vary!r}")
    if vary == "pattern":
        seed = {"seed": given.pop("seed")} if "seed" in given else {}
        source, texts = _KIND.source(mazes, ({"count": 1000} if mazes is None else {}) | given)
        return _KIND.table("search_pattern", source | seed, texts)[0]
    [found] = _KIND.table("search_maze", {"size": 20} | given)
    return _KIND._drawn(Record(found | {"maze": Maze(found.maze)}), found.maze, given) if "maze" in found else found
