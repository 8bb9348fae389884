//! The things that `cover` can be asked for.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use quadrille_dlx::{Census, Count, Limits, Matrix, Method, OptionId, Stop};
use quadrille_learn::Learner;
use quadrille_sudoku::Engine;
use serde_json::json;

use super::Args;
use super::listing::Listing;
use crate::output::Output;
use crate::report::Outcome;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Level};
use crate::{interrupt, progress};

/// A result, unless the search gave up.
type Searched<T> = std::result::Result<T, Stop>;

pub(super) struct Task<'a> {
    args: &'a Args,
    matrix: &'a Matrix,
    limits: Limits,
    /// The engine that ran, and its steps if they are known.
    pub(super) engine: Engine,
    pub(super) steps: Option<u64>,
}

impl<'a> Task<'a> {
    pub(super) fn new(args: &'a Args, matrix: &'a Matrix) -> Self {
        Self { args, matrix, limits: args.search.limits.start(), engine: Engine::Dlx, steps: None }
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
        } else {
            self.for_each(&mut visit)?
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
        listing.finish(outcome, self.engine)?;
        Ok(outcome.map_or(Status::Success, Outcome::status))
    }

    pub(super) fn count(&mut self, output: &mut Output) -> Result<Status> {
        let (limit, mut listed) = (self.args.limit, 0);
        let count = if limit.is_some() || self.args.search.engine == Engine::Learn {
            let result = self.for_each(&mut |_| {
                listed += 1;
                if Some(listed) == limit { Break(()) } else { Continue(()) }
            })?;
            result.map(|()| listed.into())
        } else {
            self.count_all()?
        };
        let (count, engine, complete) = match count {
            Ok(count) => (count, self.engine, Some(listed) != limit),
            Err(stop) => return self.undecided(output, stop),
        };
        if !complete {
            terminal::tell(
                &Level::Note.line("the count stopped at --limit, and there may be more"),
            );
        }
        // The count goes in as it is: JSON's numbers have no limit, but serde's do.
        let json = format!(r#"{{"count":{count},"complete":{complete},"engine":"{engine}"}}"#);
        output.write(if self.args.json { json } else { count.to_string() } + "\n")?;
        Ok(Status::Success)
    }

    fn count_all(&mut self) -> Result<Searched<Count>> {
        let (mut census, limits) = (self.census()?, &self.limits);
        let count = match self.args.search.threads.count() {
            1 => census.count(limits),
            threads => {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
                let pool =
                    pool.map_err(|e| Error::io("cannot start threads", io::Error::other(e)))?;
                census = pool.install(|| census.parallel());
                pool.install(|| census.count(limits))
            }
        };
        self.steps = Some(census.steps());
        Ok(count)
    }

    pub(super) fn cheapest(&self, listing: &mut Listing<'_>) -> Result<Status> {
        let k = usize::try_from(self.args.limit.unwrap_or(1)).unwrap_or(usize::MAX);
        match self.matrix.cheapest(k, &self.limits) {
            Err(stop) => self.undecided(listing.output(), stop),
            Ok(found) if found.is_empty() => {
                listing.finish(Some(Outcome::Unsolvable), self.engine)?;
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
        Ok(outcome.status())
    }

    fn for_each(
        &mut self,
        visit: &mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<Searched<()>> {
        let search = &self.args.search;
        if search.engine != Engine::Learn {
            let mut census = self.census()?;
            let result = census.for_each(&self.limits, visit);
            self.steps = Some(census.steps());
            return Ok(result);
        } else if self.args.shard.is_some() {
            return Err(unsupported(quadrille_dlx::Error::Unsupported("shards")));
        }
        let learner = Learner::new(self.matrix, search.threads.count(), search.seed);
        let mut learner = learner.map_err(unsupported)?;
        let result = learner.for_each(&self.limits, visit);
        (self.engine, self.steps) = (Engine::Learn, Some(learner.steps()));
        Ok(result)
    }

    fn census(&mut self) -> Result<Census<'a>> {
        let mut census = match self.args.search.engine {
            Engine::Dlx => self.matrix.census().with_method(Method::Links).map_err(unsupported)?,
            Engine::Bits => self.matrix.census().with_method(Method::Bits).map_err(unsupported)?,
            _ => self.matrix.census(),
        };
        if let Some(shard) = self.args.shard {
            census = census.with_shard(shard);
        }
        self.engine = if census.method() == Method::Bits { Engine::Bits } else { Engine::Dlx };
        Ok(census
            .with_memory(self.args.memory.saturating_mul(1 << 20))
            .on_progress(progress::set_share))
    }
}

/// Tells the user why there is no answer.
fn give_up(stop: Stop) -> Result<Outcome> {
    interrupt::check()?;
    terminal::tell(&Level::Note.line(stop));
    Ok(Outcome::Undecided)
}

fn unsupported(error: quadrille_dlx::Error) -> Error {
    Error::Usage(format!("{error}; leave out --engine"))
}
