//! Which engines take part in a search, and what share of the time each gets.
//!
//! No engine is best on every problem, and each can beat the others by any factor. So when a
//! search proves long, several run by turns. Those that mostly succeed early or not at all get a
//! full share only at first.

use quadrille_dlx::{Error, Matrix, Method};

use crate::backtrack::{Backtracker, Bounded, Restarts};
use crate::cdcl::Learner;
use crate::engine::Engine;
use crate::linear::Tree;
use crate::searcher::{Refuted, Searcher};
use crate::task::{Job, Settings, Task};

/// For how many nanoseconds of work an engine has a full share of the time. See
/// [`Standing::patience`](crate::turns::Standing::patience).
pub(crate) type Patience = u64;

/// An engine that always has a full share.
const LEADS: Patience = u64::MAX;
/// One that has only the small share of a reserve, in case the leader is the wrong choice.
const IN_RESERVE: Patience = 0;
const MILLISECOND: Patience = 1_000_000;

/// The most nodes for the engines that need several copies of the matrix.
const MOST_NODES: usize = 1 << 24;

/// Says why an engine refuses a matrix, if it does.
pub(crate) fn check(engine: Engine, matrix: &Matrix, settings: &Settings) -> Result<(), Error> {
    match engine {
        Engine::Auto | Engine::Dlx => Ok(()),
        Engine::Bits => matrix.census().with_method(Method::Bits).map(drop),
        Engine::Nine | Engine::Domains => Err(Error::Unsupported("this kind of problem")),
        _ if settings.shard.is_some() => Err(Error::Unsupported("shards")),
        _ if matrix.node_count() > MOST_NODES => Err(Error::Unsupported("a matrix this large")),
        _ => Ok(()),
    }
}

/// Starts an engine that [`check`] has passed. `Auto` stands for plain backtracking, which begins
/// on dancing links and goes over to bit sets if they suit the search.
pub(crate) fn start(engine: Engine, matrix: &Matrix, task: &Task) -> Box<dyn Searcher> {
    match engine {
        Engine::Auto | Engine::Dlx if task.has_costs() => {
            return Box::new(Bounded::new(matrix, task));
        }
        Engine::Auto | Engine::Dlx | Engine::Bits => {
            return Box::new(Backtracker::new(matrix, engine));
        }
        _ => {}
    }
    let Some(problem) = task.presolved(matrix) else { return Box::new(Refuted(engine)) };
    match engine {
        Engine::Restarts => Box::new(Restarts::new(problem, task)),
        Engine::Linear => Box::new(Tree::new(problem, task)),
        _ => Box::new(Learner::new(problem, task, None)),
    }
}

/// For a search that has proved long: the patience of the backtracking that began it, and the
/// engines that join in.
pub(crate) fn challengers(
    matrix: &Matrix,
    task: &Task,
    is_narrow: bool,
) -> (Patience, Vec<(Engine, Patience)>) {
    // A step on bit sets reads the options of every item that is left, so they win where few are.
    // If the search keeps failing while many are left, each failure has little to do with most of
    // the choices above it, and backtracking will meet it again under every one of them. That is
    // what clause learning is for.
    let (backtracking, learning) =
        if is_narrow { (LEADS, IN_RESERVE) } else { (IN_RESERVE, LEADS) };
    let (backtracking, mut others) = match task.job {
        _ if task.settings.is_focused => (backtracking, vec![(Engine::Learn, learning)]),
        Job::Count(_) => {
            (backtracking, vec![(Engine::Learn, learning), (Engine::Linear, MILLISECOND / 4)])
        }
        Job::List => (
            backtracking.max(20 * MILLISECOND),
            vec![
                (Engine::Restarts, 100 * MILLISECOND),
                (Engine::Linear, 30 * MILLISECOND),
                (Engine::Learn, LEADS),
            ],
        ),
        Job::Cheapest(_) => (
            MILLISECOND,
            vec![
                (Engine::Linear, LEADS),
                (Engine::Restarts, 100 * MILLISECOND),
                (Engine::Learn, 30 * MILLISECOND),
                (Engine::Bits, 10 * MILLISECOND),
            ],
        ),
    };
    let has_small_sets = matrix.census().method() == Method::Bits;
    others.retain(|&(engine, _)| {
        check(engine, matrix, &task.settings).is_ok() && (engine != Engine::Bits || has_small_sets)
    });
    (backtracking, others)
}
