//! How hard a puzzle is for a person.

use quadrille_logic::{Grade, GradeError};
use quadrille_sudoku::{Limits, Puzzle};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::operation::Operation;
use crate::record::{Outcome, Record};
use crate::solve::Solve;
use crate::workspace::Workspace;

/// Grades a puzzle.
#[derive(Clone, Copy, Debug)]
pub struct GradePuzzle {
    /// Whether the record is to have the solutions, which takes a search that grading may not need.
    pub with_solutions: bool,
}

/// The grade, if the puzzle has exactly one solution.
#[derive(Clone, Debug)]
pub struct Graded(pub Option<Grade>);

impl Serialize for Graded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Uses<'a>(&'a Grade);
        impl Serialize for Uses<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.techniques().map(|(each, uses)| (each.name(), uses)))
            }
        }
        let (grade, mut fields) = (self.0.as_ref(), serializer.serialize_map(None)?);
        fields.serialize_entry("rating", &grade.and_then(|grade| grade.rating()).map(f64::from))?;
        fields.serialize_entry("level", &grade.map(|grade| grade.level().name()))?;
        if let Some(grade) = grade {
            if !grade.is_comparable() {
                fields.serialize_entry("comparable", &false)?;
            }
            fields.serialize_entry("techniques", &Uses(grade))?;
        }
        fields.end()
    }
}

impl<D> Record<D> {
    /// Records that the puzzle is not known to have exactly one solution, and why.
    pub(crate) fn refuse(&mut self, error: GradeError) {
        match error {
            GradeError::Stopped(stop) => return self.give_up(stop),
            GradeError::Unsolvable => self.decide(Outcome::Unsolvable),
            GradeError::Multiple => self.decide(Outcome::Multiple),
        }
        let why = self.reason.take().map(|why| format!(": {why}")).unwrap_or_default();
        self.reason = Some(format!("{error}{why}"));
    }
}

impl Operation for GradePuzzle {
    type Detail = Graded;

    fn on(&self, puzzle: &Puzzle, workspace: &mut Workspace, limits: &Limits) -> Record<Graded> {
        let mut record = match self.with_solutions {
            true => Solve::default().on(puzzle, workspace, limits).map(|()| Graded(None)),
            false => Record::new(puzzle, Graded(None)),
        };
        let graded = match (record.stop, record.verdict) {
            (Some(stop), _) => Err(stop.into()),
            (_, Some(Outcome::Unsolvable)) => Err(GradeError::Unsolvable),
            (_, Some(Outcome::Multiple)) => Err(GradeError::Multiple),
            _ => workspace.reasoner().grade(puzzle, limits),
        };
        match graded {
            Ok(grade) => {
                (record.verdict, record.detail) = (Some(Outcome::Unique), Graded(Some(grade)))
            }
            Err(error) => record.refuse(error),
        }
        record
    }
}
