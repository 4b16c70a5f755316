import numpy as np
import pandas as pd

import gridlane


def test_read_takes_npy_and_parquet(tmp_path):
    puzzles = gridlane.generate(5, seed=1)
    np.save(tmp_path / "p.npy", puzzles)
    column = gridlane.generate(5, seed=1, text=True)
    pd.DataFrame({"id": range(5), "puzzle": column}).to_parquet(tmp_path / "p.parquet")
    for name in ("p.npy", "p.parquet"):
        assert np.array_equal(gridlane.read(tmp_path / name), puzzles)
