//! What a file seems to be, when it is not a puzzle that we read. This only words a refusal.

use crate::rule_names::names_cell;

/// Something that people bring in place of a puzzle that we read. It displays as what that is, and
/// how to give it to us.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Foreign {
    #[error("a picture; type its clues as rows of text")]
    Picture,
    #[error("a PDF; type or paste its clues as rows of text")]
    Pdf,
    #[error("a document or an archive that is no workbook; unpack it, or save it as plain text")]
    Archive,
    #[error("grids that overlap, as in a Samurai, which are not solved; give one square grid")]
    Samurai,
    #[error(
        "a killer's cages in a layout of its own; give a grid, then a line '# cages:', a map of \
         the cages and their sums, or use f-puzzles"
    )]
    Cages,
    #[error(
        "a table or a list that is no grid; give rows of cells, with any rules in JSON or f-puzzles"
    )]
    Table,
    #[error(
        "a list of cells under a header; give a row, a column and a value on each line, and no header"
    )]
    CellList,
    #[error("a grid with spaces for its blanks; type . or 0 in each blank cell")]
    SpacesForBlanks,
    #[error("in the form of {0}, which is not read; give the puzzle in f-puzzles or JSON")]
    Program(&'static str),
    #[error("a link in another program's own form; give the puzzle as text, or in f-puzzles")]
    Link,
    #[error("a short link, whose puzzle only its server has; open it and export it as f-puzzles")]
    ShortLink,
    #[error("a link to a page, which holds no puzzle itself; copy the puzzle from the page")]
    Page,
}

/// A mark in a link or a text, and the program that it is a sign of.
const PROGRAMS: &[(&str, &str)] =
    &[("sudokustudio", "Sudoku Studio"), ("penpa", "Penpa+"), ("puzz.link", "puzz.link")];

impl Foreign {
    /// By the first four bytes of a file.
    pub(crate) fn of_file(head: &[u8]) -> Option<Self> {
        match head {
            b"%PDF" => Some(Self::Pdf),
            b"\x89PNG" | b"GIF8" | b"RIFF" | b"II*\0" | b"MM\0*" | b"<svg" => Some(Self::Picture),
            [0xFF, 0xD8, 0xFF, _] => Some(Self::Picture),
            b"PK\x03\x04" | b"{\\rt" | [0x1F, 0x8B, ..] => Some(Self::Archive),
            _ => None,
        }
    }

    /// For a link that holds no cells.
    pub(crate) fn of_link(link: &str) -> Self {
        let parts = || link.split(['/', '?', '&', '=', '#']).filter(|part| !part.is_empty());
        let last = parts().skip_while(|part| !part.contains('.')).skip(1).last().unwrap_or("");
        let is_name = last.contains(char::is_alphabetic) && !last.contains('.');
        let is_key = is_name && (last.contains(char::is_numeric) || link.contains("sudokupad"));
        match program(link) {
            _ if link.len() < 100 && (is_key || link.contains("?id=")) => Self::ShortLink,
            _ if link.len() < 100 => Self::Page,
            Some(program) => program,
            None => Self::Link,
        }
    }

    /// For text in which no sound puzzle was found.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(200).collect();
        let count = |is: &dyn Fn(&str) -> bool| lines.iter().filter(|line| is(line)).count();
        let cells =
            |line: &str| line.chars().filter(|c| c.is_ascii_digit() || ".-_*".contains(*c)).count();
        let has_digits = |line: &str| line.contains(char::is_numeric);
        // A sum above 9, and then pairs of coordinates or the names of cells.
        let is_cage = |line: &str| {
            let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
            let numbers: Vec<_> = numbers.collect();
            let has_places = numbers.len() % 2 == 1 || names_cell(line);
            (3..20).contains(&numbers.len())
                && has_places
                && numbers.iter().filter(|it| it.len() == 2).count() == 1
        };
        let points_to_sum =
            |line: &str| has_digits(line) && line.split(' ').any(|it| it == "<" || it == "^");
        let is_triple = |line: &str| {
            let parts: Vec<_> =
                line.split([' ', ',', '\t']).filter(|part| !part.is_empty()).collect();
            parts.len() == 3
                && parts.iter().all(|part| part.len() < 3 && part.parse::<u8>().is_ok())
        };
        let ragged = count(&|line| has_digits(line) && cells(line) == 18);
        if let Some(program) = program(text) {
            Some(program)
        } else if has_spaces_for_blanks(&lines) {
            Some(Self::SpacesForBlanks)
        } else if ragged >= 10 && count(&|line| cells(line) == 21) >= 4 {
            Some(Self::Samurai)
        } else if text.contains("\"cages\"")
            || count(&points_to_sum) > 3
            || (count(&is_cage) > 5 && 4 * count(&is_cage) > lines.len())
        {
            Some(Self::Cages)
        } else if lines.len() > 8 && 4 * count(&is_triple) > 3 * lines.len() {
            Some(Self::CellList)
        } else {
            text.contains("<svg").then_some(Self::Picture)
        }
    }
}

fn program(text: &str) -> Option<Foreign> {
    let start = text.chars().take(2000).collect::<String>().to_lowercase();
    let found = PROGRAMS.iter().find(|(mark, _)| start.contains(mark));
    found.map(|(_, name)| Foreign::Program(name))
}

/// Whether these are rows of a 9×9 that has nothing but spaces where its blanks should be.
fn has_spaces_for_blanks(lines: &[&str]) -> bool {
    let is_title = |line: &str| line.contains(char::is_alphabetic);
    let rows: Vec<_> =
        lines.iter().map(|line| line.trim_end()).filter(|it| !is_title(it)).collect();
    let clues = |row: &str| row.bytes().filter(u8::is_ascii_digit).count();
    // Nine cells with a space after each, and perhaps another between boxes.
    let is_row = |row: &&str| row.len() <= 21 && row.chars().all(|c| matches!(c, ' ' | '1'..='9'));
    let has_gap = |row: &&&str| {
        let is_packed = row.split(' ').any(|run| run.len() > 1);
        clues(row) < 9 && (row.contains("  ") || is_packed && row.contains(' '))
    };
    let is_small_grid = rows.iter().all(|row| !row.contains(['5', '6', '7', '8', '9']));
    rows.iter().all(is_row)
        && !is_small_grid
        && 2 * rows.iter().filter(has_gap).count() > rows.len()
}
