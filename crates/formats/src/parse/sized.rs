//! The sized format. Unlike the others, it is read strictly, and nothing about it is guessed.

use quadrille_sudoku::{Shape, Symbols};

use super::cells::{self, Spelling};
use super::draft::Draft;
use crate::classify::Row;
use crate::declarations::Declarations;
use crate::fault::{Problem, Result};
use crate::options::Options;
use crate::passage::Token;
use crate::split::{Sized, Trailer};
use crate::text::shortened;

pub(super) fn draft(
    Sized { size, size_line, symbols: names, rows }: Sized,
    declarations: &mut Declarations,
    trailer: &Trailer,
    options: &Options,
) -> Result<Draft> {
    let is_square =
        Shape::for_size(size).is_ok_and(|shape| shape.box_height() == shape.box_width());
    declarations.numbers.clear();
    if declarations.is_inherited && is_square {
        declarations.lapsed = declarations.shape.take().or(declarations.lapsed);
    } else if let Some(fault) = declarations.shape_fault.as_ref()
        && options.shape.is_none()
    {
        return Err(fault.clone());
    }
    match options.shape.or(declarations.shape_for(size)) {
        Some(shape) if shape.size() != size => {
            return Err(size_line.fault(Problem::BoxMisfit { size, shape }));
        }
        None if !is_square && trailer.maps.is_empty() => {
            return Err(size_line.fault(Problem::NeedsBox(size)));
        }
        _ => {}
    }
    let symbols = symbols(&names, size)?;
    let spelling = Spelling::Strict { listed_on: names[0].passage.line };

    // Faults are named in the order of the text, so the cells come before the rows' shape.
    let misfit = rows.iter().take(size).position(|row| row.len() != size);
    let cells: Vec<Token> = rows.iter().take(misfit.unwrap_or(size)).flatten().cloned().collect();
    let last = rows.last().map_or(&names[0], |row| &row[0]);
    let fault = match (misfit, rows.get(size)) {
        (Some(at), _) => {
            Row { cells: rows[at].clone(), ..Row::empty(&rows[at][0].passage) }.wrong_width(size)
        }
        (None, Some(surplus)) => surplus[0].passage.fault(Problem::SurplusRow { expected: size }),
        _ if rows.len() < size => {
            last.passage.fault(Problem::TooFewRows { expected: size, found: rows.len() })
        }
        _ => {
            let line = Some(size_line.line);
            return Ok(Draft {
                symbols: Some(symbols),
                line,
                ..Draft::new(cells, spelling, last)?
            });
        }
    };
    cells::read(&cells, size, spelling, Some(&symbols), false)?;
    Err(fault)
}

fn symbols(names: &[Token], size: usize) -> Result<Symbols> {
    let line = &names[0].passage;
    if names.len() != size {
        return Err(line.fault(Problem::SymbolCount { expected: size, found: names.len() }));
    }
    for (at, name) in names.iter().enumerate() {
        if name.text() == "-" {
            return Err(name.fault(Problem::DashSymbol).in_cell(at));
        } else if names[..at].iter().any(|earlier| earlier.text() == name.text()) {
            return Err(name
                .fault(Problem::RepeatedSymbol(shortened(name.text(), 20)))
                .in_cell(at));
        }
    }
    Symbols::new(names.iter().map(Token::text)).map_err(|error| line.fault(error.into()))
}
