"""The whole scale, steps, and puzzles made from other puzzles."""

import itertools
import math

import numpy as np
import polars as pl
import pytest
from samples import CLASHING, PUZZLE, SHORT, SOLUTION, TWOFOLD, array

import gridlane

CHAIN = ".6.......17..6.3....4.....77....6..8....7.6.2..8.925..4..1........3....9....5.48."
FAULTY = [TWOFOLD, CLASHING, SHORT]


def test_only_full_rates_above_4_4():
    assert (gridlane.rate(CHAIN), gridlane.rate(CHAIN, full=True)) == (math.inf, 6.6)
    assert gridlane.rate(CHAIN, return_pearl_diamond=True) == (6.6, 1.2, 1.2)
    ratings = gridlane.rate([*FAULTY, CHAIN, PUZZLE], full=True)
    assert all(map(math.isnan, ratings[:3])) and ratings[3:] == [6.6, 1.2]


def test_the_three_ratings_are_a_struct_in_polars():
    three = gridlane.rate(pl.col("puzzle"), return_pearl_diamond=True)
    table = pl.DataFrame({"puzzle": [CHAIN]}).select(three).unnest("puzzle")
    assert table.to_dicts() == [{"rating": 6.6, "pearl": 1.2, "diamond": 1.2}]


def test_keep_tells_which_full_ratings_are_in_a_range():
    puzzles = gridlane.generate(100, seed=1)
    ratings, kept = gridlane.rate(puzzles, full=True), gridlane.rate(puzzles, keep=(3, 7.1))
    assert kept.any() and (kept == ((ratings >= 3) & (ratings <= 7.1))).all()
    assert gridlane.rate([*FAULTY, CHAIN], keep=">4.4") == [False, False, False, True]


def test_guesses_are_none_where_singles_suffice():
    *faulty, easy, hard = gridlane.rate([*FAULTY, PUZZLE, CHAIN], guesses=True)
    assert (faulty, easy) == ([-1, -1, -1], 0) and hard > 0


def test_generate_takes_the_whole_scale():
    assert gridlane.rate(gridlane.generate(2, seed=1, rating=7.2), full=True).tolist() == [7.2] * 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"full": True, "depth": True}, "no other measure"),
        ({"keep": 3, "guesses": True}, "no other measure"),
        ({"keep": 3, "return_pearl_diamond": True}, "no ratings"),
        ({"keep": (9, 21)}, "keep: .* to 20.0"),
    ],
)
def test_rate_refuses_what_makes_no_sense(options, words):
    with pytest.raises(ValueError, match=words):
        gridlane.rate(PUZZLE, **options)


def test_steps_fill_the_blanks_and_the_hardest_is_the_rating():
    path, grid = gridlane.steps(CHAIN), array(CHAIN).reshape(9, 9)
    for row, column, digit in (mark for step in path for mark in step["placed"]):
        grid[row - 1, column - 1] = digit
    assert (grid.ravel() == array(gridlane.solve(CHAIN))[0]).all()
    hardest = max(path, key=lambda step: step["rating"])
    assert hardest.keys() == gridlane.Step.__annotations__.keys()
    assert [hardest[key] for key in ("technique", "rating")] == ["X-chain", 6.6]
    assert gridlane.steps([*FAULTY, CHAIN]) == [None, None, None, path]


def test_minimize_follows_the_seed_and_the_position():
    minimal = gridlane.minimize([*FAULTY, SOLUTION], seed=1)
    assert minimal[:3] == ["multiple", "unsolvable", "invalid"]
    assert gridlane.validate(minimal[3], SOLUTION, minimal=True) == "unique"
    rows = gridlane.minimize(array(*[SOLUTION] * 100), seed=1)
    assert (rows[3] == array(minimal[3])[0]).all() and len(np.unique(rows, axis=0)) == 100


def test_minimal_puzzles_are_all_that_minimize_can_find():
    found = list(gridlane.minimal_puzzles(PUZZLE))
    assert len(set(found)) == len(found)
    assert set(gridlane.validate(found, minimal=True)) == {"unique"}
    assert set(gridlane.minimize([PUZZLE] * 50, seed=1)) <= set(found)


def test_neighbours_come_in_kind_and_only_as_they_are_asked_for():
    texts = list(gridlane.neighbours(PUZZLE))
    assert len(set(texts)) == len(texts) and set(gridlane.validate(texts)) == {"unique"}
    board = array(PUZZLE, dtype=np.int64).reshape(9, 9) + 1
    boards = np.array(list(gridlane.neighbours(board, offset=1)))
    assert boards.dtype == np.int64 and (boards == array(*texts).reshape(-1, 9, 9) + 1).all()
    first = itertools.islice(gridlane.neighbours(SOLUTION, remove=6, add=0), 3)
    assert [puzzle.count(".") for puzzle in first] == [6, 6, 6]


def test_a_list_that_cannot_be_made_is_refused_at_the_call():
    with pytest.raises(ValueError, match="too many neighbours"):
        gridlane.neighbours(PUZZLE, remove=4, add=4)
    with pytest.raises(ValueError, match="invalid: 80 cells"):
        gridlane.neighbours(SHORT)
    with pytest.raises(ValueError, match="multiple"):
        gridlane.minimal_puzzles(TWOFOLD)
    with pytest.raises(TypeError, match="one string"):
        gridlane.neighbours([PUZZLE])
