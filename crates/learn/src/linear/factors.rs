//! The inverse of a basis, as a product of simple matrices.
//!
//! An *eta* is the identity matrix with one column replaced. Gaussian elimination gives two series
//! of them, L and U, and each later change of the basis adds one more. All are sparse, so solving
//! a system takes time in proportion to their entries (Dantzig and Orchard-Hays, 1954).

use crate::lists::Lists;

/// Entries smaller than this are rounding errors.
const NEGLIGIBLE: f64 = 1e-12;
/// A pivot is at least this share of the largest entry of its column, which keeps errors small.
const PIVOT_SHARE: f64 = 0.1;
const LEAST_PIVOT: f64 = 1e-7;

/// A series of etas. Each divides one row by its pivot, and takes multiples of it from others.
#[derive(Clone, Debug, Default)]
struct Etas {
    /// Each one's row, the reciprocal of its pivot, and where its other entries are.
    heads: Vec<(u32, f64, u32, u32)>,
    entries: Vec<(u32, f64)>,
}

impl Etas {
    fn push(&mut self, row: usize, pivot: f64, others: impl Iterator<Item = (u32, f64)>) {
        let start = self.entries.len();
        self.entries
            .extend(others.filter(|&(at, value)| at as usize != row && value.abs() > NEGLIGIBLE));
        if self.entries.len() > start || pivot != 1.0 {
            self.heads.push((row as u32, 1.0 / pivot, start as u32, self.entries.len() as u32));
        }
    }

    #[inline]
    fn apply(&self, eta: usize, vector: &mut [f64]) {
        let (row, reciprocal, start, end) = self.heads[eta];
        if vector[row as usize].abs() > NEGLIGIBLE {
            let value = vector[row as usize] * reciprocal;
            vector[row as usize] = value;
            for &(other, entry) in &self.entries[start as usize..end as usize] {
                vector[other as usize] -= entry * value;
            }
        }
    }

    #[inline]
    fn apply_transposed(&self, eta: usize, vector: &mut [f64]) {
        let (row, reciprocal, start, end) = self.heads[eta];
        let mut value = vector[row as usize];
        for &(other, entry) in &self.entries[start as usize..end as usize] {
            value -= entry * vector[other as usize];
        }
        vector[row as usize] = value * reciprocal;
    }

    fn size(&self) -> usize {
        self.heads.len() + self.entries.len()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Factors {
    lower: Etas,
    upper: Etas,
    updates: Etas,
}

impl Factors {
    /// Inverts a basis of so many `rows`. It holds these `columns`, as lists of rows, and a unit column
    /// for each row that `is_unit`. Also gives the row of each column, or `None` for one that
    /// depends on the others; a row that gets no column is taken to have its unit column.
    pub(super) fn new(columns: &Lists<u32>, is_unit: &[bool]) -> (Self, Vec<Option<u32>>) {
        let (mut factors, mut rows_of) = (Self::default(), vec![None; columns.len()]);
        let mut order = Order::new(columns, is_unit);
        let (mut is_done, mut work) = (is_unit.to_vec(), vec![0.0f64; is_unit.len()]);
        let mut filled: Vec<u32> = Vec::new();
        // The etas of L that can touch a later column. That of a row with no later column cannot,
        // until elimination has begun to fill in entries.
        let mut spreading: Vec<usize> = Vec::new();
        while let Some(column) = order.next(&is_done) {
            filled.clear();
            filled.extend(&columns[column]);
            filled.iter().for_each(|&row| work[row as usize] += 1.0);
            for &eta in &spreading {
                let (row, _, start, end) = factors.lower.heads[eta];
                if work[row as usize].abs() > NEGLIGIBLE {
                    let others = &factors.lower.entries[start as usize..end as usize];
                    filled
                        .extend(others.iter().map(|it| it.0).filter(|&r| work[r as usize] == 0.0));
                    factors.lower.apply(eta, &mut work);
                }
            }
            // A row that is listed twice is 0 the second time.
            let entries =
                Vec::from_iter(filled.iter().map(|&r| (r, std::mem::take(&mut work[r as usize]))));
            let open = || entries.iter().copied().filter(|&(row, _)| !is_done[row as usize]);
            let least =
                open().map(|(_, value)| PIVOT_SHARE * value.abs()).fold(LEAST_PIVOT, f64::max);
            let pivots = open().filter(|(_, value)| value.abs() >= least);
            let Some((row, pivot)) = pivots.min_by_key(|&(row, _)| order.row_counts[row as usize])
            else {
                continue;
            };
            let before = factors.lower.heads.len();
            factors.lower.push(
                row as usize,
                1.0,
                open().map(|(other, value)| (other, value / pivot)),
            );
            let is_reachable = order.row_counts[row as usize] > 0 || !spreading.is_empty();
            if factors.lower.heads.len() > before && is_reachable {
                spreading.push(before);
            }
            let done = entries.iter().copied().filter(|&(row, _)| is_done[row as usize]);
            factors.upper.push(row as usize, pivot, done);
            is_done[row as usize] = true;
            order.finish_row(row as usize);
            rows_of[column] = Some(row);
        }
        (factors, rows_of)
    }

    /// Replaces `vector` by the inverse of the basis times it.
    pub(super) fn solve(&self, vector: &mut [f64]) {
        (0..self.lower.heads.len()).for_each(|eta| self.lower.apply(eta, vector));
        (0..self.upper.heads.len()).rev().for_each(|eta| self.upper.apply(eta, vector));
        (0..self.updates.heads.len()).for_each(|eta| self.updates.apply(eta, vector));
    }

    /// Replaces `vector` by itself times the inverse of the basis.
    pub(super) fn solve_transposed(&self, vector: &mut [f64]) {
        (0..self.updates.heads.len())
            .rev()
            .for_each(|eta| self.updates.apply_transposed(eta, vector));
        (0..self.upper.heads.len()).for_each(|eta| self.upper.apply_transposed(eta, vector));
        (0..self.lower.heads.len()).rev().for_each(|eta| self.lower.apply_transposed(eta, vector));
    }

    /// Puts a new column in the basis at `row`. `solved` is what [`Factors::solve`] made of it.
    pub(super) fn replace(&mut self, row: usize, solved: &[f64]) {
        self.updates.push(row, solved[row], (0..).zip(solved.iter().copied()));
    }

    /// The entries of the first inversion, and of the changes since.
    pub(super) fn sizes(&self) -> (usize, usize) {
        (self.lower.size() + self.upper.size(), self.updates.size())
    }
}

/// The order of elimination. A column with one row left, or the only column of a row, fills in no
/// entries, so those come first. Failing them, a short column fills in few (Markowitz, 1957).
struct Order<'a> {
    columns: &'a Lists<u32>,
    rows: Lists<u32>,
    /// The rows that each column has left, or `None` once it is taken; and the reverse.
    column_counts: Vec<Option<u32>>,
    row_counts: Vec<u32>,
    single_columns: Vec<u32>,
    single_rows: Vec<u32>,
    untaken: Vec<u32>,
}

impl<'a> Order<'a> {
    fn new(columns: &'a Lists<u32>, is_unit: &[bool]) -> Self {
        let rows = columns.transposed(is_unit.len());
        let left =
            |rows: &[u32]| Some(rows.iter().filter(|&&row| !is_unit[row as usize]).count() as u32);
        let column_counts = Vec::from_iter(columns.iter().map(left));
        let row_counts = Vec::from_iter(rows.iter().map(|columns| columns.len() as u32));
        let untaken = Vec::from_iter(0..columns.len() as u32);
        Self {
            single_columns: untaken
                .iter()
                .copied()
                .filter(|&c| column_counts[c as usize] == Some(1))
                .collect(),
            single_rows: (0..rows.len() as u32)
                .filter(|&row| row_counts[row as usize] == 1)
                .collect(),
            columns,
            rows,
            column_counts,
            row_counts,
            untaken,
        }
    }

    fn next(&mut self, is_done: &[bool]) -> Option<usize> {
        let is_untaken = |counts: &[Option<u32>], column: u32| counts[column as usize].is_some();
        let column = loop {
            let column = if let Some(column) = self.single_columns.pop() {
                Some(column)
            } else if let Some(row) = self.single_rows.pop() {
                let mut columns = self.rows[row as usize].iter().copied();
                columns.find(|&c| !is_done[row as usize] && is_untaken(&self.column_counts, c))
            } else {
                self.untaken.retain(|&column| is_untaken(&self.column_counts, column));
                Some(*self.untaken.iter().min_by_key(|&&c| self.column_counts[c as usize])?)
            };
            if let Some(column) = column.filter(|&column| is_untaken(&self.column_counts, column)) {
                break column as usize;
            }
        };
        self.column_counts[column] = None;
        for &row in &self.columns[column] {
            self.row_counts[row as usize] -= 1;
            if self.row_counts[row as usize] == 1 {
                self.single_rows.push(row);
            }
        }
        Some(column)
    }

    fn finish_row(&mut self, row: usize) {
        for &column in &self.rows[row] {
            if let Some(count) = &mut self.column_counts[column as usize] {
                *count -= 1;
                if *count == 1 {
                    self.single_columns.push(column);
                }
            }
        }
    }
}
