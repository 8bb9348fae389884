"""Checks of the arguments that several functions share."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Array(Protocol):
    """A NumPy array, a SciPy sparse matrix, or a pandas table or series."""

    @property
    def shape(self) -> tuple[int, ...]: ...


def whole(value: Any, what: str, least: int = 0, most: int = 2**64 - 1) -> int:
    """`value`, which must be a whole number in this range."""
    # A column of whole numbers often comes out of a table as floats. Above 2**53 those are rounded.
    if not hasattr(value, "__index__") and isinstance(value, Real):
        if value == float(value) and float(value).is_integer() and abs(float(value)) <= 2**53:
            value = int(float(value))
    if not hasattr(value, "__index__"):
        raise TypeError(f"{what} is {value!r}, not a whole number")
    if not least <= value <= most:
        raise ValueError(f"{what} is {value}, not from {least} to {most}")
    return int(value)


def pair(value: Any, what: str, parts: str) -> tuple[Any, Any]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"{what} is {value!r}, not a pair ({parts})")
    return value[0], value[1]


def collection(values: Iterable[T], what: str) -> list[T]:
    """Refuses a string, which would be taken letter by letter."""
    if not isinstance(values, (list, tuple)) and (
        isinstance(values, str | bytes) or not isinstance(values, Iterable)
    ):
        raise TypeError(f"{what} must be a collection, such as a list, not {values!r:.60}")
    return list(values)


def limits(timeout: float | None, max_steps: int | None) -> tuple[float | None, int | None]:
    return timeout, None if max_steps is None else whole(max_steps, "max_steps")


def thread_count(threads: int) -> int:
    return whole(threads, "threads", 1, 1024)
