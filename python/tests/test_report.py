"""`report` gives the figures of the command, for files and for puzzles in memory."""

import json

import pytest
from samples import CLASHING, PUZZLE, SHORT, TWOFOLD, array
from test_command_line import command_line

import gridlane


def test_a_file_gives_the_figures_of_the_command(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(f"split,puzzle\ntrain,{PUZZLE}\ntrain,{TWOFOLD}\ntest,{PUZZLE}\n")
    expected = json.loads("\n".join(command_line(f"report -q --json --by split {path}", [])))
    assert gridlane.report(path, by="split") == expected
    assert [part["records"] for part in expected["parts"]] == [2, 1]


def test_puzzles_in_memory_are_parts_too():
    train = [SHORT, PUZZLE, TWOFOLD, CLASHING, None, *gridlane.shuffle([PUZZLE], seed=1)]
    found = gridlane.report({"train": train}, array(PUZZLE), [None], sample="all")
    first, second, third = found["parts"]
    assert (first["name"], second["name"], third["verdicts"]) == ("train", "part 2", {"invalid": 1})
    assert first["verdicts"] == {"unique": 2, "multiple": 1, "unsolvable": 1, "invalid": 2}
    assert first["duplicates"]["disguised"] == 1
    assert found["overlap"][0] == {"part": "train", "with": "part 2", "records": 2}


def test_what_cannot_be_reported_on_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        gridlane.report(tmp_path / "missing.txt")
    with pytest.raises(ValueError, match="no column"):
        gridlane.report([PUZZLE], by="split")
