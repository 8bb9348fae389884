"""The questions beyond listing and counting."""

import pickle
from collections import Counter

import numpy
import pytest

from quadrille import LimitReached, Problem


def dominoes(n, without=()):
    cells = [(r, c) for r in range(n) for c in range(n) if (r, c) not in without]
    pairs = [((r, c), other) for r, c in cells for other in [(r + 1, c), (r, c + 1)]]
    return Problem({pair: pair for pair in pairs if pair[1] in cells})


def queens(n, costs=None):
    squares = [(r, c) for r in range(n) for c in range(n)]
    options = [[f"r{r}", f"c{c}", f"u{r + c}", f"d{r - c + n - 1}"] for r, c in squares]
    secondary = [f"{way}{line}" for way in "ud" for line in range(2 * n - 1)]
    return Problem(options, secondary=secondary, costs=costs)


def test_the_mutilated_board_is_explained_by_its_colouring():
    why = dominoes(12, [(0, 0), (11, 11)]).explain()
    assert why.kind == "unbalanced" and len(why.weights) == 142
    assert all(weight == (1 if (r + c) % 2 else -1) for (r, c), weight in why.weights.items())
    assert "+1 for 72" in str(why) and dominoes(4).explain() is None


def test_an_explanation_names_required_options_and_conflicts():
    why = queens(6).explain(required=[0, 1])
    assert ("required", 0) in why.items or ("required", 1) in why.items
    why = Problem([[1, 2], [2, 3], [1, 3], [4]]).explain()
    assert (why.kind, sorted(why.items), why.minimal) == ("conflict", [1, 2, 3], True)


def test_samples_are_uniform_and_seeded():
    board = dominoes(4)
    drawn = board.sample(7200, seed=5)
    times = Counter(map(tuple, drawn.solutions))
    assert drawn.uniform and len(times) == 36 and all(140 < n < 260 for n in times.values())
    assert board.sample(9, seed=5) == board.sample(9, seed=5) != board.sample(9, seed=6)
    assert not queens(20).sample(2, max_steps=100_000).uniform


def test_counts_up_to_symmetry_and_to_a_limit():
    eight = queens(8)
    assert eight.count(up_to_symmetry=True) == len(list(eight.covers(up_to_symmetry=True))) == 12
    assert dominoes(10).count(limit=10**11) == 10**11
    assert eight.count(engine="linear") == 92 == eight.stats.solutions
    assert (eight.stats.engine, eight.stats.reason) == ("linear", "it was asked for")
    with pytest.raises(ValueError, match="engine"):
        eight.count(engine="quick")
    with pytest.raises(TypeError, match="timout"):
        eight.count(timout=1)


def test_an_estimate_says_when_it_met_no_solution():
    assert 70 < 10 ** queens(8).estimate().log_solutions < 120
    assert queens(3).estimate().log_solutions is None


def test_a_limit_carries_what_is_known():
    costs = [(at * at * 37) % 101 for at in range(900)]
    with pytest.raises(LimitReached) as reached:
        queens(30, costs).cheapest(max_steps=30_000)
    [(cost, solution)] = reached.value.best
    assert 0 < reached.value.bound < cost == sum(costs[at] for at in solution)
    assert pickle.loads(pickle.dumps(reached.value)).best == reached.value.best
    with pytest.raises(LimitReached) as reached:
        dominoes(12).count(max_steps=5000)
    assert reached.value.count > 5000 and not reached.value.best


def test_costs_may_be_negative_or_floats_and_a_multiplicity_zero():
    options = {"ann": ["day", "Ann"], "bo": ["day", "Bo"], "cy": ["day", "Cy"]}
    times = {"Ann": (0, 1.0), "Bo": (0, 1), "Cy": 0}
    problem = Problem(options, multiplicities=times, costs=numpy.array([-2.0, 3.0, 9.0]))
    assert problem.cheapest(5) == [(-2, ["ann"]), (3, ["bo"])] == problem.dearest(5)[::-1]
    for cost in (1e300, float("nan"), 2**64):
        with pytest.raises((TypeError, ValueError), match="cost of option 0"):
            Problem([["a"]], costs=[cost])


def test_knuths_format_reads_back(tmp_path):
    options = [{"a": None, "x": "red"}, {"a long name": None, "x": "red"}, {"a": None, "x": 2}]
    times = {"a": (1, None)}
    problem = Problem(options, secondary=["x"], multiplicities=times, costs=[-1, 2, 3])
    (tmp_path / "p.dlx").write_text(problem.to_dlx())
    for source in (problem.to_dlx(), tmp_path / "p.dlx"):
        assert Problem.from_dlx(source).cheapest(9) == problem.cheapest(9) == [(1, [0, 1])]
    with pytest.raises(ValueError, match="line 2"):
        Problem.from_dlx("a b\na c")
    with pytest.warns(UserWarning, match="line 2"):
        assert list(Problem.from_dlx("a | x\nx\na").covers()) == [[1]]


def test_a_proof_is_left_only_if_it_is_this_problems(tmp_path):
    assert queens(3).prove(tmp_path / "p") == []
    assert sorted(file.name for file in tmp_path.iterdir()) == ["p.cnf", "p.drat"]
    assert (tmp_path / "p.cnf").read_text().startswith("p cnf 9 ")
    assert len(queens(4).prove(tmp_path / "p")) == 2 and not list(tmp_path.iterdir())
