"""Measures what Python and its columns add to solving, and `shuffle` against a NumPy loop.

    python python/benchmark.py datasets/minimal.txt target/release/gridlane

Install a release build of the package first. Everything runs on one thread. The two sides of each
comparison take turns, and each side's best round counts, so that a busy machine treats them alike.
"""

import argparse
import json
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

import gridlane

Grids = NDArray[np.uint8]

SECONDS = 0.2
PAIRS = 1_000_000
LOOPED_PAIRS = 5_000
SINGLE_CALLS = 1_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path, help="puzzles that have one solution each")
    parser.add_argument("binary", type=Path, help="a release build of gridlane")
    parser.add_argument("--rounds", type=int, default=15, help="turns for each rival")
    args = parser.parse_args()

    puzzles = gridlane.read(args.file)
    solutions = gridlane.solve(puzzles, threads=1)
    check(puzzles, solutions)
    compare_solving(puzzles, args.file, args.binary, args.rounds)
    texts = gridlane.read(args.file, text=True)
    compare_columns(puzzles, texts, args.rounds)
    compare_single_calls(puzzles, texts, args.rounds)
    compare_shuffling(
        np.resize(puzzles, (PAIRS, 81)), np.resize(solutions, (PAIRS, 81)), args.rounds
    )


def compare_solving(puzzles: Grids, file: Path, binary: Path, rounds: int) -> None:
    python, native = best(
        rounds,
        lambda: solving_time(puzzles),
        lambda: bench_time(binary, file),
    )
    print(f"solve    {python:.0f} ns a puzzle; gridlane bench {native:.0f} ns; ", end="")
    print(f"{python / native:.2f} times as long")


def compare_columns(puzzles: Grids, texts: list[str], rounds: int) -> None:
    expected = gridlane.solve(texts)
    columns: dict[str, Any] = {
        "Polars": pl.Series(texts),
        "pyarrow": pa.array(texts),
        "pandas": pd.Series(texts, dtype="string[pyarrow]"),
        "list": texts,
    }
    for name, column in columns.items():
        if list(map(str, gridlane.solve(column))) != expected:
            raise SystemExit(f"a {name} column got other solutions than a list")
        ours, array = best(rounds, partial(solving_time, column), partial(solving_time, puzzles))
        print(f"{name:8} {ours:.0f} ns a puzzle; array {array:.0f} ns; ", end="")
        print(f"{ours / array:.2f} times as long")


def compare_single_calls(puzzles: Grids, texts: list[str], rounds: int) -> None:
    some = texts[:: max(1, len(texts) // SINGLE_CALLS)]
    single, batched = best(
        rounds,
        lambda: median_time(lambda: [gridlane.solve(text) for text in some], len(some)),
        lambda: solving_time(puzzles),
    )
    print(f"single   {single / 1000:.1f} µs a call; array {batched:.0f} ns a puzzle; ", end="")
    print(f"{single / batched:.0f} times as long")


def solving_time(puzzles: Any) -> float:
    return median_time(lambda: gridlane.solve(puzzles, threads=1), len(puzzles))


def compare_shuffling(puzzles: Grids, solutions: Grids, rounds: int) -> None:
    few = puzzles[:LOOPED_PAIRS], solutions[:LOOPED_PAIRS]
    check(*gridlane.shuffle(puzzles, solutions, seed=1, threads=1))
    check(*shuffle_in_numpy(*few))
    ours, loop = best(
        rounds,
        lambda: median_time(lambda: gridlane.shuffle(puzzles, solutions, seed=1, threads=1), PAIRS),
        lambda: median_time(lambda: shuffle_in_numpy(*few), LOOPED_PAIRS),
    )
    print(
        f"shuffle  {ours:.0f} ns a pair; NumPy loop {loop:.0f} ns; {loop / ours:.0f} times as fast"
    )


def check(puzzles: Grids, solutions: Grids) -> None:
    if (gridlane.validate(puzzles, solutions) != "unique").any():
        raise SystemExit("some puzzle has not exactly one solution, or got a wrong one")


def best(
    rounds: int, first: Callable[[], float], second: Callable[[], float]
) -> tuple[float, float]:
    firsts, seconds = zip(*((first(), second()) for _ in range(rounds)))
    return min(firsts), min(seconds)


def median_time(work: Callable[[], object], items: int) -> float:
    """Returns the nanoseconds per item, as the median of the runs that fit in `SECONDS`."""
    times: list[float] = []
    while sum(times) < SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e9 / items


def bench_time(binary: Path, file: Path) -> float:
    command = [
        str(binary),
        "bench",
        "--json",
        "-q",
        "-j",
        "1",
        "--seconds",
        str(SECONDS),
        str(file),
    ]
    rows = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return min(float(row["ns_per_puzzle"]) for row in rows)


def shuffle_in_numpy(puzzles: Grids, solutions: Grids) -> tuple[Grids, Grids]:
    """Does what `gridlane.shuffle` does, the way a data loader would write it in NumPy."""
    rng = np.random.default_rng(1)
    new_puzzles, new_solutions = np.empty_like(puzzles), np.empty_like(solutions)
    for index, (puzzle, solution) in enumerate(zip(puzzles, solutions)):
        labels = np.concatenate([[0], rng.permutation(9) + 1])
        cells = 9 * line_order(rng)[:, None] + line_order(rng)
        cells = (cells.T if rng.random() < 0.5 else cells).ravel()
        new_puzzles[index], new_solutions[index] = labels[puzzle[cells]], labels[solution[cells]]
    return new_puzzles, new_solutions


def line_order(rng: np.random.Generator) -> NDArray[np.int64]:
    return np.concatenate([3 * group + rng.permutation(3) for group in rng.permutation(3)])


if __name__ == "__main__":
    main()
