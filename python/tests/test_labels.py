"""`label` gives the columns of `convert --add`, and `read` takes a folder."""

import json

import polars as pl
import pytest
from samples import CLASHING, PUZZLE, SHORT, SOLUTION, TWOFOLD, array
from test_command_line import command_line

import gridlane

COLUMNS = "solution,verdict,clues,rating,technique,techniques,steps,canonical,symmetry"
PUZZLES = [PUZZLE, TWOFOLD, SHORT, CLASHING]


def test_the_columns_are_those_of_the_command():
    lines = command_line(f"convert -q --format jsonl --add {COLUMNS}", PUZZLES)
    expected = {name: [json.loads(line).get(name) for line in lines] for name in COLUMNS.split(",")}
    assert gridlane.label(PUZZLES, COLUMNS) == expected
    assert expected["verdict"] == ["unique", "multiple", "invalid", "unsolvable"]


def test_one_puzzle_gives_one_value_and_an_expression_a_struct():
    assert gridlane.label(array(PUZZLE)[0], ["solution", "steps"]) == {
        "solution": SOLUTION,
        "steps": 51,
    }
    labelled = pl.LazyFrame({"quiz": [SHORT, PUZZLE]}).select(
        gridlane.label(pl.col("quiz"), ["clues", "rating"]).struct.unnest()
    )
    assert labelled.collect().rows() == [(None, None), (30, 1.2)]


def test_an_unknown_column_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="none of solution, verdict"):
        gridlane.label(PUZZLES, ["difficulty"])


def test_a_folder_is_read_in_the_order_of_its_paths(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "1.txt").write_text(TWOFOLD)
    (tmp_path / "a.txt").write_text(PUZZLE)
    (tmp_path / "README.md").write_text(CLASHING)
    assert gridlane.read(tmp_path, text=True) == [PUZZLE, TWOFOLD]
