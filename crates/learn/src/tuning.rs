//! Every tunable, with its meaning. None can change a verdict.
//!
//! Work is counted in *ticks*, each about one visit to a clause, so that a search is the same in
//! every run.

// The formula.

/// Two items must share this many options for them to get a variable of their own.
pub(crate) const LEAST_SHARED: usize = 3;

// Clause learning.

/// What each conflict leaves of the activity of earlier ones. Proofs want a long memory.
pub(crate) const ACTIVITY_DECAY: f32 = 0.998;
/// How many of the most active open variables are compared for a decision.
pub(crate) const CONTENDERS: usize = 24;
/// A group's pull on a decision falls with this power of its size.
pub(crate) const SIZE_PENALTY: i32 = 2;
/// Conflicts between two sortings of the variables by activity.
pub(crate) const SORT_INTERVAL: usize = 64;
/// How many literals of a clause must have one rival for it to be named in their place.
pub(crate) const LEAST_MERGED: u32 = 2;
/// Conflicts between restarts.
pub(crate) const RESTART_INTERVAL: u64 = 1000;
/// After a solution, for this many conflicts the next is sought close to it.
pub(crate) const NEARBY_CONFLICTS: u64 = 300;
/// The clauses kept, and the conflicts between two cullings, as multiples of the square root of
/// the number of conflicts.
pub(crate) const CLAUSES_KEPT: f64 = 15.0;
pub(crate) const REDUCE_INTERVAL: f64 = 8.0;
/// The store stops growing at this many conflicts, and never keeps more than so many literals.
/// That bounds its memory however long a search runs.
pub(crate) const GROWTH_ENDS: u64 = 4_000_000;
pub(crate) const MOST_LITERALS: usize = 4_000_000;
/// What each culling leaves of a clause's record of use.
pub(crate) const USE_DECAY: f32 = 0.6;

// Belief propagation.

/// The part of an option's own offer that counts against it. At 0 the messages diverge.
pub(crate) const SOFTNESS: f32 = 0.26;
/// How often every message is sent.
pub(crate) const BELIEF_ROUNDS: usize = 28;

// Local search. The unit is the weight that an item gains when it is left uncovered.

/// What a certain option is worth.
pub(crate) const BASE_WORTH: f32 = 25.7;
/// What an option loses for each factor of e by which it is less likely.
pub(crate) const BELIEF_WORTH: f32 = 3.7;
/// The share of every weight that fades in a step, times the number of items.
pub(crate) const FADING: f32 = 4.25;
/// A trade is made if it gains more than a random amount between these.
pub(crate) const LEAST_GAIN: f32 = -0.1;
pub(crate) const SURE_GAIN: f32 = 0.95;

// Sharing out the work.

/// The ticks of the first round, and of the longest. Limits are checked between rounds.
pub(crate) const FIRST_ROUND: u64 = 10_000;
pub(crate) const LONGEST_ROUND: u64 = 1_000_000;
/// Clause learning works alone, on one thread, for so many ticks. Most puzzles need no more.
pub(crate) const HEAD_START: u64 = 100_000;
/// With clauses of a higher mean glue than this, a proof is out of reach.
pub(crate) const HOPELESS_GLUE: f64 = 14.0;
/// The walk's share of a round, if a proof is out of reach.
pub(crate) const MOST_WALK: f64 = 0.9;
/// Otherwise its share is at most a half, and falls in inverse proportion after so many ticks.
pub(crate) const WALK_PATIENCE: f64 = 2e6;
/// But it never falls below this.
pub(crate) const LEAST_WALK: f64 = 0.02;
/// Threads pass each other the clauses of at most this glue.
pub(crate) const SHARED_GLUE: u32 = 12;
/// More threads than this would only repeat each other's work.
pub(crate) const MOST_WORKERS: usize = 8;
/// How many ticks are reported as one step: about the work of a step of dancing links.
pub(crate) const TICKS_PER_STEP: u64 = 16;
