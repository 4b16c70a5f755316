"""gridlane.dask on a real cluster of worker processes."""

import os
import signal

import dask.dataframe as dd
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster
from samples import CLASHING, PUZZLE, SHORT, SOLUTION, TWOFOLD, array

import gridlane
import gridlane.dask

KINDS = 300


@pytest.fixture(scope="module", autouse=True)
def client():
    place = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(
            n_workers=3, threads_per_worker=1, processes=True, **place, **quiet
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def table():
    """Four disguises of each of some puzzles, in no order."""
    grids = gridlane.generate(KINDS, seed=1, text=True, return_solutions=True)
    puzzles, solutions = gridlane.shuffle(*grids, seed=1, copies=4)
    rows = pd.DataFrame({"puzzle": puzzles, "stored": solutions, "kind": range(4 * KINDS)})
    rows = rows.assign(kind=rows.kind // 4).sample(frac=1, random_state=1, ignore_index=True)
    return rows.assign(id=rows.index)


def spread(rows, partitions=12):
    return dd.from_pandas(pd.DataFrame(rows), npartitions=partitions)


def test_solve_gives_each_bad_puzzle_its_verdict():
    frame = spread({"quiz": [PUZZLE, TWOFOLD, CLASHING, SHORT, None]}, 5)
    solved = gridlane.dask.solve(frame, "quiz", unique=True, into="answer").compute()
    assert solved.verdict.tolist() == ["unique", "multiple", "unsolvable", "invalid", "invalid"]
    assert solved.answer.dropna().tolist() == [SOLUTION]


def test_validate_checks_stored_solutions():
    frame = spread({"puzzle": [PUZZLE] * 2, "stored": [SOLUTION, PUZZLE]}, 2)
    checked = gridlane.dask.validate(frame, solutions="stored", explain=True).compute()
    assert checked.verdict.tolist() == ["unique", "wrong-answer: r1c3 is blank"]


def test_a_folder_of_parquet_files_is_a_table(table, tmp_path):
    spread(table).to_parquet(tmp_path)
    assert gridlane.dask.solve(tmp_path).solution.compute().tolist() == table.stored.tolist()
    kept = gridlane.dask.dedup(tmp_path).compute().sort_values("id")
    assert kept.id.tolist() == table.drop_duplicates("kind").id.tolist()
    assert list(kept.columns) == list(table.columns)
    assert len(gridlane.dask.dedup(tmp_path)) == KINDS


def test_lists_stay_lists(tmp_path):
    puzzle, solution = (array(PUZZLE, SOLUTION) + 1).tolist()
    column = pa.array([puzzle, None, puzzle], pa.list_(pa.uint8()))
    path = tmp_path / "in.parquet"
    pq.write_table(pa.table({"puzzle": column}), path)

    gridlane.dask.solve(path, offset=1).to_parquet(tmp_path / "out")
    solutions = pq.read_table(tmp_path / "out")["solution"]
    assert (solutions.type, solutions.to_pylist()) == (column.type, [solution, None, solution])
    assert sorted(gridlane.dask.dedup(path, offset=1).compute().index) == [0, 1]

    objects = gridlane.dask.solve(dd.read_parquet(path), offset=1).solution.compute()
    assert [list(grid) for grid in objects.dropna()] == [solution] * 2


def test_exact_dedup_compares_cells_and_keeps_invalid_rows():
    disguise = gridlane.shuffle(PUZZLE, seed=1)
    puzzles = [PUZZLE, SHORT, PUZZLE.replace(".", "0"), disguise, SHORT, None]
    kept = gridlane.dask.dedup(spread({"puzzle": puzzles}, 3), exact=True).compute()
    assert sorted(kept.index) == [0, 1, 3, 4, 5]


def test_a_wrong_table_or_column_is_refused_at_once(table):
    with pytest.raises(TypeError, match="Dask DataFrame or a path"):
        gridlane.dask.solve(table)
    with pytest.raises(ValueError, match="no column 'quiz'"):
        gridlane.dask.solve(spread(table), "quiz")
    with pytest.raises(TypeError, match="must hold strings"):
        gridlane.dask.dedup(spread(table), "id")


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_worker_killed_midway_loses_nothing(client, table, tmp_path):
    grave = tmp_path / "killed"

    def die_once(part):
        if len(table) // 2 in part.id.to_numpy() and not grave.exists():
            grave.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return part

    workers = client.run(os.getpid).values()
    solved = gridlane.dask.solve(spread(table))
    kept = gridlane.dask.dedup(solved.map_partitions(die_once, meta=solved)).compute()

    assert int(grave.read_text()) in workers
    expected = table.drop_duplicates("kind")
    assert kept.sort_index().solution.to_dict() == expected.stored.to_dict()
