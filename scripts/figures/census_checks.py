"""The census up to size 16, and the estimate's coverage. They take longer than all other sections together."""

from collections.abc import Iterator

from census import coverage, values


def tables() -> Iterator[tuple[str, str]]:
    yield "census-values", values(14, 15, 16)
    yield "estimate-coverage", coverage()
