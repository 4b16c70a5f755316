"""Columns in Arrow's memory, and Polars expressions."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import CLASHING, PUZZLE, SOLUTION, TWOFOLD, array

import gridlane

TEXTS = ["cut off", PUZZLE, None, CLASHING]
SOLVED = [SOLUTION, "invalid", "unsolvable"]
VERDICTS = ["unique", "invalid", "unsolvable"]

LIST_TYPES = [
    pa.list_(pa.uint8()),
    pa.large_list(pa.int64()),
    pa.list_(pa.int16(), 81),
    pa.list_(pa.list_(pa.int32())),
    pa.list_(pa.list_(pa.uint8(), 9), 9),
]

CONTAINERS = {
    "array": lambda array: array,
    "chunks": lambda array: pa.chunked_array([array[:2], array[:0], array[2:]]),
    "polars": pl.Series,
    "pandas": lambda array: pd.Series(pd.arrays.ArrowExtensionArray(array)),
}


def arrow(column):
    if isinstance(column, pl.Series):
        return column.to_arrow()
    return pa.array(column) if isinstance(column, pd.Series) else column


def check_solving(container, items, solved):
    """The first item is cut off, so that the rest start within their buffers."""
    puzzles = CONTAINERS[container](items)[1:]
    solutions, verdicts = gridlane.solve(puzzles, unique=True, return_verdicts=True)
    kind = pa.Array if container == "array" else type(puzzles)
    assert all(
        isinstance(result, kind) for result in (solutions, verdicts, gridlane.count(puzzles))
    )
    assert arrow(solutions).type == arrow(puzzles).type
    assert arrow(solutions).to_pylist() == solved
    assert arrow(verdicts).to_pylist() == VERDICTS
    assert arrow(gridlane.count(puzzles)).to_pylist() == [1, -1, 0]
    assert len(gridlane.solve(puzzles[:0])) == 0


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("kind", [pa.string(), pa.large_string()])
def test_strings_keep_their_type_and_a_null_its_place(container, kind):
    check_solving(container, pa.array(TEXTS, kind), SOLVED)


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("kind", LIST_TYPES, ids=str)
def test_lists_keep_their_type_and_a_null_its_place(container, kind):
    shape = (-1, 9, 9) if pa.types.is_nested(kind.value_type) else (-1, 81)
    first, puzzle, clashing = array(TWOFOLD, PUZZLE, CLASHING).reshape(shape).tolist()
    solved = array(SOLUTION, "0" * 81, "0" * 81).reshape(shape).tolist()
    check_solving(container, pa.array([first, puzzle, None, clashing], kind), solved)


def test_a_bad_list_loses_no_other():
    cells, board = array(PUZZLE)[0].tolist(), array(PUZZLE).reshape(9, 9).tolist()
    lists = pa.array([cells[:80], [None, *cells[1:]], [-1, *cells[1:]], cells])
    assert gridlane.validate(lists, explain=True).to_pylist() == [
        "invalid: 80 cells, expected 81",
        "invalid: the list is missing, or lacks a value",
        "invalid: -1 in r1c1 is not from 0 to 9",
        "unique",
    ]
    boards = pa.array([board[:8], [*board[:8], [0] * 8], [None, *board[1:]], board])
    assert gridlane.count(boards).to_pylist() == [-1, -1, -1, 1]


def test_lists_may_be_stored_plus_one():
    inputs = pl.Series(array(PUZZLE) + 1)
    assert gridlane.solve(inputs, offset=1).to_list() == (array(SOLUTION) + 1).tolist()
    with pytest.raises(ValueError, match="pass offset=1"):
        gridlane.solve(inputs)


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_a_pandas_column_may_hold_arrays(shape):
    solutions = gridlane.solve(pd.Series([None, array(PUZZLE).reshape(shape)], index=[4, 2]))
    assert np.array_equal(solutions[2].tolist(), array(SOLUTION).reshape(shape))


def test_an_arrow_array_of_integers_is_one_grid():
    assert np.array_equal(gridlane.solve(pa.array(array(PUZZLE)[0])), array(SOLUTION)[0])


def test_categories_are_read_as_their_strings():
    for puzzles in (pl.Series(TEXTS, dtype=pl.Categorical), pa.array(TEXTS).dictionary_encode()):
        assert arrow(gridlane.solve(puzzles[1:])).to_pylist() == SOLVED


@pytest.mark.parametrize("column", [pa.array([0.5]), pl.Series([[0.5]]), pl.Series([object()])])
def test_a_column_of_another_type_is_refused(column):
    with pytest.raises(TypeError, match="must hold strings"):
        gridlane.solve(column)


@pytest.mark.parametrize("container", CONTAINERS)
def test_a_long_column_needs_no_python_string_for_each_row(container):
    texts = [None if row % 9973 == 0 else TWOFOLD for row in range(70_000)]
    puzzles = CONTAINERS[container](pa.array(texts))
    tracemalloc.start()
    solutions = gridlane.solve(puzzles)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100 * len(texts)
    assert arrow(solutions).to_pylist() == gridlane.solve(texts)


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
@pytest.mark.parametrize(
    "function",
    [gridlane.solve, gridlane.validate, gridlane.count, gridlane.canonical, gridlane.duplicated],
)
def test_an_expression_gives_what_its_column_does(function, engine):
    table = pl.DataFrame({"quiz": TEXTS * 3})
    lazy = table.lazy().select(function(pl.col("quiz")))
    expected = function(table["quiz"]).to_frame()
    assert lazy.collect_schema() == expected.schema
    assert lazy.collect(engine=engine).equals(expected)


def test_an_expression_takes_lists():
    table = pl.LazyFrame({"quiz": array(PUZZLE)}).select(gridlane.solve(pl.col("quiz")))
    assert table.collect().equals(pl.DataFrame({"quiz": array(SOLUTION)}))


def test_several_results_are_a_struct():
    table = pl.LazyFrame({"puzzle": [PUZZLE] * 2, "reply": [f"It is {SOLUTION}.", None]})
    scores = gridlane.score_each(pl.col("puzzle"), answers=pl.col("reply")).struct.unnest()
    assert table.select(scores).collect().rows(named=True) == [
        {"exact": True, "blanks": 51, "right_blanks": 51},
        {"exact": False, "blanks": 51, "right_blanks": 0},
    ]


def test_shuffled_fields_stay_together_without_a_seed():
    table = pl.LazyFrame({"a": [PUZZLE] * 20, "b": [SOLUTION] * 20})
    pairs = gridlane.shuffle(pl.col("a"), pl.col("b"), copies=2)
    puzzles, solutions = (
        table.select(pairs.struct.field(name)).collect()[name] for name in ("puzzle", "solution")
    )
    assert puzzles.n_unique() == 40
    assert gridlane.solve(puzzles).equals(solutions)


def test_an_iterator_beside_an_expression_is_not_used_up():
    leaks = gridlane.duplicated(pl.col("quiz"), against=iter([PUZZLE]))
    assert pl.DataFrame({"quiz": [PUZZLE, TWOFOLD]}).select(leaks)["quiz"].to_list() == [
        True,
        False,
    ]


def test_an_expression_of_several_columns_is_refused():
    for columns in (pl.col("a", "b"), pl.all()):
        with pytest.raises(ValueError, match="one column"):
            gridlane.validate(columns)


@pytest.mark.parametrize("kind", [pl.Series, list, iter])
def test_a_column_may_stand_beside_an_expression(kind):
    verdicts = gridlane.validate(pl.col("quiz"), kind([SOLUTION, SOLUTION[::-1]]))
    frame = pl.DataFrame({"quiz": [PUZZLE, PUZZLE]}).select(verdicts)
    assert frame["quiz"].to_list() == ["unique", "wrong-answer"]


def test_steps_take_an_expression():
    frame = pl.LazyFrame({"quiz": [PUZZLE, CLASHING]}).select(gridlane.steps(pl.col("quiz")))
    assert frame.collect()["quiz"].to_list() == [gridlane.steps(PUZZLE), None]


def test_a_missing_rating_is_null_in_polars():
    frame = pl.DataFrame({"quiz": [PUZZLE, CLASHING]})
    for ratings in (
        frame.select(gridlane.rate(pl.col("quiz")))["quiz"],
        gridlane.rate(frame["quiz"]),
    ):
        assert ratings.to_list() == [gridlane.rate(PUZZLE), None]


def test_ctrl_c_stops_an_expression():
    script = """
import os, signal, threading
import gridlane, polars as pl
endless = gridlane.count(pl.col("quiz"), limit=2**62)
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    pl.DataFrame({"quiz": ["." * 81]}).select(endless)
except KeyboardInterrupt:
    print("stopped")
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=False
    )
    assert done.stdout == "stopped\n", done.stderr
