//! The matrix, written for other programs. A matrix can be large, so most come line by line.

use std::borrow::Cow;
use std::iter::once;

use quadrille_dlx::{ItemId, text};
use quadrille_learn::Cnf;
use quadrille_sudoku::words::{FORMULA_STARTS, visible};

use crate::{ItemLabel, Labelled};

/// Why a format cannot hold a matrix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// Knuth's programs could not read it.
    #[error("Knuth's format cannot hold this matrix: {0}")]
    Knuth(#[from] std::io::Error),
    /// The counters for the multiplicities would be huge.
    #[error("the CNF export cannot state multiplicities this large")]
    Multiplicities,
}

/// Knuth's format. If a puzzle's symbols would make long names, they are numbered instead.
pub fn dlx(labelled: &Labelled) -> Result<String, ExportError> {
    if labelled.board.is_some() && labelled.items.is_empty() {
        // The format needs an item, so the one way to leave a full grid alone is given a name.
        return Ok("| The grid is already full.\nsolved\nsolved\n".into());
    } else if labelled.board.is_some() && labelled.options.is_empty() {
        // It needs an option too.
        return Ok("| No symbol fits any empty cell.\nclues blanks\nclues\n".into());
    }
    let fits =
        |symbol: &String| symbol.is_ascii() && symbol.len() <= 4 && !symbol.contains([':', '|']);
    let numbered = labelled.board.as_ref().is_some_and(|board| !board.symbols.iter().all(fits));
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
///
/// So that it reads back as the same problem, the names carry what Knuth's item line would: a bar
/// before the first secondary item, and multiplicities. An entry with a colour is `1:COLOUR`.
pub fn csv(labelled: &Labelled) -> impl Iterator<Item = String> {
    let matrix = &labelled.matrix;
    let heading = |(at, item): (usize, &ItemLabel)| {
        let mark = match matrix.multiplicity(ItemId::new(at)).into_inner() {
            _ if at == matrix.primary_count() => "|".into(),
            (1, 1) => String::new(),
            (least, most) => format!("{least}:{most}|"),
        };
        text_field(&(mark + &item.name))
    };
    let names = once("option".into()).chain(labelled.items.iter().enumerate().map(heading));
    let rows = labelled.options.iter().zip(matrix.options()).map(|(label, option)| {
        let mut row = vec![Cow::from("0"); 1 + labelled.items.len()];
        row[0] = text_field(&label.name).into();
        for (item, colour) in matrix.coloured_items(option) {
            row[1 + item.index()] = colour.map_or("1".into(), |c| format!("1:{}", c.0).into());
        }
        csv_line(row)
    });
    once(csv_line(names)).chain(rows)
}

/// A name that a spreadsheet would run as a formula gets an apostrophe before it.
fn text_field(name: &str) -> String {
    let guard = if name.starts_with(FORMULA_STARTS) { "'" } else { "" };
    format!("{guard}{}", visible(name))
}

/// One line of CSV.
pub fn csv_line(fields: impl IntoIterator<Item: AsRef<str>>) -> String {
    // Spreadsheets in much of Europe split at semicolons, so a field that has one must be quoted.
    // The writer quotes any field that has its comment character, so make the semicolon that.
    let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
    for field in fields {
        writer.write_field(field.as_ref()).expect("memory can be written to");
    }
    writer.write_record(None::<&str>).expect("memory can be written to");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written to")).into_owned()
}

/// DIMACS CNF, as [`Cnf`] states it, below comments that name the options' variables.
pub fn cnf(labelled: &Labelled) -> Result<impl Iterator<Item = String>, ExportError> {
    let cnf = Cnf::new(&labelled.matrix).map_err(|_| ExportError::Multiplicities)?;
    let names = (1..).zip(&labelled.options).map(|(n, o)| format!("c {n} {}\n", visible(&o.name)));
    let header = cnf.header(0);
    let clauses = cnf.into_text().map(|text| String::from_utf8_lossy(&text).into_owned());
    Ok(names.chain(once(header)).chain(clauses))
}
