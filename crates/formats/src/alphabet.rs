//! Which tokens are blanks, and which symbols a grid is written in.

use std::collections::BTreeMap;

use quadrille_sudoku::{Shape, Symbols};

use crate::fault::Problem;
use crate::passage::Token;
use crate::text::plain;

const DIGITS_AND_LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Whether a grid of this size has boxes.
pub(crate) fn is_size(size: usize) -> bool {
    Shape::for_size(size).is_ok()
}

/// The size of the grid with boxes that has this many cells.
pub(crate) fn size_of_grid(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&size| size * size == cells && is_size(size))
}

/// Whether a token is how programs write "no value".
fn is_null(token: &str) -> bool {
    matches!(token, "-1" | "null" | "NULL" | "None" | "nil" | "nan" | "NaN" | "NA" | "N/A" | "#N/A")
}

/// Whether a token is a blank in every alphabet that we would guess.
pub(crate) fn is_blank(token: &str) -> bool {
    matches!(token, "" | "." | "_" | "-" | ".." | "__" | "--") || is_null(token)
}

/// Whether a token is a blank unless the alphabet holds it.
pub(crate) fn may_be_blank(token: &str) -> bool {
    matches!(token, "x" | "X" | "+" | "*" | "?")
}

/// Whether a token is a blank in a grid of digits.
pub(crate) fn is_any_blank(token: &str) -> bool {
    token == "0" || is_blank(token) || may_be_blank(token)
}

/// Whether a character can stand for a blank, leaving `0` aside.
pub(crate) fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | 'x' | 'X' | '+' | '*' | '?')
}

/// The value of a token. Letter case counts only if two symbols differ by nothing else.
pub(crate) fn value_of(token: &str, symbols: &Symbols) -> Option<u8> {
    symbols.value(token).or_else(|| {
        let fold = |text: &str| plain(text).to_lowercase();
        let token = fold(token);
        let found = symbols.iter().position(|name| fold(name) == token)?;
        let mut folded: Vec<_> = symbols.iter().map(fold).collect();
        folded.sort_unstable();
        folded.windows(2).all(|pair| pair[0] != pair[1]).then_some(found as u8 + 1)
    })
}

/// The symbols with spaces between them.
pub(crate) fn listed(symbols: &Symbols) -> String {
    symbols.iter().collect::<Vec<_>>().join(" ")
}

/// How often each token occurs in a grid.
pub(crate) type Tally<'a> = BTreeMap<&'a str, usize>;

/// The one unknown mark that fills many cells of a grid with no other blank.
pub(crate) fn odd_blank<'a>(tally: &Tally<'a>, size: usize) -> Option<&'a str> {
    let (&token, &count) = tally.iter().max_by_key(|(_, count)| **count)?;
    let is_unknown = token.chars().count() == 1 && !token.starts_with(char::is_numeric);
    let has_blank = tally.keys().any(|token| is_any_blank(token) && (*token != "0" || size < 10));
    let among_digits = tally.keys().all(|other| *other == token || other.parse::<u8>().is_ok());
    let is_mark = is_unknown && (among_digits || !token.starts_with(char::is_alphabetic));
    // No symbol can stand in more cells than the grid has rows.
    (is_mark && count > size && !has_blank).then_some(token)
}

/// An alphabet, and the tokens that it cannot account for.
pub(crate) struct Guess<'a> {
    pub symbols: Symbols,
    pub misses: Vec<&'a str>,
}

/// The first of the usual alphabets that holds every clue, or else the one that comes nearest.
pub(crate) fn guess<'a>(tally: &Tally<'a>, size: usize, packed: bool) -> Guess<'a> {
    let dotted = tally.keys().any(|token| is_blank(token));
    let zeros = tally.get("0").copied().unwrap_or(0);
    let mut nearest: Option<(usize, Guess)> = None;
    // Beside a plain blank, an `X` or a `?` is more likely a symbol than a second kind of blank.
    for lenient in [!dotted, true] {
        for symbols in usual(tally, size, packed, !dotted && zeros == size) {
            let holds = |token: &str| value_of(token, &symbols).is_some();
            let loose = |token: &str| lenient && may_be_blank(token) && !holds(token);
            let marked = dotted || tally.keys().any(|token| loose(token));
            let zero_fits = match holds("0") {
                true => marked || zeros <= size,
                false => size < 10 || !marked,
            };
            let fits = |token: &str| match token {
                "0" => zero_fits,
                _ => is_blank(token) || loose(token) || holds(token),
            };
            let misses: Vec<_> = tally.keys().copied().filter(|token| !fits(token)).collect();
            let count = misses.iter().map(|token| tally[token]).sum();
            if count == 0 {
                return Guess { symbols, misses };
            } else if nearest.as_ref().is_none_or(|(fewest, _)| count < *fewest) {
                nearest = Some((count, Guess { symbols, misses }));
            }
        }
    }
    match (wordoku(tally, size), nearest) {
        // One stray letter among the first few is a slip, and not an alphabet.
        (Some(symbols), nearest) if nearest.as_ref().is_none_or(|(count, _)| *count > 1) => {
            Guess { symbols, misses: vec![] }
        }
        (_, Some((_, guess))) => guess,
        _ => Guess { symbols: Symbols::numbers(size), misses: vec![] },
    }
}

/// 1…n, 1-9A…, 0-9A…, A… and 0…n−1, in the letter case of the clues.
fn usual(tally: &Tally, size: usize, packed: bool, full: bool) -> impl Iterator<Item = Symbols> {
    let clues = || tally.keys().filter(|token| !is_blank(token));
    let letters = || clues().filter(|token| !may_be_blank(token)).flat_map(|token| token.chars());
    let lower = letters().any(char::is_lowercase) && !letters().any(char::is_uppercase);
    // 1-9 and A-Z are one short of 36: some other mark makes up the number.
    let is_mark = |token: &&&str| token.len() == 1 && !token.starts_with(char::is_alphanumeric);
    let mut marks = clues().filter(is_mark).filter(|token| size == 36 && tally[**token] <= size);
    let mark = marks.next().map_or("", |mark| mark).to_owned();
    let run = move |from: usize, extra: &str| {
        let names = DIGITS_AND_LETTERS[from..].chars().chain(extra.chars()).take(size);
        let names = names.map(|c| if lower { c.to_ascii_lowercase() } else { c }.to_string());
        Symbols::new(names).ok().filter(|symbols| symbols.size() == size)
    };
    // Zeros would pass for blanks, but not in a large full grid, nor where null is the blank.
    let few_zeros = tally.get("0").is_some_and(|&zeros| zeros <= size);
    let from_zero = few_zeros && tally.keys().any(|token| is_null(token));
    let order = match size {
        ..10 if from_zero => [4, 0, 1, 2, 3],
        10.. if full => [2, 4, 0, 1, 3],
        _ => [0, 1, 2, 3, 4],
    };
    order.into_iter().filter_map(move |alphabet| match alphabet {
        0 if size < 10 || !packed => Some(Symbols::numbers(size)),
        1 if size > 9 => run(1, &mark),
        2 if size > 9 => run(0, ""),
        3 => run(10, ""),
        4 if (size > 9 || from_zero) && !packed => {
            Symbols::new((0..size).map(|number| number.to_string())).ok()
        }
        _ => None,
    })
}

/// The clues themselves, if they are exactly as many different letters as the grid needs.
fn wordoku(tally: &Tally, size: usize) -> Option<Symbols> {
    let is_letter =
        |token: &str| token.chars().count() == 1 && token.starts_with(char::is_alphabetic);
    let is_clue =
        |token: &&&str| !is_any_blank(token) || (is_letter(token) && tally[**token] <= size);
    let mut letters: Vec<&str> = tally.keys().filter(is_clue).copied().collect();
    letters.sort_by_key(|letter| letter.to_lowercase());
    letters.dedup_by_key(|letter| letter.to_lowercase());
    let fits = letters.len() == size && letters.iter().all(|letter| is_letter(letter));
    Symbols::new(letters).ok().filter(|_| fits)
}

/// Whether a line has only the symbols of the small puzzle that it would be. A character that is in
/// no alphabet does not count: it is a fault at any size.
pub(crate) fn is_small(cells: &[Token]) -> bool {
    let tally: Tally = cells.iter().map(|cell| (cell.text(), 1)).collect();
    let size = size_of_grid(cells.len()).filter(|&size| is_size(size)).unwrap_or(4);
    let guess = guess(&tally, size, true);
    let is_usual =
        matches!(guess.symbols.name(1), "1" | "A" | "a") && guess.symbols.iter().is_sorted();
    let has_usual_letters = guess
        .symbols
        .name(size as u8)
        .chars()
        .all(|c| (c.to_ascii_uppercase() as usize) < b'A' as usize + size);
    guess.misses.iter().all(|token| !token.contains(char::is_alphanumeric))
        && ((is_usual && has_usual_letters) || repeats(cells))
}

/// Whether a symbol stands twice, as it cannot in a row.
pub(crate) fn repeats(cells: &[Token]) -> bool {
    let clues: Vec<_> =
        cells.iter().map(|cell| cell.text()).filter(|text| !is_any_blank(text)).collect();
    (0..clues.len()).any(|at| clues[..at].contains(&clues[at]))
}

/// Reads a list of symbols: `"A B C D"`, `A,B,C,D`, `ABCD`, `0-9A-F` or `1-16`.
///
/// # Errors
/// The symbols repeat, include `-`, or are not as many as any grid needs.
pub fn parse_symbols(text: &str) -> Result<Symbols, Problem> {
    let text = text.trim();
    let numbers =
        text.split_once('-').and_then(|(a, b)| Some(a.parse::<u8>().ok()?..=b.parse().ok()?));
    let names: Vec<String> = if text.contains(char::is_whitespace) {
        let comma = text.split_whitespace().rev().skip(1).all(|name| name.ends_with(','));
        let names = text.split_whitespace();
        names.map(|name| if comma { name.trim_end_matches(',') } else { name }.into()).collect()
    } else if text.matches(',').count() > 1 {
        text.split(',').map(String::from).collect()
    } else if let Some(numbers) = numbers {
        numbers.map(|number| number.to_string()).collect()
    } else {
        let chars: Vec<char> = text.chars().collect();
        let (mut names, mut rest) = (Vec::new(), &chars[..]);
        while let [first, tail @ ..] = rest {
            let (last, tail) =
                if let ['-', last, tail @ ..] = tail { (last, tail) } else { (first, tail) };
            names.extend((*first..=*last).take(Shape::MAX_SIZE + 1).map(String::from));
            rest = tail;
        }
        names
    };
    if names.iter().any(|name| name == "-") {
        return Err(Problem::DashSymbol);
    } else if Shape::for_any_size(names.len()).is_err() {
        return Err(Problem::NoSuchAlphabet(names.len()));
    }
    Ok(Symbols::new(names)?)
}
