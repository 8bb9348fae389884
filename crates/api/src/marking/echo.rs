//! An output may *echo* the puzzle before its verdict. This checks the echo, since a verdict on
//! another puzzle does not count.

use quadrille_formats::{Entry, Problem};
use quadrille_sudoku::Puzzle;

use super::script::{Said, Statement, Submission};

/// The line of a grid that stands in the puzzle's place, and is not the puzzle.
pub(super) fn other_puzzle(entry: &Entry, claim: &Submission) -> Option<usize> {
    let statement = match &entry.puzzle {
        Ok(puzzle) => other_than(puzzle, claim)?,
        Err(fault) if matches!(fault.problem, Problem::Unread { .. }) => return None,
        Err(fault) => {
            let own = cells_in(&fault.text);
            // Less than half as much is an error message or a timing, and no puzzle.
            let is_other = |cells: String| 2 * cells.len() >= own.len() && !overlaps(&cells, &own);
            before_verdict(claim).find(|statement| is_other(cells_of(statement)))?
        }
    };
    Some(statement.line)
}

/// Whether the puzzle comes before the verdict. `output` is all of the text.
pub(super) fn is_repeated(entry: &Entry, claim: &Submission, output: &str) -> bool {
    match &entry.puzzle {
        Ok(puzzle) => before_verdict(claim).any(|statement| statement.is_echo(puzzle)),
        Err(fault) => squeezed(output).contains(&squeezed(&fault.text)),
    }
}

fn before_verdict(claim: &Submission) -> impl Iterator<Item = &Statement> {
    claim.0.iter().take_while(|statement| statement.verdict().is_none())
}

/// Once the true puzzle is there, any other unfinished grid is a step of the working.
fn other_than<'a>(puzzle: &Puzzle, claim: &'a Submission) -> Option<&'a Statement> {
    if claim.0.iter().any(|statement| statement.is_echo(puzzle)) {
        return None;
    }
    let has_verdict = claim.0.iter().any(|statement| statement.verdict().is_some());
    let result = claim.0.iter().position(|it| it.verdict().is_some() || it.is_full())?;
    let is_other = |at: usize, statement: &Statement| match &statement.said {
        Said::Verdict(_) => false,
        // On the way to a solution a grid gains entries; but more clues may change a verdict.
        Said::Grid(_) => !statement.is_full() && (has_verdict || !keeps_clues(statement, puzzle)),
        // It may be of another size, or it may be this puzzle in a layout that we cannot read.
        Said::Unreadable(fault) => {
            let may_be_it = holds_clues(&cells_in(&fault.text), puzzle);
            at < result && statement.is_attempt(puzzle) && !may_be_it
        }
    };
    claim.0.iter().enumerate().find(|&(at, it)| is_other(at, it)).map(|(_, statement)| statement)
}

fn keeps_clues(statement: &Statement, puzzle: &Puzzle) -> bool {
    let Some(grid) = statement.grid(puzzle) else { return false };
    grid.differences(puzzle.clues()).into_iter().all(|cell| puzzle.clues().get(cell).is_none())
}

/// The cells of a statement in reading order, with `-` for a blank. Text that is no grid can be
/// compared only so.
fn cells_of(statement: &Statement) -> String {
    match &statement.said {
        Said::Verdict(_) => String::new(),
        Said::Grid(puzzle) => cells_in_grid(puzzle),
        Said::Unreadable(fault) => cells_in(&fault.text),
    }
}

fn cells_in_grid(puzzle: &Puzzle) -> String {
    let name = |&value: &u8| if value == 0 { "-" } else { puzzle.symbols().name(value) };
    puzzle.clues().values().iter().map(name).flat_map(str::chars).filter_map(cell).collect()
}

fn cells_in(text: &str) -> String {
    let has_word = |line: &str| line.split(|c: char| !c.is_lowercase()).any(|run| run.len() > 2);
    let is_border = |line: &str| line.contains("--") && !line.contains(char::is_alphanumeric);
    let rows = text.lines().filter(|line| !has_word(line) && !is_border(line));
    rows.flat_map(str::chars).filter_map(cell).collect()
}

fn cell(character: char) -> Option<char> {
    match character {
        '-' | '.' | '_' | '0' => Some('-'),
        _ => character.is_alphanumeric().then_some(character),
    }
}

/// Whether one holds the other, as when a header is dropped or the text is cut short.
fn overlaps(first: &str, second: &str) -> bool {
    first.contains(second) || second.contains(first)
}

/// Whether some cells have a puzzle's clues in order, with little else, such as rows' labels.
fn holds_clues(cells: &str, puzzle: &Puzzle) -> bool {
    let (own, mut rest) = (cells_in_grid(puzzle), cells.chars());
    let mut clues = own.chars().filter(|&cell| cell != '-');
    cells.len() <= 2 * own.len() && clues.all(|clue| rest.any(|cell| cell == clue))
}

/// A text without its white space and its comments.
fn squeezed(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(str::split_whitespace).collect()
}
