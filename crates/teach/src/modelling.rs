//! What the solver makes of a problem that a student has written: its solutions, or why it has none.

use quadrille_dlx::{Limits, Outcome, Stop};
use quadrille_learn::{Demand, Explanation, Solver};
use serde::Serialize;

use crate::{Heuristic, Labelled};

/// The first solutions of a problem, in the order in which Knuth's rule finds them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FirstSolutions {
    /// The options of each.
    pub solutions: Vec<Vec<usize>>,
    /// The steps that the search took.
    pub steps: u64,
    /// Whether there are no others.
    pub complete: bool,
}

/// Searches until it has found this many solutions, has found them all, or meets a limit.
pub fn list_solutions(labelled: &Labelled, most: usize, limits: &Limits) -> FirstSolutions {
    let mut search = Heuristic::Item.search(labelled);
    let (mut solutions, mut complete) = (Vec::new(), false);
    while solutions.len() < most {
        let outcome = search.advance(&limits.after(search.steps()), &mut ());
        if outcome != Outcome::Solution {
            complete = outcome == Outcome::Exhausted;
            break;
        }
        solutions.push(search.solution().map(|option| option.index()).collect());
    }
    FirstSolutions { solutions, steps: search.steps(), complete }
}

/// Each item's weight in the proof that there is no solution, as `cover --explain` gives it. `None`
/// if there is a solution, or if the proof is of another kind.
pub fn colouring(labelled: &Labelled, limits: &Limits) -> Result<Option<Vec<i64>>, Stop> {
    let explanation = Solver::new(&labelled.matrix).explain(limits)?;
    let Some(Explanation::Unbalanced { weights, .. }) = explanation else { return Ok(None) };
    let mut by_item = vec![0; labelled.items.len()];
    for weight in weights {
        if let Demand::Item(item) = weight.item {
            by_item[item.index()] = weight.weight;
        }
    }
    Ok(Some(by_item))
}
