//! A search that leaves evidence: a formula, and the proof that nothing satisfies it.

use std::io::{self, BufWriter, Write};

use quadrille_dlx::{Error, Limits, Matrix, OptionId, Outcome, Stop, Uniqueness};

use crate::cdcl::{Learner, Numbering};
use crate::cnf::{Cnf, addable_options, line};
use crate::engine::{Engine, Rationale, Stats};
use crate::line_up;
use crate::prepare::{Presolved, without_colours};
use crate::searcher::Searcher;
use crate::task::{Job, Settings, Task};

/// Why there is no proof.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// Clause learning does not take the problem.
    #[error("a proof needs clause learning, and {0}")]
    Unsupported(#[from] Error),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The formula or the proof could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The problem that a proof is about.
#[derive(Clone, Copy)]
pub(crate) struct Statement<'a> {
    pub(crate) matrix: &'a Matrix,
    pub(crate) required: &'a [OptionId],
    pub(crate) forbidden: &'a [OptionId],
}

/// The proof streams out as the search goes. The formula comes last, when the solution is known.
pub(crate) fn prove(
    statement: Statement<'_>,
    settings: &Settings,
    limits: &Limits,
    formula: &mut dyn Write,
    proof: &mut dyn Write,
    stats: &mut Stats,
) -> Result<Uniqueness<Vec<OptionId>>, ProofError> {
    *stats = Stats::new(Engine::Learn, Rationale::Asked);
    line_up::check(Engine::Learn, statement.matrix, settings)?;
    let cnf = Cnf::new(statement.matrix)?;
    let plain = without_colours(statement.matrix)?;
    let (matrix, _, options) =
        plain.assuming(statement.required, statement.forbidden)?.into_parts();
    let numbering = Numbering { options: &options, variables: cnf.variables() };
    let task = Task::new(Job::List, *settings);
    // If the forced options fail, the checker sees that for itself.
    let mut learner =
        Presolved::new(&matrix).map(|it| Learner::new(it.into(), &task, Some(numbering)));
    let mut only = None;
    while let Some(learner) = &mut learner {
        limits.check(learner.steps())?;
        // One round at a time, so that little of the proof is ever in memory.
        let outcome = learner.search(&Limits::new().with_max_steps(1));
        stats.steps = learner.steps();
        proof.write_all(&learner.take_proof())?;
        if outcome == Outcome::Exhausted {
            break;
        } else if outcome == Outcome::Solution {
            let mut solution =
                Vec::from_iter(learner.solution().iter().map(|o| options[o.index()]));
            solution.retain(|option| option.index() < statement.matrix.option_count());
            solution.sort_unstable();
            stats.solutions += 1;
            match only {
                None => only = Some(solution),
                Some(first) => return Ok(Uniqueness::Multiple(first, solution)),
            }
        }
    }
    write_formula(cnf, statement, only.as_deref(), formula)?;
    proof.write_all(b"0\n")?;
    proof.flush()?;
    Ok(only.map_or(Uniqueness::None, Uniqueness::Unique))
}

fn write_formula(
    cnf: Cnf,
    statement: Statement<'_>,
    solution: Option<&[OptionId]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (variable, mut rest) = (|option: &OptionId| option.index() as i64 + 1, Vec::new());
    statement.required.iter().for_each(|option| line(&mut rest, [variable(option)]));
    statement.forbidden.iter().for_each(|option| line(&mut rest, [-variable(option)]));
    if let Some(solution) = solution {
        let addable = addable_options(statement.matrix, solution);
        line(&mut rest, solution.iter().map(|o| -variable(o)).chain(addable.iter().map(variable)));
    }
    let more =
        statement.required.len() + statement.forbidden.len() + usize::from(solution.is_some());

    let mut out = BufWriter::with_capacity(1 << 16, out);
    out.write_all(cnf.header(more).as_bytes())?;
    cnf.into_text().chain([rest]).try_for_each(|text| out.write_all(&text))?;
    out.flush()
}
