"""From the many ways of giving a problem's options to its matrix."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from . import _native
from ._arguments import Array, collection, pair, whole

#: A collection of items; or a dict from each item to its colour, or to None for no colour.
Option = Iterable[Hashable] | Mapping[Any, Hashable]
Options = Iterable[Option] | Mapping[Any, Option] | Array

#: The native limit on a multiplicity, and on the number of options too.
_MOST_TIMES = 2**32 - 1


def is_flag(value: Any) -> bool:
    """Flags equal 0 and 1, so a mask would pass for a list of indices."""
    return isinstance(value, bool) or getattr(value, "dtype", None) == "bool"


def is_keyed(values: Any) -> bool:
    """Whether it is a dict or a pandas series. Tables and some sparse matrices have keys too."""
    return hasattr(values, "keys") and len(getattr(values, "shape", ())) < 2


def _distinct(names: Iterable[Hashable], what: str) -> list[Hashable]:
    names = list(names)
    for name, times in Counter(names).items():
        if times > 1:
            raise ValueError(f"{times} {what} have the label {name!r}")
    return names


def by_key(values: Any, what: str) -> Mapping[Any, Any]:
    if isinstance(values, Mapping):
        return values
    if not is_keyed(values):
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


def parts(
    options: Any, primary: Iterable[Hashable] | None, secondary: Iterable[Hashable]
) -> tuple[list[Any], Sequence[Hashable], list[Hashable] | None, list[Hashable]]:
    """The options, their labels, and the primary and secondary items."""
    primary = None if primary is None else collection(primary, "primary")
    secondary = collection(secondary, "secondary")
    if is_keyed(options):
        options = by_key(options, "options")
        return list(options.values()), list(options), primary, secondary
    if not hasattr(options, "shape"):
        options = collection(options, "options")
        return options, range(len(options)), primary, secondary

    rows, labels, items = _rows(options)
    columns, others = {item: item for item in items}, set(secondary)
    for item in secondary + (primary or []):
        if item not in columns or is_flag(item) != is_flag(columns[item]):
            raise ValueError(f"the matrix has no column {item!r}")
    if primary is None:
        primary = [item for item in items if item not in others]
    return rows, labels, primary, secondary


def build(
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


def item_bounds(item: Hashable, times: Any) -> tuple[Hashable, int, int]:
    what = f"the multiplicity of the item {item!r}"
    least, most = pair(times, what, "least, most") if isinstance(times, Iterable) else (times,) * 2
    least = whole(least, what, 0, _MOST_TIMES)
    return item, least, _MOST_TIMES if most is None else whole(most, what, 0, _MOST_TIMES)
