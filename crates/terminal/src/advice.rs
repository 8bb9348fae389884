//! The flag that would help. The libraries say what is wrong, and know nothing of flags.

use quadrille_formats::{CannotHold, Entry, Fault, Loss, Note, Problem, quote};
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
    let mut notes = Vec::new();
    if let Ok(puzzle) = &entry.puzzle {
        let kinds = quadrille_api::rule_kinds(puzzle).join(", ");
        if !puzzle.unread().is_empty() {
            let kinds = if kinds.is_empty() { "classic" } else { &kinds };
            notes.push(format!("rules applied: {kinds}"));
            notes.push(format!(
                "not read, so results are for those rules alone: {}",
                quote(puzzle.unread())
            ));
        } else if !kinds.is_empty() {
            notes.push(format!("rules applied: {kinds}"));
        }
    }
    notes.extend(entry.notes.iter().map(advised));
    notes
}

/// What would mend a fault, if that is not plain from its message.
pub fn fault(fault: &Fault) -> Option<String> {
    Some(match &fault.problem {
        Problem::NoPuzzle => {
            "expected rows of cells, or a puzzle a line; --symbols declares unusual symbols".into()
        }
        Problem::NotInFormat(_) => "without --from, the format is detected".into(),
        Problem::Binary => "save it as plain text, in UTF-8".into(),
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
            format!("{supply}; --rules as-read reads the grid without them")
        }
        Problem::Unread { .. } => {
            "if that states a rule, add it with --rules NAME or in JSON; --rules as-read says that the rules read are all of them".into()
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
        Loss::Unread(_) => "use --to json; or --rules as-read, if it states none",
        _ => "use --to grid or --to json",
    };
    format!("{error}; {advice}")
}
