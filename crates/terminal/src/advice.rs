//! The flag that would help. The libraries say what is wrong, and know nothing of flags.

use quadrille_formats::{CannotHold, Entry, Fault, Loss, Note, Problem};
use quadrille_sudoku::{Rule, Shape};

/// How to type a rule that has cells of its own.
pub const JSON_RULES: &str =
    r#"in JSON with "rules":[{"rule":"thermometer","line":["r1c1","r1c2"]}] or the like"#;

/// What a user should know about how an entry was read.
pub fn notes(entry: &Entry) -> Vec<String> {
    let advised = |note: &Note| match note {
        Note::GuessedBox { .. } | Note::LapsedBox(_) => {
            format!("{note}; --box HxW sets another shape")
        }
        Note::ZeroIsSymbol | Note::OddBlank(_) => format!("{note}; --symbols sets the symbols"),
        _ => note.to_string(),
    };
    let is_variant = |puzzle: &&quadrille_sudoku::Puzzle| {
        puzzle.has_rules()
            || entry
                .notes
                .iter()
                .any(|note| matches!(note, Note::UnreadProse | Note::UnreadDrawings))
    };
    let rules =
        entry.puzzle.as_ref().ok().filter(is_variant).map(
            |puzzle| match quadrille_api::rule_kinds(puzzle) {
                kinds if kinds.is_empty() => "rules applied: classic".into(),
                kinds => format!("rules applied: {}", kinds.join(", ")),
            },
        );
    rules.into_iter().chain(entry.notes.iter().map(advised)).collect()
}

/// What would mend a fault, if that is not plain from its message.
pub fn fault(fault: &Fault) -> Option<String> {
    Some(match &fault.problem {
        Problem::NoPuzzle => {
            "expected rows of cells, or a puzzle a line; --symbols declares unusual symbols".into()
        }
        Problem::NotInFormat(_) => "without --from, the format is detected".into(),
        Problem::Binary => "save a document as plain text".into(),
        Problem::TooLarge { what: "document", .. } => {
            "a file with a puzzle on each line, plain or JSON, may be of any size".into()
        }
        Problem::UnclearMargin(lines) => {
            format!("delete the spare {lines}, or write 0 in the blank cells")
        }
        Problem::NotASymbol { listed_on: Some(line), .. } => {
            format!("line {line} lists the symbols; a blank is '-'")
        }
        Problem::NotASymbol { token, symbols, .. }
            if symbols.size() < 10 && token.len() > 1 && token.parse::<u32>().is_ok() =>
        {
            "if these are pencil marks, use --from marks".into()
        }
        Problem::NotASymbol { .. } => {
            "if the puzzle uses other symbols, list them with --symbols".into()
        }
        Problem::SymbolsMisfit { .. } => "check --symbols".into(),
        Problem::BoxMisfit { .. } => "check --box".into(),
        Problem::NeedsBox(size) => format!(
            "give the boxes' height and width, as in --box {}",
            Shape::for_size(*size).ok()?
        ),
        Problem::NamedRules(name) => {
            let supply = match name.as_str() {
                "killer" => "put a map of the cages under the grid, after a line '# cages:'".into(),
                "jigsaw" => {
                    "put a map of the regions under the grid, after a line '# regions:'".into()
                }
                name if name.parse::<Rule>().is_ok() => format!("--rules {name} applies them"),
                _ => format!("give the puzzle in f-puzzles, or {JSON_RULES}"),
            };
            format!("{supply}; --rules classic reads the grid without them")
        }
        _ => return None,
    })
}

/// A loss, and the formats that would avoid it.
pub(crate) fn cannot_hold(error: &CannotHold) -> String {
    let advice = match error.loss {
        Loss::Marks => "use --to marks or --to json",
        Loss::Symbols(_) => "use --to sized or --to json, or change them with convert --relabel",
        Loss::Rule(_) => "use --to f-puzzles or --to json",
        _ => "use --to grid or --to json",
    };
    format!("{error}; {advice}")
}
