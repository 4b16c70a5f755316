"""The results as an SVG bar chart: a panel for each mode, and a bar for each set and back end."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import cycle

from .results import Mode, Result

# The background is transparent, and these mid tones stand out from both white and near black.
INK = "#747c87"
COLOURS = ["#2f81f7", "#d9822b", "#2da44e", "#a371f7"]

TITLE = "Puzzles per second on one thread, as a multiple of the fastest peer"
MARGIN, TOP, BOTTOM = 12, 68, 44
PANEL, LONGEST_BAR = 340, 280
BAR, BAR_PITCH, SET_GAP = 14, 17, 13
CHARACTER = 7.5  # about the width of one, since the reader's font is unknown


def render(results: Sequence[Result]) -> str:
    panels = [[result for result in results if result.mode is mode] for mode in Mode]
    left = 2 * MARGIN + CHARACTER * max(len(result.dataset) for result in results)
    bottom = top_of(len(panels[0]), results[0])
    scale = LONGEST_BAR / max(1, *(r.ratio(name) for r in results for name in r.ours))
    shapes = [text(MARGIN, 16, TITLE, 'font-size="15" font-weight="600"')]
    shapes += set_names(panels[0], left - MARGIN)
    for number, rows in enumerate(panels):
        shapes += panel(rows, left + number * PANEL, scale)
    shapes += legend(results[0], left, bottom + BOTTOM / 2 - 4)
    return document(left + len(panels) * PANEL, bottom + BOTTOM, shapes)


def top_of(row: int, result: Result) -> float:
    return TOP + row * (len(result.ours) * BAR_PITCH + SET_GAP)


def set_names(results: Sequence[Result], right: float) -> Iterator[str]:
    for row, result in enumerate(results):
        middle = top_of(row, result) + ((len(result.ours) - 1) * BAR_PITCH + BAR) / 2
        yield text(right, middle, result.dataset, 'text-anchor="end"')


def panel(results: Sequence[Result], left: float, scale: float) -> Iterator[str]:
    yield text(left, TOP - 20, results[0].mode.title, 'font-weight="600"')
    for row, result in enumerate(results):
        for place, (name, colour) in enumerate(zip(result.ours, cycle(COLOURS))):
            top, ratio = top_of(row, result) + place * BAR_PITCH, result.ratio(name)
            yield bar(left, top, ratio * scale, colour)
            yield text(left + max(ratio, 1) * scale + 6, top + BAR / 2, f"{ratio:.1f}×")
    yield dashes(left + scale, TOP - 7, top_of(len(results), results[0]) - 9)


def legend(result: Result, left: float, top: float) -> Iterator[str]:
    for name, colour in zip(result.ours, cycle(COLOURS)):
        yield bar(left, top, BAR, colour)
        yield text(left + BAR + 6, top + BAR / 2, name)
        left += 2 * BAR + 6 + CHARACTER * len(name)
    yield dashes(left, top, top + BAR)
    yield text(left + 8, top + BAR / 2, "fastest peer, 1×")


def bar(left: float, top: float, width: float, colour: str) -> str:
    place = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{BAR}"'
    return f'<rect {place} rx="2" fill="{colour}"/>'


def dashes(x: float, top: float, bottom: float) -> str:
    style = f'stroke="{INK}" stroke-width="1.5" stroke-dasharray="3 2"'
    return f'<path d="M{x:.1f} {top:.1f}V{bottom:.1f}" {style}/>'


def text(x: float, middle: float, words: str, style: str = "") -> str:
    attributes = f'x="{x:.1f}" y="{middle + 4.5:.1f}" {style}'.rstrip()
    return f"<text {attributes}>{escape(words)}</text>"


def document(width: float, height: float, shapes: Sequence[str]) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}"'
    style = f'font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} {style}>'
    return "\n".join([opening, f"<title>{TITLE}</title>", *shapes, "</svg>\n"])
