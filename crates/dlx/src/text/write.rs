//! Writing Knuth's format.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::io::{self, Write};

use super::knuth::is_name;
use crate::{Colour, ItemId, Matrix};

/// Knuth's programs read one byte of a colour, so each item's colours are written as these.
const COLOURS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\
    !\"#$%&'()*+,-./;<=>?@[\\]^_`{}~";
/// They read 8 bytes of a name, and 7 digits of a multiplicity.
const MAX_NAME_BYTES: usize = 8;
const MAX_TIMES: u32 = 9_999_999;

/// Writes a matrix so that Knuth's programs read it, calling each item by its `name`.
///
/// A name that they would not read, or that is repeated, is replaced by one such as `#1`, and a
/// comment gives the original.
///
/// It fails with [`io::ErrorKind::InvalidInput`], having written nothing, if there is no primary
/// item, or an item has over 92 colours or a multiplicity of over 7 digits.
pub fn write<N: Display>(
    mut out: impl Write,
    matrix: &Matrix,
    name: impl FnMut(ItemId) -> N,
) -> io::Result<()> {
    let invalid = |reason: &str| io::Error::new(io::ErrorKind::InvalidInput, reason);
    let ids = (0..matrix.item_count()).map(ItemId::new);
    if matrix.primary_count() == 0 {
        return Err(invalid("there is no primary item"));
    } else if ids.clone().any(|item| *matrix.multiplicity(item).end() > MAX_TIMES) {
        return Err(invalid("a multiplicity has over 7 digits"));
    }
    let letters = letters(matrix).ok_or_else(|| invalid("an item has over 92 colours"))?;
    let mut names: Vec<String> = ids.clone().map(name).map(|name| name.to_string()).collect();
    for (index, original) in rename_unfit(&mut names) {
        writeln!(out, "| {} is {original:?}", names[index])?;
    }

    for (item, name) in ids.zip(&names) {
        let space = if item.index() == 0 {
            ""
        } else if item.index() == matrix.primary_count() {
            " | "
        } else {
            " "
        };
        match matrix.multiplicity(item).into_inner() {
            (1, 1) => write!(out, "{space}{name}")?,
            (least, most) if least == most => write!(out, "{space}{most}|{name}")?,
            (least, most) => write!(out, "{space}{least}:{most}|{name}")?,
        }
    }
    // A bar keeps unusual names from being taken for a table's row, or for brackets.
    let is_usual =
        |name: &String| name.starts_with(char::is_alphabetic) && !name.contains(['{', '[', '(']);
    let needs_bar = matrix.primary_count() == names.len() && !names.iter().all(is_usual);
    writeln!(out, "{}", if needs_bar { " |" } else { "" })?;

    for option in matrix.options() {
        for (place, (item, colour)) in matrix.coloured_items(option).enumerate() {
            write!(out, "{}{}", if place == 0 { "" } else { " " }, names[item.index()])?;
            if let Some(colour) = colour {
                write!(out, ":{}", letters[&item][&colour])?;
            }
        }
        match matrix.cost(option) {
            0 => writeln!(out)?,
            cost => writeln!(out, " |{cost}")?,
        }
    }
    Ok(())
}

/// A letter for each colour of each item, in order of first use, if there are enough.
fn letters(matrix: &Matrix) -> Option<HashMap<ItemId, HashMap<Colour, char>>> {
    let mut letters: HashMap<ItemId, HashMap<Colour, char>> = HashMap::new();
    for (item, colour) in matrix.options().flat_map(|option| matrix.coloured_items(option)) {
        let Some(colour) = colour else { continue };
        let of_item = letters.entry(item).or_default();
        if !of_item.contains_key(&colour) {
            of_item.insert(colour, char::from(*COLOURS.get(of_item.len())?));
        }
    }
    Some(letters)
}

/// Replaces the names that cannot be written, and returns each with its place.
fn rename_unfit(names: &mut [String]) -> Vec<(usize, String)> {
    let taken: HashSet<String> = names.iter().cloned().collect();
    let mut spare =
        (1u32..).map(|number| format!("#{number:x}")).filter(|name| !taken.contains(name));
    let (mut seen, mut replaced) = (HashSet::new(), Vec::new());
    for (index, name) in names.iter_mut().enumerate() {
        let hides_line = name.starts_with("//") || name.starts_with('\u{feff}');
        let fits = name.len() <= MAX_NAME_BYTES && is_name(name.as_bytes()) && !hides_line;
        if !fits || !seen.insert(name.clone()) {
            let short = spare.next().expect("there are more numbers than items");
            replaced.push((index, std::mem::replace(name, short)));
        }
    }
    replaced
}
