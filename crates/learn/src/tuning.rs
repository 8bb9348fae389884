//! Every tunable, with its meaning. None can change a verdict.
//!
//! Work is counted in *ticks*, each about one visit to a clause, so that a search is the same in
//! every run.

// Clause learning.

/// For about how many conflicts activity lasts: this share of all so far, between two bounds.
/// Finding a solution wants a short memory, and a long proof a long one.
pub(crate) const MEMORY_GROWTH: f32 = 0.03;
pub(crate) const SHORTEST_MEMORY: f32 = 20.0;
pub(crate) const LONGEST_MEMORY: f32 = 500.0;
/// How many of the most active open variables are compared for a decision.
pub(crate) const CONTENDERS: usize = 32;
/// A group's pull on a decision falls with this power of its size.
pub(crate) const SIZE_PENALTY: i32 = 2;
/// Conflicts between two sortings of the variables by activity.
pub(crate) const SORT_INTERVAL: usize = 64;
/// How many literals of a clause must have one rival for it to be named in their place.
pub(crate) const LEAST_MERGED: u32 = 2;
/// The conflicts between two restarts are all so far divided by this, but at least that.
pub(crate) const RESTART_GROWTH: u64 = 10;
pub(crate) const FIRST_RESTART: u64 = 100;
/// The conflict at which clauses are first culled.
pub(crate) const FIRST_REDUCE: u64 = 1000;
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
pub(crate) const BELIEF_ROUNDS: usize = 12;

// Local search. The unit is the weight that an item gains when it is left uncovered.

/// What a certain option is worth.
pub(crate) const BASE_WORTH: f32 = 5.4;
/// What an option loses for each factor of e by which it is less likely.
pub(crate) const BELIEF_WORTH: f32 = 0.6;
/// The share of every weight that fades in a step.
pub(crate) const FADING: f32 = 0.01;
/// A trade is made if it gains more than this.
pub(crate) const LEAST_GAIN: f32 = -0.1;

// Sharing out the work.

/// The ticks of the first round, and of the longest. Limits are checked between rounds.
pub(crate) const FIRST_ROUND: u64 = 10_000;
pub(crate) const LONGEST_ROUND: u64 = 400_000;
/// Clause learning works alone for so many ticks, and on one thread for so many.
pub(crate) const WALK_START: u64 = 20_000;
pub(crate) const THREADS_START: u64 = 100_000;
/// With clauses of at most this mean glue, it will soon finish without a walk.
pub(crate) const EASY_GLUE: f64 = 8.0;
/// With more items left than this, and clauses of a higher mean glue than that, a proof is out of
/// reach.
pub(crate) const HOPELESS_ITEMS: usize = 1700;
pub(crate) const HOPELESS_GLUE: f64 = 11.5;
/// The walk's share of a round at first, and for good if a proof is out of reach.
pub(crate) const MOST_WALK: f64 = 0.9;
/// Otherwise its share is this divided by the ticks so far.
pub(crate) const WALK_PATIENCE: f64 = 5e5;
/// But it never falls below this.
pub(crate) const LEAST_WALK: f64 = 0.02;
/// Threads pass each other the clauses of at most this glue.
pub(crate) const SHARED_GLUE: u32 = 7;
/// More threads than this would only repeat each other's work.
pub(crate) const MOST_WORKERS: usize = 8;
/// How many ticks are reported as one step: about the work of a step of dancing links.
pub(crate) const TICKS_PER_STEP: u64 = 16;
