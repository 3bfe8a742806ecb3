"""The golems of Twilight Princess. A level is its text, or a list of its rows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from ._call import Kind, checked, text_of
from ._native import EXAMPLE_LEVEL
from ._options import Drawn, Judged, Path, Run, Seeded, Sizes
from ._results import Picture, Record, Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

One: TypeAlias = str | Iterable[str]
Many: TypeAlias = "Iterable[One] | str | Path"

_KIND = Kind("golem", text_of)


class Solving(Run, total=False):
    """at: puts the pieces on squares, as in `"P=c4,S=c6,O=c2"`. after: starts where these moves lead."""

    at: str
    after: str


Showing = Solving


class Generating(Seeded, total=False):
    """golems: how many, or their letters, as in `"SSO"`. min_moves: the least moves of a shortest solution."""

    golems: int | str
    min_moves: int


class Bulk(Solving, Generating, Drawn, total=False):
    """The keywords of `Solving`, `Generating` and `Drawn`."""


class Verifying(Solving, Judged, total=False):
    """The keywords of `Solving` and of `Judged`."""


class Exploring(Solving, total=False):
    """Adds the `count` of shortest solutions, the `dead` positions, or the `hardest` placement of the pieces."""

    count_solutions: bool
    dead: bool
    hardest: bool


class Level(str):
    """A level's text, which draws itself with its solution."""

    def _repr_svg_(self) -> str | None:
        return Record({}, lambda: show(self))._repr_svg_()


EXAMPLE = Level(EXAMPLE_LEVEL.strip())
"""The level in the Sacred Grove."""


def _spelt(options: dict[str, Any]) -> dict[str, Any]:
    return {name: str(value) if name == "golems" else value for name, value in options.items()}


def solve(level: One, **options: Unpack[Solving]) -> Record:
    """A shortest solution, as `moves` over `L R U D`.

    Raises ValueError, with the place and the cause, for bad input. A limit gives the status `unknown`.
    """
    return _KIND.solve(level, _spelt(checked(options, Solving)))


def solve_all(levels: Many | None = None, **options: Unpack[Bulk]) -> Table:
    """A record for each of a list, a text or a file; or, given `size`, for each of a drawn corpus."""
    return _KIND.solve_all(levels, _spelt(checked(options, Bulk)))


def summary(levels: Many | None = None, **options: Unpack[Bulk]) -> Table:
    """The verdicts of what `solve_all` takes, counted in a row for each size. It draws itself as a chart."""
    return _KIND.summary(levels, _spelt(checked(options, Bulk)))


def verify(level: One, answer: str | Mapping[str, Any], **options: Unpack[Verifying]) -> Record:
    """Replays moves such as `"LDU3"`, or a record, by the rules alone.

    The `status` is `correct`, `rejected` with a `reason`, or `unchecked` if there was nothing to replay.
    """
    return _KIND.verify(level, answer, _spelt(checked(options, Verifying)))


def verify_all(levels: Many, answers: Iterable[Mapping[str, Any]] | str | Path, **options: Unpack[Verifying]) -> Record:
    """Counts the answers by their verdicts, and lists the `faults`. They are records, or what a solver printed."""
    return _KIND.verify_all(levels, answers, _spelt(checked(options, Verifying)))


def show(level: One, **options: Unpack[Showing]) -> Picture:
    """Draws it with its solution."""
    return _KIND.show(level, _spelt(checked(options, Showing)))


def generate(size: Sizes = 6, **options: Unpack[Generating]) -> list[Level]:
    """The command's corpus: `count` levels of each size."""
    text, _ = _KIND.call("generate", _spelt(checked(options, Generating)) | {"size": size})
    return list(map(Level, text.split("\n\n")[:-1]))


def explore(level: One, **options: Unpack[Exploring]) -> Record:
    """Counts the `states` that can be reached, by depth in `layers`."""
    return _KIND.solve(level, checked(options, Exploring), "explore")


def explore_all(levels: Many, **options: Unpack[Exploring]) -> Table:
    """`explore` for each of a list, a text or a file."""
    return _KIND.solve_all(levels, checked(options, Exploring), "explore")
