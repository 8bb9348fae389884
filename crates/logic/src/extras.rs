//! What variant rules add to a layout: more units, more peers, and sums that follow from cages.

use quadrille_sudoku::{Candidates, Puzzle, Rule, Unit};

use crate::Requirement;

/// The most innies or outies that a person adds up.
const MOST_LEFT_OVER: usize = 4;

/// Cells whose sum is known, because they are what some units and their cages do not share.
#[derive(Debug)]
pub(crate) struct Leftover {
    pub(crate) units: Vec<Unit>,
    pub(crate) cells: Vec<usize>,
    pub(crate) sum: i64,
    /// Whether the cells are outies; if not, innies.
    pub(crate) outside: bool,
}

#[derive(Debug)]
pub(crate) struct Extras {
    /// The source of the rules. Its clues and marks are not used.
    pub(crate) puzzle: Puzzle,
    /// Every unit: first the layout's own, and from `first_extra` on the others.
    pub(crate) units: Vec<(Unit, Vec<usize>)>,
    first_extra: usize,
    /// By cell, in order: all the cells that must differ from it.
    pub(crate) peers: Vec<Vec<usize>>,
    pub(crate) leftovers: Vec<Leftover>,
    /// By cell: the requirements that tie it to other cells, beyond having to differ. They are
    /// numbered as the puzzle's constraints, followed by the leftovers.
    pub(crate) watchers: Vec<Vec<u32>>,
}

impl Extras {
    /// The layout itself has the `first_extra` first of the puzzle's units.
    pub(crate) fn new(puzzle: &Puzzle, first_extra: usize) -> Self {
        let (units, mut peers) = (puzzle.units(), vec![Vec::new(); puzzle.shape().cell_count()]);
        let distinct = puzzle.constraints().iter().filter(|each| each.is_distinct());
        for cells in units.iter().map(|(_, cells)| &cells[..]).chain(distinct.map(|c| c.cells())) {
            for &cell in cells {
                peers[cell].extend(cells.iter().filter(|&&other| other != cell));
            }
        }
        for peers in &mut peers {
            peers.sort_unstable();
            peers.dedup();
        }
        let leftovers = leftovers(puzzle, &units);
        let mut watchers = vec![Vec::new(); peers.len()];
        let constraints =
            puzzle.constraints().iter().map(|it| if it.is_distinct() { &[] } else { it.cells() });
        for (index, cells) in (0..).zip(constraints.chain(leftovers.iter().map(|it| &it.cells[..])))
        {
            if cells.len() > 1 {
                cells.iter().for_each(|&cell| watchers[cell].push(index));
            }
        }
        Self { puzzle: puzzle.clone(), units, first_extra, peers, leftovers, watchers }
    }

    fn leftover(&self, index: usize) -> Option<&Leftover> {
        index.checked_sub(self.puzzle.constraints().len()).map(|index| &self.leftovers[index])
    }

    /// The cells of a numbered requirement.
    pub(crate) fn cells_of(&self, index: usize) -> &[usize] {
        self.leftover(index)
            .map_or_else(|| self.puzzle.constraints()[index].cells(), |it| &it.cells)
    }

    /// A numbered requirement, as public data.
    pub(crate) fn requirement(&self, index: usize) -> Requirement {
        let cells = self.cells_of(index).to_vec();
        match self.leftover(index) {
            Some(leftover) => Requirement::Sum(leftover.sum, cells),
            None => {
                let rule = &self.puzzle.rules()[self.puzzle.constraints()[index].rule()];
                Requirement::Rule(rule.clone(), cells)
            }
        }
    }

    /// Removes from the values of a requirement's cells some that it rules out.
    pub(crate) fn narrow(&self, index: usize, values: &mut [Candidates]) {
        match self.leftover(index) {
            Some(leftover) => self.narrow_sum(&leftover.cells, leftover.sum, values),
            None => self.puzzle.constraints()[index].narrow(values),
        }
    }

    /// Keeps the values that are in some way to make the sum, in which peers differ.
    pub(crate) fn narrow_sum(&self, cells: &[usize], sum: i64, values: &mut [Candidates]) {
        let open: Vec<(usize, Candidates)> = cells.iter().copied().zip(values.to_vec()).collect();
        values.fill(Candidates::NONE);
        self.fill(&open, sum, &mut Vec::new(), values);
    }

    /// Adds to `kept` each way to go on from the `chosen` values that makes up the `rest`.
    fn fill(
        &self,
        open: &[(usize, Candidates)],
        rest: i64,
        chosen: &mut Vec<u8>,
        kept: &mut [Candidates],
    ) {
        let Some(&(cell, mut values)) = open.get(chosen.len()) else {
            return kept.iter_mut().zip(chosen).for_each(|(kept, value)| kept.insert(*value));
        };
        if chosen.len() + 1 == open.len() {
            values &= Candidates::only(rest.try_into().unwrap_or(0));
        }
        for value in values.iter().take_while(|&value| i64::from(value) <= rest) {
            if !open.iter().zip(&*chosen).any(|(&(c, _), &v)| v == value && self.sees(cell, c)) {
                chosen.push(value);
                self.fill(open, rest - i64::from(value), chosen, kept);
                chosen.pop();
            }
        }
    }

    pub(crate) fn extra_units(&self) -> &[(Unit, Vec<usize>)] {
        &self.units[self.first_extra..]
    }

    pub(crate) fn sees(&self, a: usize, b: usize) -> bool {
        self.peers[a].binary_search(&b).is_ok()
    }
}

/// The innies and outies of each unit, and of each run of adjacent rows or columns.
fn leftovers(puzzle: &Puzzle, units: &[(Unit, Vec<usize>)]) -> Vec<Leftover> {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    // A cage that overlaps an earlier one is left out.
    let (mut cages, mut caged) = (Vec::new(), vec![false; shape.cell_count()]);
    for rule in puzzle.rules() {
        let Rule::Cage { cells, sum: Some(sum) } = rule else { continue };
        let cells: Vec<usize> = cells.iter().map(|cell| cell.index(shape)).collect();
        if cells.iter().all(|&cell| !caged[cell]) {
            cells.iter().for_each(|&cell| caged[cell] = true);
            cages.push((cells, i64::from(*sum)));
        }
    }
    let runs = (2..size).flat_map(|count| {
        units[..2 * size].chunks(size).flat_map(move |lines| lines.windows(count))
    });
    let mut found = Vec::new();
    for block in units.chunks(1).chain(runs).filter(|_| !cages.is_empty()) {
        for outside in [false, true] {
            // 1 for a cell of the block alone, and −1 for one of the cages alone.
            let mut signs = vec![0; caged.len()];
            block.iter().flat_map(|(_, cells)| cells).for_each(|&cell| signs[cell] = 1);
            let mut sum = (block.len() * size * (size + 1) / 2) as i64;
            for (cells, total) in &cages {
                let inside = cells.iter().filter(|&&cell| signs[cell] == 1).count();
                if inside == cells.len() || (outside && inside > 0) {
                    cells.iter().for_each(|&cell| signs[cell] -= 1);
                    sum -= total;
                }
            }
            let sign = if outside { -1 } else { 1 };
            let cells: Vec<usize> = (0..signs.len()).filter(|&cell| signs[cell] == sign).collect();
            if (1..=MOST_LEFT_OVER).contains(&cells.len()) && !signs.contains(&-sign) {
                let units = block.iter().map(|&(unit, _)| unit).collect();
                found.push(Leftover { units, cells, sum: sign * sum, outside });
            }
        }
    }
    found.sort_by_key(|leftover| leftover.cells.len());
    found
}
