"""Exact cover, judged by trying every set of options."""

import gc
import itertools
import pickle
import random
from collections import ChainMap, Counter
from types import MappingProxyType
from xml.etree import ElementTree

import numpy
import pandas
import pytest
import scipy.sparse

from quadrille import Problem, count_covers, covers

BOUNDS = [2, (0, 1), (1, 2), (1, None)]


def random_problem(rng):
    primary = [("p", number) for number in range(rng.randint(1, 4))]
    secondary = [frozenset([number]) for number in range(rng.randint(0, 2))]
    options = {}
    for number in range(rng.randint(0, 8)):
        option = dict.fromkeys(rng.sample(primary, rng.randint(1, min(2, len(primary)))))
        for item in secondary:
            if rng.random() < 0.4:
                option[item] = rng.choice([None, "red", 0])
        options[f"o{number}"] = option
    bounds = {item: rng.choice(BOUNDS) for item in primary if rng.random() < 0.3}
    costs = {label: rng.randint(-3, 9) for label in options}
    return options, dict(primary=primary, secondary=secondary, multiplicities=bounds, costs=costs)


def brute_force(options, primary, secondary, multiplicities, costs):
    def is_cover(labels):
        times = Counter(item for label in labels for item in options[label])
        for item in primary:
            bound = multiplicities.get(item, 1)
            least, most = bound if isinstance(bound, tuple) else (bound, bound)
            if times[item] < least or (most is not None and times[item] > most):
                return False
        for item in secondary:
            colours = {options[label][item] for label in labels if item in options[label]}
            if times[item] > 1 and (None in colours or len(colours) > 1):
                return False
        return True

    sizes = range(len(options) + 1)
    subsets = itertools.chain.from_iterable(itertools.combinations(options, k) for k in sizes)
    return sorted(list(labels) for labels in subsets if is_cover(labels))


@pytest.mark.parametrize("seed", range(300))
def test_every_search_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    options, rest = random_problem(rng)
    problem = Problem(options, **rest)
    if seed % 2:
        problem = pickle.loads(pickle.dumps(problem))
    truth = brute_force(options, **rest)
    assert sum(problem.count(shard=(number, 3)) for number in (1, 2, 3)) == len(truth)

    chosen = rng.sample(list(options), min(len(options), rng.randint(0, 2)))
    required, forbidden = chosen[:1], chosen[1:]
    truth = [
        each for each in truth if set(required) <= set(each) and not set(forbidden) & set(each)
    ]
    given = dict(required=required, forbidden=forbidden)
    assert sorted(map(sorted, problem.covers(**given))) == truth
    assert problem.count(**given) == problem.count(threads=2, **given) == len(truth)

    def cost(labels):
        return sum(rest["costs"][label] for label in labels)

    cheapest = problem.cheapest(3, **given)
    assert [total for total, _ in cheapest] == sorted(map(cost, truth))[:3]
    assert all(labels in truth and cost(labels) == total for total, labels in cheapest)


ROWS = [[1, 0, 0], [0, 1, 1], [1, 1, 0], [0, 0, 1], [1, 1, 1]]
TABLE = pandas.DataFrame(ROWS, index=list("vwxyz"), columns=list("abc"))


@pytest.mark.parametrize(
    "make",
    [
        numpy.array,
        lambda rows: numpy.array(rows, dtype=bool),
        lambda rows: numpy.array(rows, dtype=float, order="F"),
        scipy.sparse.csr_matrix,
        scipy.sparse.coo_array,
        scipy.sparse.lil_matrix,
        lambda rows: scipy.sparse.dok_array(numpy.array(rows)),
        pandas.DataFrame,
    ],
)
def test_a_matrix_of_0s_and_1s(make):
    assert sorted(map(sorted, covers(make(ROWS)))) == [[0, 1], [2, 3], [4]]
    assert count_covers(make([[1, 0], [1, 0]])) == 0
    assert count_covers(make([[1, 0], [1, 0]]), secondary=[1]) == 2


@pytest.mark.parametrize(
    ("options", "rest", "words"),
    [
        ([["a", "b", "a"]], {}, "option 0: the item 'a' is repeated"),
        ({"x": ["a", "z"]}, {"primary": ["a"]}, "option 'x': the item 'z' was never declared"),
        ([{"a": "red"}], {}, "the item 'a' is primary"),
        ([["a"]], {"primary": ["a"], "secondary": ["a"]}, "the item 'a' is declared twice"),
        ([["a"], ["s"]], {"secondary": ["s"]}, "option 1"),
        ([["a"]], {"multiplicities": {"a": (2, 1)}}, "'a'"),
        ([["a"]], {"multiplicities": {"a": -1}}, "'a'"),
        ([["a"]], {"costs": [1.5]}, "the cost of option 0"),
        ([["a"]], {"costs": {7: 1}}, "no option 7"),
        ([["a", ["b"]]], {}, "['b'] is not hashable"),
        ([["a"], 3], {}, "option 1: 3 is not a collection"),
        (numpy.array([[1, 2]]), {}, "option 0: the item 1 is 2"),
        (numpy.array([[1, numpy.nan]]), {}, "option 0: the item 1 is nan"),
        (scipy.sparse.csr_matrix([[1, 0], [-1, 1]]), {}, "option 1: the item 0 is -1"),
        (numpy.array([[1, None]]), {}, "option 0: the item 1 is None"),
        (numpy.ma.array([[1, 1]], mask=[[0, 1]]), {}, "masked"),
        (ROWS, {}, "wrap rows of 0s and 1s in numpy.array"),
        (list(numpy.array(ROWS)), {}, "wrap rows of 0s and 1s in numpy.array"),
        (numpy.array(ROWS), {"secondary": [-1]}, "no column -1"),
        (numpy.array(ROWS), {"primary": range(4)}, "no column 3"),
        (numpy.array([[1, 1]]), {"secondary": numpy.array([True])}, "no column"),
        (TABLE, {"secondary": [2]}, "no column 2"),
        (TABLE.rename(index={"w": "v"}), {}, "2 rows have the label 'v'"),
        (TABLE.rename(columns={"b": "a"}), {}, "2 columns have the label 'a'"),
        (pandas.Series([["a"], ["b"]], ["x", "x"]), {}, "2 options have the label 'x'"),
        ("a b\na\nb", {}, "options must be a collection"),
        (["a b", "c"], {}, "option 0: 'a b' is not a collection"),
        ([["a", "wine"]], {"secondary": "wine"}, "secondary must be a collection"),
        ([["a", "b"]], {"primary": "ab"}, "primary must be a collection"),
        ([["p", "x:A"], ["q", "x:B"]], {"secondary": ["x"]}, "'x:A' looks like a colour"),
        ([["Ann"]], {"multiplicities": {"ann": (0, 2)}}, "'ann' has a multiplicity, but"),
        ([["a"]], {"multiplicities": {"a": {0, 2}}}, "not a pair (least, most)"),
        ([["a"]], {"multiplicities": {"a": [0, 1, 2]}}, "not a pair (least, most)"),
        ([["a"]], {"multiplicities": {"a": None}}, "the multiplicity of the item 'a'"),
        ([["a"]], {"multiplicities": [2]}, "multiplicities must be a dict"),
        ({"x": ["a"], "y": ["a"]}, {"costs": {"x": 1}}, "option 'y' has no cost"),
        ([["a"], ["a"]], {"costs": {5, 1}}, "a set has no order"),
        ([["a"], ["a"]], {"costs": pandas.Series({1: 1, 0: 5})}, "costs.to_list()"),
    ],
)
def test_bad_input_names_what_is_wrong(options, rest, words):
    with pytest.raises((ValueError, TypeError)) as caught:
        Problem(options, **rest)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("search", "given", "words"),
    [
        ("count", {"required": "ab"}, "required must be a collection"),
        ("covers", {"forbidden": "ab"}, "forbidden must be a collection"),
        ("count", {"required": [["a"]]}, "required: there is no option ['a']"),
        ("count", {"required": [True, False]}, "required: there is no option True"),
        ("count", {"forbidden": numpy.array([True, False])}, "forbidden: there is no option"),
        ("count", {"threads": 0}, "threads is 0"),
        ("count", {"max_steps": -1}, "max_steps is -1"),
        ("covers", {"max_steps": 2.5}, "max_steps is 2.5"),
        ("count", {"shard": (-1, 4)}, "the shard's number is -1"),
        ("cheapest", {}, "no costs"),
    ],
)
def test_a_bad_question_names_what_is_wrong(search, given, words):
    problem = Problem({"a": [1], "b": [2], "ab": [1, 2], 0: [1], 1: [2]})
    with pytest.raises((ValueError, TypeError)) as caught:
        getattr(problem, search)(**given)
    assert words in str(caught.value)


def test_pandas_labels_are_kept():
    assert sorted(map(sorted, covers(TABLE))) == [["v", "w"], ["x", "y"], ["z"]]
    assert count_covers(TABLE.drop("y"), secondary=["c"]) == 3
    assert list(covers(pandas.Series({"x": ["a"], "y": ["a", "b"]}))) == [["y"]]
    costs = pandas.Series({"z": 9, "y": 1, "x": 1, "w": 5, "v": 5})
    assert Problem(TABLE, costs=costs).cheapest() == [(2, ["x", "y"])]
    assert Problem([["a"], ["a"]], costs=pandas.Series([5, 1])).cheapest() == [(1, [1])]
    assert Problem([["a"]] * 3, multiplicities=pandas.Series({"a": 2})).count() == 3


@pytest.mark.parametrize("make", [MappingProxyType, ChainMap])
def test_any_mapping_gives_colours(make):
    options = [make({"p": None, "x": "red"}), make({"q": None, "x": "red"})]
    assert count_covers(options, secondary=["x"]) == 1


def test_what_looks_like_a_mistake_is_taken_once_it_is_declared():
    assert count_covers([["x:A", "x"]], primary=["x:A"], secondary=["x"]) == 1
    assert Problem([["a"]], primary=["a", "b"], multiplicities={"b": (0, 2)}).count() == 1
    assert Problem({True: ["a"], False: ["a"]}).count(required=[True]) == 1


def test_solutions_are_lazy():
    solutions = covers([[item] for item in range(100) for _ in range(2)])
    assert len({tuple(sorted(each)) for each in itertools.islice(solutions, 5)}) == 5


def test_only_solutions_that_can_be_in_no_cycle_are_hidden_from_the_collector():
    assert not gc.is_tracked(next(covers([["a"]])))
    assert gc.is_tracked(next(covers({object(): ["a"]})))


def test_a_problem_draws_itself_and_its_items_stay_text():
    picture = Problem([["<b>", "a b"], [("x", 1)]], secondary=["a b"])._repr_svg_()
    assert "<b>" in "".join(ElementTree.fromstring(picture).itertext())


def test_a_misspelt_secondary_item_is_an_error():
    options = [["soup", "wine"], ["soup"]]
    with pytest.raises(ValueError, match="no option has the secondary item 'vine'"):
        count_covers(options, secondary=["vine"])
    assert count_covers(options, primary=["soup"], secondary=["wine", "beer"]) == 2
