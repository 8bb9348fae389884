//! Help for the player: a hint, or the whole solution.

use quadrille_logic::{Board, Deduction, Finding, Reasoner};
use quadrille_sudoku::explain::breaches;
use quadrille_sudoku::{Engine, Grid, Limits, Placement, Puzzle, Solver, Stop, Verdict};
use serde::Serialize;

use super::{Author, Game, Move, MoveError, Writing};
use crate::Workspace;
use crate::unread::{scope, solve_if_unread};
use crate::wording::Broken;

/// What to do next, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// A few words, such as the name of a technique.
    pub title: String,
    /// The explanation, a step to a line.
    pub lines: Vec<String>,
    /// The cells to look at.
    pub cells: Vec<usize>,
    /// The move that it leads to.
    #[serde(rename = "move")]
    pub action: Option<Move>,
    /// The reasoning behind each line, if the techniques gave the hint.
    #[serde(skip)]
    pub steps: Vec<Deduction>,
    /// The eliminations of the steps that are left out, because the player's marks show them.
    #[serde(skip)]
    pub known: Vec<Placement>,
}

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// The verdict in a few words.
    pub title: String,
    /// What was done to the grid.
    pub lines: Vec<String>,
    /// The cells in which a second solution differs, each with its value there.
    pub others: Vec<(usize, u8)>,
}

impl Advice {
    fn new(title: &str, line: impl Into<String>, cells: Vec<usize>, action: Option<Move>) -> Self {
        Self {
            title: title.into(),
            lines: vec![line.into()],
            cells,
            action,
            steps: Vec::new(),
            known: Vec::new(),
        }
    }
}

const NO_VERDICT: &str = "No verdict";
const UNSOLVABLE: &str = "No way of filling this grid keeps all of its clues.";

impl Game {
    /// The most useful thing to say: a conflict, or else a mistake, or else the easiest way to
    /// fill a cell. Marks are only notes, so no step rests on them, but a step that they already
    /// show is not told.
    pub fn hint(&self, limits: &Limits) -> Result<Advice, Stop> {
        let (shape, symbols, position) = (self.shape(), self.puzzle.symbols(), self.position());
        if let Some(repeat) = position.repeats(position.clues()).into_iter().next() {
            let names: Vec<_> = repeat.cells.iter().map(|&cell| shape.cell_name(cell)).collect();
            let (symbol, unit, names) = (symbols.name(repeat.value), repeat.unit, names.join(", "));
            let line = format!("The symbol {symbol} is repeated in {unit}: {names}.");
            return Ok(self.conflict(line, repeat.cells, limits));
        } else if let Some(breach) = breaches(&position, position.clues()).into_iter().next() {
            let line = format!("Here {}.", Broken::new(&position, &breach).words());
            return Ok(self.conflict(line, breach.cells, limits));
        } else if self.is_complete() {
            let line = format!("Every cell is filled, and right{}.", scope(&self.puzzle));
            return Ok(Advice::new("Solved", line, vec![], None));
        } else if let Some(why) = self.why_no_verdict(limits)? {
            return Ok(Advice::new(NO_VERDICT, why, vec![], None));
        }
        let path = Reasoner::new().next_placement(&position, limits)?;
        if path.solutions == Finding::Unsolvable {
            return self.mistake(limits);
        }
        if let Some(placed) = path.steps.last().and_then(|last| last.placement) {
            let (known, steps): (Vec<_>, Vec<_>) =
                path.steps.into_iter().partition(|step| self.marks_show(step));
            let hardest = steps.iter().max_by_key(|step| step.rating);
            return Ok(Advice {
                title: hardest.map(Deduction::title).unwrap_or_default(),
                lines: steps.iter().map(|step| step.explain(shape, symbols)).collect(),
                cells: steps.iter().flat_map(|step| step.cells()).collect(),
                action: Some(Move::Enter { cell: placed.cell, value: placed.value }),
                steps,
                known: known.into_iter().flat_map(|step| step.eliminations).collect(),
            });
        }
        let (solution, open, why) = match solve(&position, limits)? {
            Verdict::Unsolvable => return self.mistake(limits),
            Verdict::Unique(grid) => {
                let blanks = grid.differences(position.clues());
                (grid, blanks, "No technique fills a cell here. A search shows that")
            }
            Verdict::Multiple(first, second) => {
                let open = first.differences(&second);
                (first, open, "There is more than one solution, so you must choose. In one,")
            }
        };
        let cell = open.into_iter().min_by_key(|&cell| path.board.candidates(cell).len());
        let cell = cell.expect("a grid that is solvable and not complete has a blank");
        let value = solution.values()[cell];
        let line = format!("{why} {} holds {}.", shape.cell_name(cell), symbols.name(value));
        Ok(Advice::new(
            "Beyond the techniques",
            line,
            vec![cell],
            Some(Move::Enter { cell, value }),
        ))
    }

    /// Whether all that a step removes is missing from cells that the player has marked.
    fn marks_show(&self, step: &Deduction) -> bool {
        step.placement.is_none()
            && step.eliminations.iter().all(|lost| {
                let marks = self.marks(lost.cell);
                !marks.is_empty() && !marks.contains(lost.value)
            })
    }

    /// Counts a hint as shown to the player. One that leads to no move gives nothing away.
    pub fn count_hint(&mut self, advice: &Advice) {
        if let Some(action) = advice.action {
            self.help.add_hint(action);
        }
    }

    /// Makes a hint's move and pencils in its eliminations, as one turn, so that the next hint
    /// need not tell them again. A cell that loses a candidate and has no marks is given the rest.
    pub fn follow(&mut self, advice: &Advice) -> Result<(), MoveError> {
        let Some(action) = advice.action else { return Ok(()) };
        let (board, mut noted) = (Board::new(&self.position()), self.clone());
        for lost in advice.steps.iter().flat_map(|step| &step.eliminations) {
            self.check(lost.cell, lost.value)?;
            let marks = &mut noted.board[lost.cell].marks;
            if marks.is_empty() {
                *marks = board.candidates(lost.cell);
            }
            marks.remove(lost.value);
        }
        noted.play(action)?;
        self.advance(noted.board);
        self.count_hint(advice);
        Ok(())
    }

    /// Why unread matter leaves the puzzle with no verdict, if it does.
    fn why_no_verdict(&self, limits: &Limits) -> Result<Option<String>, Stop> {
        match solve_if_unread(&self.puzzle.clone().into(), &mut Workspace::default(), limits) {
            Ok(solved) => solved.and_then(|solved| solved.stop).map_or(Ok(None), Err),
            Err(fault) => Ok(Some(format!("There is {}.", fault.problem))),
        }
    }

    /// The hint for cells that conflict: to erase an entry among them, and a wrong one if a short
    /// search shows which.
    fn conflict(&self, line: String, cells: Vec<usize>, limits: &Limits) -> Advice {
        let limits = limits.clone().with_max_steps(limits.max_steps().min(10_000));
        let wrong = match solve(&self.puzzle, &limits) {
            Ok(Verdict::Unique(solution)) => self.departures(&solution),
            _ => Vec::new(),
        };
        let entries = cells.iter().copied().filter(|&cell| self.puzzle.clues().get(cell).is_none());
        let action = entries.max_by_key(|cell| wrong.contains(cell));
        Advice::new("Conflict", line, cells, action.map(|cell| Move::Erase { cell }))
    }

    /// The hint for a position that has no solution.
    fn mistake(&self, limits: &Limits) -> Result<Advice, Stop> {
        let (solution, unique) = match solve(&self.puzzle, limits)? {
            Verdict::Unsolvable => return Ok(Advice::new("Unsolvable", UNSOLVABLE, vec![], None)),
            Verdict::Unique(grid) => (grid, true),
            Verdict::Multiple(grid, _) => (grid, false),
        };
        let wrong = self.departures(&solution);
        let cell = *wrong.first().expect("entries that agree with a solution are solvable");
        let name = self.shape().cell_name(cell);
        let line = match (unique, wrong.len()) {
            (true, 1) => format!("The entry in {name} is wrong."),
            (true, count) => format!("{count} entries are wrong. The first is in {name}."),
            _ => format!("No solution has all of your entries. One differs first in {name}."),
        };
        Ok(Advice::new("A mistake", line, wrong, Some(Move::Erase { cell })))
    }

    /// Fills in a solution, as one move. The player's entries stay wherever they can.
    pub fn solve(&mut self, limits: &Limits) -> Result<Solved, Stop> {
        if let Some(why) = self.why_no_verdict(limits)? {
            return Ok(Solved { title: NO_VERDICT.into(), lines: vec![why], others: vec![] });
        }
        let (solution, other) = match solve(&self.puzzle, limits)? {
            Verdict::Unsolvable => {
                let lines = vec![UNSOLVABLE.into()];
                return Ok(Solved { title: "Unsolvable".into(), lines, others: vec![] });
            }
            Verdict::Unique(grid) => (grid.clone(), grid),
            Verdict::Multiple(first, second) => match solve(&self.position(), limits)? {
                Verdict::Multiple(mine, other) => (mine, other),
                Verdict::Unique(mine) if mine != first => (mine, first),
                _ => (first, second),
            },
        };
        let differences = solution.differences(&other).into_iter();
        let others: Vec<_> = differences.map(|cell| (cell, other.values()[cell])).collect();
        let (title, line) = match others.len() {
            0 => ("One solution", format!("This is the only solution{}.", scope(&self.puzzle))),
            count => {
                ("Multiple solutions", format!("Another differs in the {count} marked cells."))
            }
        };
        let mut lines = vec![line];
        match self.departures(&solution).len() {
            0 => {}
            1 => lines.push("One of your entries was replaced.".into()),
            count => lines.push(format!("{count} of your entries were replaced.")),
        }
        let mut next = self.board.clone();
        for cell in solution.differences(&self.grid()) {
            next[cell] = Writing { value: solution.values()[cell], by_solver: true, ..next[cell] };
            self.help.solver = true;
        }
        self.advance(next);
        Ok(Solved { title: title.into(), lines, others })
    }

    /// The entries that are not as in a solution.
    fn departures(&self, solution: &Grid) -> Vec<usize> {
        let mut cells = solution.differences(&self.grid());
        cells
            .retain(|&cell| matches!(self.value(cell), Some((_, Author::Player | Author::Solver))));
        cells
    }
}

fn solve(puzzle: &Puzzle, limits: &Limits) -> Result<Verdict, Stop> {
    Solver::new(Engine::Auto).solve(puzzle, limits)
}
