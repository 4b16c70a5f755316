"""Other sizes, variants and pencilmarks."""

import numpy as np
import pytest

import gridlane
from gridlane import grids

SMALL, SOLVED, EMPTY = ".321..3..4..21..", "4321123434122143", "." * 16


def test_texts_get_their_solutions_or_verdicts():
    found = grids.solve([SMALL, EMPTY, None, "11" + "." * 14], unique=True)
    assert found == [SOLVED, "multiple", "invalid", "unsolvable"]
    assert grids.solve(SMALL) == SOLVED
    assert grids.count([EMPTY, SMALL, "x"], variant="x") == [48, 1, -1]
    assert grids.count("." * 256, max_steps=10) == -2


def test_arrays_come_back_in_their_shape_and_type():
    puzzles, solutions = grids.generate(5, box="4x3", seed=1, clues=90, return_solutions=True)
    puzzles = puzzles.astype(np.int32).reshape(5, 12, 12)
    puzzles[4, 0, 0] = -1
    solved = grids.solve(puzzles, box="4x3")
    assert solved.dtype == np.int32
    assert (solved[:4] == solutions[:4].reshape(4, 12, 12)).all()
    assert not solved[4].any()


def test_answers_are_checked_and_scored():
    answers = [f"It is {SOLVED}.", "4321123434122134", "no idea"]
    assert grids.validate([SMALL] * 3, answers) == ["unique", "wrong-answer", "wrong-answer"]
    assert grids.validate(SMALL, minimal=True, explain=True).startswith("not-minimal: the clue")
    assert grids.score_each([SMALL] * 3, answers).right_blanks.tolist() == [9, 7, 0]


def test_minimized_and_shuffled_puzzles_keep_their_variant():
    _, full = grids.generate(3, variant="windoku", seed=1, text=True, return_solutions=True)
    small = grids.minimize(full, variant="windoku", seed=1)
    copies = grids.shuffle(small, copies=2, variant="windoku")
    assert grids.validate(copies, minimal=True, variant="windoku") == ["unique"] * 6


def test_pencilmarks_give_81_digits():
    _, (full,) = gridlane.generate(1, seed=1, text=True, return_solutions=True)
    marks = "".join(mark if mark in (digit, "1") else "." for digit in full for mark in "123456789")
    assert grids.solve(marks, unique=True) == full


def test_a_file_is_read_with_its_solutions(tmp_path):
    path = tmp_path / "small.csv"
    path.write_text(f"puzzle,solution\n{SMALL},{SOLVED}\n{SMALL[1:]},\n")
    with pytest.warns(gridlane.ReadWarning, match="15 cells"):
        assert grids.read(path, return_solutions=True) == ([SMALL, "invalid"], [SOLVED, "invalid"])


@pytest.mark.parametrize("settings", [{"box": "1x7"}, {"variant": "windoku"}, {"symbols": "a"}])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(ValueError):
        grids.solve(SMALL, **settings)


def test_a_right_answer_of_any_size_never_scores_nothing_in_silence():
    pairs = [
        grids.generate(2, box=box, seed=1, text=True, return_solutions=True)
        for box in ("2x2", "3x3", "2x3")
    ]
    prompts = [f"Solve this: {puzzle}" for puzzles, _ in pairs for puzzle in puzzles]
    answers = [solution for _, solutions in pairs for solution in solutions]
    assert grids.score_each([*prompts, "no puzzle"], [*answers, ""]).exact.tolist() == [
        True
    ] * 6 + [False]
    with pytest.raises(ValueError, match="leave out box="):
        grids.score_each(prompts, answers, box="2x2")
    for score in (gridlane.score, gridlane.score_each):
        with pytest.raises(ValueError, match="gridlane.grids.score_each"):
            score(prompts, answers)
