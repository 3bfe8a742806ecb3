"""Turns keywords into a request for the native module, and its output into records."""

from __future__ import annotations

import json
import operator
import os
import secrets
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from . import _native
from ._results import Picture, Record, Table

Options = Mapping[str, Any]

# Of the keywords of solving, those that bear on a picture.
_SHOWN = frozenset(
    [
        "timeout",
        "max_memory",
        "engine",
        "explain",
        "pattern",
        "wait",
        "from_",
        "to",
        "max_steps",
        "at",
        "after",
        "game_rules",
    ]
)
_DRAWING = (
    "size",
    "count",
    "seed",
    "kind",
    "unique",
    "distinct",
    "solutions",
    "golems",
    "min_moves",
    "letters",
    "glyph_length",
)


def checked(options: Options, allowed: type) -> dict[str, Any]:
    """The keywords that are not None. One that the TypedDict `allowed` lacks is refused."""
    for name in options:
        if name not in allowed.__annotations__:
            raise TypeError(f"unexpected keyword {name!r}; this takes {', '.join(allowed.__annotations__)}")
    return {name: value for name, value in options.items() if value is not None}


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise ValueError(f"{value!r} is no value for an option")


def _listed(value: object) -> str:
    """Sizes or indices, as their flag takes them."""
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value[0]}..{value[-1]}"
    return ",".join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)


def request(puzzle: str, verb: str, options: Options) -> str:
    fields = {"puzzle": puzzle, "verb": verb, "seed": secrets.randbits(53), **options}
    fields.pop("progress", None)
    fields.update({name: _listed(fields[name]) for name in ("size", "index") if name in fields})
    return json.dumps(fields, default=_plain, allow_nan=False)


def reporter(options: Options) -> Callable[[int, int | None], object] | None:
    """Tells the caller's bar or function of what is new since the last report."""
    progress, reported = options.get("progress"), 0

    def report(done: int, total: int | None) -> None:
        nonlocal reported
        if total is not None and getattr(progress, "total", 0) is None:
            progress.total = total  # type: ignore[union-attr]
        if done > reported:
            getattr(progress, "update", progress)(done - reported)  # type: ignore[misc]
        reported = done

    return None if progress is None else report


def whole(value: Any, name: str) -> int:  # noqa: ANN401
    try:
        return operator.index(value)
    except TypeError:
        raise ValueError(f"{name}: {value!r} is no whole number") from None


@dataclass(frozen=True)
class Kind:
    """One kind of puzzle, with the verbs that all kinds share."""

    name: str
    spell: Callable[[Any], str]
    world: _native.World | None = None

    def call(self, verb: str, options: Options, puzzles: list[str] | None = None) -> tuple[str, str | None]:
        output, chart, notes = _native.call(request(self.name, verb, options), puzzles, self.world, reporter(options))
        for note in notes:
            warnings.warn(note, stacklevel=4)
        return output.decode(), chart

    def table(self, verb: str, options: Options, puzzles: list[str] | None = None) -> Table:
        output, chart = self.call(verb, options, puzzles)
        return Table((Record(json.loads(line), lambda: chart) for line in output.split("\n") if line), lambda: chart)

    def source(self, puzzles: object, options: Options) -> tuple[dict[str, Any], list[str] | None]:
        """Many puzzles are a text, a file or a list, or else drawn."""
        if puzzles is None:
            if "size" not in options:
                raise ValueError("give puzzles, or a size to draw them at")
            return dict(options), None
        if clash := next((name for name in _DRAWING if name in options), None):
            raise ValueError(f"{clash} is for drawing puzzles, so it cannot go with given ones")
        if isinstance(puzzles, str | os.PathLike):
            return {**options, "text" if isinstance(puzzles, str) else "path": puzzles}, None
        if not isinstance(puzzles, Iterable):
            raise ValueError(f"{puzzles!r} is no list of puzzles, text or path")
        texts = []
        for row, puzzle in enumerate(puzzles):
            try:
                texts.append(self.spell(puzzle))
            except ValueError as error:
                raise ValueError(f"row {row}: {error}") from None
        return dict(options), texts

    def show(self, puzzle: object, options: Options) -> Picture:
        return Picture(self.call("show", {**options, "is_single": True}, [self.spell(puzzle)])[1])

    def _drawn(self, record: Record, puzzle: str, options: Options) -> Record:
        record._drawing = partial(self.show, puzzle, {name: options[name] for name in _SHOWN.intersection(options)})
        return record

    def solve(self, puzzle: object, options: Options, verb: str = "solve") -> Record:
        text = self.spell(puzzle)
        [record] = self.table(verb, {**options, "is_single": True}, [text])
        del record["index"]
        return self._drawn(record, text, options)

    def solve_all(self, puzzles: object, options: Options, verb: str = "solve") -> Table:
        options, texts = self.source(puzzles, options)
        records = self.table(verb, options, texts)
        return records if texts is None else Table(self._drawn(one, texts[one["index"]], options) for one in records)

    def summary(self, puzzles: object, options: Options) -> Table:
        [report] = self.table("summary", *self.source(puzzles, options))
        return Table(map(Record, report["sizes"]), report._drawing)

    def verify(self, puzzle: object, answer: str | Options, options: Options) -> Record:
        claim = {"answer": answer} if isinstance(answer, str) else {"answers": _claims([answer])}
        *faults, tally = self.table("verify", {**options, **claim, "is_single": True}, [self.spell(puzzle)])
        status = next(name for name in ("correct", "rejected", "unchecked") if tally[name])
        return Record(
            {"status": status, "correct": status == "correct", "reason": faults[0]["rejected"] if faults else None}
        )

    def verify_all(self, puzzles: object, answers: object, options: Options) -> Record:
        if isinstance(answers, str | os.PathLike):
            claims = {"answers" if isinstance(answers, str) else "answers_path": answers}
        else:
            claims = {"answers": _claims(answers)}  # type: ignore[arg-type]
        *faults, tally = self.table("verify", *self.source(puzzles, {**options, **claims}))
        return Record({**tally, "faults": Table(faults)})


def _claims(records: Iterable[Options]) -> str:
    """Records as JSON Lines. Each is for the puzzle in its place."""
    return "".join(
        json.dumps({"status": "solved", **one, "index": index}, default=_plain) + "\n"
        for index, one in enumerate(records)
    )


def text_of(puzzle: object) -> str:
    """A board, given as its text or its rows."""
    rows = [puzzle] if isinstance(puzzle, str) or not isinstance(puzzle, Iterable) else list(puzzle)
    if not all(isinstance(row, str) for row in rows):
        raise ValueError(f"{puzzle!r} is no text, and no list of rows")
    return "\n".join(map(str, rows))
