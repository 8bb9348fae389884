//! An argument that names no file: it may be a puzzle, a web address, or a mistyped name.

use std::path::Path;

use quadrille_formats::{Options, Problem, read_puzzles};

pub(crate) fn is_web_address(text: &str) -> bool {
    ["http://", "https://", "www."].iter().any(|start| text.to_lowercase().starts_with(start))
}

/// What to do with a web address that holds no puzzle itself.
pub(crate) fn web_advice(address: &str) -> String {
    let fault =
        read_puzzles(address.as_bytes(), &Options::default()).find_map(|it| it.puzzle.err());
    let last_part = address.trim_end_matches('/').splitn(4, '/').nth(3).unwrap_or_default();
    let is_file = Path::new(last_part).extension().is_some_and(|end| end != "html" && end != "php");
    match fault {
        Some(fault) if !is_file && fault.problem != Problem::NoPuzzle => {
            format!("Quadrille downloads nothing, and {}", fault.problem)
        }
        _ => {
            "Quadrille downloads nothing; save the file and give its name, or pipe it in from curl"
                .into()
        }
    }
}

/// Whether an argument that names no file is a puzzle, sound or not, and not a mistyped name.
pub(crate) fn is_puzzle(text: &str, options: &Options) -> bool {
    let cells = text.chars().filter(|c| c.is_ascii_digit() || "._-".contains(*c)).count();
    let named = Path::new(text)
        .extension()
        .is_some_and(|end| end.to_string_lossy().chars().all(char::is_alphabetic) && end.len() > 1);
    let reads = || read_puzzles(text.as_bytes(), options).any(|entry| entry.puzzle.is_ok());
    text.contains('\n')
        || (cells > 40 && !named)
        || (text.len() > 4 && reads() && !(named && text.len() < 60))
}
