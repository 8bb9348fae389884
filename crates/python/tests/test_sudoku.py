"""Sudoku, judged by a checker of its own."""

import doctest
import importlib.metadata
import pickle
import warnings
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pandas
import pytest

import quadrille
from quadrille import BadPuzzle, Puzzle

ROOT = Path(__file__).parents[3]
SAMPLES = [path for path in sorted(ROOT.glob("puzzles/*.txt")) if "collection" not in path.name]
LINE = ".4.22........231"
ROWS = [[0, 4, 0, 2], [2, 0, 0, 0], [0, 0, 0, 0], [0, 2, 3, 1]]
ANSWER = [[3, 4, 1, 2], [2, 1, 4, 3], [1, 3, 2, 4], [4, 2, 3, 1]]

pytestmark = pytest.mark.filterwarnings("ignore:.* grids are read with boxes")


def assert_solves(puzzle, solution):
    grid, clues, (height, width) = numpy.array(solution), numpy.array(puzzle.clues), puzzle.box
    size = height * width
    boxes = grid.reshape(width, height, height, width).swapaxes(1, 2).reshape(size, size)
    for units in grid, grid.T, boxes:
        assert (numpy.sort(units) == numpy.arange(1, size + 1)).all()
    assert ((clues == 0) | (clues == grid)).all()


@pytest.mark.parametrize(
    "source",
    [
        LINE,
        LINE.encode("utf-16"),
        ROWS,
        [[value or None for value in row] for row in ROWS],
        numpy.array(ROWS, dtype="uint8"),
        numpy.array(ROWS, dtype=float),
        numpy.where(numpy.array(ROWS) > 0, ROWS, numpy.nan),
        numpy.array(ROWS).ravel(),
        pandas.DataFrame(ROWS),
        pandas.DataFrame(ROWS).replace(0, numpy.nan),
        ROOT / "puzzles/4x4-unique.txt",
        pickle.loads(pickle.dumps(Puzzle(LINE))),
    ],
)
def test_a_puzzle_comes_in_any_form(source):
    assert Puzzle(source).clues == ROWS
    assert quadrille.solve(source).solution == ANSWER


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_the_samples_have_the_verdicts_in_their_names(path):
    verdict = path.stem.split("-")[-1]
    if verdict == "bad":
        with pytest.raises(BadPuzzle, match=r"line \d"):
            quadrille.solve(path)
        return
    result = quadrille.solve(path)
    assert result.verdict == quadrille.check(path).verdict == verdict
    assert len(result.solutions) == quadrille.count(path, limit=2)
    assert (result.reason is not None) == (verdict == "unsolvable")
    for solution in result.solutions:
        assert_solves(Puzzle(path), solution)


def test_a_batch_keeps_its_order_whatever_is_in_it():
    puzzles = [quadrille.generate(seed=seed) for seed in range(20)]
    lines = [puzzle.to_text("line").strip() for puzzle in puzzles]
    answers = quadrille.solve_many([*lines, "." * 81, "nonsense", LINE, "11" + "0" * 79])
    verdicts = [verdict for verdict, _ in answers]
    assert verdicts == ["unique"] * 20 + ["multiple", "bad", "unique", "unsolvable"]
    for puzzle, (_, [solution]) in zip(puzzles, answers, strict=False):
        assert_solves(puzzle, numpy.array(list(solution), dtype=int).reshape(9, 9))
    assert quadrille.solve_many(numpy.array([puzzle.clues for puzzle in puzzles])) == answers[:20]


def test_a_batch_comes_in_any_form():
    answer = [("unique", ["3412214313244231"])]
    assert quadrille.solve_many([LINE.encode("utf-16")]) == answer
    assert quadrille.solve_many(pandas.DataFrame({"puzzle": [LINE]})) == answer
    assert quadrille.solve_many(pandas.DataFrame([[1] * 81])) == [("unsolvable", [])]
    assert quadrille.read([Puzzle(LINE)] * 2) == [Puzzle(LINE)] * 2


@pytest.mark.parametrize("ask", [Puzzle, quadrille.read, quadrille.count, quadrille.solve_many])
def test_a_guess_is_a_warning_at_the_callers_line(ask):
    # Beside None, 0 is the first of 16 symbols, so this row repeats a clue.
    rows = [[0, 0] + [None] * 14] + [[None] * 16] * 15
    with pytest.warns(UserWarning, match="0 is read as a symbol") as caught:
        ask([rows] * 2 if ask in (quadrille.read, quadrille.solve_many) else rows)
    assert [warning.filename for warning in caught] == [__file__]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        ask([ROWS])


def test_rules_with_data_are_dicts():
    cage = {"rule": "cage", "cells": ["r1c1", "r1c2"], "sum": numpy.int64(3)}
    # Two of the 12 ways to begin a row.
    assert quadrille.count(Puzzle("." * 16, rules=cage)) == 288 * 2 // 12
    assert quadrille.count(Puzzle("." * 16, rules=["diagonal", cage])) == 48 * 2 // 12
    with pytest.raises(ValueError, match="unknown field `total`"):
        Puzzle(LINE, rules=[cage | {"total": 3}])
    with pytest.raises(BadPuzzle, match="r9c9"):
        Puzzle(LINE, rules=[cage | {"cells": ["r1c1", "r9c9"]}])


@pytest.mark.parametrize(("size", "rules"), [(6, "killer"), (6, "jigsaw"), (5, "jigsaw")])
def test_a_puzzle_can_be_made_again_from_its_parts(size, rules):
    it = quadrille.generate(size, rules=rules, seed=1)
    assert Puzzle(it.clues, symbols=it.symbols, rules=it.rules) == it


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Puzzle(str(ROOT / "puzzles/4x4-unique.txt")), "give a pathlib.Path"),
        (lambda: Puzzle(None), "None is not a puzzle"),
        (lambda: Puzzle(3412214313244231), "must be a str"),
        (lambda: Puzzle(LINE, box=(2, 2, 2)), "not a pair"),
        (lambda: Puzzle(f"Windoku\n{LINE}", rules=[]), "windoku"),
        (lambda: quadrille.solve(LINE, limit=0), "limit is 0"),
        (lambda: quadrille.count(LINE, limit=-1), "limit is -1"),
        (lambda: quadrille.solve_many({"name": LINE}), "give a list"),
        (lambda: quadrille.generate(9, box=(2, 3)), "does not have 9 cells"),
        (lambda: quadrille.generate(4, seed=-1), "seed is -1"),
    ],
)
def test_a_bad_argument_is_named(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()


def test_the_version_is_that_of_the_wheel():
    assert quadrille.__version__ == importlib.metadata.version("quadrille")


def test_rules_change_the_answer_and_are_never_dropped():
    empty = "." * 16
    assert quadrille.count(empty) == 288
    diagonal = Puzzle(empty, rules="diagonal")
    assert quadrille.count(diagonal) == quadrille.count(pickle.loads(pickle.dumps(diagonal))) == 48
    with pytest.raises(ValueError, match="rule"):
        diagonal.to_text("line")
    with pytest.raises(ValueError, match="sideways"):
        Puzzle(empty, rules="sideways")


@pytest.mark.parametrize("rules", ["classic", "diagonal", "killer", "jigsaw"])
def test_a_new_puzzle_is_unique_and_its_hints_are_true(rules):
    puzzle = quadrille.generate(6, rules=rules, seed=3)
    assert puzzle == quadrille.generate(6, rules=rules, seed=3) == Puzzle(str(puzzle))
    assert quadrille.grade(puzzle).comparable == (rules == "classic")
    solution = quadrille.solve(puzzle).solution
    steps = quadrille.hint(puzzle, all_steps=True)
    placements = [step.placement for step in steps if step.placement]
    assert placements
    for placement in placements:
        row, column = map(int, placement["cell"][1:].split("c"))
        assert solution[row - 1][column - 1] == int(placement["symbol"])


def test_what_cannot_be_done_is_an_exception():
    with pytest.raises(BadPuzzle, match="2 puzzles"):
        Puzzle(f"{LINE}\n{LINE}")
    with pytest.raises(BadPuzzle):
        Puzzle("")
    with pytest.raises(ValueError, match="solution"):
        quadrille.grade("." * 16)
    with pytest.raises(ValueError, match="row 1"):
        quadrille.hint("11" + "." * 14)


def test_a_puzzle_draws_itself():
    texts = ElementTree.fromstring(Puzzle(LINE)._repr_svg_()).findall(".//{*}text")
    assert "".join(text.text for text in texts) == LINE.replace(".", "")


def test_the_examples_in_the_manual_are_true():
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    pages = [ROOT / "README.md", ROOT / "docs/python.md"]
    outcomes = [doctest.testfile(str(page), False, optionflags=flags) for page in pages]
    for outcome in *outcomes, doctest.testmod(quadrille):
        assert outcome.attempted and not outcome.failed


def test_a_result_is_true_if_there_is_a_solution():
    results = [quadrille.solve(text) for text in (LINE, "." * 16, "11" + "." * 14)]
    assert [bool(result) for result in results] == [True, True, False]


@pytest.mark.filterwarnings("ignore:not read")
def test_unread_matter_leaves_one_solution_or_no_verdict():
    prose = "Grey cells are odd."
    unique, empty = ({"puzzle": cells, "rules": prose} for cells in (LINE, "." * 16))
    assert quadrille.solve(unique).unread == [prose]
    for ask in quadrille.solve, quadrille.check, quadrille.grade, quadrille.hint, quadrille.count:
        with pytest.raises(BadPuzzle, match=f"{prose}.*as-read"):
            ask(empty)
    with pytest.raises(BadPuzzle, match="no count"):
        quadrille.count(unique)
    assert [verdict for verdict, _ in quadrille.solve_many([unique, empty])] == ["unique", "bad"]
    assert quadrille.count(Puzzle(empty, rules="as-read")) == 288


@pytest.mark.filterwarnings("ignore:not read")
def test_a_pickle_keeps_all_that_came_with_a_puzzle():
    fields = {"title": "First", "rules": "Grey cells are odd.", "solution": "3412214313244231"}
    puzzle = Puzzle({"puzzle": LINE, **fields})
    copy = pickle.loads(pickle.dumps(puzzle))
    assert (copy, copy.tags, copy.unread) == (puzzle, {"name": "First"}, [fields["rules"]])
    assert "solution" in copy.to_text("json") and copy != Puzzle(LINE)


def test_a_function_is_a_rule():
    line = ["r1c1", "r1c2", "r1c3"]
    rising = {"rule": "pairs", "line": line, "allowed": lambda a, b: a < b}
    table = {"rule": "table", "cells": line, "allowed": lambda a, b, c: a < b < c}
    for rule in rising, table, {"rule": "any-of", "rules": [rising, table]}:
        assert quadrille.count(Puzzle("." * 16, rules=rule)) == 288 // 6
    with pytest.raises(ValueError, match="limit"):
        Puzzle("." * 81, rules={**table, "cells": line * 3})
