"""Grids that the tests share."""

from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CLASHING = "55" + PUZZLE[2:]
EMPTY = "." * 81
SHORT = PUZZLE[:80]

# The cells of a rectangle that holds 1 3 over 3 1 are blank, so it has two solutions.
TWOFOLD = "".join("." if cell in (32, 35, 41, 44) else digit for cell, digit in enumerate(SOLUTION))


def array(*texts, dtype=np.uint8):
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in texts], dtype)


# As models write their answers.
ANSWER_STYLES = [
    "{line}",
    "{board}",
    "{lists}",
    "{table}",
    "The answer is {line}.",
    "Here it is:\n{board}.",
    "答案是{line}。",
    "<answer>{line}</answer>",
    "<think>r1c3 must be 4.</think><answer>{board}</answer>",
    "Sure!\n```\n{board}\n```\nHope that helps.",
    "\\boxed{{{line}}}",
    "$$\\boxed{{\\begin{{array}}{{ccc|ccc|ccc}}\n{latex}\n\\end{{array}}}}$$",
    "**Answer:** `{line}`",
    '{{"solution": {lists}}}',
    "{labelled}",
    f"Puzzle: {PUZZLE}\nSolution:\n{{board}}",
    f"First {SOLUTION[::-1]}, no: {{line}}",
]


def styled(style, line):
    rows = [line[start : start + 9] for start in range(0, 81, 9)]
    return style.format(
        line=line,
        board="\n".join(map(" ".join, rows)),
        lists=[[int(cell) for cell in row.replace(".", "0")] for row in rows],
        table="\n".join(f"| {' | '.join(row)} |" for row in rows),
        latex=" \\\\\n".join(map(" & ".join, rows)),
        labelled="\n".join(f"Row {at}: {' '.join(row)}" for at, row in enumerate(rows, 1)),
    )
