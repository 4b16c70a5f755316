import numpy as np
import pandas as pd
import pytest

import gridlane


def test_read_takes_npy_and_parquet(tmp_path):
    puzzles = gridlane.generate(5, seed=1)
    np.save(tmp_path / "p.npy", puzzles)
    column = gridlane.generate(5, seed=1, text=True)
    pd.DataFrame({"id": range(5), "puzzle": column}).to_parquet(tmp_path / "p.parquet")
    for name in ("p.npy", "p.parquet"):
        assert np.array_equal(gridlane.read(tmp_path / name), puzzles)


def test_parquet_may_have_a_column_for_each_cell(tmp_path):
    puzzles, solutions = gridlane.generate(2500, seed=2, return_solutions=True)
    table = pd.concat(
        [
            pd.DataFrame({"id": range(2500)}),
            pd.DataFrame(solutions).add_prefix("s"),
            pd.DataFrame(puzzles.astype(float)).add_prefix("p"),
        ],
        axis=1,
    )
    table.to_parquet(tmp_path / "p.parquet", row_group_size=700)
    read = gridlane.read(tmp_path / "p.parquet", return_solutions=True)
    assert np.array_equal(read, (puzzles, solutions))


def test_a_run_of_82_number_columns_is_no_grid(tmp_path):
    cells = np.column_stack([np.arange(5), gridlane.generate(5, seed=1)])
    pd.DataFrame(cells).add_prefix("column_").to_parquet(tmp_path / "p.parquet")
    with pytest.raises(ValueError, match="no puzzle"):
        gridlane.read(tmp_path / "p.parquet")


def test_81_columns_of_features_beside_the_puzzles_are_no_grid(tmp_path):
    puzzles = gridlane.generate(5, seed=1)
    table = pd.DataFrame((puzzles > 0).astype(int)).add_prefix("m")
    table["x"] = gridlane.generate(5, seed=1, text=True)
    table.to_parquet(tmp_path / "p.parquet")
    assert np.array_equal(gridlane.read(tmp_path / "p.parquet"), puzzles)
