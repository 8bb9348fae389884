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
/// Each culling multiplies a clause's count of uses by the first of these, down to the second.
pub(crate) const USE_DECAY: f32 = 0.6;
pub(crate) const LEAST_USE: f32 = 1e-3;

// Cubes.

/// The conflict from which the search is divided into cubes.
pub(crate) const FIRST_CUBE: u64 = 2000;
/// The conflicts that it should take to refute a cube.
pub(crate) const CUBE_CONFLICTS: f32 = 80.0;
/// The search restarts once a cube has taken this many times [`CUBE_CONFLICTS`].
pub(crate) const RESTART_FACTOR: f32 = 2.5;
/// The most by which one cube changes the share of the variables that the next must assign.
pub(crate) const DEPTH_STEP: f32 = 0.01;
/// What that share loses whenever a cube is refuted before it is fully grown.
pub(crate) const DEPTH_DECAY: f32 = 0.0003;
/// How many options are tried out for each literal of a cube.
pub(crate) const PROBES: usize = 30;
/// Those options are the best of this many times as many.
pub(crate) const PROBE_CHOICE: usize = 10;

// Belief propagation, and the runs that it guides.

/// How strongly a message is damped, so that it does not reinforce itself around a cycle. At 0 the
/// beliefs harden into one guess. Each run draws its own from this range.
pub(crate) const SOFTNESS: (f32, f32) = (0.08, 0.16);
/// How often every message is sent at the start of a run, and at each later update.
pub(crate) const FIRST_ROUNDS: usize = 30;
pub(crate) const ROUNDS: usize = 8;
/// What an update keeps of the beliefs before it. They swing, and their mean guides better.
pub(crate) const BELIEF_MEMORY: f32 = 0.5;
/// The options taken between two updates: this many, or `(open options / BATCH_SCALE)²` if that is
/// more. While very many are open, hardly any choice is wrong.
pub(crate) const BATCH: usize = 6;
/// See [`BATCH`].
pub(crate) const BATCH_SCALE: usize = 1000;
/// The most by which a run changes an option's odds, as a share of them.
pub(crate) const BIAS: f32 = 0.09;
/// The conflicts of one run.
pub(crate) const RUN_CONFLICTS: u64 = 500;
/// The conflicts that each cube of a run should take.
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
/// The *heat* is the weight that an uncovered item gains at a time. As in simulated annealing, it
/// falls from the hottest to the coldest over a number of steps, and then starts again. The walk
/// roams while it is high, and settles while it is low.
pub(crate) const HOTTEST: f32 = 1.32;
pub(crate) const COLDEST: f32 = 0.98;
pub(crate) const COOLING_STEPS: f32 = 3e5;

// Sharing out the work.

/// The ticks of the first round, and of the longest. Limits are checked between rounds.
pub(crate) const FIRST_ROUND: u64 = 10_000;
pub(crate) const LONGEST_ROUND: u64 = 400_000;
/// The guided prover starts after this many ticks.
pub(crate) const GUIDED_START: u64 = 20_000;
/// The other threads start after this many ticks.
pub(crate) const THREADS_START: u64 = 100_000;
/// If its clauses have at most this mean glue, the prover will soon finish without a guided prover.
pub(crate) const EASY_GLUE: f64 = 8.0;
/// A proof is taken to be out of reach if more items than this are left, and the clauses' mean glue
/// is above [`HOPELESS_GLUE`].
pub(crate) const HOPELESS_ITEMS: usize = 1700;
/// See [`HOPELESS_ITEMS`].
pub(crate) const HOPELESS_GLUE: f64 = 11.5;
/// The guided prover's share of a round at first, and for good if a proof is out of reach.
pub(crate) const MOST_GUIDED: f64 = 0.9;
/// In between, its share is `GUIDED_PATIENCE / ticks`, and so falls as the search goes on.
pub(crate) const GUIDED_PATIENCE: f64 = 1e6;
/// The least share of a round that the guided prover gets.
pub(crate) const LEAST_GUIDED: f64 = 0.02;
/// Guided runs mostly succeed early or not at all, while the walk gets everywhere in time. So the
/// walk starts after this many ticks, and takes time from the guided prover. Of its share, that
/// keeps the fraction `WALK_START / ticks`.
pub(crate) const WALK_START: u64 = 15_000_000;
/// The least part of its share that the guided prover keeps once the walk has started.
pub(crate) const LEAST_BESIDE_WALK: f64 = 0.15;
/// Threads pass each other the clauses of at most this glue.
pub(crate) const SHARED_GLUE: u32 = 7;
/// More threads than this would only repeat each other's work.
pub(crate) const MOST_WORKERS: usize = 8;
/// How many ticks are reported as one step: about the work of a step of dancing links.
pub(crate) const TICKS_PER_STEP: u64 = 16;
/// About how many nanoseconds a tick takes.
pub(crate) const TICK_TIME: u64 = 20;
