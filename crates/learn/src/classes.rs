//! Solutions up to symmetry: one from each class of those that the symmetries turn into each other.
//!
//! A class is represented by its least solution, comparing their options in order. To see whether
//! a solution is that one, apply the symmetries to it again and again. Most solutions soon lead to
//! a lesser one, and only the least is followed through its whole class.

use std::collections::HashSet;

use quadrille_dlx::{Limits, OptionId, Stop};

/// Whether no series of the `symmetries` turns a sorted `solution` into a lesser one. Its class
/// must fit in so much `memory`.
pub(crate) fn is_least(
    solution: &[OptionId],
    symmetries: &[Vec<OptionId>],
    memory: usize,
    limits: &Limits,
) -> Result<bool, Stop> {
    let (mut seen, mut waiting) = (HashSet::from([solution.to_vec()]), vec![solution.to_vec()]);
    while let Some(member) = waiting.pop() {
        limits.check(0)?;
        if seen.len() * 2 * (size_of_val(solution) + 48) > memory {
            return Err(Stop::Memory);
        }
        for symmetry in symmetries {
            let mut image = Vec::from_iter(member.iter().map(|option| symmetry[option.index()]));
            image.sort_unstable();
            if *image < *solution {
                return Ok(false);
            } else if seen.insert(image.clone()) {
                waiting.push(image);
            }
        }
    }
    Ok(true)
}
