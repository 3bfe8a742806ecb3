"""The whole census of size 16, which takes longer than all other sections together."""

from collections.abc import Iterator

from census import values


def tables() -> Iterator[tuple[str, str]]:
    yield "census-16-value", values(16)
