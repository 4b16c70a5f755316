"""Runs gridlane and its peers."""

import json
import math
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .results import Mode


class SolverFailed(Exception):
    """A solver did not run, or printed something that the protocol does not allow."""


@dataclass(frozen=True)
class Sample:
    """The puzzles that every solver gets, and the file that holds them."""

    name: str
    puzzles: Sequence[str]
    path: Path

    @staticmethod
    def save(name: str, puzzles: Sequence[str], path: Path) -> "Sample":
        path.write_text("\n".join(puzzles) + "\n")
        return Sample(name, puzzles, path)


@dataclass(frozen=True)
class Turn:
    """One run of a peer."""

    nanoseconds: float
    answers: list[str]


@dataclass(frozen=True)
class Peer:
    name: str
    command: tuple[str, ...]

    def run(self, sample: Sample, mode: Mode) -> Turn:
        answers = sample.path.with_name("answers.txt")
        # A peer that writes nothing must not be judged on the answers of the one before it.
        answers.write_text("")
        printed = output_of([*self.command, mode.value, str(sample.path), str(answers)])
        lines = answers.read_text(errors="replace").splitlines()
        return Turn(parse_time(self.name, printed), lines)


@dataclass(frozen=True)
class Gridlane:
    path: str
    backend: str | None = None

    @property
    def name(self) -> str:
        return f"gridlane {self.backend}" if self.backend else "gridlane"

    def shuffle(self, dataset: Path, seed: int, copies: int) -> list[str]:
        options = ["--seed", str(seed), "--copies", str(copies), "-q"]
        lines = output_of([self.path, "shuffle", *options, str(dataset)]).splitlines()
        if not lines:
            raise SolverFailed(f"{dataset} has no puzzles")
        return [line[:81].replace("0", ".") for line in lines]

    def solve(self, sample: Sample, mode: Mode) -> list[str]:
        command = [self.path, "solve", "-q", *self._options(mode), str(sample.path)]
        return output_of(command, fine=(0, 1)).splitlines()

    def time(self, sample: Sample, mode: Mode) -> float:
        options = ["--json", "-j", "1", "--no-shuffle", "--seconds", "0.2", *self._options(mode)]
        [row] = json.loads(output_of([self.path, "bench", *options, str(sample.path)]))
        return float(row["ns_per_puzzle"])

    def _options(self, mode: Mode) -> list[str]:
        unique = ["--unique"] if mode is Mode.UNIQUE else []
        return unique + (["--backend", self.backend] if self.backend else [])


def output_of(command: Sequence[str], fine: Sequence[int] = (0,)) -> str:
    """What `command` prints, provided that its exit code is one of `fine`."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode not in fine:
        cause = f"exit code {done.returncode}\n{done.stderr}".rstrip()
        raise SolverFailed(f"`{shlex.join(command)}` ended with {cause}")
    return done.stdout


def parse_time(name: str, printed: str) -> float:
    try:
        nanoseconds = float(printed)
    except ValueError:
        nanoseconds = math.nan
    if not 0 < nanoseconds < math.inf:
        raise SolverFailed(f"{name} printed {printed[:80]!r}, not its nanoseconds per puzzle")
    return nanoseconds
