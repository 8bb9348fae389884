//! The things that `cover` can be asked for.

use std::ops::ControlFlow::{Break, Continue};

use quadrille_dlx::{Limits, Matrix, OptionId, Stop, Uniqueness};
use quadrille_learn::{Engine, Solver};
use serde_json::json;

use super::args::Args;
use super::listing::Listing;
use super::shards;
use crate::output::Output;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Level};
use crate::{interrupt, progress, proof};
use quadrille_terminal::Outcome;

pub(super) struct Task<'a> {
    args: &'a Args,
    matrix: &'a Matrix,
    limits: Limits,
    pub(super) solver: Solver<'a>,
}

impl<'a> Task<'a> {
    pub(super) fn new(args: &'a Args, matrix: &'a Matrix) -> Result<Self> {
        let solver = Solver::new(matrix)
            .with_threads(args.search.threads.count())
            .with_seed(args.search.seed)
            .with_memory(args.memory.saturating_mul(1 << 20))
            .on_progress(progress::set_share)
            .with_engine(args.search.engine.into())
            .and_then(|solver| args.shard.into_iter().try_fold(solver, Solver::with_shard))
            .map_err(|error| Error::Usage(format!("{error}; leave out --engine")))?;
        Ok(Self { args, matrix, limits: args.search.limits.start(), solver })
    }

    pub(super) fn list(&mut self, listing: &mut Listing<'_>) -> Result<Status> {
        let Args { all, first, random, limit, shard, .. } = *self.args;
        let most =
            if first || random { 1 } else { limit.unwrap_or(if all { u64::MAX } else { 2 }) };
        let mut written = Ok(());
        let mut visit = |options: &[OptionId]| {
            written = listing.add(options);
            if written.is_ok() && listing.len() < most { Continue(()) } else { Break(()) }
        };
        let result = if random {
            let found = self.matrix.random_solution(self.args.search.seed, &self.limits);
            found.map(|found| found.iter().for_each(|options| _ = visit(options)))
        } else if let Some(name) = &self.args.proof {
            let is_ambiguous = |verdict: &_| matches!(verdict, Uniqueness::Multiple(..));
            let verdict = proof::write(
                name,
                &self.args.inputs(),
                |formula, proof| self.solver.prove(&self.limits, formula, proof),
                is_ambiguous,
            )?;
            verdict.map(|verdict| _ = verdict.map(|options| visit(&options)))
        } else {
            self.solver.for_each(&self.limits, visit)
        };
        written?;
        let outcome = match (result, listing.len()) {
            (Err(stop), _) => Some(give_up(stop)?),
            // What one shard holds is no verdict on the problem.
            _ if shard.is_some() => None,
            (_, 0) => Some(Outcome::Unsolvable),
            (_, 1) if most == 1 => Some(Outcome::Solved),
            (_, 1) => Some(Outcome::Unique),
            _ => Some(Outcome::Multiple),
        };
        listing.finish(outcome, if random { Engine::Dlx } else { self.solver.stats().engine })?;
        Ok(outcome.map_or(Status::Success, Status::from))
    }

    pub(super) fn count(&mut self, output: &mut Output) -> Result<Status> {
        let (limit, mut listed) = (self.args.limit, 0);
        let visit = |_: &[OptionId]| {
            listed += 1;
            if Some(listed) == limit { Break(()) } else { Continue(()) }
        };
        let count = match limit {
            Some(_) => self.solver.for_each(&self.limits, visit).map(|()| listed.into()),
            None => self.solver.count(&self.limits),
        };
        let (count, engine, complete) = match count {
            Ok(count) => (count, self.solver.stats().engine, Some(listed) != limit),
            Err(stop) => return self.undecided(output, stop),
        };
        if !complete {
            terminal::tell(
                &Level::Note.line("the count stopped at --limit, and there may be more"),
            );
        }
        // The count goes in as it is: JSON's numbers have no limit, but serde's do.
        let more = self.args.shard.map(|s| shards::fields(self.matrix, s)).unwrap_or_default();
        let json =
            format!(r#"{{"count":{count},"complete":{complete},"engine":"{engine}"{more}}}"#);
        output.write(if self.args.json { json } else { count.to_string() } + "\n")?;
        Ok(Status::Success)
    }

    pub(super) fn cheapest(&self, listing: &mut Listing<'_>) -> Result<Status> {
        let k = usize::try_from(self.args.limit.unwrap_or(1)).unwrap_or(usize::MAX);
        match self.matrix.cheapest(k, &self.limits) {
            Err(stop) => self.undecided(listing.output(), stop),
            Ok(found) if found.is_empty() => {
                listing.finish(Some(Outcome::Unsolvable), Engine::Dlx)?;
                Ok(Status::Unsolvable)
            }
            Ok(found) => {
                found.iter().try_for_each(|(cost, options)| listing.add_priced(*cost, options))?;
                Ok(Status::Success)
            }
        }
    }

    pub(super) fn estimate(&self, output: &mut Output) -> Result<Status> {
        let probes = self.args.probes;
        let (steps, solutions) =
            match self.matrix.estimate(probes, self.args.search.seed, &self.limits) {
                Ok(estimate) => (estimate.steps, estimate.solutions),
                Err(stop) => return self.undecided(output, stop),
            };
        let text = if self.args.json {
            json!({"steps": steps, "solutions": solutions, "probes": probes}).to_string()
        } else {
            let round = |n: f64| if n < 1e6 { format!("{n:.0}") } else { format!("{n:.2e}") };
            format!(
                "About {} steps and {} solutions, from {probes} probes",
                round(steps),
                round(solutions)
            )
        };
        output.write(text + "\n")?;
        Ok(Status::Success)
    }

    fn undecided(&self, output: &mut Output, stop: Stop) -> Result<Status> {
        let outcome = give_up(stop)?;
        let json = json!({"verdict": outcome.name()}).to_string();
        output.write(if self.args.json { json } else { outcome.words().into() } + "\n")?;
        Ok(outcome.into())
    }
}

/// Tells the user why there is no answer.
fn give_up(stop: Stop) -> Result<Outcome> {
    interrupt::check()?;
    terminal::tell(&Level::Note.line(stop));
    Ok(Outcome::Undecided)
}
