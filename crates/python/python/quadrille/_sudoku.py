"""Sudoku, classic and variant."""

from __future__ import annotations

import itertools
import json
import os
import secrets
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, Union

from . import _native
from ._arguments import Array, collection, limits, pair, thread_count, whole

Verdict = Literal["unique", "multiple", "unsolvable"]
#: Rows of values from 1, with 0 for a blank. `Puzzle.symbols` names the values.
Grid = list[list[int]]
Source = Union[str, bytes, "os.PathLike[str]", Sequence[Any], Mapping[str, Any], Array, "Puzzle"]
Rules = str | Mapping[str, Any] | Iterable[str | Mapping[str, Any]]


def _text(source: Source) -> bytes:
    if isinstance(source, Puzzle):
        source = source.to_text("json")
    elif isinstance(source, os.PathLike):
        return Path(source).read_bytes()
    elif not isinstance(source, str | bytes):
        source = json.dumps(source, default=_plain).replace("NaN", "null")
    return source.encode() if isinstance(source, str) else source


def _plain(value: Any) -> Any:
    """What JSON can hold, for a value that it cannot."""
    if isinstance(value, Puzzle):
        return value._fields
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "to_numpy"):
        return value.to_numpy()
    raise TypeError(f"{value!r:.60} is not a puzzle, a row or a cell")


#: The most fillings that a function is asked about.
_MAX_CALLS = 1_000_000


def _rules(rules: Rules, size: Callable[[], int]) -> list[str]:
    """Each rule as its name, or as JSON. Only a rule with a function asks for the grid's `size`."""
    if isinstance(rules, str):
        rules = rules.split(",")
    each = [rules] if isinstance(rules, Mapping) else collection(rules, "rules")
    return [
        it.strip() if isinstance(it, str) else json.dumps(_tabulated(it, size), default=_plain)
        for it in each
    ]


def _tabulated(rule: Any, size: Callable[[], int]) -> Any:
    """The rule, with each function under "allowed" replaced by the table of what it accepts."""
    if not isinstance(rule, Mapping):
        return rule
    if "rules" in rule:
        return {**rule, "rules": [_tabulated(it, size) for it in rule["rules"]]}
    accepts = rule.get("allowed")
    if not callable(accepts):
        return rule
    length = len(rule.get("cells", ())) if rule.get("rule") == "table" else 2
    values = range(1, size() + 1)
    if len(values) ** length > _MAX_CALLS:
        raise ValueError(
            f"a function of {length} cells has over {_MAX_CALLS} fillings to try, which is the"
            " limit; use a regex, an automaton or several smaller rules"
        )
    fillings = itertools.product(values, repeat=length)
    return {**rule, "allowed": [row for row in fillings if accepts(*row)]}


def _shape(box: tuple[int, int] | None) -> str | None:
    return None if box is None else "{}x{}".format(*pair(box, "box", "height, width"))


def _warn(notes: Iterable[str]) -> None:
    """Warns once of each of the reader's notes, at the line that called into the package."""
    for note in dict.fromkeys(notes):
        frame, level = sys._getframe(), 1
        while frame.f_globals is globals() and frame.f_back:
            frame, level = frame.f_back, level + 1
        warnings.warn(note, stacklevel=level)


def _entries(
    source: Source,
    box: tuple[int, int] | None,
    symbols: str | Sequence[str] | None,
    rules: Rules | None,
) -> list[_native.Entry]:
    if source is None or isinstance(source, int | float):
        raise TypeError(f"{source!r} is not a puzzle; a line of digits must be a str")
    if symbols is not None and not isinstance(symbols, str):
        symbols = " ".join(map(str, collection(symbols, "symbols")))
    text, shape, names = _text(source), _shape(box), symbols

    @cache
    def size() -> int:
        plain = _native.read(text, shape, names, ["as-read"])
        sizes = {len(Puzzle._of(entry).symbols) for entry in plain}
        if len(sizes) != 1:
            raise ValueError("a function as a rule needs puzzles that are all of one size")
        return sizes.pop()

    try:
        entries = _native.read(text, shape, names, [] if rules is None else _rules(rules, size))
    except _native.BadPuzzle as error:
        if isinstance(source, str) and os.path.isfile(source):
            raise _native.BadPuzzle(f"{error}; to read that file, give a pathlib.Path") from None
        raise
    _warn(note for entry in entries for note in entry.notes())
    return entries


class Puzzle:
    """One puzzle, from text in any format, a path, nested lists, a dict or an array.

    `box` is a box's height and width, and `symbols` is a list or as in "0-9A-F". `rules` adds
    rules: names, as in "diagonal,anti-knight", or a list of names and of dicts as in
    `Puzzle.rules`, where "allowed" may be a function of the values. The name "as-read" says that
    the rules read are all of them, so that nothing is `unread`.

    Raises `BadPuzzle` unless the source is exactly one sound puzzle. Warns of whatever had to be
    guessed or was left unread.
    """

    def __init__(
        self,
        source: Source,
        *,
        box: tuple[int, int] | None = None,
        symbols: str | Sequence[str] | None = None,
        rules: Rules | None = None,
    ) -> None:
        entries = _entries(source, box, symbols, rules)
        if len(entries) > 1:
            raise _native.BadPuzzle(f"found {len(entries)} puzzles; read() takes a collection")
        self._entry = entries[0]

    @classmethod
    def _of(cls, entry: _native.Entry) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._entry = entry
        return puzzle

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return dict(json.loads(self.to_text("json")))

    @property
    def box(self) -> tuple[int, int]:
        """The height and width of a box; or (1, size) for a prime size, which has no boxes."""
        height, width = self._fields["box"]
        return height, width

    @property
    def symbols(self) -> list[str]:
        """How the values from 1 up are written."""
        return list(self._fields["symbols"])

    @property
    def clues(self) -> Grid:
        """The rows, with 0 for a blank."""
        return _values(self._fields["puzzle"], self.symbols)

    @property
    def rules(self) -> list[dict[str, Any]]:
        """The variant rules, such as {"rule": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}."""
        return list(json.loads(self.to_text("json")).get("rules", []))

    @property
    def unread(self) -> list[Any]:
        """What may state further rules: lines of text, and dicts with a "field" and its "json".

        While there is any, only a single solution stands. Any other verdict, and any count, raises
        `BadPuzzle`.
        """
        return list(json.loads(self.to_text("json")).get("unread", []))

    @property
    def tags(self) -> dict[str, str]:
        """The "id", "name", "author", "rating" and "comment" that came with it."""
        return dict(self._fields.get("tags", {}))

    @cached_property
    def _identity(self) -> str:
        keys = "box", "symbols", "puzzle", "marks", "rules", "unread"
        return json.dumps([self._fields.get(key) for key in keys])

    def to_text(self, format: str = "grid") -> str:
        """The puzzle in a format of `quadrille convert`, such as "line", "csv" or "json".

        Raises `ValueError` if the format cannot hold all of it, which "json" always can.
        """
        return self._entry.write(format)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Any, ...]:
        return Puzzle, (self.to_text("json"),)

    def __str__(self) -> str:
        for format in "grid", "marks":
            try:
                return self.to_text(format).rstrip()
            except ValueError:
                continue
        return self.to_text("json").rstrip()

    def __repr__(self) -> str:
        size, clues = len(self.symbols), sum(value > 0 for row in self.clues for value in row)
        return f"<Puzzle {size}×{size}, clues: {clues}, rules: {len(self.rules)}>"

    def _repr_svg_(self) -> str:
        return self._entry.draw()


def _values(rows: list[list[str | None]], symbols: list[str]) -> Grid:
    values = {None: 0} | {symbol: value for value, symbol in enumerate(symbols, 1)}
    return [[values[cell] for cell in row] for row in rows]


def _entry(source: Source) -> _native.Entry:
    return (source if isinstance(source, Puzzle) else Puzzle(source))._entry


@dataclass(frozen=True, kw_only=True)
class Result:
    """What `solve` and `check` found.

    verdict: "unique", "multiple" or "unsolvable".
    solutions: Grids, as rows of values from 1.
    reason: Why the puzzle is unsolvable, if it is.
    notes: What the reader guessed.
    unread: As in `Puzzle`. If there is any, the verdict is about the rules that were read.
    record: All the fields that the command prints for `--json`.

    A result is true if the puzzle has a solution.
    """

    verdict: Verdict
    solutions: list[Grid]
    reason: str | None
    notes: list[str]
    unread: list[Any]
    record: dict[str, Any] = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict != "unsolvable"

    @property
    def solution(self) -> Grid | None:
        """The solution, if there is exactly one."""
        return self.solutions[0] if self.verdict == "unique" else None


def _result(text: str) -> Result:
    record = json.loads(text)
    grids = [_values(grid, record["symbols"]) for grid in record["solutions"]]
    return Result(
        verdict=record["verdict"],
        solutions=grids,
        reason=record.get("reason"),
        notes=record.get("notes", []),
        unread=record.get("unread", []),
        record=record,
    )


@dataclass(frozen=True, kw_only=True)
class Grade:
    """How hard a puzzle is for a person.

    rating: On Sudoku Explainer's scale; None if the techniques do not finish the puzzle.
    level: "easy", "medium", "hard", "expert" or "extreme".
    techniques: How often each technique is used.
    comparable: False under variant rules, whose grades do not compare with classic ones.
    """

    rating: float | None
    level: str
    techniques: dict[str, int]
    comparable: bool


@dataclass(frozen=True, kw_only=True)
class Step:
    """A step that a person could take. Cells are named as in "r2c7".

    technique, rating: The technique's name, and how hard it is, as in a `Grade`.
    text: The reasoning in words.
    cells: The cells that the reasoning is about.
    placement: What it fills in, as in {"cell": "r2c7", "symbol": "4"}, or None.
    eliminations: The candidates that it rules out, in the same form.
    """

    technique: str
    rating: float
    text: str
    cells: list[str]
    placement: dict[str, str] | None
    eliminations: list[dict[str, str]]


def read(
    source: Source,
    *,
    box: tuple[int, int] | None = None,
    symbols: str | Sequence[str] | None = None,
    rules: Rules | None = None,
) -> list[Puzzle]:
    """Every puzzle of a collection. The arguments are those of `Puzzle`."""
    return [Puzzle._of(entry) for entry in _entries(source, box, symbols, rules)]


def solve(
    puzzle: Source,
    *,
    limit: int = 2,
    threads: int = 1,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> Result:
    """Whether a puzzle has one solution, several or none, with up to `limit` of them."""
    limit = whole(limit, "limit", 1)
    return _result(_entry(puzzle).solve(limit, limits(timeout, max_steps), thread_count(threads)))


def solve_many(puzzles: Iterable[Source] | Array) -> list[tuple[str, list[str]]]:
    """The verdict of each puzzle, or "bad", and up to two solutions on a line each.

    Lines of 81 digits and dots, and arrays of shape (n, 81) or (n, 9, 9), go to the 9×9 kernel
    many at a time, which is far faster than calling `solve` for each.
    """
    given: Any = puzzles
    if isinstance(given, str | bytes | os.PathLike | Mapping | Puzzle):
        raise TypeError("give a list of puzzles, such as the lines of a text or the result of read")
    if hasattr(given, "to_numpy"):
        given = given.to_numpy()
    is_nines = getattr(given, "shape", ())[1:] in ((81,), (9, 9)) and given.dtype.kind in "iu"
    texts: list[str | bytes]
    if is_nines and ((given >= 0) & (given <= 9)).all():
        text = (given.astype("uint8") + ord("0")).tobytes().decode()
        texts = [text[at : at + 81] for at in range(0, len(text), 81)]
    else:
        texts = [each if isinstance(each, str) else _text(each) for each in given]
    answers, notes = _native.solve_many(texts)
    _warn(sorted(notes))
    return answers


def count(
    puzzle: Source,
    *,
    limit: int | None = None,
    threads: int = 1,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> int:
    """The number of solutions, but no more than `limit`."""
    limit = None if limit is None else whole(limit, "limit")
    record = _entry(puzzle).count(limit, limits(timeout, max_steps), thread_count(threads))
    return int(json.loads(record)["count"])


def check(
    puzzle: Source,
    *,
    explain: bool = False,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> Result:
    """As `solve`, with any `repeats`, `broken` rules or `differences` in the result's `record`.

    `explain` adds the clues that are in `conflict`, `missing` or `redundant`.
    """
    return _result(_entry(puzzle).check(explain, limits(timeout, max_steps)))


def grade(puzzle: Source, *, timeout: float | None = None, max_steps: int | None = None) -> Grade:
    """Rates a puzzle. Raises `ValueError` unless it has exactly one solution."""
    record = json.loads(_entry(puzzle).grade(limits(timeout, max_steps)))
    if record["level"] is None:
        raise ValueError(record["reason"])
    return Grade(
        rating=record["rating"],
        level=record["level"],
        techniques=record["techniques"],
        comparable=record.get("comparable", True),
    )


def hint(
    puzzle: Source,
    *,
    all_steps: bool = False,
    timeout: float | None = None,
    max_steps: int | None = None,
) -> list[Step]:
    """The easiest steps up to the first that fills a cell, or `all_steps` as far as they go.

    Raises `ValueError` if the puzzle has no solution.
    """
    record = json.loads(_entry(puzzle).hint(all_steps, limits(timeout, max_steps)))
    if record["verdict"] == "unsolvable":
        raise ValueError(record["reason"])
    return [Step(**{it.name: step[it.name] for it in fields(Step)}) for step in record["steps"]]


def generate(
    size: int | None = None,
    *,
    box: tuple[int, int] | None = None,
    rules: str | Iterable[str] = "classic",
    difficulty: str | None = None,
    symmetry: str | None = None,
    minimal: bool = False,
    seed: int | None = None,
    timeout: float | None = 60,
) -> Puzzle:
    """A puzzle with exactly one solution: the one that `quadrille generate` makes from this seed.

    size: From 4 to 36. By default it is that of the `box`, a height and a width, or else 9.
    rules: Names of rules, among which may be "jigsaw", "killer", "thermometer", "kropki", "arrow"
        and "odd-even".
    difficulty: "easy", "medium", "hard", "expert" or "extreme".
    symmetry: "none", "half-turn", "quarter-turn", "mirror" or "diagonal".
    minimal: Whether every clue must be needed.
    """
    shape = 9 if size is None else whole(size, "size"), _shape(box)
    if size is not None and box is not None and size != box[0] * box[1]:
        raise ValueError(f"a box of {box[0]} by {box[1]} does not have {size} cells")
    seed = secrets.randbits(40) if seed is None else whole(seed, "seed")
    names = ",".join(_rules(rules, lambda: shape[0]) or ["classic"])
    recipe = difficulty, symmetry, minimal
    return Puzzle._of(_native.generate(shape, names, recipe, seed, (timeout, None)))
