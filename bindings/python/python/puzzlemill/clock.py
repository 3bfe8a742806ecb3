"""The clock of Final Fantasy XIII-2. A clock is its values, clockwise from the top, or their text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _clock_arrays, _native
from ._call import Kind, checked, reporter, request, whole
from ._clock_arrays import Solved
from ._options import Drawn, Judged, Path, Run, Seeded, Sizes
from ._results import Picture, Record, Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

One: TypeAlias = str | Iterable[int]
Many: TypeAlias = "Iterable[One] | str | Path"


def _line(values: object) -> str:
    if isinstance(values, str):
        return values
    if not isinstance(values, Iterable):
        raise ValueError(f"{values!r} is no clock: give its values, or their text")
    numbers = [whole(value, f"position {at}") for at, value in enumerate(values)]
    if len(numbers) < 2:
        raise ValueError("a clock has at least 2 positions")
    return " ".join(map(str, numbers))


_KIND = Kind("clock", _line)


class Showing(Run, total=False):
    """engine: `"auto"`, `"search"`, `"dp"` or `"structure"`."""

    engine: str


class Counting(Showing, total=False):
    """count_solutions: adds the `count` of distinct paths."""

    count_solutions: bool


class Solving(Counting, total=False):
    """all: lists up to `limit` `paths`. after: solves on from the positions already visited.

    explain: gives an unsolvable clock its `proof`. grade: adds the `luck` of a player who moves at random.
    """

    all: bool
    limit: int
    after: Iterable[int] | str
    explain: bool
    grade: bool


class Generating(Seeded, total=False):
    """The kind may be `"all"` too. distinct: leaves out rotations and reflections.

    unique: keeps to clocks with one solution. solutions: keeps to so many, such as `3` or `range(2, 6)`.
    """

    unique: bool
    distinct: bool
    solutions: int | range


class Bulk(Solving, Generating, Drawn, total=False):
    """The keywords of `Solving`, `Generating` and `Drawn`."""


Verifying = Judged


def _spelt(options: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(options.get("after", ""), str):
        options["after"] = " ".join(str(whole(position, "after")) for position in options["after"]).replace("-", "?")
    if isinstance(wanted := options.get("solutions"), range):
        if wanted.step != 1 or not wanted:
            raise ValueError("solutions: give a range with a step of 1 that is not empty")
        options["solutions"] = wanted[0], wanted[-1]
    elif wanted is not None:
        options["solutions"] = wanted, wanted
    return options


def solve(clock: One, **options: Unpack[Solving]) -> Record:
    """Finds a `path`: positions from 0. It is None unless the `status` is `solved`.

    Raises ValueError, with the place and the cause, for bad input. A limit gives the status `unknown`.
    """
    return _KIND.solve(clock, _spelt(checked(options, Solving)))


def solve_each(clocks: Many | None = None, **options: Unpack[Bulk]) -> Table:
    """A record for each of a list, a text or a file; or, given `size`, for each of a drawn corpus."""
    return _KIND.solve_all(clocks, _spelt(checked(options, Bulk)))


def summary(clocks: Many | None = None, **options: Unpack[Bulk]) -> Table:
    """The verdicts of what `solve_each` takes, counted in a row for each size. It draws itself as a chart."""
    return _KIND.summary(clocks, _spelt(checked(options, Bulk)))


def verify(clock: One, answer: Iterable[int] | str | Mapping[str, Any], **options: Unpack[Verifying]) -> Record:
    """Replays a path, or a record, by the rules alone.

    The `status` is `correct`, `rejected` with a `reason`, or `unchecked` if there was nothing to replay.
    """
    claim = answer if isinstance(answer, str | Mapping) else {"path": [whole(at, "the path") for at in answer]}
    return _KIND.verify(clock, claim, _spelt(checked(options, Verifying)))


def verify_all(clocks: Many, answers: Iterable[Mapping[str, Any]] | str | Path, **options: Unpack[Verifying]) -> Record:
    """Counts the answers by their verdicts, and lists the `faults`. They are records, or what a solver printed."""
    return _KIND.verify_all(clocks, answers, _spelt(checked(options, Verifying)))


def show(clock: One, **options: Unpack[Showing]) -> Picture:
    """Draws it with its solution."""
    return _KIND.show(clock, _spelt(checked(options, Showing)))


def solve_all(clocks: ArrayLike, **options: Unpack[Counting]) -> Solved:
    """Solves an array with a row a clock, of any integer type and layout, into arrays.

    Raises ValueError, with the row, for one that is no clock. `solve_each` gives whole records, at any mix of sizes.
    """
    return _clock_arrays.solve(_clock_arrays.as_rows(clocks), checked(options, Counting))


def generate(size: int = 13, **options: Unpack[Generating]) -> NDArray[Any]:
    """The command's corpus of one size, with a row a clock. Its type is int8 up to size 127, and then int32."""
    given, size = _spelt(checked(options, Generating)), whole(size, "size")
    dtype = _clock_arrays.narrowest(size)
    if given.get("kind") == "all" or given.get("distinct") or given.keys() & {"solutions", "index"}:
        return np.fromstring(_KIND.call("generate", given | {"size": size})[0], dtype, sep=" ").reshape(-1, size)
    # A corpus of none checks the options before any memory is taken for them.
    _KIND.call("generate", given | {"size": size, "count": 0, "progress": None})
    values = np.empty((whole(given.get("count", 1), "count"), size), dtype)
    _native.draw_clocks(request("clock", "generate", given), values, reporter(given))
    return values


def census(size: int, count_solutions: bool = False, **options: Unpack[Run]) -> Record:
    """Counts the `solvable` clocks among the `total` of a size up to 16; and if asked, the solutions of each."""
    return _KIND.table("census", checked(options, Run) | {"length": size, "count_solutions": count_solutions})[0]


def estimate(size: Sizes, count: int = 10_000, seed: int | None = None, **options: Unpack[Run]) -> Table:
    """The solvable share of each size, however rare: `log10_share`, from `log10_low` to `log10_high` at 95%."""
    seeded = {} if seed is None else {"seed": seed}
    return _KIND.table("estimate", checked(options, Run) | {"size": size, "count": count} | seeded)
