//! Every tunable of clause learning, with its meaning. None can change a verdict.
//!
//! Work is counted in *ticks*, each about one visit to a clause, so that a search is the same in
//! every run.

// Clause learning.

/// For about how many conflicts activity lasts: this share of all so far, between two bounds.
/// Finding a solution wants a short memory, and a long proof a long one.
pub(crate) const MEMORY_GROWTH: f32 = 0.03;
pub(crate) const SHORTEST_MEMORY: f32 = 20.0;
pub(crate) const LONGEST_MEMORY: f32 = 200.0;
/// How many of the most active open variables are compared for a decision.
pub(crate) const CONTENDERS: usize = 16;
/// Conflicts between two sortings of the variables by activity.
pub(crate) const SORT_INTERVAL: usize = 64;
/// How far back the reasons are followed, to show that a clause can do without a literal.
pub(crate) const DEEPEST_IMPLICATION: u32 = 50;
/// The conflict at which clauses are first culled.
pub(crate) const FIRST_REDUCE: u64 = 1000;
/// After a solution, for this many conflicts the next is sought close to it.
pub(crate) const NEARBY_CONFLICTS: u64 = 300;
/// The clauses kept, and the conflicts between two cullings, as multiples of the square root of
/// the number of conflicts.
pub(crate) const CLAUSES_KEPT: f64 = 7.0;
pub(crate) const REDUCE_INTERVAL: f64 = 4.0;
/// The store stops growing at this many conflicts, and never keeps more than so many literals.
/// That bounds its memory however long a search runs.
pub(crate) const GROWTH_ENDS: u64 = 100_000;
pub(crate) const MOST_LITERALS: usize = 4_000_000;
/// What each culling leaves of a clause's record of use, and the least that it leaves.
pub(crate) const USE_DECAY: f32 = 0.6;
pub(crate) const LEAST_USE: f32 = 1e-3;

// Cubes.

/// The conflict from which the search is divided into cubes.
pub(crate) const FIRST_CUBE: u64 = 2000;
/// The conflicts that a cube should take. After so many times that, the search restarts.
pub(crate) const CUBE_CONFLICTS: f32 = 80.0;
pub(crate) const RESTART_FACTOR: f32 = 2.5;
/// The most by which one cube changes the share of the variables that the next must assign.
pub(crate) const DEPTH_STEP: f32 = 0.01;
/// What that share loses whenever a cube is refuted before it is fully grown.
pub(crate) const DEPTH_DECAY: f32 = 0.0003;
/// How many options are tried for each literal of a cube: the best of so many times as many.
pub(crate) const PROBES: usize = 30;
pub(crate) const PROBE_CHOICE: usize = 10;

// Belief propagation, and the runs that it guides.

/// The part of a message's echo that counts against it. At 0 the beliefs harden into one guess.
/// Each run draws its own from this range.
pub(crate) const SOFTNESS: (f32, f32) = (0.08, 0.16);
/// How often every message is sent at the start of a run, and at each later update.
pub(crate) const FIRST_ROUNDS: usize = 30;
pub(crate) const ROUNDS: usize = 8;
/// What an update keeps of the beliefs before it. They swing, and their mean guides better.
pub(crate) const BELIEF_MEMORY: f32 = 0.5;
/// The options taken between two updates: this many, or the square of how many times that many
/// are open. With so many open, hardly any choice is wrong.
pub(crate) const BATCH: usize = 6;
pub(crate) const BATCH_SCALE: usize = 1000;
/// The most by which a run changes an option's odds, as a share of them.
pub(crate) const BIAS: f32 = 0.09;
/// The conflicts of one run, and those that each of its cubes should take.
pub(crate) const RUN_CONFLICTS: u64 = 500;
pub(crate) const GUIDED_CUBE_CONFLICTS: f32 = 20.0;
/// The share of the runs that keep nothing of the one before.
pub(crate) const FRESH_RUNS: f32 = 0.17;

// Local search. The unit is the weight that an item gains when it is left uncovered.

/// What a certain option is worth.
pub(crate) const BASE_WORTH: f32 = 7.0;
/// What an option loses for each factor of e by which it is less likely.
pub(crate) const BELIEF_WORTH: f32 = 0.7;
/// The share of every weight that fades in a step.
pub(crate) const FADING: f32 = 0.0075;
/// A trade is made if it gains more than this.
pub(crate) const LEAST_GAIN: f32 = -0.1;
/// The softness of its beliefs. It cannot revise them, so they must rule out little.
pub(crate) const WALK_SOFTNESS: f32 = 0.3;
/// What an item gains falls from the first of these to the second in so many steps, again and
/// again: the walk roams while it is high, and settles while it is low.
pub(crate) const HOTTEST: f32 = 1.32;
pub(crate) const COLDEST: f32 = 0.98;
pub(crate) const COOLING_STEPS: f32 = 3e5;

// Sharing out the work.

/// The ticks of the first round, and of the longest. Limits are checked between rounds.
pub(crate) const FIRST_ROUND: u64 = 10_000;
pub(crate) const LONGEST_ROUND: u64 = 400_000;
/// The prover works alone for so many ticks, and on one thread for so many.
pub(crate) const GUIDED_START: u64 = 20_000;
pub(crate) const THREADS_START: u64 = 100_000;
/// With clauses of at most this mean glue, it will soon finish without a guided prover.
pub(crate) const EASY_GLUE: f64 = 8.0;
/// With more items left than this, and clauses of a higher mean glue than that, a proof is out of
/// reach.
pub(crate) const HOPELESS_ITEMS: usize = 1700;
pub(crate) const HOPELESS_GLUE: f64 = 11.5;
/// The guided prover's share of a round at first, and for good if a proof is out of reach.
pub(crate) const MOST_GUIDED: f64 = 0.9;
/// Otherwise its share is this divided by the ticks so far.
pub(crate) const GUIDED_PATIENCE: f64 = 1e6;
/// The least share of a round that the guided prover gets.
pub(crate) const LEAST_GUIDED: f64 = 0.02;
/// Guided runs mostly succeed early or not at all, while the walk gets everywhere in time. So from this
/// many ticks the guided prover keeps only this divided by the ticks of its share, but no less than that.
pub(crate) const WALK_START: u64 = 15_000_000;
pub(crate) const LEAST_DECIMATING: f64 = 0.15;
/// Threads pass each other the clauses of at most this glue.
pub(crate) const SHARED_GLUE: u32 = 7;
/// More threads than this would only repeat each other's work.
pub(crate) const MOST_WORKERS: usize = 8;
/// How many ticks are reported as one step: about the work of a step of dancing links.
pub(crate) const TICKS_PER_STEP: u64 = 16;
/// About how many nanoseconds a tick takes.
pub(crate) const TICK_TIME: u64 = 20;
