//! How engines share the time of one search.
//!
//! The engine that has had least of its share goes next, and whichever finishes first ends the
//! search. Shares are measured in counted work, so every run is the same. Nothing here knows of a
//! matrix, so engines that work on something else take turns in the same way.

/// An engine is *in reserve* if it is unlikely to win, and runs only in case it does. It does one
/// unit of work for this many of an engine that leads.
const RESERVE_RATIO: u64 = 64;
/// Once there are so many solutions, the engine that has found most leads, and the others go into
/// reserve.
const SEVERAL: u64 = 16;
/// Once one engine has found so many, it goes on alone. The others could repeat any of its
/// solutions, and remembering all of them would fill the memory.
pub const PLENTY: u64 = 1000;
/// A turn is an eighth of the engine's work so far, but between these many nanoseconds.
const SHORTEST_TURN: u64 = 100_000;
const LONGEST_TURN: u64 = 200_000_000;

/// How an engine stands in the race.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// About the nanoseconds that it has taken.
    pub work: u64,
    /// The work for which it has about a full share of the time. From then on its share falls, but
    /// never below that of an engine in reserve.
    pub patience: u64,
    /// The solutions that it has found, if all are wanted.
    pub found: u64,
}

/// Which engine goes next, by its place among the standings.
#[derive(Clone, Copy, Debug)]
pub enum Next {
    /// It has a turn.
    Turn(usize),
    /// It has found [`PLENTY`], and the others must be dropped.
    Alone(usize),
}

/// The engine that has had least of its share, unless there is none.
pub fn next(standings: &[Standing]) -> Option<Next> {
    // Of equals `max_by_key` takes the last, and the first is to be preferred.
    let best = (0..standings.len()).rev().max_by_key(|&at| standings[at].found)?;
    if standings[best].found >= PLENTY {
        return Some(Next::Alone(best));
    }
    let charge = |&at: &usize| {
        let Standing { work, patience, .. } = standings[at];
        let handicap = match standings[best].found {
            ..SEVERAL => (1.0 + work as f64 / patience as f64).min(RESERVE_RATIO as f64),
            _ if at == best => 1.0,
            _ => RESERVE_RATIO as f64,
        };
        (work as f64 * handicap) as u64
    };
    (0..standings.len()).min_by_key(charge).map(Next::Turn)
}

/// The steps in the next turn of an engine that has done so much `work` in so many `steps`.
pub fn length(work: u64, steps: u64) -> u64 {
    let nanoseconds = (work / 8).clamp(SHORTEST_TURN, LONGEST_TURN);
    (nanoseconds / (1 + (work + 1000) / (steps + 1))).max(1)
}
