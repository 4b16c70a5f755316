"""What training needs: answers in text, rewards, arrays stored plus one, and no repeats."""

import numpy as np
import pytest
from samples import ANSWER_STYLES, CLASHING, PUZZLE, SHORT, SOLUTION, TWOFOLD, array, styled

import gridlane

SLIP = SOLUTION[:2] + "9" + SOLUTION[3:]


@pytest.mark.parametrize("style", ANSWER_STYLES)
def test_an_answer_is_the_last_full_grid_in_its_text(style):
    scores = gridlane.score_each([PUZZLE] * 2, [styled(style, SOLUTION), styled(style, SLIP)])
    assert scores.exact.tolist() == [True, False]
    assert scores.right_blanks.tolist() == [51, 50]


def test_a_right_grid_that_is_taken_back_does_not_count():
    assert not gridlane.score_each(PUZZLE, f"{SOLUTION}\nNo, rather:\n{SLIP}").exact


def test_a_puzzle_is_found_in_its_prompt():
    assert gridlane.solve(styled("Solve this:\n{board}\nAnswer in 9 rows.", PUZZLE)) == SOLUTION


def test_the_scores_of_each_puzzle_add_up_to_the_score():
    puzzles = [PUZZLE, PUZZLE, PUZZLE, SHORT, SOLUTION, CLASHING]
    answers = [SOLUTION, SLIP, None, SOLUTION, SOLUTION, SOLUTION]
    scores, total = gridlane.score_each(puzzles, answers), gridlane.score(puzzles, answers)
    assert scores.exact.tolist() == [True, False, False, False, True, False]
    assert scores.blanks.tolist() == [51, 51, 51, 0, 0, 51]
    assert scores.cell_accuracy.tolist() == [1, 50 / 51, 0, 0, 1, 0]
    assert [column.sum() for column in scores] == [total.exact, total.blanks, total.right_blanks]
    assert gridlane.score_each(PUZZLE, SLIP) == (False, 51, 50)


@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_an_offset_shifts_what_goes_in_and_what_comes_out(dtype):
    puzzles, solutions = gridlane.generate(100, seed=1, return_solutions=True)
    inputs, labels = gridlane.generate(100, seed=1, return_solutions=True, offset=1)
    assert np.array_equal((inputs, labels), (puzzles + 1, solutions + 1))
    inputs = inputs.astype(dtype)
    for function in (gridlane.solve, gridlane.canonical):
        assert np.array_equal(function(inputs, offset=1), function(puzzles) + 1)
    for function in (gridlane.validate, gridlane.count, gridlane.rate, gridlane.duplicated):
        assert np.array_equal(function(inputs, offset=1), function(puzzles))
    shuffled = gridlane.shuffle(inputs, labels, seed=2, offset=1)
    assert np.array_equal(shuffled, np.add(gridlane.shuffle(puzzles, solutions, seed=2), 1))
    assert gridlane.score(inputs, labels, offset=1).exact == 100


def test_an_offset_leaves_text_and_stand_ins_alone():
    assert gridlane.solve([PUZZLE], offset=1) == [SOLUTION]
    assert gridlane.score_each([PUZZLE], array(SOLUTION) + 1, offset=1).exact.all()
    bad = np.concatenate([array(CLASHING) + 1, array(PUZZLE)])
    assert not gridlane.solve(bad, offset=1).any()
    assert (gridlane.canonical(bad, offset=1)[1] == gridlane.INVALID).all()
    cause = gridlane.validate(bad, offset=1, explain=True)[1]
    assert cause == "invalid: 0 in r1c3 is not from 1 to 10"
    with pytest.raises(ValueError, match="offset must be at most 1"):
        gridlane.solve(bad, offset=2)


def test_an_array_that_is_stored_plus_one_gets_a_hint():
    inputs, labels = array(PUZZLE) + 1, array(SOLUTION) + 1
    padded = np.pad(inputs, [(0, 3), (0, 0)])
    for grids in [(inputs, labels), ([PUZZLE], labels), (padded, padded)]:
        with pytest.raises(ValueError, match="if each value is stored plus one, pass offset=1"):
            gridlane.score(*grids)


def test_a_stray_ten_is_only_a_bad_answer():
    answers = array(SOLUTION, SOLUTION)
    answers[0, 2], answers[1] = 10, 10
    assert gridlane.score([PUZZLE] * 2, answers).right_blanks == 0


def test_read_takes_and_gives_arrays_with_an_offset(tmp_path):
    np.save(tmp_path / "inputs.npy", array(PUZZLE) + 1)
    assert np.array_equal(gridlane.read(tmp_path / "inputs.npy", offset=1), array(PUZZLE) + 1)
    assert gridlane.read(tmp_path / "inputs.npy", offset=1, text=True) == [PUZZLE]
    with pytest.warns(gridlane.ReadWarning, match="pass offset=1"):
        gridlane.read(tmp_path / "inputs.npy")


def test_duplicated_sees_through_disguises_and_passes_invalid_puzzles():
    puzzles = [SHORT, PUZZLE, SHORT, gridlane.shuffle(PUZZLE, seed=1), PUZZLE, SOLUTION]

    def marked(**options):
        return np.flatnonzero(gridlane.duplicated(puzzles, **options)).tolist()

    assert marked() == [3, 4]
    assert marked(exact=True) == [4]
    assert marked(by_solution=True) == [3, 4, 5]
    assert marked(against=array(TWOFOLD, SOLUTION)) == [3, 4, 5]


def test_duplicated_remembers_across_batches():
    puzzles = np.resize(gridlane.generate(7, seed=1), (70_000, 81))
    assert np.flatnonzero(~gridlane.duplicated(puzzles, exact=True)).tolist() == list(range(7))
