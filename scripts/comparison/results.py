"""What a comparison measures."""

import statistics
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum


class Mode(Enum):
    """The question put to the solvers. The value is a peer's name for it."""

    SOLVE = "solve"
    UNIQUE = "unique"

    @property
    def title(self) -> str:
        return "One solution" if self is Mode.SOLVE else "Proving uniqueness"


@dataclass
class Result:
    """Each solver's nanoseconds per puzzle in each round, on one set in one mode."""

    dataset: str
    mode: Mode
    puzzles: int
    ours: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    peers: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def ratio(self, name: str) -> float:
        """How many times as fast as each round's fastest peer `name` was: the median round."""
        fastest: list[float] = [min(times) for times in zip(*self.peers.values(), strict=True)]
        rounds = zip(fastest, self.ours[name], strict=True)
        return statistics.median(theirs / ours for theirs, ours in rounds)
