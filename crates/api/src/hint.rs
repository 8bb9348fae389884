//! The next step that a person could take, or all of them.

use quadrille_logic::{Deduction, End, Finding, GradeError, Path, Technique};
use quadrille_sudoku::{Limits, Puzzle};
use serde::Serialize;

use crate::operation::Operation;
use crate::record::{Outcome, Record};
use crate::wording::{Placed, cell_names};
use crate::workspace::Workspace;

/// Gives a hint.
#[derive(Clone, Copy, Debug)]
pub struct Hint(pub Extent);

/// How far a hint goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// One step.
    Step,
    /// Up to the first step that fills a cell.
    Placement,
    /// Until the grid is full, or the techniques run out.
    Whole,
    /// Each step that can be taken now, easiest first.
    Available,
}

/// The steps of a hint.
#[derive(Clone, Debug, Serialize)]
pub struct Hinted {
    steps: Vec<Step>,
    end: &'static str,
    /// The steps as the reasoner gave them, and the board after them.
    #[serde(skip)]
    pub path: Path,
}

#[derive(Clone, Debug, Serialize)]
struct Step {
    #[serde(skip_serializing_if = "Option::is_none")]
    alias: Option<&'static str>,
    cells: Vec<String>,
    eliminations: Vec<Placed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    eureka: Option<String>,
    placement: Option<Placed>,
    rating: f64,
    technique: &'static str,
    text: String,
}

impl Step {
    fn new(puzzle: &Puzzle, step: &Deduction) -> Self {
        Self {
            alias: step.alias.map(Technique::name),
            eureka: step.eureka(puzzle.shape(), puzzle.symbols()),
            cells: cell_names(puzzle, &step.cells()),
            eliminations: step.eliminations.iter().map(|&each| Placed::new(puzzle, each)).collect(),
            placement: step.placement.map(|each| Placed::new(puzzle, each)),
            rating: step.rating.into(),
            technique: step.technique.name(),
            text: step.explain(puzzle.shape(), puzzle.symbols()),
        }
    }
}

impl Operation for Hint {
    /// Nothing, if a limit came first.
    type Detail = Option<Hinted>;

    fn on(
        &self,
        puzzle: &Puzzle,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Record<Self::Detail> {
        let (reasoner, mut record) = (workspace.reasoner(), Record::new(puzzle, None));
        let path = match self.0 {
            Extent::Step => reasoner.hint(puzzle, limits),
            Extent::Placement => reasoner.next_placement(puzzle, limits),
            Extent::Available => reasoner.available(puzzle, limits),
            Extent::Whole => reasoner.path(puzzle, limits),
        };
        match path.as_ref().map(|path| path.solutions) {
            Err(&stop) => record.give_up(stop),
            Ok(Finding::Unsolvable) => record.refuse(GradeError::Unsolvable),
            Ok(Finding::Multiple) => record.refuse(GradeError::Multiple),
            Ok(Finding::Unique) => record.decide(Outcome::Unique),
            Ok(Finding::Undecided) => {
                record.decide(Outcome::Undecided);
                record.reason =
                    Some("counting this puzzle's solutions takes long; use solve for that".into());
            }
        }
        record.detail = path.ok().map(|path| {
            let end = match path.end {
                End::Solved => "solved",
                End::Stuck => "stuck",
                _ => "unfinished",
            };
            Hinted {
                steps: path.steps.iter().map(|step| Step::new(puzzle, step)).collect(),
                end,
                path,
            }
        });
        record
    }
}
