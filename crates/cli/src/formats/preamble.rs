//! What the text before a puzzle says about it.

use quadrille_sudoku::Shape;

use super::Options;
use super::alphabet::parse_symbols;
use super::fault::BadPuzzle;
use super::source::Passage;

/// Words in a title that announce other rules.
const OTHER_RULES: &[(&str, &str)] = &[
    ("killer", "killer"),
    ("jigsaw", "jigsaw"),
    ("irregular", "jigsaw"),
    ("diagonal", "diagonal"),
    ("x", "diagonal"),
    ("thermo", "thermometer"),
    ("thermometer", "thermometer"),
    ("hyper", "hyper"),
];

/// What has been gathered since the last puzzle.
#[derive(Default)]
pub(super) struct Preamble {
    /// Numbers on lines of their own.
    pub numbers: Vec<usize>,
    /// From `# box:` and `# symbols:` lines.
    pub declared: Options,
    /// The refusal that awaits the puzzle, if its title names other rules.
    pub other_rules: Option<Box<BadPuzzle>>,
}

impl Preamble {
    /// The last two numbers as a box's height and width, if they suit a grid of this size.
    pub(super) fn shape(&self, size: usize) -> Option<Shape> {
        let [.., height, width] = self.numbers[..] else { return None };
        Shape::new(height, width).ok().filter(|shape| shape.size() == size)
    }

    /// Takes in `# box: 3x2` or `# symbols: A B C D`, perhaps as the first field of a CSV row.
    pub(super) fn declaration(&mut self, text: &str) -> bool {
        let unquoted = text
            .strip_prefix('"')
            .and_then(|text| text.trim_end_matches([',', ';']).strip_suffix('"'));
        let text = unquoted.map_or_else(|| text.into(), |text| text.replace("\"\"", "\""));
        let value = |name| text.strip_prefix(name);
        let padding = [',', ';', '\t'];
        if let Some(shape) =
            value("# box: ").and_then(|text| text.trim_end_matches(padding).parse().ok())
        {
            self.declared.shape = Some(shape);
        } else if let Some(names) = value("# symbols: ")
            && let Ok(symbols) =
                parse_symbols(names.strip_suffix(",,").map_or(names, |n| n.trim_end_matches(',')))
        {
            self.declared.symbols = Some(symbols);
        } else {
            return false;
        }
        true
    }

    /// Looks in a title for the name of other rules, alone or next to the word "Sudoku".
    pub(super) fn title(&mut self, line: &Passage) {
        let text = line.text.to_lowercase();
        let words: Vec<_> = text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|w| w.contains(char::is_alphabetic))
            .take(50)
            .collect();
        let named = |word: &str| match words[..] {
            [only] => only == word && word != "x",
            _ => words.windows(2).any(|pair| pair == [word, "sudoku"] || pair == ["sudoku", word]),
        };
        if let Some((_, rules)) = OTHER_RULES.iter().find(|(word, _)| named(word)) {
            let help = "to read it as a classic puzzle anyway, name its format with --from";
            self.other_rules = Some(BadPuzzle::other_rules(line.line, rules).help(help));
        }
    }
}
