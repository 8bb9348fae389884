//! What each cell means: a blank, a symbol, or pencil marks.

use quadrille_sudoku::{Candidates, Symbols};

use crate::alphabet::{self, Tally, is_any_blank, is_blank, value_of};
use crate::entry::Note;
use crate::fault::{Problem, Result};
use crate::passage::Token;
use crate::text::{plain, shortened};

/// How freely cells may be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// A declared symbol or `-`, and nothing else.
    Strict { listed_on: usize },
    /// A symbol or any blank.
    Plain,
    /// The same, in one character.
    Packed,
    /// Also pencil marks, and decorations such as `<5>`.
    Free,
}

/// The cells of a grid, read.
pub(super) struct Cells {
    pub symbols: Symbols,
    /// 0 for a blank.
    pub values: Vec<u8>,
    pub marks: Vec<(usize, Candidates)>,
    /// How a blank is written, if that is one character.
    pub blank: Option<char>,
    pub notes: Vec<Note>,
}

/// What a cell holds.
enum Content<'a> {
    /// A symbol or a blank.
    One(&'a str),
    Marks(Vec<&'a str>),
}

/// Reads a square of cells. A fault gives a cell's place in a `row` of so many.
pub(super) fn read(
    cells: &[Token],
    row: usize,
    spelling: Spelling,
    declared: Option<&Symbols>,
    surely_marks: bool,
) -> Result<Cells> {
    let size = cells.len().isqrt();
    if let Some(at) =
        cells.iter().position(|cell| cell.text().contains(char::REPLACEMENT_CHARACTER))
    {
        return Err(cells[at].fault(Problem::Encoding).in_cell(at % row));
    }
    let contents = match spelling {
        Spelling::Free => contents(cells, size, declared, surely_marks),
        _ => cells.iter().map(|cell| Content::One(cell.text())).collect(),
    };
    let mut tally = Tally::new();
    for content in &contents {
        let tokens = match content {
            Content::One(token) => std::slice::from_ref(token),
            Content::Marks(marks) => marks,
        };
        tokens.iter().for_each(|token| *tally.entry(token).or_default() += 1);
    }

    let mut notes = Vec::new();
    let listed_on =
        if let Spelling::Strict { listed_on } = spelling { Some(listed_on) } else { None };
    let is_declared =
        |token: &str| declared.is_some_and(|symbols| value_of(token, symbols).is_some());
    let odd_blank =
        alphabet::odd_blank(&tally, size).filter(|mark| listed_on.is_none() && !is_declared(mark));
    let (symbols, misses) = match declared {
        Some(symbols) => (symbols.clone(), vec![]),
        None => {
            let renamed =
                |(&token, &count)| (if Some(token) == odd_blank { "." } else { token }, count);
            let guess = alphabet::guess(
                &tally.iter().map(renamed).collect(),
                size,
                spelling == Spelling::Packed,
            );
            if tally.contains_key("0") && guess.symbols.value("0").is_some() {
                notes.push(Note::ZeroIsSymbol);
            }
            (guess.symbols, guess.misses)
        }
    };
    notes.extend(odd_blank.map(|mark| Note::OddBlank(mark.into())));
    let meaning = |token: &str| match value_of(token, &symbols) {
        _ if misses.contains(&token) => None,
        None if listed_on.is_some() => (plain(token) == "-").then_some(0),
        None if is_any_blank(token) || Some(token) == odd_blank => Some(0),
        value => value,
    };
    let meanings: Vec<_> = tally.keys().map(|&token| (token, meaning(token))).collect();
    let value = |cell: usize, token: &str, least: u8| {
        let found = meanings.binary_search_by_key(&token, |meaning| meaning.0).ok();
        found.and_then(|at| meanings[at].1).filter(|&value| value >= least).ok_or_else(|| {
            let (token, symbols) = (shortened(token, 20), symbols.clone());
            cells[cell].fault(Problem::NotASymbol { token, symbols, listed_on }).in_cell(cell % row)
        })
    };

    let (mut values, mut marks) = (vec![0; cells.len()], Vec::new());
    for (cell, content) in contents.iter().enumerate() {
        match content {
            Content::One(token) => values[cell] = value(cell, token, 0)?,
            Content::Marks(all) => {
                marks.push((
                    cell,
                    all.iter().map(|mark| value(cell, mark, 1)).collect::<Result<_>>()?,
                ));
            }
        }
    }
    let mut blanks = meanings
        .iter()
        .filter(|(token, value)| *value == Some(0) && token.len() == 1 && is_any_blank(token));
    let blank = blanks.next().and_then(|(token, _)| token.chars().next());
    Ok(Cells { symbols, values, marks, blank, notes })
}

/// Strips each cell of its decoration, and splits pencil marks if the grid has them.
fn contents<'a>(
    cells: &'a [Token],
    size: usize,
    declared: Option<&Symbols>,
    surely_marks: bool,
) -> Vec<Content<'a>> {
    let known = |token: &str| declared.is_some_and(|symbols| symbols.value(token).is_some());
    let tokens: Vec<_> = cells.iter().map(|cell| bare(cell.text(), &known)).collect();
    // On forums, marks among digits point out a pattern. They change no candidate.
    let in_digits = size < 10 && declared.is_none_or(|symbols| *symbols == Symbols::numbers(size));
    let is_digit = |mark: &&str| matches!(mark.as_bytes(), [b'1'..=b'9']);
    let marks_in = |token: &'a str| -> Option<Vec<&'a str>> {
        let number = size > 9 && token.parse::<u8>().is_ok();
        if (token.len() < 2 && token != "/") || known(token) || is_blank(token) || number {
            return None;
        } else if token.contains('/') {
            return Some(token.split('/').filter(|mark| !mark.is_empty()).collect());
        }
        let mut marks: Vec<_> = token.matches(|_| true).take(size + 5).collect();
        let is_annotated = in_digits && marks.iter().any(is_digit) && !token.contains(['0', '.']);
        if is_annotated {
            marks.retain(is_digit);
        }
        let distinct = marks.iter().enumerate().all(|(at, mark)| !marks[..at].contains(mark));
        (distinct && (marks.len() > 1 || is_annotated)).then_some(marks)
    };
    // Among blanks, the odd `58` is a slip of the hand; a grid of pencil marks has many.
    let several = tokens.iter().filter(|(token, _)| marks_in(token).is_some()).count();
    let blanks = tokens.iter().any(|(token, _)| is_any_blank(token));
    let placed = tokens.iter().any(|(_, placed)| *placed);
    let has_marks =
        surely_marks || several > size || (several > 0 && placed) || (several > 1 && !blanks);
    let content =
        |(token, placed): (&'a str, bool)| match marks_in(token).filter(|_| has_marks && !placed) {
            Some(marks) if marks.len() == 1 && !token.contains('/') => Content::One(marks[0]),
            Some(marks) => Content::Marks(marks),
            None => Content::One(token),
        };
    tokens.into_iter().map(content).collect()
}

/// `<5>`, `*5*`, `'5`, `05` and `5.0` are all `5`. The flag says that it was marked as placed.
fn bare<'a>(text: &'a str, known: &impl Fn(&str) -> bool) -> (&'a str, bool) {
    if text.len() < 2 || known(text) {
        return (text, false);
    }
    let inside = |open, close| {
        let token = text.strip_prefix(open)?.strip_suffix(close)?;
        Some(token).filter(|token| !token.is_empty() && (token.len() < 3 || known(token)))
    };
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
