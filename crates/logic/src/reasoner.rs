//! Hints, paths and grades: the techniques, with an engine at hand to say how many solutions
//! there are.

use quadrille_sudoku::explain::check_answer;
use quadrille_sudoku::{Grid, Limits, Puzzle, Solver, Stop, Verdict};

use crate::meter::Meter;
use crate::stepper::Stepper;
use crate::{Board, Deduction, Grade, GradeError, Technique, relevance};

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

impl Finding {
    /// Whether a technique is sound on such a puzzle, and worth its cost.
    fn allows(self, technique: Technique) -> bool {
        match self {
            Self::Unsolvable => false,
            Self::Unique => true,
            Self::Undecided => !technique.needs_uniqueness(),
            // Such a path ends only when every technique has failed, and a nested chain takes long
            // to fail.
            Self::Multiple => !technique.needs_uniqueness() && technique != Technique::NestedChain,
        }
    }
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

    /// The first step that fills a cell, after those of the steps before it that it depends on.
    pub fn next_placement(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Path, Stop> {
        let mut path = self.follow(puzzle, limits, |_| true, |step| step.placement.is_some())?;
        if path.steps.len() > 1 && path.end != End::Stuck {
            path.board = Board::new(puzzle);
            path.steps = relevance::needed_for_last(&path.board, path.steps);
            path.steps.iter().for_each(|step| path.board.apply(step));
        }
        Ok(path)
    }

    /// The steps that can be taken now, easiest first. They are alternatives, so the path's board
    /// is the puzzle's own. Of each kind of chain only the shortest is listed, and forcing chains
    /// only if there is nothing else.
    pub fn available(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Path, Stop> {
        let (solutions, solution) = self.count_briefly(puzzle, limits)?;
        let mut stepper = Stepper::new(Board::new(puzzle));
        stepper.forcing.solution = solution;
        let steps = stepper.available(&Meter::new(limits), |each| solutions.allows(each))?;
        let end = match solutions {
            Finding::Unique if stepper.board.is_full() => End::Solved,
            _ if steps.is_empty() => End::Stuck,
            _ => End::Unfinished,
        };
        Ok(Path { steps, board: stepper.board, end, solutions })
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
            stepper.forcing.solution = Some(self.prove_unique(puzzle, limits)?);
        }
        loop {
            // Forcing chains would search an ambiguous puzzle for long, and in vain.
            let allow = |each: Technique| is_proved || !each.is_forcing();
            let used = stepper.step(&mut meter, allow, &mut |step| grade.record(step))?;
            if used.is_none() && (is_proved || stepper.board.is_full()) {
                break;
            }
            if !is_proved && used.is_none_or(Technique::needs_uniqueness) {
                stepper.forcing.solution = Some(self.prove_unique(puzzle, limits)?);
                is_proved = true;
            }
        }
        grade.finished = stepper.board.is_full();
        Ok(grade)
    }

    fn prove_unique(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Grid, GradeError> {
        match self.solve(puzzle, limits)? {
            Verdict::Unsolvable => Err(GradeError::Unsolvable),
            Verdict::Multiple(..) => Err(GradeError::Multiple),
            Verdict::Unique(solution) => Ok(solution),
        }
    }

    fn follow(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        allow: impl Fn(Technique) -> bool,
        is_last: impl Fn(&Deduction) -> bool,
    ) -> Result<Path, Stop> {
        let (mut solutions, solution) = self.count_briefly(puzzle, limits)?;
        let mut stepper = Stepper::new(Board::new(puzzle)).one_at_a_time();
        stepper.forcing.solution = solution;
        let (mut meter, mut steps, mut end) = (Meter::new(limits), Vec::new(), End::Stuck);
        let allow = move |each: Technique| allow(each) && solutions.allows(each);
        while solutions != Finding::Unsolvable
            && end == End::Stuck
            && stepper.step(&mut meter, &allow, &mut |step| steps.push(step.clone()))?.is_some()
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

    /// What a short search shows of the number of solutions, and one of them.
    fn count_briefly(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<(Finding, Option<Grid>), Stop> {
        let budget = VERDICT_WORK / puzzle.shape().cell_count() as u64;
        match self.solve(puzzle, &limits.at_most(budget)) {
            Ok(Verdict::Unsolvable) => Ok((Finding::Unsolvable, None)),
            Ok(Verdict::Unique(solution)) => Ok((Finding::Unique, Some(solution))),
            Ok(Verdict::Multiple(solution, _)) => Ok((Finding::Multiple, Some(solution))),
            Err(Stop::Steps) => Ok((Finding::Undecided, None)),
            Err(stop) => Err(stop),
        }
    }

    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Verdict, Stop> {
        self.solver.get_or_insert_with(|| Solver::default().for_collection()).solve(puzzle, limits)
    }
}
