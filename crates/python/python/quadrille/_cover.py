"""Exact cover: choose options so that every item is covered exactly once."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any

from . import _native
from ._arguments import Array, collection, limits, pair, thread_count, whole

#: A collection of items; or a dict from each item to its colour, or to None for no colour.
Option = Iterable[Hashable] | Mapping[Any, Hashable]
Options = Iterable[Option] | Mapping[Any, Option] | Array

#: A notebook is not sent a picture of more entries than this.
_MOST_DRAWN = 5000
#: The native limit on a multiplicity, and on the number of options too.
_MOST_TIMES = 2**32 - 1


def _is_flag(value: Any) -> bool:
    """Flags equal 0 and 1, so a mask would pass for a list of indices."""
    return isinstance(value, bool) or getattr(value, "dtype", None) == "bool"


def _is_keyed(values: Any) -> bool:
    """Whether it is a dict or a pandas series. Tables and some sparse matrices have keys too."""
    return hasattr(values, "keys") and len(getattr(values, "shape", ())) < 2


def _distinct(names: Iterable[Hashable], what: str) -> list[Hashable]:
    names = list(names)
    for name, times in Counter(names).items():
        if times > 1:
            raise ValueError(f"{times} {what} have the label {name!r}")
    return names


def _by_key(values: Any, what: str) -> Mapping[Any, Any]:
    if isinstance(values, Mapping):
        return values
    if not _is_keyed(values):
        raise TypeError(f"{what} must be a dict, not {values!r:.60}")
    _distinct(values.keys(), what)
    return dict(values.items())


def _rows(matrix: Any) -> tuple[list[list[Hashable]], Sequence[Hashable], Sequence[Hashable]]:
    """The columns of the 1s in each row, and the labels of the rows and of the columns."""
    if len(matrix.shape) != 2:
        raise ValueError(f"a matrix has 2 dimensions, not {len(matrix.shape)}")
    height, width = matrix.shape
    labels = _distinct(matrix.index, "rows") if hasattr(matrix, "index") else range(height)
    items = _distinct(matrix.columns, "columns") if hasattr(matrix, "columns") else range(width)
    if hasattr(matrix, "tocsr"):
        entries = matrix.tocsr().tocoo()
        rows, columns, values = entries.row, entries.col, entries.data
    elif hasattr(type(matrix), "filled") and matrix.mask.any():
        raise ValueError("the matrix has masked entries; say what they are with .filled(0)")
    else:
        dense = matrix.__array__()
        rows, columns = (dense if dense.dtype.kind in "biuf" else dense != 0).nonzero()
        values = dense[rows, columns].tolist()
    options: list[list[Hashable]] = [[] for _ in labels]
    for row, column, value in zip(rows.tolist(), columns.tolist(), values, strict=True):
        if value == 1:
            options[row].append(items[column])
        elif value != 0:
            raise ValueError(
                f"option {labels[row]!r}: the item {items[column]!r} is {value}, not 0 or 1; "
                "if the rows are lists of items, give them as lists"
            )
    return options, labels, items


def _parts(
    options: Any, primary: Iterable[Hashable] | None, secondary: Iterable[Hashable]
) -> tuple[list[Any], Sequence[Hashable], list[Hashable] | None, list[Hashable]]:
    """The options, their labels, and the primary and secondary items."""
    primary = None if primary is None else collection(primary, "primary")
    secondary = collection(secondary, "secondary")
    if _is_keyed(options):
        options = _by_key(options, "options")
        return list(options.values()), list(options), primary, secondary
    if not hasattr(options, "shape"):
        options = collection(options, "options")
        return options, range(len(options)), primary, secondary

    rows, labels, items = _rows(options)
    columns, others = {item: item for item in items}, set(secondary)
    for item in secondary + (primary or []):
        if item not in columns or _is_flag(item) != _is_flag(columns[item]):
            raise ValueError(f"the matrix has no column {item!r}")
    if primary is None:
        primary = [item for item in items if item not in others]
    return rows, labels, primary, secondary


def _matrix(
    options: list[Any],
    labels: Sequence[Hashable],
    primary: list[Hashable] | None,
    secondary: list[Hashable],
    bounds: Sequence[tuple[Hashable, int, int]] = (),
    costs: Sequence[int] = (),
) -> _native.Matrix:
    try:
        matrix = _native.Matrix(options, list(labels), primary, secondary, bounds, costs)
    except ValueError as error:
        if all(map(_is_row_of_bits, options)) and any(len(row) > 2 for row in options):
            raise ValueError(f"{error}; wrap rows of 0s and 1s in numpy.array") from None
        raise
    if secondary and primary is None:
        # Knuth and xcover write a colour as "x:A", which would pass for one more primary item.
        for item in matrix.items[: matrix.primary_count]:
            if isinstance(item, str) and ":" in item and item.partition(":")[0] in secondary:
                name, _, colour = item.partition(":")
                raise ValueError(
                    f"the item {item!r} looks like a colour: make the option a dict, with "
                    f"{name!r}: {colour!r}; or, if it is an item, list it in `primary`"
                )
        # Were a secondary item misspelt, the one that was meant would silently become primary.
        if unused := matrix.unused_secondary_items():
            item = matrix.items[unused[0]]
            raise ValueError(
                f"no option has the secondary item {item!r}; if that is no mistake, list the "
                "`primary` items too"
            )
    return matrix


def _is_row_of_bits(option: Any) -> bool:
    is_row = isinstance(option, list | tuple) or hasattr(option, "shape")
    return is_row and all(item in (0, 1) for item in option)


def _bounds(item: Hashable, times: Any) -> tuple[Hashable, int, int]:
    what = f"the multiplicity of the item {item!r}"
    least, most = pair(times, what, "least, most") if isinstance(times, Iterable) else (times,) * 2
    least = whole(least, what, 0, _MOST_TIMES)
    return item, least, _MOST_TIMES if most is None else whole(most, what, 0, _MOST_TIMES)


class Problem:
    """An exact-cover problem. It never changes, and it pickles.

    `options` is a list, a dict by label, or a matrix of 0s and 1s with a row for each option and
    a column for each item. A solution is a list of the options' labels: their indices, unless
    they came in a dict, or in a pandas table or series, whose own labels are kept.

    An option is a collection of hashable items, or a dict from each item to its colour or None.

    A solution covers each primary item exactly once, and each `secondary` one at most once. By
    default every other item is primary, and each secondary one must be in some option. If you list
    the `primary` ones, any item may be unused, and those on neither list are refused.
    Options may share a secondary item if they all give it the same colour.

    `multiplicities` lets a primary item be covered so many times, or (least, most) times, where
    `most` may be None. `costs`, a list or a dict by label, gives every option an int from 0 up,
    for `cheapest`.

    Every search takes the labels of options that are `required` or `forbidden`, and raises
    `LimitReached` after `timeout` seconds or `max_steps` steps.
    """

    def __init__(
        self,
        options: Options,
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        multiplicities: Mapping[Any, int | tuple[int, int | None]] | None = None,
        costs: Sequence[int] | Mapping[Any, int] | Array | None = None,
    ) -> None:
        listed, self._labels, primary, secondary = _parts(options, primary, secondary)
        self._numbers: dict[Hashable, int] | None = None
        times = {} if multiplicities is None else _by_key(multiplicities, "multiplicities")
        self._bounds = [_bounds(*each) for each in times.items()]
        self._costs = None if costs is None else self._in_order(costs)
        self._matrix = _matrix(
            listed, self._labels, primary, secondary, self._bounds, self._costs or ()
        )

    def _in_order(self, costs: Any) -> list[int]:
        """The cost of each option."""
        labels = self._labels
        if _is_keyed(costs):
            is_series = not isinstance(costs, Mapping)
            if is_series and isinstance(labels, range) and list(costs.keys()) != list(labels):
                raise ValueError(
                    "the costs have an index and the options have none; give costs.to_list() to "
                    "match them by position, or costs.to_dict() to match them by label"
                )
            by_label = _by_key(costs, "costs")
            self._find(by_label, "costs")
            try:
                costs = [by_label[label] for label in labels]
            except KeyError as error:
                raise ValueError(f"option {error.args[0]!r} has no cost") from None
        elif isinstance(costs, Set):
            raise TypeError("costs must be a list or a dict, since a set has no order")
        costs = collection(costs, "costs")
        if len(costs) != len(labels):
            raise ValueError(f"there are {len(costs)} costs for {len(labels)} options")
        costed = zip(labels, costs, strict=True)
        return [whole(cost, f"the cost of option {label!r}") for label, cost in costed]

    @property
    def primary(self) -> list[Hashable]:
        """The primary items."""
        return self._matrix.items[: self._matrix.primary_count]

    @property
    def secondary(self) -> list[Hashable]:
        """The secondary items."""
        return self._matrix.items[self._matrix.primary_count :]

    @property
    def options(self) -> dict[Any, dict[Hashable, Hashable]]:
        """Each option by its label, as a dict from its items to their colours."""
        items, colours = self._matrix.items, self._matrix.colours
        return {
            label: {
                items[item]: None if shade is None else colours[shade] for item, shade in option
            }
            for label, option in zip(self._labels, self._matrix.options(), strict=True)
        }

    def covers(
        self,
        *,
        required: Iterable[Hashable] = (),
        forbidden: Iterable[Hashable] = (),
        timeout: float | None = None,
        max_steps: int | None = None,
    ) -> Iterator[list[Any]]:
        """The solutions, each found when it is asked for.

        The limits are for all of them, and the clock runs from when the first is asked for.
        """
        assumptions = self._find(required, "required"), self._find(forbidden, "forbidden")
        return self._matrix.covers(assumptions, limits(timeout, max_steps))

    def count(
        self,
        *,
        required: Iterable[Hashable] = (),
        forbidden: Iterable[Hashable] = (),
        shard: tuple[int, int] | None = None,
        threads: int = 1,
        timeout: float | None = None,
        max_steps: int | None = None,
    ) -> int:
        """The number of solutions.

        The shards (1, n) to (n, n) add up to it, if each has the options and items in the same
        order, as a pickled copy does.
        """
        if shard is not None:
            number, of = pair(shard, "shard", "number, of")
            of = whole(of, "the number of shards", 1, 2**32 - 1)
            shard = whole(number, "the shard's number", 1, of), of
        assumptions = self._find(required, "required"), self._find(forbidden, "forbidden")
        return self._matrix.count(
            assumptions, limits(timeout, max_steps), shard, thread_count(threads)
        )

    def cheapest(
        self,
        limit: int = 1,
        *,
        required: Iterable[Hashable] = (),
        forbidden: Iterable[Hashable] = (),
        timeout: float | None = None,
        max_steps: int | None = None,
    ) -> list[tuple[int, list[Any]]]:
        """Up to `limit` pairs of a cost and a solution, the cheapest first."""
        if self._costs is None:
            raise ValueError("the problem has no costs")
        assumptions = self._find(required, "required"), self._find(forbidden, "forbidden")
        return self._matrix.cheapest(whole(limit, "limit"), assumptions, limits(timeout, max_steps))

    def _find(self, labels: Iterable[Hashable], what: str) -> list[int]:
        """The numbers of the options with these labels."""
        found = []
        for label in collection(labels, what):
            if self._numbers is None:
                self._numbers = {each: number for number, each in enumerate(self._labels)}
            number = self._numbers.get(label) if isinstance(label, Hashable) else None
            if number is None or _is_flag(label) != _is_flag(self._labels[number]):
                raise ValueError(f"{what}: there is no option {label!r}")
            found.append(number)
        return found

    # The items keep their order, on which the shards depend, even if they came in sets.
    def __getstate__(self) -> dict[str, Any]:
        return {
            "options": self.options,
            "primary": self.primary,
            "secondary": self.secondary,
            "multiplicities": {item: (least, most) for item, least, most in self._bounds},
            "costs": self._costs,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Problem.__init__(self, **state)

    def __repr__(self) -> str:
        items = f"{len(self.primary)} primary and {len(self.secondary)} secondary items"
        return f"<Problem with {items}, and {len(self._labels)} options>"

    def _repr_svg_(self) -> str | None:
        options = self._matrix.options()
        if not self.primary or not options or sum(map(len, options)) > _MOST_DRAWN:
            return None
        items, colours = _names(self._matrix.items), _names(self._matrix.colours)
        count = self._matrix.primary_count
        lines = [[*items[:count], "|", *items[count:]]]
        lines += [
            [
                items[item] + ("" if shade is None else f":{colours[shade]}")
                for item, shade in option
            ]
            for option in options
        ]
        return _native.Matrix.draw("\n".join(" ".join(line) for line in lines))


def _names(values: list[Hashable]) -> list[str]:
    """Distinct names that Knuth's format can hold."""
    names: dict[str, None] = {}
    for number, value in enumerate(values):
        name = re.sub(r"[\s:|/\x00-\x1f]", "", str(value))[:20] or "_"
        while name in names:
            name += f"#{number}"
        names[name] = None
    return list(names)


def covers(
    options: Options,
    *,
    primary: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] = (),
    timeout: float | None = None,
    max_steps: int | None = None,
) -> Iterator[list[Any]]:
    """The solutions of a problem, lazily. `Problem` explains the arguments, and has more."""
    matrix = _matrix(*_parts(options, primary, secondary))
    return matrix.covers(([], []), limits(timeout, max_steps))


def count_covers(
    options: Options,
    *,
    primary: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] = (),
    timeout: float | None = None,
    max_steps: int | None = None,
) -> int:
    """The number of solutions of a problem. `Problem` explains the arguments, and has more."""
    matrix = _matrix(*_parts(options, primary, secondary))
    return matrix.count(([], []), limits(timeout, max_steps), None, 1)
