"""What each function answers."""

import gzip
import math

import numpy as np
import pytest
from samples import CLASHING, EMPTY, PUZZLE, ROOT, SHORT, SOLUTION, TWOFOLD, array

import gridlane

MIXED = [PUZZLE, TWOFOLD, CLASHING, SHORT]


def test_solve_gives_verdicts_on_request():
    assert gridlane.solve(MIXED, return_verdicts=True)[1][:3] == ["solved", "solved", "unsolvable"]
    solutions, verdicts = gridlane.solve(MIXED, unique=True, return_verdicts=True)
    assert verdicts == ["unique", "multiple", "unsolvable", "invalid"]
    assert solutions == [SOLUTION, *verdicts[1:]]


@pytest.mark.parametrize("threads", [1, 2, 10**9, None])
def test_answers_stay_with_their_puzzles_across_batches(threads):
    puzzles, solutions = gridlane.generate(3000, seed=2, return_solutions=True)
    is_bad = np.random.default_rng(2).random(3000) < 0.1
    puzzles[is_bad, 80], solutions[is_bad] = 10, 0
    assert np.array_equal(gridlane.solve(puzzles, threads=threads), solutions)
    assert np.array_equal(gridlane.validate(puzzles, threads=threads) == "invalid", is_bad)
    assert np.array_equal(gridlane.count(puzzles, threads=threads), np.where(is_bad, -1, 1))
    assert gridlane.score(puzzles, solutions, threads=threads).exact == (~is_bad).sum()


def test_validate_explains_each_fault():
    assert gridlane.validate([PUZZLE, CLASHING, SHORT, None], explain=True) == [
        "unique",
        "unsolvable: 5 appears twice in row 1 (r1c1, r1c2)",
        "invalid: 80 cells, expected 81",
        "invalid: the value is missing or is not text",
    ]
    assert gridlane.validate(PUZZLE, minimal=True) == "not-minimal"


def test_validate_checks_the_solutions_of_sound_puzzles():
    verdicts = gridlane.validate([PUZZLE, PUZZLE, PUZZLE, TWOFOLD], [SOLUTION, PUZZLE, None, None])
    assert verdicts == ["unique", "wrong-answer", "wrong-answer", "multiple"]


def test_count_stops_at_the_limit():
    assert gridlane.count([*MIXED, EMPTY], limit=50) == [1, 2, 0, -1, 50]


def test_rate_marks_puzzles_without_one_solution():
    ratings = gridlane.rate(MIXED)
    assert 1.0 <= ratings[0] <= 2.3
    assert all(map(math.isnan, ratings[1:]))
    assert gridlane.rate(MIXED, depth=True) == [0, -1, -1, -1]


@pytest.mark.parametrize("rating", [2.6, math.inf])
def test_generate_and_rate_agree(rating):
    assert gridlane.rate(gridlane.generate(3, seed=3, rating=rating)).tolist() == [rating] * 3


def test_score_counts_answers_and_blank_cells():
    slip = SOLUTION[:2] + "9" + SOLUTION[3:]
    score = gridlane.score([PUZZLE, PUZZLE, PUZZLE, SHORT], [SOLUTION, slip, None, SOLUTION])
    assert score == gridlane.Score(4, 1, 153, 101, 1 / 4, 101 / 153)


def test_shuffles_differ_but_share_a_canonical_form():
    shuffles = gridlane.shuffle(PUZZLE, seed=4, copies=50)
    assert len(set(shuffles)) == 50
    assert set(gridlane.canonical(shuffles)) == {gridlane.canonical(PUZZLE)}


def test_shuffle_keeps_puzzles_and_solutions_together_without_a_seed():
    grids = gridlane.generate(100, seed=5, return_solutions=True)
    puzzles, solutions = gridlane.shuffle(*grids, copies=3)
    assert puzzles.shape == (300, 81)
    assert np.array_equal(gridlane.solve(puzzles), solutions)
    assert not np.array_equal(gridlane.shuffle(grids[0], copies=3), puzzles)


@pytest.mark.parametrize("function", [gridlane.canonical, gridlane.shuffle])
def test_an_invalid_grid_stays_invalid(function):
    assert function([SHORT]) == ["invalid"]
    assert (function(np.full((1, 81), -1, np.int8)) == gridlane.INVALID).all()


def test_generate_meets_the_request_on_any_number_of_threads():
    request = {"seed": 6, "symmetry": "rotate180", "clues": (28, 30)}
    puzzles = gridlane.generate(40, **request)
    assert set(np.count_nonzero(puzzles, axis=1)) <= {28, 29, 30}
    assert np.array_equal(puzzles > 0, puzzles[:, ::-1] > 0)
    assert np.array_equal(puzzles, array(*gridlane.generate(40, text=True, threads=1, **request)))
    assert gridlane.generate(0).shape == (0, 81)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"symmetry": "round"}, "no symmetry"),
        ({"clues": 5}, "from 17 to 81 clues"),
        ({"clues": (20, 21, 22)}, "a pair"),
        ({"rating": 21}, "from 1.0 to 20.0"),
        ({"clues": 17, "patience": 10}, "10 attempts"),
    ],
)
def test_generate_refuses_what_it_cannot_make(options, message):
    with pytest.raises(ValueError, match=message):
        gridlane.generate(1, seed=7, **options)


def test_read_gives_every_puzzle_of_a_file():
    path = ROOT / "datasets" / "easy.txt"
    assert np.array_equal(gridlane.read(path), array(*path.read_text().split()))


def test_read_keeps_damaged_records_in_place_and_names_their_lines(tmp_path):
    path = tmp_path / "table.csv.gz"
    table = f"quiz,solution\n{PUZZLE},{SOLUTION}\n{SHORT},{SOLUTION}\n{PUZZLE},\n"
    path.write_bytes(gzip.compress(table.encode()))
    with pytest.warns(gridlane.ReadWarning, match="table.csv.gz:3: 80 cells, expected 81"):
        puzzles, solutions = gridlane.read(path, text=True, return_solutions=True)
    assert puzzles == [PUZZLE, "invalid", PUZZLE]
    assert solutions[::2] == [SOLUTION, "invalid"]


def test_read_only_counts_damage_after_twenty_messages(tmp_path):
    (tmp_path / "a.txt").write_text(f"{PUZZLE}\n{SHORT}\n" * 25)
    with pytest.warns(gridlane.ReadWarning, match=r"a.txt:40: .*\nand 5 more$"):
        assert len(gridlane.read(tmp_path / "a.txt")) == 50


def test_read_asks_which_of_two_columns(tmp_path):
    (tmp_path / "two.csv").write_text(f"a,b\n{PUZZLE},{CLASHING}\n")
    with pytest.raises(ValueError, match="choose one with column="):
        gridlane.read(tmp_path / "two.csv")
    assert gridlane.read(tmp_path / "two.csv", column=2, text=True) == [CLASHING]


def test_read_asks_which_of_two_solutions_and_takes_an_encoding(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(f"puzzle,x,y\n{PUZZLE},{SOLUTION[::-1]},{SOLUTION}\n".encode("utf-16-le"))
    with pytest.raises(ValueError, match="encoding="):
        gridlane.read(path)
    with pytest.raises(ValueError, match="no known encoding"):
        gridlane.read(path, encoding="morse")
    options = {"encoding": "utf-16le", "return_solutions": True, "text": True}
    with pytest.raises(ValueError, match="solution_column="):
        gridlane.read(path, **options)
    assert gridlane.read(path, solution_column="y", **options) == ([PUZZLE], [SOLUTION])


def test_read_raises_what_open_would(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.txt"):
        gridlane.read(tmp_path / "absent.txt")
