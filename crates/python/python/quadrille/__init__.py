"""Exact cover on dancing links, and Sudoku from 4×4 to 36×36.

>>> sorted(covers([["a"], ["b"], ["a", "b"]]))
[[0, 1], [2]]
>>> solve(".4.22........231").verdict
'unique'

Searches release the GIL and stop at Ctrl-C. One that reaches its `timeout` or `max_steps` raises
`LimitReached`.
"""

from . import _native
from ._cover import Problem, count_covers, covers
from ._native import BadPuzzle, LimitReached
from ._results import Estimate, Explanation, Samples, Stats
from ._sudoku import (
    Grade,
    Puzzle,
    Result,
    Step,
    check,
    count,
    generate,
    grade,
    hint,
    read,
    solve,
    solve_many,
)

__all__ = [
    "BadPuzzle",
    "Estimate",
    "Explanation",
    "Grade",
    "LimitReached",
    "Problem",
    "Puzzle",
    "Result",
    "Samples",
    "Stats",
    "Step",
    "check",
    "count",
    "count_covers",
    "covers",
    "generate",
    "grade",
    "hint",
    "read",
    "solve",
    "solve_many",
]
__version__ = _native.VERSION

# What a search that has nothing to show for itself leaves in the exception.
LimitReached.best, LimitReached.bound, LimitReached.count = (), None, None
