//! The matrix, written for other programs. A matrix can be large, so most come line by line.

use std::borrow::Cow;
use std::iter::once;

use quadrille_dlx::{Colour, text};

use crate::{ItemLabel, Labelled};

/// Why a format cannot hold a matrix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Knuth's format cannot name the items.
    #[error("Knuth's format cannot hold this matrix: {0}")]
    Names(#[from] std::io::Error),
    /// Some item is covered other than once.
    #[error("the CNF export cannot state multiplicities")]
    Multiplicities,
}

/// Knuth's format. A puzzle's names fit the 8 bytes that his programs read: if its symbols would
/// not, they are numbered instead.
pub fn dlx(labelled: &Labelled) -> Result<String, Error> {
    if labelled.board.is_some() && labelled.items.is_empty() {
        // The format needs an item, so the one way to leave a full grid alone is given a name.
        return Ok("| The grid is already full.\nsolved\nsolved\n".into());
    }
    let fits = |symbol: &String| symbol.len() <= 4 && !symbol.contains([':', '|']);
    let numbered = labelled
        .board
        .as_ref()
        .is_some_and(|board| !board.symbols.iter().all(|symbol| symbol.is_ascii() && fits(symbol)));
    let name = |item: &ItemLabel| match (item.name.split_once('#'), item.value) {
        (Some((unit, _)), Some(value)) if numbered => format!("{unit}#{value}"),
        _ => item.name.clone(),
    };
    let mut out = Vec::new();
    if labelled.board.is_some() {
        out.extend(b"| r1c2: that cell is filled. r1#3, c1#3, b1#3: row, column, box 1 has its ");
        out.extend(if numbered { &b"third symbol.\n"[..] } else { b"3.\n" });
    }
    text::write(&mut out, &labelled.matrix, |item| name(&labelled.items[item.index()]))?;
    Ok(String::from_utf8_lossy(&out).into_owned())
}

/// A table of 0s and 1s, with the items' names across the top and the options' down the side.
pub fn csv(labelled: &Labelled) -> impl Iterator<Item = String> {
    let names: String = labelled.items.iter().map(|i| format!(",{}", field(&i.name))).collect();
    let rows = labelled.options.iter().map(|option| {
        let mut row = ",0".repeat(labelled.items.len());
        option.items.iter().for_each(|item| row.replace_range(2 * item + 1..2 * item + 2, "1"));
        format!("{}{row}\n", field(&option.name))
    });
    once(format!("option{names}\n")).chain(rows)
}

/// A name as CSV. One that a spreadsheet would run as a formula gets an apostrophe before it.
fn field(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let name = format!("{guard}{}", visible(name));
    if name.contains([',', '"', ';']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}

/// DIMACS CNF, whose models are exactly the solutions. Variable `n` is the `n`th option, from 1.
///
/// Each primary item gives a clause for "at least one of its options". Every item gives one for
/// each pair of its options, "not both", unless the two agree on its colour.
pub fn cnf(labelled: &Labelled) -> Result<impl Iterator<Item = String>, Error> {
    let matrix = &labelled.matrix;
    if matrix.has_multiplicities() {
        return Err(Error::Multiplicities);
    }
    let mut lists: Vec<Vec<(usize, Option<Colour>)>> = vec![Vec::new(); matrix.item_count()];
    for option in matrix.options() {
        for (item, colour) in matrix.coloured_items(option) {
            lists[item.index()].push((option.index() + 1, colour));
        }
    }
    let pairs: usize = lists.iter().map(|list| clashes(list.clone()).count()).sum();
    let header = format!("p cnf {} {}\n", matrix.option_count(), matrix.primary_count() + pairs);
    let names = (1..).zip(&labelled.options).map(|(n, o)| format!("c {n} {}\n", visible(&o.name)));
    let clauses = lists.into_iter().enumerate().flat_map(|(item, list)| {
        let some = (item < matrix.primary_count()).then(|| {
            list.iter().map(|(variable, _)| format!("{variable} ")).collect::<String>() + "0\n"
        });
        some.into_iter().chain(clashes(list).map(|(a, b)| format!("-{a} -{b} 0\n")))
    });
    Ok(names.chain(once(header)).chain(clauses))
}

/// The pairs of an item's options that cannot both be chosen.
fn clashes(list: Vec<(usize, Option<Colour>)>) -> impl Iterator<Item = (usize, usize)> {
    let count = list.len();
    let pairs = (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)));
    let pairs = pairs.map(move |(a, b)| (list[a], list[b]));
    pairs.filter(|(a, b)| a.1.is_none() || a.1 != b.1).map(|(a, b)| (a.0, b.0))
}

/// A name with its control characters, and others that XML forbids, spelled out.
pub(crate) fn visible(name: &str) -> Cow<'_, str> {
    let acts = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    if !name.contains(acts) {
        return name.into();
    }
    name.chars().map(|c| if acts(c) { c.escape_default().to_string() } else { c.into() }).collect()
}
