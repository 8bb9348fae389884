//! A minimal set of items that cannot be covered together.
//!
//! An item is *let off* when it need not be covered, though it still may not be covered too often.
//! Items are let off many at a time, and by halves where that gives the problem a solution.

use quadrille_dlx::{Error, ItemId, Matrix, Stop};

/// The items, and whether the search for a smaller set came to its end.
pub(super) fn minimal_core(
    matrix: &Matrix,
    mut is_solvable: impl FnMut(&Matrix) -> Result<bool, Stop>,
) -> (Vec<ItemId>, bool) {
    let mut core = Vec::from_iter(
        matrix.primary_items().filter(|&item| *matrix.multiplicity(item).start() > 0),
    );
    let mut batches = vec![core.clone()];
    while let Some(batch) = batches.pop() {
        let rest =
            Vec::from_iter(core.iter().copied().filter(|item| batch.binary_search(item).is_err()));
        let smaller = needing_only(matrix, &rest).expect("it is a part of a sound matrix");
        match is_solvable(&smaller) {
            Err(_) => return (core, false),
            Ok(false) => core = rest,
            Ok(true) if batch.len() > 1 => {
                let (front, back) = batch.split_at(batch.len() / 2);
                batches.extend([front.to_vec(), back.to_vec()]);
            }
            Ok(true) => {}
        }
    }
    (core, true)
}

/// The problem in which all items are let off but these, which are in order. An option that has
/// none of them is of no use, and is left out.
fn needing_only(matrix: &Matrix, needed: &[ItemId]) -> Result<Matrix, Error> {
    let is_needed = |item: &ItemId| needed.binary_search(item).is_ok();
    let useful = matrix.options().filter(|&option| matrix.items(option).iter().any(is_needed));
    let mut smaller = matrix.with_options(&Vec::from_iter(useful));
    for item in matrix.primary_items().filter(|item| !is_needed(item)) {
        smaller.set_multiplicity(item, 0..=*matrix.multiplicity(item).end())?;
    }
    Ok(smaller)
}
