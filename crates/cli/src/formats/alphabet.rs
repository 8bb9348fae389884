//! Which tokens are blanks, and which symbols a grid is written in.

use std::collections::BTreeMap;

use quadrille_sudoku::Symbols;

use super::MAX_SIZE;
use super::source::plain;

const DIGITS_AND_LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Whether a token is a blank in every alphabet that we would guess.
pub(super) fn is_blank(token: &str) -> bool {
    matches!(token, "" | "." | "_" | "-" | ".." | "__" | "--" | "-1")
        || matches!(token, "null" | "NULL" | "None" | "nan" | "NaN" | "NA" | "N/A" | "#N/A")
}

/// Whether a token is a blank unless the alphabet holds it.
pub(super) fn may_be_blank(token: &str) -> bool {
    matches!(token, "x" | "X" | "+" | "*" | "?")
}

/// Whether a character can stand for a blank, leaving `0` aside.
pub(super) fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | 'x' | 'X' | '+' | '*' | '?')
}

/// The value of a token. Letter case counts only if two symbols differ by nothing else.
pub(super) fn value_of(token: &str, symbols: &Symbols) -> Option<u8> {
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
pub(super) fn listed(symbols: &Symbols) -> String {
    symbols.iter().collect::<Vec<_>>().join(" ")
}

/// How often each token occurs in a grid.
pub(super) type Tally<'a> = BTreeMap<&'a str, usize>;

/// An alphabet, and the tokens that it cannot account for.
pub(super) struct Guess<'a> {
    pub symbols: Symbols,
    pub misses: Vec<&'a str>,
}

/// The first of the usual alphabets that holds every clue, or else the one that comes nearest.
pub(super) fn guess<'a>(tally: &Tally<'a>, size: usize, packed: bool) -> Guess<'a> {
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
    nearest.map_or_else(
        || Guess { symbols: Symbols::numbers(size), misses: vec![] },
        |(_, guess)| guess,
    )
}

/// 1…n, 1-9A…, 0-9A…, A… and 0…n−1, in the letter case of the clues.
fn usual(tally: &Tally, size: usize, packed: bool, full: bool) -> impl Iterator<Item = Symbols> {
    let clues = || tally.keys().filter(|token| !is_blank(token));
    let letters = || clues().filter(|token| !may_be_blank(token)).flat_map(|token| token.chars());
    let lower = letters().any(char::is_lowercase) && !letters().any(char::is_uppercase);
    // 1-9 and A-Z are one short of 36: some other mark makes up the number.
    let is_mark = |token: &&&str| token.len() == 1 && !token.starts_with(char::is_alphanumeric);
    let mut marks =
        clues().filter(is_mark).filter(|token| size == MAX_SIZE && tally[**token] <= size);
    let mark = marks.next().map_or("", |mark| mark).to_owned();
    let run = move |from: usize, extra: &str| {
        let names = DIGITS_AND_LETTERS[from..].chars().chain(extra.chars()).take(size);
        let names = names.map(|c| if lower { c.to_ascii_lowercase() } else { c }.to_string());
        Symbols::new(names).ok().filter(|symbols| symbols.size() == size)
    };
    // In a full grid, the zeros are symbols, although they would also pass for blanks.
    let order = if full && size > 9 { [2, 4, 0, 1, 3] } else { [0, 1, 2, 3, 4] };
    order.into_iter().filter_map(move |alphabet| match alphabet {
        0 if size < 10 || !packed => Some(Symbols::numbers(size)),
        1 if size > 9 => run(1, &mark),
        2 if size > 9 => run(0, ""),
        3 => run(10, ""),
        4 if size > 9 && !packed => Symbols::new((0..size).map(|n| n.to_string())).ok(),
        _ => None,
    })
}

/// Reads the value of `--symbols`: `"A B C D"`, `A,B,C,D`, `ABCD`, `0-9A-F` or `1-16`.
///
/// # Errors
/// The symbols repeat, include `-`, or are not as many as any grid needs.
pub fn parse_symbols(text: &str) -> Result<Symbols, String> {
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
            names.extend((*first..=*last).take(MAX_SIZE + 1).map(String::from));
            rest = tail;
        }
        names
    };
    if names.iter().any(|name| name == "-") {
        return Err("'-' stands for a blank, and cannot be a symbol".into());
    } else if !super::is_size(names.len()) {
        return Err(format!("no grid has {}", super::fault::counted(names.len(), "symbol")));
    }
    Symbols::new(names).map_err(|error| error.to_string())
}
