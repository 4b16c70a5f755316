#!/usr/bin/env python3
"""Times gridlane against other solvers on the same shuffled puzzles, and compares the answers.

    scripts/compare.py --gridlane target/release/gridlane --peer 'crate=path/to/sudoku-crate' \\
        --table table.md --chart chart.svg datasets/public/*.txt

All solvers run on one thread, in turns, so that a change in the machine's load meets them alike.
The exit code is 1 if two of them disagree, and 2 if one of them could not run.

A peer is a command that is run as `COMMAND MODE PUZZLES ANSWERS`. It reads PUZZLES, which has
81 characters a line with `.` for a blank. It warms up, times only its work in memory, prints the
nanoseconds per puzzle on standard output, and writes an answer a line to ANSWERS:

    MODE      an answer is
    solve     any solution, or `unsolvable`
    unique    the only solution (or the word `unique`), `multiple` or `unsolvable`

A driver may have more modes, for measuring by hand:

    count     the number of solutions, or `1000000+`
    canon     the puzzle's canonical form, by the peer's own definition
    generate  a new minimal puzzle; only the number of lines in PUZZLES matters
"""

import argparse
import math
import random
import shlex
import statistics
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from comparison import chart, table
from comparison.answers import Disagreement, Judge
from comparison.results import Mode, Result
from comparison.solvers import Gridlane, Peer, Sample, SolverFailed

PROBE_SIZE = 1_000


def main() -> int:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            results = compare_all(options, Path(scratch))
        write(results, options)
    except (Disagreement, SolverFailed, OSError) as error:
        print(f"compare.py: {error}", file=sys.stderr)
        return 1 if isinstance(error, Disagreement) else 2
    return 0


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("datasets", type=Path, nargs="+", metavar="FILE", help="a set of puzzles")
    add("--gridlane", required=True, metavar="PATH", help="the binary to measure")
    add("--peer", type=parse_peer, action="append", required=True, metavar="NAME=COMMAND")
    add("--backend", action="append", help="a back end to measure; may be repeated")
    add("--rounds", type=positive, default=5, help="turns that each solver gets (default: 5)")
    add("--seed", type=int, default=1, help="for shuffling the puzzles (default: 1)")
    add("--seconds", type=float, default=0.5, help="a peer's turn, roughly (default: 0.5)")
    add("--at-least", type=positive, default=10_000, help="puzzles a turn (default: 10000)")
    add("--table", type=Path, metavar="FILE", help="for the Markdown table (default: print it)")
    add("--chart", type=Path, metavar="FILE", help="for the SVG chart (default: none)")
    options = parser.parse_args()
    if len({peer.name for peer in options.peer}) < len(options.peer):
        parser.error("two peers have the same name")
    return options


def parse_peer(text: str) -> Peer:
    name, _, command = text.partition("=")
    if not name or not command.strip():
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=COMMAND")
    return Peer(name, tuple(shlex.split(command)))


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is less than 1")
    return int(text)


def compare_all(options: argparse.Namespace, scratch: Path) -> list[Result]:
    backends = dict.fromkeys(options.backend or [None])
    ours = [Gridlane(options.gridlane, backend) for backend in backends]
    results = []
    for dataset in options.datasets:
        sample = draw_sample(dataset, options, scratch / "puzzles.txt")
        for mode in Mode:
            print(f"{sample.name}, {mode.title}: {len(sample.puzzles):,} puzzles", file=sys.stderr)
            results.append(compare(sample, mode, ours, options.peer, options.rounds))
    return results


def draw_sample(dataset: Path, options: argparse.Namespace, path: Path) -> Sample:
    """As many disguised puzzles as fill a peer's turn, from all over the set and in random order."""
    gridlane, rng = Gridlane(options.gridlane), random.Random(options.seed)
    once = gridlane.shuffle(dataset, options.seed, copies=1)
    probe = Sample.save(dataset.stem, rng.choices(once, k=PROBE_SIZE), path)
    pace = statistics.mean(peer.run(probe, Mode.SOLVE).nanoseconds for peer in options.peer)
    size = max(options.at_least, round(options.seconds * 1e9 / pace))
    copies = gridlane.shuffle(dataset, options.seed, copies=math.ceil(size / len(once)))
    return Sample.save(dataset.stem, rng.sample(copies, size), path)


def compare(
    sample: Sample, mode: Mode, ours: Sequence[Gridlane], peers: Sequence[Peer], rounds: int
) -> Result:
    judge = Judge(sample, mode, ours[0].name, ours[0].solve(sample, mode))
    for gridlane in ours[1:]:
        judge.check(gridlane.name, gridlane.solve(sample, mode))
    result = Result(sample.name, mode, len(sample.puzzles))
    for _ in range(rounds):
        for gridlane in ours:
            result.ours[gridlane.name].append(gridlane.time(sample, mode))
        for peer in peers:
            turn = peer.run(sample, mode)
            judge.check(peer.name, turn.answers)
            result.peers[peer.name].append(turn.nanoseconds)
    return result


def write(results: Sequence[Result], options: argparse.Namespace) -> None:
    if options.table:
        options.table.write_text(table.render(results), encoding="utf-8")
    else:
        print(table.render(results), end="")
    if options.chart:
        options.chart.write_text(chart.render(results), encoding="utf-8")


if __name__ == "__main__":
    sys.exit(main())
