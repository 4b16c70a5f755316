"""The results as Markdown."""

import statistics
from collections.abc import Iterable, Sequence

from .results import Mode, Result


def render(results: Sequence[Result]) -> str:
    """A table for each mode, with a row for each set."""
    return "\n".join(section(mode, [r for r in results if r.mode is mode]) for mode in Mode)


def section(mode: Mode, results: Sequence[Result]) -> str:
    peers, ours = results[0].peers, results[0].ours
    times = [f"{name}, ns" for name in (*peers, *ours)]
    headings = ["set", "puzzles", *times, *(f"{name} vs fastest peer" for name in ours)]
    alignments = ["---"] + ["---:"] * (len(headings) - 1)
    rows = [headings, alignments, *map(cells, results)]
    return f"**{mode.title}**\n\n" + "".join(map(line, rows))


def cells(result: Result) -> list[str]:
    times = (*result.peers.values(), *result.ours.values())
    medians = [f"{statistics.median(rounds):,.0f}" for rounds in times]
    ratios = [f"**{result.ratio(name):.1f}×**" for name in result.ours]
    return [result.dataset, f"{result.puzzles:,}", *medians, *ratios]


def line(row: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |\n"
