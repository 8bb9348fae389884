//! A matrix as a formula, in a plain encoding.

use quadrille_dlx::{Error, ItemId, Matrix, OptionId};

use crate::lists::Lists;
use crate::prepare::without_colours;

/// An item with more options than this is not stated pair by pair.
const MOST_PAIRED: usize = 64;
/// The most variables that the counters may have between them.
const MOST_COUNTED: u64 = 1 << 26;

/// DIMACS clauses that have one model for each solution. Variable `n` is the `n`th option, from 1.
///
/// Item by item: a primary item gives "at least one of its options". Then, up to 64 options, each
/// pair gives "not both". A longer item gets a ladder of new variables, "one of those so far", each
/// rung of which rules out the next option. An item with a multiplicity gets a counter, with a
/// variable for each "at least `j` of the first `i`". Colours are first restated as further items
/// and options, whose variables follow those of the matrix.
#[derive(Debug)]
pub struct Cnf {
    /// By item: its options' variables, and the least and most of them that are true.
    lists: Lists<i64>,
    times: Vec<(usize, usize)>,
    options: usize,
    variables: i64,
    clauses: usize,
}

impl Cnf {
    /// The formula of a matrix, unless its multiplicities would make that huge.
    pub fn new(matrix: &Matrix) -> Result<Self, Error> {
        let matrix = without_colours(matrix)?;
        let entries = matrix.options().flat_map(|option| {
            matrix.items(option).iter().map(move |item| (item.index(), option.index() as i64 + 1))
        });
        let lists = Lists::gather(matrix.item_count(), entries);
        let times = |item: ItemId| match matrix.multiplicity(item).into_inner() {
            (least, most) if matrix.is_primary(item) => (least as usize, most as usize),
            _ => (0, 1),
        };
        let times = Vec::from_iter((0..matrix.item_count()).map(ItemId::new).map(times));
        let counted = lists.iter().zip(&times).map(|(list, &times)| {
            list.len() as u64 * (counter_height(list.len(), times) as u64).saturating_sub(2)
        });
        if counted.sum::<u64>() > MOST_COUNTED {
            return Err(Error::Unsupported("multiplicities this large"));
        }
        let cnf = Self { lists, times, options: matrix.option_count(), variables: 0, clauses: 0 };
        let (mut variables, mut clauses) = (cnf.options as i64, 0);
        (0..cnf.lists.len())
            .for_each(|item| cnf.state(item, &mut variables, &mut |_| clauses += 1));
        Ok(Self { variables, clauses, ..cnf })
    }

    /// The `p cnf` line, for these clauses and so many `more`.
    pub fn header(&self, more: usize) -> String {
        format!("p cnf {} {}\n", self.variables, self.clauses + more)
    }

    /// The lines of the clauses, in one piece for each item.
    pub fn into_text(self) -> impl Iterator<Item = Vec<u8>> {
        let mut variables = self.options as i64;
        (0..self.lists.len()).map(move |item| {
            let mut text = Vec::new();
            self.state(item, &mut variables, &mut |clause| line(&mut text, clause.iter().copied()));
            text
        })
    }

    pub(crate) fn variables(&self) -> i64 {
        self.variables
    }

    /// Gives an item's clauses to `emit`. `variables` counts those that are in use.
    fn state(&self, item: usize, variables: &mut i64, emit: &mut dyn FnMut(&[i64])) {
        let (list, (least, most)) = (&self.lists[item], self.times[item]);
        if least > list.len() {
            return emit(&[]);
        } else if least == 1 {
            emit(list);
        }
        if least > 1 || (most != 1 && most < list.len()) {
            count(list, (least, most), variables, emit);
        } else if most == 1 && list.len() <= MOST_PAIRED {
            for (at, &a) in list.iter().enumerate() {
                list[at + 1..].iter().for_each(|&b| emit(&[-a, -b]));
            }
        } else if most == 1 {
            let mut so_far = list[0];
            for (at, &next) in list.iter().enumerate().skip(1) {
                emit(&[-so_far, -next]);
                if at + 1 < list.len() {
                    so_far = either(Some(so_far), &[next], variables, emit);
                }
            }
        }
    }
}

/// How far a counter must count: past the most, or else, if that cannot be passed, to the least.
fn counter_height(length: usize, (least, most): (usize, usize)) -> usize {
    if most < length { most + 1 } else { least.min(length) }
}

/// A sequential counter (Sinz, 2005). Unit propagation on it finds all that the bounds imply.
fn count(
    list: &[i64],
    (least, most): (usize, usize),
    variables: &mut i64,
    emit: &mut dyn FnMut(&[i64]),
) {
    // Place `j` has the variable for "more than `j` so far", once that is possible.
    let mut above: Vec<i64> = Vec::new();
    for &option in list {
        let height = (above.len() + 1).min(counter_height(list.len(), (least, most)));
        let next = |j: usize| {
            let both = Vec::from_iter(
                j.checked_sub(1).map(|below| above[below]).into_iter().chain([option]),
            );
            either(above.get(j).copied(), &both, variables, emit)
        };
        above = (0..height).map(next).collect();
    }
    if least > 0 {
        emit(&[above[least - 1]]);
    }
    if most < list.len() {
        emit(&[-above[most]]);
    }
}

/// A new variable that is true just when `one` is, or else `all` of these are.
fn either(one: Option<i64>, all: &[i64], variables: &mut i64, emit: &mut dyn FnMut(&[i64])) -> i64 {
    *variables += 1;
    let new = *variables;
    if let Some(one) = one {
        emit(&[-one, new]);
    }
    emit(&Vec::from_iter(all.iter().map(|&each| -each).chain([new])));
    for &each in all {
        emit(&Vec::from_iter([-new].into_iter().chain(one).chain([each])));
    }
    new
}

/// The options that a `solution` lacks, but that another solution might have as well as all of
/// its own. An option with an item whose multiplicity is fixed cannot be added to any solution.
pub(crate) fn addable_options(matrix: &Matrix, solution: &[OptionId]) -> Vec<OptionId> {
    let is_fixed = |&item: &ItemId| {
        let (least, most) = matrix.multiplicity(item).into_inner();
        matrix.is_primary(item) && least == most
    };
    if !matrix.has_multiplicities() {
        return Vec::new();
    }
    let absent = matrix.options().filter(|option| solution.binary_search(option).is_err());
    absent.filter(|&option| !matrix.items(option).iter().any(is_fixed)).collect()
}

/// Adds a clause to DIMACS or DRAT text.
pub(crate) fn line(text: &mut Vec<u8>, literals: impl IntoIterator<Item = i64>) {
    for literal in literals {
        text.extend_from_slice(itoa::Buffer::new().format(literal).as_bytes());
        text.push(b' ');
    }
    text.extend_from_slice(b"0\n");
}
