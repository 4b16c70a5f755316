"""Each kind of input gets answers of its kind, and a wrong one a clear exception."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from samples import CLASHING, PUZZLE, SHORT, SOLUTION, array

import gridlane

FUNCTIONS = [
    gridlane.solve,
    gridlane.validate,
    gridlane.count,
    gridlane.rate,
    gridlane.canonical,
    gridlane.shuffle,
]


def test_a_string_gives_plain_values():
    answers = [gridlane.solve(PUZZLE), gridlane.validate(PUZZLE), gridlane.count(PUZZLE)]
    assert answers == [SOLUTION, "unique", 1]
    assert [type(answer) for answer in answers] == [str, str, int]


@pytest.mark.parametrize("container", [list, tuple, iter])
def test_an_iterable_of_strings_gives_a_list(container):
    assert gridlane.solve(container([PUZZLE, CLASHING])) == [SOLUTION, "unsolvable"]


@pytest.mark.parametrize("bad", [SHORT, "", "é" * 81, "\ud800", None, float("nan"), pd.NA, 7, b""])
def test_a_bad_item_loses_no_other(bad):
    assert gridlane.solve([bad, PUZZLE, bad]) == ["invalid", SOLUTION, "invalid"]


@pytest.mark.parametrize("missing", [None, float("nan"), pd.NA])
def test_nothing_but_missing_values_is_no_error(missing):
    assert gridlane.validate([missing]) == ["invalid"]


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], ">i4"])
def test_an_array_keeps_its_integer_type(dtype):
    solutions = gridlane.solve(array(PUZZLE, CLASHING, dtype=dtype))
    assert solutions.dtype == np.dtype(dtype).newbyteorder("=")
    assert np.array_equal(solutions, array(SOLUTION, "0" * 81))


@pytest.mark.parametrize("shape", [(81,), (9, 9), (1, 81), (1, 9, 9)])
def test_an_array_keeps_its_shape(shape):
    puzzle = array(PUZZLE).reshape(shape)
    assert np.array_equal(gridlane.solve(puzzle), array(SOLUTION).reshape(shape))
    assert np.shape(gridlane.count(puzzle)) == ((1,) if shape[0] == 1 else ())


@pytest.mark.parametrize(
    "view",
    [
        np.asfortranarray,
        lambda grids: grids[::-2],
        lambda grids: grids.reshape(-1, 9, 9).transpose(0, 2, 1),
        lambda grids: np.broadcast_to(grids[0], (3, 81)),
        lambda grids: np.frombuffer(b"." + grids.tobytes(), grids.dtype, offset=1).reshape(-1, 81),
    ],
)
def test_any_layout_in_memory_is_read(view):
    grids = gridlane.generate(5, seed=1, return_solutions=True)
    puzzles, solutions = (view(array.astype(np.int32)) for array in grids)
    assert np.array_equal(gridlane.solve(puzzles), solutions)


@pytest.mark.parametrize(("value", "dtype"), [(10, "u1"), (-1, "i1"), (256, "i2"), (2**63, "u8")])
def test_a_value_out_of_range_is_invalid_and_does_not_wrap(value, dtype):
    puzzles = array(PUZZLE, PUZZLE, dtype=dtype)
    puzzles[0, 2] = value
    verdicts = gridlane.validate(puzzles, explain=True)
    assert verdicts.tolist() == [f"invalid: {value} in r1c3 is not from 0 to 9", "unique"]


def test_nested_lists_give_nested_lists():
    board, solved = array(PUZZLE, SOLUTION).reshape(2, 9, 9).tolist()
    assert gridlane.solve(board) == solved
    assert gridlane.solve([board]) == [solved]
    assert gridlane.validate(board) == "unique"


@pytest.mark.parametrize("dtype", [str, object])
def test_an_array_of_strings_gives_one(dtype):
    assert gridlane.solve(np.array([PUZZLE, SHORT], dtype)).tolist() == [SOLUTION, "invalid"]


@pytest.mark.parametrize("dtype", [object, "string", "string[pyarrow]"])
def test_a_pandas_column_keeps_its_index_name_and_type(dtype):
    def column(values, dtype):
        return pd.Series(values, index=[7, 3], name="quiz", dtype=dtype)

    puzzles = column([PUZZLE, None], dtype)
    pd.testing.assert_series_equal(gridlane.solve(puzzles), column([SOLUTION, "invalid"], dtype))
    pd.testing.assert_series_equal(gridlane.count(puzzles), column([1, -1], "int64"))
    assert gridlane.shuffle(puzzles, copies=2).index.tolist() == [7, 7, 3, 3]


def test_a_polars_column_keeps_its_name():
    puzzles = pl.Series("quiz", [PUZZLE, None])
    assert gridlane.solve(puzzles).equals(
        pl.Series("quiz", [SOLUTION, "invalid"]), check_names=True
    )
    assert gridlane.count(puzzles).equals(pl.Series([1, -1]), check_dtypes=True)


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize(
    "empty", [[], np.zeros((0, 9, 9), int), pd.Series([], dtype=str), pl.Series([], dtype=str)]
)
def test_no_puzzles_give_no_answers(function, empty):
    answers = function(empty)
    assert (type(answers), len(answers)) == (type(empty), 0)


@pytest.mark.parametrize(
    ("puzzles", "error", "message"),
    [
        (None, TypeError, "not NoneType"),
        (PUZZLE.encode(), TypeError, "not bytes"),
        ({PUZZLE}, TypeError, "not set"),
        (np.zeros((2, 81)), TypeError, "not float64 values"),
        (pd.DataFrame({"quiz": [PUZZLE]}), TypeError, "column of strings"),
        (pd.Series([1, 2]), TypeError, "must hold strings, not int"),
        (np.zeros((2, 80), int), ValueError, r"not \(2, 80\)"),
        (np.zeros(162, int), ValueError, r"not \(162,\)"),
        ([[0] * 81, [0] * 80], ValueError, "same shape"),
    ],
)
def test_a_wrong_type_or_shape_is_refused(puzzles, error, message):
    with pytest.raises(error, match=message):
        gridlane.solve(puzzles)


@pytest.mark.parametrize(
    ("function", "options", "error", "message"),
    [
        (gridlane.solve, {"threads": 0}, ValueError, "threads must be at least 1"),
        (gridlane.solve, {"threads": 1.5}, TypeError, "threads must be an integer"),
        (gridlane.count, {"limit": 2**63}, ValueError, "limit must be at most"),
        (gridlane.shuffle, {"seed": -1}, ValueError, "seed must be at least 0"),
        (gridlane.shuffle, {"copies": 0}, ValueError, "copies must be at least 1"),
        (gridlane.shuffle, {"solutions": []}, ValueError, "differ in length: 1 and 0"),
        (gridlane.score, {"answers": []}, ValueError, "differ in length: 1 and 0"),
    ],
)
def test_a_wrong_option_is_named(function, options, error, message):
    with pytest.raises(error, match=message):
        function([PUZZLE], **options)
