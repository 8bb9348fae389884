//! Cells as they were written, to a puzzle. Every reader but the sized one ends here.

use quadrille_sudoku::{Candidates, Grid, Puzzle, Shape, Symbols};

use super::alphabet::{self, Tally, is_blank, listed, may_be_blank, value_of};
use super::fault::{BadPuzzle, quoted};
use super::row::Cell;
use super::{Entry, Format, Options, Style};

/// A square of cells, and what the text around them said.
pub(super) struct Draft {
    /// Row by row; there are `size * size` of them.
    pub cells: Vec<Cell>,
    pub size: usize,
    pub format: Format,
    /// Whether each cell had to be one character.
    pub packed: bool,
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    pub notes: Vec<String>,
}

/// What a cell holds.
enum Content<'a> {
    /// A symbol or a blank.
    One(&'a str),
    Marks(Vec<&'a str>),
}

impl Draft {
    pub(super) fn new(cells: Vec<Cell>, format: Format) -> Self {
        let size = cells.len().isqrt();
        Self { cells, size, format, packed: false, shape: None, symbols: None, notes: vec![] }
    }

    pub(super) fn finish(mut self, options: &Options) -> Entry {
        let mut style = Style::from(self.format);
        let puzzle = self.puzzle(options, &mut style);
        let line = self.cells[0].passage.line;
        let mut row_lines: Vec<_> =
            self.cells.chunks(self.size).map(|row| row[0].passage.line).collect();
        if row_lines.last() == Some(&line) {
            row_lines.clear();
        }
        let notes = if puzzle.is_ok() { self.notes } else { vec![] };
        Entry { puzzle, style, line, notes, row_lines }
    }

    fn puzzle(&mut self, options: &Options, style: &mut Style) -> Result<Puzzle, Box<BadPuzzle>> {
        let shape = self.shape(options)?;
        let size = self.size;
        let declared = options.symbols.as_ref().or(self.symbols.as_ref());
        let contents = contents(&self.cells, size, declared, options.from == Some(Format::Marks));
        let mut tally = Tally::new();
        for content in &contents {
            match content {
                Content::One(token) => *tally.entry(token).or_default() += 1,
                Content::Marks(marks) => {
                    marks.iter().for_each(|mark| *tally.entry(mark).or_default() += 1)
                }
            }
        }
        let (symbols, misses) = match declared {
            Some(symbols) if symbols.size() != size => {
                let message = format!("{} symbols do not fit a {size}×{size} grid", symbols.size());
                return Err(self.cells[0].fault(message).help("check --symbols"));
            }
            Some(symbols) => (symbols.clone(), vec![]),
            None => {
                let guess = alphabet::guess(&tally, size, self.packed);
                (guess.symbols, guess.misses)
            }
        };
        let meaning = |token: &str| match value_of(token, &symbols) {
            _ if misses.contains(&token) => None,
            None if is_blank(token) || may_be_blank(token) || token == "0" => Some(0),
            value => value,
        };
        let meanings: Vec<_> = tally.keys().map(|&token| (token, meaning(token))).collect();
        let value = |cell: usize, token: &str, least: u8| {
            let found = meanings.binary_search_by_key(&token, |meaning| meaning.0).ok();
            let value = found.and_then(|at| meanings[at].1).filter(|&value| value >= least);
            value.ok_or_else(|| self.not_a_symbol(cell, token, &symbols))
        };

        let (mut values, mut marked) = (vec![0; size * size], Vec::new());
        for (cell, content) in contents.iter().enumerate() {
            match content {
                Content::One(token) => values[cell] = value(cell, token, 0)?,
                Content::Marks(marks) => {
                    let marks = marks.iter().map(|mark| value(cell, mark, 1));
                    marked.push((cell, marks.collect::<Result<Candidates, _>>()?));
                }
            }
        }
        let blanks = meanings.iter().filter(|(token, value)| *value == Some(0) && token.len() == 1);
        if let Some(blank) = blanks.filter_map(|(token, _)| token.chars().next()).next() {
            style.keep_blank(blank);
        }
        if declared.is_none() && size > 9 && tally.contains_key("0") && symbols.value("0").is_some()
        {
            let note = "0 is read as a symbol and not as a blank; --symbols sets the symbols";
            self.notes.push(note.into());
        }
        if !marked.is_empty() && !matches!(self.format, Format::Line | Format::Json) {
            *style = Format::Marks.into();
            let note =
                "cells with several symbols are read as pencil marks, which a solution must obey";
            self.notes.push(note.into());
        }
        let puzzle = Grid::from_values(shape, values)
            .and_then(|grid| Puzzle::new(grid).with_symbols(symbols));
        let mut puzzle = puzzle.map_err(|error| self.cells[0].fault(error.to_string()))?;
        for (cell, marks) in marked {
            puzzle.set_marks(cell, marks);
        }
        Ok(puzzle)
    }

    /// `--box` decides, then the text, then the squarest wide shape.
    fn shape(&mut self, options: &Options) -> Result<Shape, Box<BadPuzzle>> {
        let size = self.size;
        let fault = |message: String| BadPuzzle::in_line(&self.cells[0].passage, message);
        if let Some(shape) = options.shape.or(self.shape) {
            let misfit = || fault(format!("{shape} boxes do not fit a {size}×{size} grid"));
            return if shape.size() == size {
                Ok(shape)
            } else {
                Err(misfit().help("check --box"))
            };
        }
        let unsupported =
            |_| fault(format!("a {size}×{size} grid has no boxes; sizes run from 4 to 36"));
        let shape = Shape::for_size(size).map_err(unsupported)?;
        let (height, width) = (shape.box_height(), shape.box_width());
        if height != width {
            self.notes.push(format!(
                "{size}×{size} grids are read with boxes {height} high and {width} wide; \
                 --box HxW sets another shape"
            ));
        }
        Ok(shape)
    }

    fn not_a_symbol(&self, cell: usize, token: &str, symbols: &Symbols) -> Box<BadPuzzle> {
        let one_line = self.cells[0].passage.line == self.cells[self.cells.len() - 1].passage.line;
        let place = if one_line && self.format == Format::Line { cell } else { cell % self.size };
        let digits = token.len() > 1 && token.bytes().all(|b| matches!(b, b'1'..=b'9'));
        let help = match digits && self.size < 10 {
            true => "if these are pencil marks, use --from marks",
            false => "if the puzzle uses other symbols, list them with --symbols",
        };
        let message = format!("{} is not one of the symbols {}", quoted(token), listed(symbols));
        self.cells[cell].fault(message).in_cell(place).help(help)
    }
}

/// Strips each cell of its decoration, and splits pencil marks if the grid has them.
fn contents<'a>(
    cells: &'a [Cell],
    size: usize,
    declared: Option<&Symbols>,
    surely_marks: bool,
) -> Vec<Content<'a>> {
    let known = |token: &str| declared.is_some_and(|symbols| symbols.value(token).is_some());
    let tokens: Vec<_> = cells.iter().map(|cell| bare(&cell.text, &known)).collect();
    let marks_in = |token: &'a str| -> Option<Vec<&'a str>> {
        let number = size > 9 && token.parse::<u8>().is_ok();
        if (token.len() < 2 && token != "/") || known(token) || is_blank(token) || number {
            return None;
        } else if token.contains('/') {
            return Some(token.split('/').filter(|mark| !mark.is_empty()).collect());
        }
        let marks: Vec<_> = token.matches(|_| true).take(size + 1).collect();
        let distinct = marks.iter().enumerate().all(|(at, mark)| !marks[..at].contains(mark));
        (distinct && marks.len() > 1).then_some(marks)
    };
    // Among blanks, the odd `58` is a slip of the hand; a grid of pencil marks has many.
    let several = tokens.iter().filter(|(token, _)| marks_in(token).is_some()).count();
    let blanks =
        tokens.iter().any(|(token, _)| is_blank(token) || may_be_blank(token) || *token == "0");
    let placed = tokens.iter().any(|(_, placed)| *placed);
    let has_marks =
        surely_marks || several > size || (several > 0 && placed) || (several > 1 && !blanks);
    let content = |(token, placed): (&'a str, bool)| {
        let marks = if has_marks && !placed { marks_in(token) } else { None };
        marks.map_or(Content::One(token), Content::Marks)
    };
    tokens.into_iter().map(content).collect()
}

/// `<5>`, `*5*`, `'5`, `05` and `5.0` are all `5`. The flag says that it was marked as placed.
fn bare<'a>(text: &'a str, known: &impl Fn(&str) -> bool) -> (&'a str, bool) {
    if text.len() < 2 || known(text) {
        return (text, false);
    }
    let inside =
        |open, close| text.strip_prefix(open)?.strip_suffix(close).filter(|t| !t.is_empty());
    let mut pairs = [("<", ">"), ("**", "**"), ("*", "*")].into_iter();
    if let Some(token) = pairs.find_map(|(open, close)| inside(open, close)) {
        return (token, true);
    } else if let Some(token) = text.strip_prefix('\'') {
        return (token, false);
    }
    let whole = text.split_once(['.', ',']).filter(|(_, zeros)| matches!(*zeros, "0" | "00"));
    let token =
        whole.map(|(whole, _)| whole).filter(|whole| whole.parse::<i8>().is_ok()).unwrap_or(text);
    (if matches!(token.as_bytes(), [b'0', b'0'..=b'9']) { &token[1..] } else { token }, false)
}
