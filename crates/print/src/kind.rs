//! What each kind of puzzle is called, and how it is played.

use quadrille_sudoku::words::capitalised;
use quadrille_sudoku::{Puzzle, Rule};

use crate::black;
use crate::look::Look;
use crate::words::Words;

const CLASSIC: &str = "Classic";
const SPECIAL: &str = "Special rules";

const HOW_TO_PLAY_CLASSIC: &str = "Fill in the empty cells so that every row, every column and \
    every box with a thick border holds each value exactly once.";

/// What a beginner needs to know about a family, beyond the statements of its rules.
const ADVICE: [(&str, &str); 6] = [
    ("Killer", "A cage is a dashed outline. Two cells that sum to 3 must hold 1 and 2."),
    ("Thermometer", "They may rise by more than 1, as in 2, 5, 6."),
    ("Arrow", "A value may repeat on an arrow, if the other rules allow it."),
    ("Kropki", "Unless a puzzle says otherwise, not every possible dot is shown."),
    ("Odd-even", "A cell with no mark may be either."),
    (SPECIAL, "Such a puzzle has its own rules, which are printed below it."),
];

/// The name of a rule's family. Rules that are met together, such as odd and even, share one.
fn family(rule: &Rule, puzzle: &Puzzle) -> String {
    let has_dots = || puzzle.rules().iter().any(|it| matches!(it.name(), "difference" | "ratio"));
    let name = match rule.name() {
        "cage" => "killer",
        "difference" | "ratio" => "kropki",
        "non-consecutive" | "negative-ratio" if has_dots() => "kropki",
        "xv" | "negative-xv" => "XV",
        "odd" | "even" => "odd-even",
        "falling-diagonal" | "rising-diagonal" => "diagonal",
        "maximum" | "minimum" => "fortress",
        "table" | "pairs" | "all-pairs" | "sum" | "equal-sums" | "regex" | "automaton"
        | "any-of" | "all-of" => SPECIAL,
        name => name,
    };
    let has_hyphen = ["anti-", "non-", "odd-", "x-"].iter().any(|start| name.starts_with(start));
    let name = if has_hyphen { name.to_owned() } else { name.replace('-', " ") };
    capitalised(&name)
}

/// The families of a puzzle's rules, in alphabetical order.
fn families(puzzle: &Puzzle) -> Vec<String> {
    let mut families: Vec<_> = puzzle.rules().iter().map(|rule| family(rule, puzzle)).collect();
    if families.is_empty() && !puzzle.unread().is_empty() {
        families.push(SPECIAL.into());
    }
    families.sort_unstable();
    families.dedup();
    families
}

/// Whether a puzzle has no rules but the classic ones.
pub fn is_classic(puzzle: &Puzzle) -> bool {
    !puzzle.has_rules() && puzzle.unread().is_empty()
}

/// The name of a puzzle's kind, such as `Classic`, `Killer 6×6` or `Diagonal + Jigsaw`.
pub fn kind(puzzle: &Puzzle, words: &Words) -> String {
    let name = match &families(puzzle)[..] {
        [] => words.say(CLASSIC),
        [only] => words.say(only),
        [first, second] => format!("{} + {}", words.say(first), words.say(second)),
        _ => words.say("Mixed rules"),
    };
    match puzzle.shape().size() {
        9 => name,
        size => format!("{name} {size}×{size}"),
    }
}

/// A puzzle's rules in words: the setter's prose, and then each kind of rule once.
pub(crate) fn statement(puzzle: &Puzzle, look: Look) -> String {
    let mut sentences: Vec<String> = puzzle.extras().prose().map(String::from).collect();
    for rule in puzzle.rules() {
        push_once(&mut sentences, sentence(rule, look));
    }
    sentences.join(" ")
}

fn sentence(rule: &Rule, look: Look) -> String {
    look.words.say(&if look.is_black { black::statement(rule) } else { rule.statement() })
}

fn push_once(sentences: &mut Vec<String>, sentence: String) {
    if !sentences.contains(&sentence) {
        sentences.push(sentence);
    }
}

/// A heading and a paragraph for classic Sudoku, and then for each family that the puzzles have.
pub(crate) fn how_to_play<'a>(
    puzzles: impl Iterator<Item = &'a Puzzle>,
    look: Look,
) -> Vec<(String, String)> {
    let words = look.words;
    let mut parts = vec![(CLASSIC.to_owned(), vec![words.say(HOW_TO_PLAY_CLASSIC)])];
    for puzzle in puzzles {
        push_once(&mut parts[0].1, values(puzzle, words));
        for name in families(puzzle) {
            if parts.iter().all(|(known, _)| *known != name) {
                let opening = match &*name {
                    "Jigsaw" => "The classic rules hold, with regions in place of the boxes.",
                    _ => "The classic rules hold.",
                };
                parts.push((name, vec![words.say(opening)]));
            }
        }
        for rule in puzzle.rules() {
            let name = family(rule, puzzle);
            let part = parts.iter_mut().find(|(known, _)| *known == name && name != SPECIAL);
            if let Some((_, sentences)) = part {
                push_once(sentences, sentence(rule, look));
            }
        }
    }
    let finish = |(name, mut sentences): (String, Vec<String>)| {
        if let Some((_, advice)) = ADVICE.iter().find(|(family, _)| *family == name) {
            sentences.push(words.say(advice));
        }
        (words.say(&name), sentences.join(" "))
    };
    parts.into_iter().map(finish).collect()
}

/// "In a 9×9 grid the values are 1–9."
fn values(puzzle: &Puzzle, words: &Words) -> String {
    let (size, symbols) = (puzzle.shape().size(), puzzle.symbols());
    let are_numbers = symbols.iter().zip(1..).all(|(name, number)| name.parse() == Ok(number));
    let values =
        if are_numbers { format!("1–{size}") } else { Vec::from_iter(symbols.iter()).join(" ") };
    let blanks = [("{size}", format!("{size}×{size}")), ("{values}", values)];
    words.fill("In a grid of {size} the values are {values}.", &blanks)
}
