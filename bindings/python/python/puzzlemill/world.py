"""Item randomizers. The puzzles are a world's placements: `{"placement": {"LOCATION": "ITEM"}, "start": ["ITEM"]}`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from . import _native
from ._call import Kind, checked, request
from ._options import Indexed, Judged, Path, Run
from ._results import Picture, Record, Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

One: TypeAlias = str | Mapping[str, Any]
Many: TypeAlias = "Iterable[One] | str | Path"


class Loading(TypedDict, total=False):
    """For a Manual world: its `option` values, rules that `define` its functions, a `player` file and an `overlay`.

    seed: draws the player file's weighted options.
    """

    option: Mapping[str, object]
    define: Mapping[str, str]
    player: str | Path
    overlay: str | Path
    seed: int


class Solving(Indexed, total=False):
    """playthrough: adds a route that is cut down to the items that the goal needs."""

    playthrough: bool


class Filling(Indexed, total=False):
    """count: how many placements. seed: the same seed gives the same ones.

    fill: `"assumed"` or `"uniform"`. accessibility: `"beatable"`, `"all"` or `"none"`. max_attempts: for each one.
    """

    count: int
    seed: int | None
    fill: str
    accessibility: str
    max_attempts: int


class Surveying(Filling, total=False):
    """top: lists just so many biases. random_options: draws a Manual world's options anew for each placement."""

    top: int
    random_options: bool


def _json(placement: object) -> str:
    try:
        return placement if isinstance(placement, str) else json.dumps(placement)
    except TypeError as error:
        raise ValueError(f"this is no placement: {error}") from None


class World:
    """A world that has been read. Faults in it are listed by `lint`, and raised by every other verb."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self._kind = Kind("world", _json, _native.World(request("world", "open", options)))

    def _own(self, placement: One | None) -> One:
        return self._kind.call("own", {})[0] if placement is None else placement

    def _repr_svg_(self) -> str | None:
        return Record({}, lambda: show(self))._repr_svg_()


def load(path: str | Path, **options: Unpack[Loading]) -> World:
    """Reads a native `.toml` file, a Completionist `.pl` file, or a Manual world's `.apworld` or folder."""
    given = checked(options, Loading)
    spelt = {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in given.get("option", {}).items()
    }
    return World(given | {"option": spelt, "path": os.fspath(path)})


def parse(text: str) -> World:
    """Reads the text of a native or a Completionist world."""
    return World({"text": text})


def example() -> World:
    """The built-in world, which has a placement of its own."""
    return World({})


def solve(world: World, placement: One | None = None, **options: Unpack[Solving]) -> Record:
    """The `spheres` of a placement, or of the world's own, and what is `unreachable`. It is solved if the goal is not."""
    return world._kind.solve(world._own(placement), checked(options, Solving))


def solve_all(world: World, placements: Many, **options: Unpack[Solving]) -> Table:
    """A record for each of a list, a text of JSON Lines or a file."""
    return world._kind.solve_all(placements, checked(options, Solving))


def summary(world: World, placements: Many, **options: Unpack[Indexed]) -> Table:
    """The verdicts of what `solve_all` takes, counted in one row."""
    return world._kind.summary(placements, checked(options, Indexed))


def generate(world: World, **options: Unpack[Filling]) -> Table:
    """The command's placements, each of which draws itself. One that meets a limit is left out, with a warning."""
    text, _ = world._kind.call("generate", checked(options, Filling))
    return Table(world._kind._drawn(Record(json.loads(line)), line, {}) for line in text.split("\n") if line)


def verify(
    world: World, placement: One | None, answer: str | Iterable[str] | Mapping[str, Any], **options: Unpack[Judged]
) -> Record:
    """Replays a route of locations, or a record, by the rules alone. The `status` is as for the other puzzles."""
    claim = answer if isinstance(answer, str | Mapping) else "\n".join(answer)
    return world._kind.verify(world._own(placement), claim, checked(options, Judged))


def verify_all(
    world: World, placements: Many, answers: Iterable[Mapping[str, Any]] | str | Path, **options: Unpack[Judged]
) -> Record:
    """Counts the answers by their verdicts, and lists the `faults`."""
    return world._kind.verify_all(placements, answers, checked(options, Judged))


def show(world: World, placement: One | None = None, **options: Unpack[Run]) -> Picture:
    """Draws a placement, or the world's own, by spheres."""
    return world._kind.show(world._own(placement), checked(options, Run))


def stats(world: World, placements: Many | None = None, **options: Unpack[Surveying]) -> Record:
    """Failures, depth, `needed` items and `biases`, of the placements or of `count` fresh ones (by default 1000)."""
    given = checked(options, Surveying)
    if placements is None:
        return world._kind.table("stats", {"count": 1000} | given)[0]
    if given.get("random_options"):
        raise ValueError("random_options makes placements, so it cannot go with given ones")
    return world._kind.table("stats", *world._kind.source(placements, given))[0]


def lint(world: World) -> Table:
    """What is wrong with a world: a row for each error and warning."""
    return world._kind.table("lint", {})
