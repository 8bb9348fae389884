//! Hints, paths and grades: the techniques, with an engine at hand to say how many solutions
//! there are.

use quadrille_sudoku::explain::check_answer;
use quadrille_sudoku::{Limits, Puzzle, Solver, Stop, Verdict};

use crate::meter::Meter;
use crate::stepper::Stepper;
use crate::{Board, Deduction, Grade, GradeError, Technique};

/// What a hint may spend on counting solutions, in engine steps times cells. A few large puzzles
/// would take hours, and most techniques are sound without the answer.
const VERDICT_WORK: u64 = 30_000_000;

/// What was found out about the number of a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// None, so no step is offered: anything follows from a contradiction.
    Unsolvable,
    /// Exactly one.
    Unique,
    /// More than one. The steps hold in all of them.
    Multiple,
    /// Too hard to settle for a hint. The steps hold in any solution that there is.
    Undecided,
}

/// Where a [`Path`] leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// The grid is full.
    Solved,
    /// No technique applies, or the puzzle has no solution.
    Stuck,
    /// The steps that were asked for have been taken, and blank cells remain.
    Unfinished,
}

/// Steps in order, each the easiest that there was.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Path {
    /// The steps.
    pub steps: Vec<Deduction>,
    /// The board after them.
    pub board: Board,
    /// Why there are no more.
    pub end: End,
    /// How many solutions the puzzle has.
    pub solutions: Finding,
}

/// Finds hints and grades. Keep one for each thread and reuse it.
///
/// Each method fails with a [`Stop`] when it reaches one of its limits. A limit on steps applies to
/// the deductions, give or take a few, and separately to each search by the engine.
#[derive(Debug)]
pub struct Reasoner {
    /// Made when it is first needed.
    solver: Option<Solver>,
}

impl Default for Reasoner {
    fn default() -> Self {
        Self::new()
    }
}

impl Reasoner {
    /// A reasoner for puzzles of any shape.
    pub fn new() -> Self {
        Self { solver: None }
    }

    /// The easiest next step, as a path of one step; of none, if the grid is full, broken or
    /// beyond the techniques.
    ///
    /// For a game in progress, pass the filled cells as clues. A step may only eliminate, and
    /// comes again until it is recorded in the puzzle's pencil marks; if those are not kept, use
    /// [`next_placement`](Self::next_placement).
    pub fn hint(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Path, Stop> {
        self.follow(puzzle, limits, |_| true, |_| true)
    }

    /// The steps up to and including the first that fills a cell.
    pub fn next_placement(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Path, Stop> {
        self.follow(puzzle, limits, |_| true, |step| step.placement.is_some())
    }

    /// Every step, until the grid is full or the techniques run out.
    pub fn path(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Path, Stop> {
        self.follow(puzzle, limits, |_| true, |_| false)
    }

    /// Every step that only eliminates, up to the technique given: the board is left with fewer
    /// candidates and the same blank cells.
    pub fn prune(
        &mut self,
        puzzle: &Puzzle,
        up_to: Technique,
        limits: &Limits,
    ) -> Result<Path, Stop> {
        let allow = |each: Technique| !each.places() && each <= up_to;
        self.follow(puzzle, limits, allow, |_| false)
    }

    /// Grades a puzzle, and proves that it has exactly one solution.
    pub fn grade(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Grade, GradeError> {
        let mut stepper = Stepper::new(Board::new(puzzle));
        let (mut meter, mut grade) = (Meter::new(limits), Grade::new());
        // Most techniques never guess, so when they fill the grid from sound clues they have proved
        // it unique. The engine is asked only if they do not, or if one takes that for granted.
        grade.comparable = stepper.board.layout.extras.is_none();
        let mut is_proved = puzzle.has_marks() || puzzle.has_rules() || stepper.board.has_repeats();
        if is_proved {
            self.prove_unique(puzzle, limits)?;
        }
        while let Some(used) = stepper.step(&mut meter, |_| true, &mut |step| grade.record(step))? {
            if used.needs_uniqueness() && !std::mem::replace(&mut is_proved, true) {
                self.prove_unique(puzzle, limits)?;
            }
        }
        grade.finished = stepper.board.is_full();
        if !grade.finished && !is_proved {
            self.prove_unique(puzzle, limits)?;
        }
        Ok(grade)
    }

    fn prove_unique(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<(), GradeError> {
        match self.count(puzzle, limits)? {
            Finding::Unsolvable => Err(GradeError::Unsolvable),
            Finding::Multiple => Err(GradeError::Multiple),
            _ => Ok(()),
        }
    }

    fn follow(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        allow: impl Fn(Technique) -> bool,
        is_last: impl Fn(&Deduction) -> bool,
    ) -> Result<Path, Stop> {
        let budget = limits.max_steps().min(VERDICT_WORK / puzzle.shape().cell_count() as u64);
        let mut solutions = match self.count(puzzle, &limits.clone().with_max_steps(budget)) {
            Err(Stop::Steps) => Finding::Undecided,
            counted => counted?,
        };
        let mut stepper = Stepper::new(Board::new(puzzle));
        let (mut meter, mut steps, mut end) = (Meter::new(limits), Vec::new(), End::Stuck);
        let unique = solutions == Finding::Unique;
        let allow = |each: Technique| allow(each) && (unique || !each.needs_uniqueness());
        while solutions != Finding::Unsolvable
            && end == End::Stuck
            && stepper.step(&mut meter, allow, &mut |step| steps.push(step.clone()))?.is_some()
        {
            if steps.last().is_some_and(&is_last) {
                end = End::Unfinished;
            }
        }
        if solutions != Finding::Unsolvable && stepper.board.is_full() {
            // The steps hold in every solution, but the last of them may yet break a rule.
            if !puzzle.has_rules() || check_answer(puzzle, stepper.board.grid()).is_empty() {
                (end, solutions) = (End::Solved, Finding::Unique);
            } else {
                (end, solutions) = (End::Stuck, Finding::Unsolvable);
                (steps, stepper.board) = (Vec::new(), Board::new(puzzle));
            }
        }
        Ok(Path { steps, board: stepper.board, end, solutions })
    }

    fn count(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Finding, Stop> {
        let solver = self.solver.get_or_insert_with(|| Solver::default().for_collection());
        Ok(match solver.solve(puzzle, limits)? {
            Verdict::Unsolvable => Finding::Unsolvable,
            Verdict::Unique(_) => Finding::Unique,
            Verdict::Multiple(..) => Finding::Multiple,
        })
    }
}
