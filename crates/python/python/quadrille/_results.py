"""What the questions about an exact-cover problem give, other than solutions."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Explanation:
    """Why there is no solution. It prints as text that a person can check.

    The `kind` is "starved" for an item with too few options; "unbalanced" for `weights` that no
    options can balance; or "conflict" for `items` that cannot be covered together. Those are
    `minimal` unless a limit came first. A required option stands as ("required", label).
    """

    kind: str
    items: list[Hashable]
    weights: dict[Hashable, int]
    text: str
    minimal: bool = True

    def __str__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True)
class Samples:
    """Solutions drawn independently. They are `uniform` unless there were too many to count."""

    solutions: list[list[Any]]
    uniform: bool


@dataclass(frozen=True)
class Estimate:
    """A guess at the size of a whole search, as logarithms to base 10. It prints as a sentence.

    `hits` of the probes met a solution. If none did, `log_solutions` is None.
    """

    log_steps: float
    log_solutions: float | None
    hits: int
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Stats:
    """What a search took: the engine that ended it and why, its steps, and the solutions found."""

    engine: str
    reason: str
    steps: int
    solutions: int
