//! The sized format: the size, the symbols, then the rows. Unlike the others, it is read strictly.

use std::rc::Rc;

use quadrille_sudoku::{Grid, Puzzle, Shape, Symbols};

use super::alphabet::{is_blank, listed, value_of};
use super::fault::{BadPuzzle, counted, quoted};
use super::row::{Cell, Kind, MAX_CELLS, Row, offset_in};
use super::source::{Cursor, Passage, Source, plain};
use super::{Entry, Format, Options};

/// The two lines that open a puzzle.
pub(super) struct Header {
    size: usize,
    size_line: Rc<Passage>,
    symbols: Vec<Cell>,
    end: Cursor,
}

/// The next line that holds anything, and its tokens.
fn next_tokens(source: &mut Source, cursor: &mut Cursor) -> Option<(Rc<Passage>, Vec<Cell>)> {
    loop {
        let line = Rc::new(source.raw_line(cursor)?);
        let gap = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\x1A');
        let tokens = line.text.split(gap).filter(|token| !token.is_empty()).take(MAX_CELLS);
        let tokens: Vec<_> =
            tokens.map(|t| Cell::new(t, &line, offset_in(&line.text, t))).collect();
        if !tokens.is_empty() {
            return Some((line, tokens));
        }
    }
}

/// The header at `cursor`: a lone number, then a line of symbols with no blank among them.
pub(super) fn header(source: &mut Source, mut cursor: Cursor, options: &Options) -> Option<Header> {
    let (size_line, tokens) = next_tokens(source, &mut cursor)?;
    let [number] = &tokens[..] else { return None };
    let number = plain(&number.text);
    let size = number.parse::<u16>().ok().filter(|_| !number.starts_with(['0', '+']))?.into();
    let (line, symbols) = next_tokens(source, &mut cursor)?;
    let header = Header { size, size_line, symbols, end: cursor };
    if options.from == Some(Format::Sized) {
        return Some(header);
    }

    let names: Vec<_> = header.symbols.iter().take(100).map(|name| plain(&name.text)).collect();
    let repeats = (0..names.len()).filter(|&at| names[..at].contains(&names[at])).count();
    if names.len() < 2 || names.iter().any(|name| name == "-") {
        return None;
    }
    if names.len() == size && repeats == 0 && !names.iter().any(|name| is_blank(name)) {
        return Some(header);
    }
    // The symbols are faulty or unusual. It is still a header if a whole grid follows them.
    let row = Row::new(line, None);
    let mut is_row = |_| next_tokens(source, &mut cursor).is_some_and(|(_, row)| row.len() == size);
    let grid_follows = (4..=64).contains(&size) && (0..size).all(&mut is_row);
    let symbols_only = repeats == 0 && !names.iter().any(|name| is_blank(name) || name == "|");
    let looks_like_symbols = row.kind == Kind::Cells && !row.packed && row.delimiter.is_none();
    let box_size = names.len() == size * size;
    let surplus = grid_follows && !is_row(size) && (names.len() == size || row.kind == Kind::Cells);
    (surplus || (symbols_only && looks_like_symbols && !box_size)).then_some(header)
}

/// Reads the puzzle after a header, and the text up to the next header.
pub(super) fn read(source: &mut Source, header: &Header, options: &Options) -> Entry {
    let mut cursor = header.end;
    let mut rows = Vec::new();
    let mut surplus = None;
    let symbols = symbols(header);
    source.at = cursor;
    while let Some((line, cells)) = next_tokens(source, &mut cursor) {
        if cells.len() == 1 && self::header(source, source.at, options).is_some() {
            break;
        }
        if rows.len() < header.size.min(super::MAX_SIZE) {
            rows.push((line, cells));
        } else if surplus.is_none() {
            // Prose may follow the grid. Anything that looks like more cells may not.
            let text = Passage { line: line.line, text: plain(&line.text).into() };
            let row = Row::new(Rc::new(text), symbols.as_ref().ok());
            let dashes = row.kind == Kind::Dashes && !row.packed;
            let is_cell = |cell: &Cell| symbols.as_ref().is_ok_and(|s| value(cell, s).is_some());
            surplus =
                (row.kind == Kind::Cells || dashes || cells.iter().all(is_cell)).then_some(line);
        }
        source.at = cursor;
    }

    let puzzle = shape(header, options).and_then(|shape| {
        let puzzle = puzzle(header, shape, symbols?, &rows)?;
        let message = format!("expected {} rows, but here is another", header.size);
        surplus.map_or(Ok(puzzle), |line| Err(BadPuzzle::in_line(&line, message)))
    });
    let row_lines = rows.iter().map(|(line, _)| line.line).collect();
    Entry {
        puzzle,
        style: Format::Sized.into(),
        line: header.size_line.line,
        notes: vec![],
        row_lines,
    }
}

fn shape(header: &Header, options: &Options) -> Result<Shape, Box<BadPuzzle>> {
    let size = header.size;
    let fault = |message: String| BadPuzzle::in_line(&header.size_line, message);
    match (options.shape, Shape::for_size(size)) {
        (Some(shape), _) if shape.size() == size => Ok(shape),
        (Some(shape), _) => {
            Err(fault(format!("{shape} boxes do not fit a {size}×{size} grid")).help("check --box"))
        }
        (None, Ok(shape)) if shape.box_height() == shape.box_width() => Ok(shape),
        (None, shape) => {
            let fault = fault(format!("the size is {size}; expected 4, 9, 16, 25 or 36"));
            Err(match shape {
                Ok(shape) => {
                    fault.help(format!("give the boxes' height and width, as in --box {shape}"))
                }
                Err(_) => fault,
            })
        }
    }
}

fn symbols(header: &Header) -> Result<Symbols, Box<BadPuzzle>> {
    let names = &header.symbols;
    let fault = |message: String| BadPuzzle::in_line(&names[0].passage, message);
    if names.len() != header.size {
        return Err(fault(format!(
            "expected {}, found {}",
            counted(header.size, "symbol"),
            names.len()
        )));
    }
    for (at, name) in names.iter().enumerate() {
        if name.text == "-" {
            return Err(name.fault("'-' stands for a blank, and cannot be a symbol").in_cell(at));
        } else if names[..at].iter().any(|earlier| earlier.text == name.text) {
            return Err(name
                .fault(format!("the symbol {} is listed twice", quoted(&name.text)))
                .in_cell(at));
        }
    }
    Symbols::new(names.iter().map(|name| &name.text)).map_err(|error| fault(error.to_string()))
}

fn value(cell: &Cell, symbols: &Symbols) -> Option<u8> {
    let blank = || (plain(&cell.text) == "-").then_some(0);
    symbols.value(&cell.text).or_else(blank).or_else(|| value_of(&cell.text, symbols))
}

fn puzzle(
    header: &Header,
    shape: Shape,
    symbols: Symbols,
    rows: &[(Rc<Passage>, Vec<Cell>)],
) -> Result<Puzzle, Box<BadPuzzle>> {
    let size = header.size;
    let mut values = Vec::with_capacity(size * size);
    for (line, cells) in rows {
        for (at, cell) in cells.iter().enumerate().take(size) {
            values.push(value(cell, &symbols).ok_or_else(|| {
                let message = format!(
                    "{} is not one of the symbols {}",
                    quoted(&cell.text),
                    listed(&symbols)
                );
                let help = format!(
                    "line {} lists the symbols; a blank is '-'",
                    header.symbols[0].passage.line
                );
                cell.fault(message).in_cell(at).help(help)
            })?);
        }
        let message = || format!("expected {size} cells in this row, found {}", cells.len());
        if let Some(surplus) = cells.get(size) {
            return Err(surplus.fault(message()).in_cell(size));
        } else if cells.len() < size {
            return Err(BadPuzzle::in_line(line, message()));
        }
    }
    if rows.len() < size {
        let last = rows.last().map_or(&header.symbols[0].passage, |(line, _)| line);
        let message =
            format!("the grid ends after {}; expected {size}", counted(rows.len(), "row"));
        return Err(BadPuzzle::in_line(last, message));
    }
    let puzzle =
        Grid::from_values(shape, values).and_then(|grid| Puzzle::new(grid).with_symbols(symbols));
    puzzle.map_err(|error| BadPuzzle::in_line(&header.size_line, error.to_string()))
}
