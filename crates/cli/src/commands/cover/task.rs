//! The things that `cover` can be asked for.

use std::ops::ControlFlow::{Break, Continue};

use quadrille_dlx::text::Document;
use quadrille_learn::{Limits, OptionId, Solver, Stop, Uniqueness};
use quadrille_terminal::Outcome;
use serde_json::json;

use super::args::Args;
use super::listing::Listing;
use super::{explanation, shards};
use crate::output::Output;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};
use crate::{interrupt, progress, proof};

/// Samples are all drawn before any is written.
const MOST_SAMPLES: u64 = 1_000_000;

pub(super) struct Task<'a> {
    args: &'a Args,
    document: &'a Document,
    limits: Limits,
    pub(super) solver: Solver<'a>,
}

impl<'a> Task<'a> {
    pub(super) fn new(args: &'a Args, document: &'a Document) -> Result<Self> {
        let solver = Solver::new(&document.problem)
            .with_threads(args.search.threads.count())
            .with_seed(args.search.seed)
            .with_memory(args.memory.saturating_mul(1 << 20))
            .on_progress(progress::set_search)
            .with_engine(args.search.engine)
            .and_then(|solver| args.shard.into_iter().try_fold(solver, Solver::with_shard))
            .map_err(|error| Error::Usage(format!("{error}; leave out --engine")))?;
        let solver = if args.up_to_symmetry { solver.up_to_symmetry() } else { solver };
        Ok(Self { args, document, limits: args.search.limits.start(), solver })
    }

    pub(super) fn list(&mut self, listing: &mut Listing<'_>) -> Result<Status> {
        let Args { all, first, limit, shard, .. } = *self.args;
        let most = if first { 1 } else { limit.unwrap_or(if all { u64::MAX } else { 2 }) };
        let mut written = Ok(());
        let mut visit = |options: &[OptionId]| {
            written = listing.add(options);
            if written.is_ok() && listing.len() < most { Continue(()) } else { Break(()) }
        };
        let result = if let Some(name) = &self.args.proof {
            let is_ambiguous = |verdict: &_| matches!(verdict, Uniqueness::Multiple(..));
            let verdict = proof::write(
                name,
                &self.args.inputs(),
                |formula, proof| self.solver.prove(&self.limits, formula, proof),
                is_ambiguous,
            )?;
            verdict.map(|verdict| {
                // Each of its solutions is shown, as in a search.
                verdict.map(|options| visit(&options));
            })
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
        listing.finish(outcome, self.solver.stats().engine, &[])?;
        Ok(outcome.map_or(Status::Success, Status::from))
    }

    pub(super) fn count(&mut self, output: &mut Output) -> Result<Status> {
        let result = self.solver.count_up_to(self.args.limit, &self.limits);
        // The count goes in as it is: JSON's numbers have no limit, but serde's do.
        let (count, engine) = (self.solver.counted(), self.solver.stats().engine);
        if let Err(stop) = result {
            let outcome = give_up(stop)?;
            output.write(match self.args.json {
                true => format!(
                    "{{\"verdict\":\"{}\",\"count\":{count},\"complete\":false}}\n",
                    outcome.name()
                ),
                false => format!("At least {count}\n{}\n", outcome.words()),
            })?;
            return Ok(outcome.into());
        }
        let complete = self.args.limit.is_none_or(|limit| *count != limit);
        if !complete {
            terminal::tell(
                &Severity::Note.line("the count stopped at --limit, and there may be more"),
            );
        }
        let matrix = self.document.problem.matrix();
        let more = self.args.shard.map(|shard| shards::fields(matrix, shard)).unwrap_or_default();
        let json =
            format!(r#"{{"count":{count},"complete":{complete},"engine":"{engine}"{more}}}"#);
        output.write(if self.args.json { json } else { count.to_string() } + "\n")?;
        Ok(Status::Success)
    }

    /// The cheapest, or the dearest.
    pub(super) fn best(&mut self, listing: &mut Listing<'_>) -> Result<Status> {
        let k = usize::try_from(self.args.limit.unwrap_or(1)).unwrap_or(usize::MAX);
        let search = if self.args.dearest { Solver::dearest } else { Solver::cheapest };
        match search(&mut self.solver, k, &self.limits) {
            Err(unproved) => {
                let outcome = give_up(unproved.stop)?;
                listing.write_unproved(&unproved, self.args.dearest)?;
                Ok(outcome.into())
            }
            Ok(best) if best.is_empty() => self.end(listing, Outcome::Unsolvable),
            Ok(best) => listing.write_best(&best).map(|()| Status::Success),
        }
    }

    pub(super) fn sample(&mut self, listing: &mut Listing<'_>) -> Result<Status> {
        let wanted = self.args.limit.unwrap_or(1);
        if wanted > MOST_SAMPLES {
            return Err(Error::Usage(format!("--random takes a --limit of up to {MOST_SAMPLES}")));
        }
        let samples = match self.solver.sample(wanted as usize, &self.limits) {
            Err(stop) => return self.end(listing, give_up(stop)?),
            Ok(samples) if samples.solutions.is_empty() => {
                return self.end(listing, Outcome::Unsolvable);
            }
            Ok(samples) => samples,
        };
        listing.begin_samples(samples.is_uniform);
        samples.solutions.iter().try_for_each(|options| listing.add(options))?;
        let fields = [("uniform", json!(samples.is_uniform))];
        listing.finish(Some(Outcome::Solved), self.solver.stats().engine, &fields)?;
        Ok(Status::Success)
    }

    pub(super) fn explain(&mut self, listing: &mut Listing<'_>) -> Result<Status> {
        let why = match self.solver.explain(&self.limits) {
            Err(stop) => return self.end(listing, give_up(stop)?),
            Ok(None) => {
                listing.add(self.solver.solution())?;
                return self.end(listing, Outcome::Solved);
            }
            Ok(Some(why)) => why,
        };
        interrupt::check()?;
        let fields = [("explanation", explanation::record(&why, self.document))];
        listing.finish(Some(Outcome::Unsolvable), self.solver.stats().engine, &fields)?;
        if !self.args.json {
            listing.output().write(explanation::text(&why, self.document))?;
        }
        Ok(Status::Unsolvable)
    }

    pub(super) fn estimate(&self, output: &mut Output) -> Result<Status> {
        let estimate = match self.solver.estimate(self.args.probes, &self.limits) {
            Ok(estimate) => estimate,
            Err(stop) => {
                let outcome = give_up(stop)?;
                let json = json!({"verdict": outcome.name()}).to_string();
                output.write(if self.args.json { json } else { outcome.words().into() } + "\n")?;
                return Ok(outcome.into());
            }
        };
        // A number that is not known, or is too large for JSON, is null.
        let record = json!({
            "steps": estimate.steps,
            "solutions": estimate.log_solutions.map(|_| estimate.solutions),
            "probes": estimate.probes,
            "hits": estimate.hits,
            "log_steps": estimate.log_steps,
            "log_solutions": estimate.log_solutions,
        });
        output
            .write(if self.args.json { record.to_string() } else { estimate.to_string() } + "\n")?;
        Ok(Status::Success)
    }

    fn end(&self, listing: &mut Listing<'_>, outcome: Outcome) -> Result<Status> {
        listing.finish(Some(outcome), self.solver.stats().engine, &[])?;
        Ok(outcome.into())
    }
}

/// Tells the user why there is no answer.
fn give_up(stop: Stop) -> Result<Outcome> {
    interrupt::check()?;
    terminal::tell(&Severity::Note.line(stop));
    Ok(Outcome::Undecided)
}
