"""Exact cover: choose options so that every item is covered exactly once."""

from __future__ import annotations

import os
import re
import tempfile
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native
from ._arguments import Array, collection, limits, pair, thread_count, whole
from ._options import Options, build, by_key, is_flag, is_keyed, item_bounds, parts
from ._results import Estimate, Explanation, Samples, Stats

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: A notebook is not sent a picture of more entries than this.
_MOST_DRAWN = 5000
_MOST_COST = 2**64 - 1


class Settings(TypedDict, total=False):
    """The arguments that every search takes."""

    required: Iterable[Hashable]
    forbidden: Iterable[Hashable]
    engine: str
    seed: int
    threads: int
    timeout: float | None
    max_steps: int | None


class Problem:
    """An exact-cover problem. It cannot be changed, and it pickles.

    `options` is a list, a dict by label, or a matrix of 0s and 1s with a row for each option and
    a column for each item. A solution is a list of the options' labels: their indices, unless
    they came in a dict, or in a pandas table or series, whose own labels are kept.

    An option is a collection of hashable items, or a dict from each item to its colour or None.

    A solution covers each primary item exactly once, and each `secondary` one at most once. By
    default every other item is primary, and each secondary one must be in some option. If you list
    the `primary` ones, any item may be unused, and those on neither list are refused.
    Options may share a secondary item if they all give it the same colour.

    `multiplicities` lets a primary item be covered so many times, or (least, most) times, where
    `most` may be None. `costs`, a list or a dict by label, gives every option a whole number,
    for `cheapest` and `dearest`.

    Every search takes the labels of options that are `required` or `forbidden`, and raises
    `LimitReached` after `timeout` seconds or `max_steps` steps. It also takes a `seed`, a number of
    `threads`, and an `engine`, as on the command line.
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
        listed, self._labels, primary, secondary = parts(options, primary, secondary)
        self._numbers: dict[Hashable, int] | None = None
        self._last: _native.Search | None = None
        times = {} if multiplicities is None else by_key(multiplicities, "multiplicities")
        self._bounds = [item_bounds(*each) for each in times.items()]
        self._costs = None if costs is None else self._in_order(costs)
        self._matrix = build(
            listed, self._labels, primary, secondary, self._bounds, self._costs or ()
        )

    def _in_order(self, costs: Any) -> list[int]:
        """The cost of each option."""
        labels = self._labels
        if is_keyed(costs):
            is_series = not isinstance(costs, Mapping)
            if is_series and isinstance(labels, range) and list(costs.keys()) != list(labels):
                raise ValueError(
                    "the costs have an index and the options have none; give costs.to_list() to "
                    "match them by position, or costs.to_dict() to match them by label"
                )
            by_label = by_key(costs, "costs")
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
        return [whole(cost, f"the cost of option {it!r}", -_MOST_COST) for it, cost in costed]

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

    @classmethod
    def from_dlx(cls, source: str | os.PathLike[str]) -> Problem:
        """Reads text, or the file at a `Path`, in Knuth's format or as a table of 0s and 1s.

        An option's label is its place among the options, from 0.
        """
        text = source.encode() if isinstance(source, str) else Path(source).read_bytes()
        primary, secondary, colours, rows, dropped = _native.Matrix.read(text)
        if dropped:
            warnings.warn(
                f"line {dropped[0]}: an option with no primary item is left out", stacklevel=2
            )
        items = [name for name, _, _ in primary] + secondary
        return cls(
            {
                place: {
                    items[item]: None if shade is None else colours[shade] for item, shade in row
                }
                for place, row, _ in rows
            },
            primary=items[: len(primary)],
            secondary=secondary,
            multiplicities={name: (least, most) for name, least, most in primary},
            costs=[cost for _, _, cost in rows],
        )

    def to_dlx(self) -> str:
        """The problem in Knuth's format. An item whose name does not fit it is renamed."""
        return self._matrix.write([str(item) for item in self._matrix.items])

    def covers(
        self, *, up_to_symmetry: bool = False, **settings: Unpack[Settings]
    ) -> Iterator[list[Any]]:
        """The solutions, each found when it is asked for.

        The limits are for all of them, and the clock runs from when the first is asked for. With
        `up_to_symmetry` there is one of each set that are rotations, reflections or other
        symmetries of each other.
        """
        return self._search(None, up_to_symmetry, **settings)

    def count(
        self,
        *,
        limit: int | None = None,
        up_to_symmetry: bool = False,
        shard: tuple[int, int] | None = None,
        **settings: Unpack[Settings],
    ) -> int:
        """The number of solutions, but not past `limit`.

        The shards (1, n) to (n, n) add up to it, if each has the options and items in the same
        order, as a pickled copy does.
        """
        if shard is not None:
            number, of = pair(shard, "shard", "number, of")
            of = whole(of, "the number of shards", 1, 2**32 - 1)
            shard = whole(number, "the shard's number", 1, of), of
        most = None if limit is None else whole(limit, "limit", 1)
        return self._search(shard, up_to_symmetry, **settings).count(most)

    def cheapest(self, limit: int = 1, **settings: Unpack[Settings]) -> list[tuple[int, list[Any]]]:
        """Up to `limit` pairs of a cost and a solution, the cheapest first."""
        return self._best(limit, False, settings)

    def dearest(self, limit: int = 1, **settings: Unpack[Settings]) -> list[tuple[int, list[Any]]]:
        """As `cheapest`, but it maximises the cost."""
        return self._best(limit, True, settings)

    def _best(
        self, limit: int, is_dearest: bool, settings: Settings
    ) -> list[tuple[int, list[Any]]]:
        if self._costs is None:
            raise ValueError("the problem has no costs")
        return self._search(**settings).best(whole(limit, "limit"), is_dearest)

    def sample(self, samples: int = 1, **settings: Unpack[Settings]) -> Samples:
        """So many solutions at random, or none if there is none. The `seed` chooses them."""
        return Samples(*self._search(**settings).sample(whole(samples, "samples", 0, 10**8)))

    def estimate(self, probes: int = 10_000, **settings: Unpack[Settings]) -> Estimate:
        """A guess at the size of the whole search, from so many random paths down it."""
        return Estimate(*self._search(**settings).estimate(whole(probes, "probes", 1, 2**32 - 1)))

    def explain(self, **settings: Unpack[Settings]) -> Explanation | None:
        """Why there is no solution, or None if there is one."""
        fields = self._search(**settings).explain()
        return None if fields is None else Explanation(**fields)

    def prove(self, name: str | os.PathLike[str], **settings: Unpack[Settings]) -> list[list[Any]]:
        """Up to two solutions. If there are fewer, `name`.cnf and `name`.drat prove it.

        Otherwise no such files are left, so that an older proof cannot pass for this one.
        """
        search = self._search(**settings)
        files = [Path(f"{os.fspath(name)}.{extension}") for extension in ("cnf", "drat")]
        for file in files:
            file.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=files[0].parent) as folder:
            solutions = search.prove(Path(folder, files[0].name), Path(folder, files[1].name))
            for file in files if len(solutions) < 2 else []:
                Path(folder, file.name).replace(file)
        return solutions

    @property
    def stats(self) -> Stats | None:
        """What the last search took, or has taken so far."""
        return None if self._last is None else Stats(*self._last.stats())

    def _search(
        self,
        shard: tuple[int, int] | None = None,
        up_to_symmetry: bool = False,
        /,
        *,
        required: Iterable[Hashable] = (),
        forbidden: Iterable[Hashable] = (),
        engine: str = "auto",
        seed: int = 0,
        threads: int = 1,
        timeout: float | None = None,
        max_steps: int | None = None,
    ) -> _native.Search:
        assumptions = self._find(required, "required"), self._find(forbidden, "forbidden")
        settings = engine, whole(seed, "seed"), thread_count(threads), shard, up_to_symmetry
        search = _native.Search(self._matrix, limits(timeout, max_steps), assumptions, settings)
        self._last = search
        return search

    def _find(self, labels: Iterable[Hashable], what: str) -> list[int]:
        """The numbers of the options with these labels."""
        found = []
        for label in collection(labels, what):
            if self._numbers is None:
                self._numbers = {each: number for number, each in enumerate(self._labels)}
            number = self._numbers.get(label) if isinstance(label, Hashable) else None
            if number is None or is_flag(label) != is_flag(self._labels[number]):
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
    matrix = build(*parts(options, primary, secondary))
    return _native.Search(matrix, limits(timeout, max_steps))


def count_covers(
    options: Options,
    *,
    primary: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] = (),
    timeout: float | None = None,
    max_steps: int | None = None,
) -> int:
    """The number of solutions of a problem. `Problem` explains the arguments, and has more."""
    matrix = build(*parts(options, primary, secondary))
    return _native.Search(matrix, limits(timeout, max_steps)).count(None)
