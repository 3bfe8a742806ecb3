"""The codewords of Structure. A set is a line of glyphs, or a list of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from ._call import Kind, checked, text_of
from ._options import Drawn, Judged, Path, Run, Seeded, Sizes
from ._results import Picture, Record, Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

One: TypeAlias = str | Iterable[str]
Many: TypeAlias = "Iterable[One] | str | Path"


def _line(glyphs: object) -> str:
    return glyphs if isinstance(glyphs, str) else text_of(glyphs).replace("\n", ",")


_KIND = Kind("glyph", _line)


class Showing(Run, total=False):
    """game_rules: keeps to what today's game can make."""

    game_rules: bool


class Solving(Showing, total=False):
    """engine: `"auto"`, `"trail"` or `"dp"`. length: the codeword's, if it is known.

    count_solutions: adds the `count`, for up to `max_branching` branching points. all: lists up to `limit` `words`.
    """

    engine: str
    length: int
    count_solutions: bool
    max_branching: int
    all: bool
    limit: int


class Generating(Showing, Seeded, total=False):
    """glyph_length: from 2 to 12. letters: how many of A to Z and then 0 to 9. A size is the codeword's length."""

    glyph_length: int
    letters: int


class Bulk(Solving, Generating, Drawn, total=False):
    """The keywords of `Solving`, `Generating` and `Drawn`."""


class Verifying(Showing, Judged, total=False):
    """The keywords of `Showing` and of `Judged`."""


class Guessing(Showing, total=False):
    """limit: the most words or templates to list; by default 50. max_steps: bounds a search under `game_rules`."""

    limit: int
    max_steps: int


class GlyphSet(str):
    """A line of glyphs, which draws itself as its codeword."""

    def _repr_svg_(self) -> str | None:
        return Record({}, lambda: show(self))._repr_svg_()


def solve(glyph_set: One, **options: Unpack[Solving]) -> Record:
    """The first codeword in character order, as `word`; or else the certain `chains`.

    Raises ValueError, with the place and the cause, for bad input. A limit gives the status `unknown`.
    """
    return _KIND.solve(glyph_set, checked(options, Solving))


def solve_all(glyph_sets: Many | None = None, **options: Unpack[Bulk]) -> Table:
    """A record for each of a list, a text or a file; or, given `size`, for each of a drawn corpus."""
    return _KIND.solve_all(glyph_sets, checked(options, Bulk))


def summary(glyph_sets: Many | None = None, **options: Unpack[Bulk]) -> Table:
    """The verdicts of what `solve_all` takes, counted in a row for each size. It draws itself as a chart."""
    return _KIND.summary(glyph_sets, checked(options, Bulk))


def verify(glyph_set: One, answer: str | Mapping[str, Any], **options: Unpack[Verifying]) -> Record:
    """Replays a codeword, or a record, by the rules alone.

    The `status` is `correct`, `rejected` with a `reason`, or `unchecked` if there was nothing to replay.
    """
    return _KIND.verify(glyph_set, answer, checked(options, Verifying))


def verify_all(
    glyph_sets: Many, answers: Iterable[Mapping[str, Any]] | str | Path, **options: Unpack[Verifying]
) -> Record:
    """Counts the answers by their verdicts, and lists the `faults`. They are records, or what a solver printed."""
    return _KIND.verify_all(glyph_sets, answers, checked(options, Verifying))


def show(glyph_set: One, **options: Unpack[Showing]) -> Picture:
    """Draws it with its solution."""
    return _KIND.show(glyph_set, checked(options, Showing))


def generate(size: Sizes = 12, **options: Unpack[Generating]) -> list[GlyphSet]:
    """The command's corpus: `count` sets of each size."""
    return list(map(GlyphSet, _KIND.call("generate", checked(options, Generating) | {"size": size})[0].splitlines()))


def guess(present: One, length: int, absent: One = "", **options: Unpack[Guessing]) -> Record:
    """The `count` of the codewords that fit a partly revealed tablet, with the `words` or else `templates`.

    An absent pair is `AB`, the rest of a row `A*` or of a column `*A`, or all the rest `**`.
    """
    return _KIND.solve(present, checked(options, Guessing) | {"length": length, "absent": _line(absent)}, "guess")
