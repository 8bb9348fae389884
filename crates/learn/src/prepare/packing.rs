//! Tight packings: problems whose solutions must use nearly all their secondary items.
//!
//! People write a packing with the pieces as primary items and the cells as secondary ones. A
//! search then never sees that it has walled off a cell, since it does not have to cover any. But
//! counting may show that at most a few cells can stay empty. The same solutions then come from
//! making the cells primary, with a *filler* option for each, of which only so many may be used.

use quadrille_dlx::{Error, ItemId, Matrix};

/// A packing is tight if at most one secondary item in so many can stay unused.
const TIGHT: u64 = 5;

/// Shares of an item are counted in this unit, and rounded down.
const UNIT: u128 = 1 << 32;

/// If the matrix is a tight packing: its form with fillers, which come after its own options, and
/// the most that a solution can use.
pub(crate) fn tighten(matrix: &Matrix) -> Option<(Matrix, u32)> {
    if matrix.item_count() == matrix.primary_count() {
        return None;
    }
    // A cell is a secondary item that is used, and never with a colour.
    let mut is_cell = vec![None; matrix.item_count()];
    for (item, colour) in matrix.options().flat_map(|option| matrix.coloured_items(option)) {
        *is_cell[item.index()].get_or_insert(!matrix.is_primary(item)) &= colour.is_none();
    }
    let is_cell: Vec<bool> = is_cell.into_iter().map(|is_cell| is_cell == Some(true)).collect();
    let cells = is_cell.iter().filter(|&&is_cell| is_cell).count() as u128;
    let spare = cells.saturating_sub(least_used(matrix, &is_cell));
    if cells == 0 || spare * u128::from(TIGHT) > cells {
        return None;
    }
    Some((with_fillers(matrix, &is_cell, spare as u32).ok()?, spare as u32))
}

/// No solution uses fewer cells than this. Each option shares its cells out among its primary
/// items, and each of those is sure to get the least share that any of its options offers.
fn least_used(matrix: &Matrix, is_cell: &[bool]) -> u128 {
    let mut least = vec![None; matrix.primary_count()];
    for items in matrix.options().map(|option| matrix.items(option)) {
        let primary = || items.iter().filter(|&&item| matrix.is_primary(item));
        let cells = items.iter().filter(|item| is_cell[item.index()]).count() as u128;
        let share = cells * UNIT / primary().count() as u128;
        for item in primary() {
            least[item.index()] = Some(share.min(least[item.index()].unwrap_or(share)));
        }
    }
    let times = |item: usize| u128::from(*matrix.multiplicity(ItemId::new(item)).start());
    let shares = least.iter().enumerate().map(|(item, share)| share.unwrap_or(0) * times(item));
    shares.sum::<u128>().div_ceil(UNIT)
}

fn with_fillers(matrix: &Matrix, is_cell: &[bool], spare: u32) -> Result<Matrix, Error> {
    // The primary items, the cells, the item that limits the fillers, and then the rest.
    let (primary, items) = (matrix.primary_count(), matrix.item_count());
    let cells = is_cell.iter().filter(|&&is_cell| is_cell).count();
    let (limit, added) = (ItemId::new(primary + cells), usize::from(spare > 0));
    let mut places = Vec::from_iter(matrix.primary_items());
    let (mut next_cell, mut next_other) = (primary, limit.index() + added);
    for &is_cell in &is_cell[primary..] {
        let next = if is_cell { &mut next_cell } else { &mut next_other };
        places.push(ItemId::new(*next));
        *next += 1;
    }

    let mut tight = Matrix::new(primary + cells + added, items - primary - cells)?;
    for &item in &places[..primary] {
        tight.set_multiplicity(item, matrix.multiplicity(item))?;
    }
    for option in matrix.options() {
        let items = matrix.coloured_items(option).map(|(item, c)| (places[item.index()], c));
        let copy = tight.push_coloured(&items.collect::<Vec<_>>())?;
        tight.set_cost(copy, matrix.cost(option))?;
    }
    if spare > 0 {
        tight.set_multiplicity(limit, 0..=spare)?;
        for cell in primary..primary + cells {
            tight.push(&[ItemId::new(cell), limit])?;
        }
    }
    Ok(tight)
}
