//! Random ways to cut a grid into connected pieces: a jigsaw's regions, and a killer's cages.

use quadrille_sudoku::{Cell, Grid, Rule, Shape};

use super::random::Random;

pub(super) fn neighbours(shape: Shape, cell: usize) -> impl Iterator<Item = usize> {
    let moved = move |by| Some(Cell::at(shape, cell).moved(shape, by)?.index(shape));
    [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(moved)
}

/// Those of some cells that the first can reach through the others, the nearest first.
fn reach(shape: Shape, cells: &[usize]) -> Vec<usize> {
    let (mut reached, mut done) = (cells[..1].to_vec(), 0);
    while let Some(&cell) = reached.get(done) {
        for next in neighbours(shape, cell) {
            if cells.contains(&next) && !reached.contains(&next) {
                reached.push(next);
            }
        }
        done += 1;
    }
    reached
}

/// Tries to exchange the regions of two cells so that both stay connected. Returns the cells.
pub(super) fn trade(
    shape: Shape,
    regions: &mut [Option<u8>],
    random: &mut Random,
) -> Option<[usize; 2]> {
    let members = |regions: &[Option<u8>], like: usize| -> Vec<usize> {
        (0..regions.len()).filter(|&cell| regions[cell] == regions[like]).collect()
    };
    let a = random.below(regions.len());
    let abroad = neighbours(shape, a).filter(|&cell| regions[cell] != regions[a]);
    let mut offers = members(regions, random.pick(&abroad.collect::<Vec<_>>())?);
    random.shuffle(&mut offers);
    offers.into_iter().map(|b| [a, b]).find(|&[a, b]| {
        regions.swap(a, b);
        let is_whole =
            [a, b].iter().all(|&cell| reach(shape, &members(regions, cell)).len() == shape.size());
        if !is_whole {
            regions.swap(a, b);
        }
        is_whole
    })
}

/// Cuts some cells of a full grid into cages that repeat no value. Each aims at one of the `sizes`.
/// A cell that is left alone joins a neighbouring cage; if none can take it, the cut has failed.
pub(super) fn cages(
    full: &Grid,
    mut free: Vec<usize>,
    sizes: &[usize],
    random: &mut Random,
) -> Option<Vec<Vec<usize>>> {
    let (shape, mut cages) = (full.shape(), Vec::<Vec<usize>>::new());
    let fits = |cage: &[usize], cell: usize| cage.iter().all(|&c| full.get(c) != full.get(cell));
    random.shuffle(&mut free);
    while let Some(start) = free.pop() {
        let mut cage = vec![start];
        for _ in 1..random.pick(sizes)? {
            let around = cage.iter().flat_map(|&cell| neighbours(shape, cell));
            let open: Vec<_> =
                around.filter(|&cell| free.contains(&cell) && fits(&cage, cell)).collect();
            cage.extend(random.pick(&open));
            free.retain(|cell| !cage.contains(cell));
        }
        if cage.len() > 1 {
            cages.push(cage);
        } else {
            let hosts = cages.iter_mut().filter(|host| {
                fits(host, start) && neighbours(shape, start).any(|cell| host.contains(&cell))
            });
            hosts.min_by_key(|host| host.len())?.push(start);
        }
    }
    for cage in &mut cages {
        cage.sort_unstable();
    }
    Some(cages)
}

/// The cage of these cells, with the sum that they have in a full grid.
pub(super) fn cage(full: &Grid, cells: &[usize]) -> Rule {
    let sum = cells.iter().map(|&cell| u32::from(full.values()[cell])).sum();
    Rule::Cage {
        cells: cells.iter().map(|&cell| Cell::at(full.shape(), cell)).collect(),
        sum: Some(sum),
    }
}
