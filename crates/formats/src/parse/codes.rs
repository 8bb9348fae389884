//! The one-line notations of forums: HoDoKu's library lines, and killer codes.

use quadrille_sudoku::{Candidates, Rule, Shape};

use super::cells::Spelling;
use super::draft::Draft;
use super::map;
use crate::fault::{Problem, Result};
use crate::format::Format;
use crate::passage::{MAX_CELLS, Token};
use crate::remark::Remark;

/// `:technique:digits:grid:deleted:…`, with so many fields before the grid. In the grid, `+7` is a
/// digit that has been placed. The deleted candidates are each a digit, a row and a column, and
/// they bind.
pub(super) fn hodoku(text: &Token, fields_before: usize) -> Result<Draft> {
    let mut fields = text.text().split(':').skip(fields_before).map(|field| text.part(field));
    let grid = fields.next().unwrap_or_else(|| text.clone());
    let (cells, rest) = grid
        .text()
        .split_once([' ', '\t', ',', ';'])
        .unwrap_or(grid.text().split_at(grid.text().len()));
    let remark = Remark::of_text(grid.part(rest));
    let grid = grid.part(cells);
    let cells = grid.unpacked().filter(|cell| cell.text() != "+").collect();
    let mut draft = Draft::new(cells, Spelling::Packed, &grid)?;
    draft.remarks.extend(remark);
    let Some(deleted) = fields.next() else { return Ok(draft) };
    let malformed =
        |word| deleted.part(word).fault(Problem::Expected("a digit, a row and a column"));
    for word in deleted.text().split_whitespace() {
        let is_within = |digit: &u8| (b'1'..=b'9').contains(digit) && draft.size == 9;
        let &[digit, row, column] = word.as_bytes() else { return Err(malformed(word)) };
        if ![digit, row, column].iter().all(is_within) {
            return Err(malformed(word));
        }
        let cell = usize::from(row - b'1') * 9 + usize::from(column - b'1');
        draft.marks.push((cell, Candidates::all(9) - Candidates::only(digit - b'0')));
    }
    Ok(draft)
}

/// `3x3::k:`, or `3x3:d:k:` with both diagonals, and then a number for each cell: 256 times the
/// sum of its cage, plus a number that tells the cages apart.
pub(super) fn killer(text: &Token) -> Result<Draft> {
    let fields: Vec<_> = text
        .text()
        .trim_end_matches(':')
        .split(':')
        .take(MAX_CELLS)
        .map(|field| text.part(field))
        .collect();
    let [shape, diagonals, _, codes @ ..] = &fields[..] else {
        return Err(text.fault(Problem::Expected("a number for each cell")));
    };
    let shape: Shape = shape.text().parse().map_err(|error| shape.fault(Problem::Puzzle(error)))?;
    let size = shape.size();
    if codes.len() != shape.cell_count() {
        return Err(text.fault(Problem::CellCount { size, found: codes.len() }));
    }
    let number = |(at, code): (usize, &Token)| {
        let number = code.text().trim().parse::<u32>();
        number.map_err(|_| code.fault(Problem::Expected("the number of a cage")).in_cell(at))
    };
    let numbers: Vec<u32> = codes.iter().enumerate().map(number).collect::<Result<_>>()?;
    let mut draft = Draft::of_values(&vec![0; codes.len()], text)?;
    if diagonals.text() == "d" {
        draft.rules.push((Rule::Diagonal, diagonals.clone()));
    }
    for cells in map::groups(numbers.iter().map(|&number| (number >= 256).then_some(number))) {
        draft.rules.push((
            map::cage(&cells, size, Some(numbers[cells[0]] / 256)),
            codes[cells[0]].clone(),
        ));
    }
    Ok(Draft { shape: Some(shape), format: Some(Format::Grid), ..draft })
}
