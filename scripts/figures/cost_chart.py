"""Draws cost by size as SVG: a panel for each puzzle, with both axes logarithmic and one scale of time for all."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from measure import duration

WIDTH, HEIGHT, GAP, LEFT, TOP, BOTTOM = 170, 300, 22, 62, 70, 50
COLOURS = "#0072b2", "#d55e00"


@dataclass(frozen=True)
class Panel:
    title: str
    axis: str
    # By label, the seconds at each size.
    lines: dict[str, list[tuple[int, float]]]


def text(x: float, y: float, words: object, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{style}>{words}</text>'


def scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (end - start) * math.log(value / low) / math.log(high / low)


def draw_panel(panel: Panel, left: int, y: Callable[[float], float], levels: Sequence[float]) -> Iterator[str]:
    sizes = sorted({size for line in panel.lines.values() for size, _ in line})
    x = scale(sizes[0], sizes[-1], left + 10, left + WIDTH - 10)
    yield f'<rect x="{left}" y="{TOP}" width="{WIDTH}" height="{HEIGHT}" fill="#f5f5f5"/>'
    yield from (f'<path d="M{left} {y(level):.1f}h{WIDTH}" stroke="#ddd"/>' for level in levels)
    for size in sizes if len(sizes) > sizes[-1] - sizes[0] else (size for size in sizes if size.bit_count() == 1):
        yield f'<path d="M{x(size):.1f} {TOP}v{HEIGHT}" stroke="#ddd"/>'
        yield text(x(size), TOP + HEIGHT + 16, size)
    yield text(left + WIDTH / 2, TOP - 10, panel.title, style=' font-weight="bold"')
    yield text(left + WIDTH / 2, TOP + HEIGHT + 36, panel.axis)
    # The key goes where the lines are not.
    is_high = y(max(cost for line in panel.lines.values() for _, cost in line)) < TOP + 50
    for number, (label, line) in enumerate(panel.lines.items()):
        colour, points = COLOURS[number], [(f"{x(size):.1f}", f"{y(cost):.1f}") for size, cost in line]
        yield f'<polyline points="{" ".join(map(",".join, points))}" fill="none" stroke="{colour}" stroke-width="1.5"/>'
        yield from (f'<circle cx="{across}" cy="{down}" r="2" fill="{colour}"/>' for across, down in points)
        yield text(left + 8, TOP + (HEIGHT - 28 if is_high else 18) + 16 * number, label, "start", f' fill="{colour}"')


def chart(title: str, panels: Sequence[Panel]) -> str:
    powers = [math.log10(cost) for panel in panels for line in panel.lines.values() for _, cost in line]
    levels = [float(f"1e{power}") for power in range(math.floor(min(powers)), math.ceil(max(powers)) + 1)]
    y = scale(levels[0], levels[-1], TOP + HEIGHT, TOP)
    width, height = LEFT + len(panels) * (WIDTH + GAP), TOP + HEIGHT + BOTTOM
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        f'<title>{title}</title><rect width="{width}" height="{height}" fill="#fff"/>',
        text(width / 2, 26, title, style=' font-size="16"'),
        *(text(LEFT - 8, y(level) + 4, duration(level), "end") for level in levels),
    ]
    for number, panel in enumerate(panels):
        parts += draw_panel(panel, LEFT + number * (WIDTH + GAP), y, levels)
    return "\n".join([*parts, "</svg>\n"])
