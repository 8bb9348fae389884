//! Solutions drawn at random.

use quadrille_dlx::{Limits, Matrix, OptionId, Outcome, Stop};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::backtrack::Probe;
use crate::engine::Stats;
use crate::prepare::tighten;
use crate::run::Run;
use crate::task::{Job, Settings};

/// Without a limit on steps, the count is out of reach after about so many nanoseconds of work.
const MOST_COUNTING: u64 = 4_000_000_000;

/// Solutions drawn independently, so that one may come twice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Samples {
    /// As many as were asked for, or none if there is no solution.
    pub solutions: Vec<Vec<OptionId>>,
    /// Whether every solution was equally likely. That takes a count of them all. Where the count
    /// is out of reach, each sample is the first solution found with the options shuffled.
    pub is_uniform: bool,
}

pub(crate) fn sample(
    matrix: &Matrix,
    wanted: usize,
    settings: Settings,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<Samples, Stop> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
    // One solution comes first, since any engine may be the one to show that there is none.
    let Some(first) = shuffled_first(matrix, settings, &mut random, limits, stats)? else {
        return Ok(Samples { solutions: Vec::new(), is_uniform: true });
    };
    if let Some(solutions) = uniform(matrix, wanted, settings, limits, stats)? {
        return Ok(Samples { solutions, is_uniform: true });
    }
    let mut solutions = vec![first];
    while solutions.len() < wanted {
        solutions.extend(shuffled_first(matrix, settings, &mut random, limits, stats)?);
    }
    solutions.truncate(wanted);
    Ok(Samples { solutions, is_uniform: false })
}

/// Uniform samples, unless the count is out of reach.
fn uniform(
    matrix: &Matrix,
    wanted: usize,
    settings: Settings,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<Option<Vec<Vec<OptionId>>>, Stop> {
    let tight = tighten(matrix);
    let searched = tight.as_ref().map_or(matrix, |(tight, _)| tight);
    let survey = Probe::survey_of(searched, limits)?;
    let left = limits.after(stats.steps);
    // Drawing can take as many steps again as the count.
    let steps = if limits.max_steps() == u64::MAX {
        MOST_COUNTING / survey.step_time
    } else {
        left.max_steps() / 2
    };
    let census = searched.census().with_method(survey.method).map_err(|_| Stop::Memory)?;
    let mut census = census.with_memory(settings.memory);
    let mut sampler = match census.sampler(settings.seed, &left.at_most(steps)) {
        Err(Stop::Steps) => {
            stats.steps += census.steps();
            return Ok(None);
        }
        counted => counted?,
    };
    let mut solutions = sampler.draw(wanted, &limits.clone().with_max_steps(u64::MAX))?;
    for solution in &mut solutions {
        solution.retain(|option| option.index() < matrix.option_count());
    }
    (stats.engine, stats.reason) = survey.identity();
    stats.steps += sampler.steps();
    Ok(Some(solutions))
}

/// The first solution found with the options in a random order.
fn shuffled_first(
    matrix: &Matrix,
    settings: Settings,
    random: &mut Xoshiro256PlusPlus,
    limits: &Limits,
    stats: &mut Stats,
) -> Result<Option<Vec<OptionId>>, Stop> {
    let mut order = Vec::from_iter(matrix.options());
    order.sort_by_cached_key(|_| random.next_u64());
    let shuffled = matrix.with_options(&order);
    let mut run =
        Run::new(&shuffled, Job::List, Settings { seed: random.next_u64(), ..settings }, None);
    let outcome = run.advance(&shuffled, &limits.after(stats.steps));
    *stats = Stats { steps: stats.steps + run.stats().steps, ..run.stats() };
    if let Outcome::Paused(stop) = outcome {
        return Err(stop);
    }
    let mut solution =
        Vec::from_iter(run.schedule.solution.iter().map(|option| order[option.index()]));
    solution.sort_unstable();
    Ok((outcome == Outcome::Solution).then_some(solution))
}
