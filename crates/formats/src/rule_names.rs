//! Which rules a title or a field names.

use quadrille_sudoku::{Cell, Rule};

/// Words that name a rule wherever they stand, without hyphens, and the rule's name.
#[rustfmt::skip]
const SURE: &[(&str, &str)] = &[
    ("windoku", "windoku"), ("hypersudoku", "windoku"), ("antiknight", "anti-knight"),
    ("antiking", "anti-king"), ("nonconsecutive", "non-consecutive"), ("kropki", "Kropki"),
    ("renban", "renban"), ("disjointgroups", "disjoint-groups"), ("sudokux", "diagonal"),
    ("xsudoku", "diagonal"), ("diagonalsudoku", "diagonal"), ("killersudoku", "killer"),
    ("jigsawsudoku", "jigsaw"), ("littlekiller", "little-killer"), ("germanwhispers", "whispers"),
    ("sumdoku", "killer"), ("nonomino", "jigsaw"), ("calcudoku", "calcudoku"), ("kenken", "KenKen"),
    ("futoshiki", "inequality"), ("antidiagonal", "anti-diagonal"), ("antiqueen", "anti-queen"),
];

/// Words that have other meanings too. They name a rule beside one of [`CUES`], or in a title
/// that says nothing else.
#[rustfmt::skip]
const LIKELY: &[(&str, &str)] = &[
    ("killer", "killer"), ("cage", "killer"), ("jigsaw", "jigsaw"), ("irregular", "jigsaw"),
    ("squiggly", "jigsaw"), ("diagonal", "diagonal"), ("hyper", "windoku"), ("nrc", "windoku"),
    ("thermo", "thermometer"), ("thermometer", "thermometer"), ("arrow", "arrow"),
    ("sandwich", "sandwich"), ("knight", "anti-knight"), ("chess", "chess"), ("xv", "XV"),
    ("disjoint", "disjoint-groups"), ("offset", "disjoint-groups"), ("consecutive", "consecutive"),
    ("whisper", "whispers"), ("palindrome", "palindrome"), ("skyscraper", "skyscraper"),
    ("oddeven", "odd-even"), ("evenodd", "odd-even"), ("greaterthan", "inequality"),
    ("inequality", "inequality"), ("comparison", "inequality"), ("toroidal", "toroidal"),
    ("samurai", "samurai"), ("miracle", "miracle"), ("asterisk", "asterisk"), ("argyle", "argyle"),
    ("girandola", "girandola"), ("centerdot", "centre-dot"), ("centredot", "centre-dot"),
    ("fortress", "fortress"), ("quadruple", "quadruple"), ("clone", "clone"), ("x", "diagonal"),
    ("betweenline", "between-line"), ("extraregion", "extra-region"), ("regionsum", "region-sum"),
    ("zipper", "zipper"), ("entropic", "entropic"), ("entropy", "entropic"), ("nabner", "nabner"),
    ("modular", "modular"), ("lockout", "lockout"), ("xsum", "X-sum"), ("diagonale", "diagonal"),
    ("diagonalen", "diagonal"), ("kingsmove", "anti-king"), ("kingmove", "anti-king"),
    ("latinsquare", "Latin square"), ("boxless", "Latin square"), ("parity", "odd-even"),
];

/// Words of [`LIKELY`] that are too common to mean anything in a longer text.
const COMMON: &[&str] = &["x", "offset", "comparison", "clone"];

const CUES: &[&str] = &["sudoku", "rule", "constraint", "variant", "restriction"];
const CLASSIC: &[&str] =
    &["classic", "classical", "standard", "normal", "regular", "vanilla", "plain"];

/// Words that say nothing of rules.
#[rustfmt::skip]
const FILLER: &[&str] = &[
    "puzzle", "grid", "game", "no", "nr", "number", "daily", "weekly", "the", "a", "and", "with",
    "of", "type", "level", "easy", "medium", "hard", "expert", "very", "set", "collection", "none",
    "both", "main",
];

/// What a text says about rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    Nothing,
    Classic,
    /// The names of other rules, somewhere in a text that says more.
    InPassing(Vec<String>),
    /// The names of other rules, beyond doubt.
    Other(Vec<String>),
}

/// The words of a text, in lower case. Each that starts with a digit is just `number`. So is a
/// cell, since `thermo: r1c1 r1c2` is a rule that somebody has tried to give.
pub(crate) fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let bare = |word: &str| match word.starts_with(char::is_numeric) || word.parse::<Cell>().is_ok()
    {
        true => "number".into(),
        false => word.trim_end_matches(char::is_numeric).to_lowercase(),
    };
    words.take(200).map(bare).collect()
}

pub(crate) fn is_among(word: &str, list: &[&str]) -> bool {
    list.contains(&word) || word.strip_suffix('s').is_some_and(|word| list.contains(&word))
}

fn look_up(word: &str, table: &[(&str, &'static str)]) -> Option<&'static str> {
    table.iter().find(|(known, _)| is_among(word, &[known])).map(|(_, rule)| *rule)
}

/// Whether a text names a cell, as one that tries to give a rule does.
pub(crate) fn names_cell(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| word.parse::<Cell>().is_ok())
}

/// What a title says.
pub(crate) fn in_title(text: &str) -> Naming {
    let words = words(text);
    let is_word = |at: Option<usize>, list: &[&str]| {
        at.and_then(|at| words.get(at)).is_some_and(|word| is_among(word, list))
    };
    let speaks_of_symmetry = words.iter().any(|word| word.contains("symmetr"));
    // Each name that stands in the title: its rule, and whether that is beyond doubt.
    let (mut found, mut says_more, mut at) = (Vec::new(), false, 0);
    while at < words.len() {
        let pair = words.get(at..at + 2).map(<[String]>::concat).unwrap_or_default();
        let spellings = [(&pair, 2), (&words[at], 1)];
        let matched = [(SURE, true), (LIKELY, false)].into_iter().find_map(|(table, is_sure)| {
            spellings
                .iter()
                .find_map(|(word, length)| Some((look_up(word, table)?, is_sure, *length)))
        });
        let Some((rule, is_sure, length)) = matched else {
            says_more |= ![CUES, CLASSIC, FILLER].iter().any(|list| is_word(Some(at), list));
            at += 1;
            continue;
        };
        let (before, after) = (at.checked_sub(1), Some(at + length));
        let is_denied = is_word(before, &["no", "not", "non", "without"])
            || is_word(after, &["symmetry", "symmetric", "symmetrical", "wing", "chain", "cycle"]);
        let is_denied = is_denied || (rule == "diagonal" && !is_sure && speaks_of_symmetry);
        let is_cued = is_sure || is_word(before, CUES) || is_word(after, CUES);
        if !is_denied && (is_cued || words[at] != "x") {
            found.push((rule, is_cued, is_among(&words[at], COMMON) && length == 1));
        }
        at += length;
    }
    let is_plain = !says_more || found.iter().any(|(_, is_cued, _)| *is_cued);
    found.retain(|(.., is_common)| is_plain || !is_common);
    let mut names: Vec<String> = found.into_iter().map(|(rule, ..)| rule.into()).collect();
    names.dedup();
    if !names.is_empty() {
        if is_plain { Naming::Other(names) } else { Naming::InPassing(names) }
    } else if words.len() < 6 && words.iter().any(|word| is_among(word, CLASSIC)) {
        Naming::Classic
    } else {
        Naming::Nothing
    }
}

/// What the value of a field such as `variant` says. There, a short name that we do not know is
/// still the name of other rules.
pub(crate) fn in_field(text: &str) -> Naming {
    let mut others = words(text);
    let is_short = others.len() < 3 && text.is_ascii();
    others.retain(|word| ![CUES, FILLER].iter().any(|list| is_among(word, list)));
    match in_title(&format!("rules {text}")) {
        Naming::InPassing(names) if is_short => Naming::Other(names),
        Naming::Nothing if is_short && !others.is_empty() => Naming::Other(vec![others.join(" ")]),
        naming => naming,
    }
}

/// What the key of a field says, if the field is set: `cages`, `isDiagonal`, `anti_knight`.
pub(crate) fn in_key(key: &str) -> Naming {
    let bare: String = key.chars().filter(char::is_ascii_alphabetic).collect();
    let bare = bare.strip_prefix("is").or(bare.strip_prefix("has")).unwrap_or(&bare);
    let known = SURE.iter().chain(LIKELY).chain(&[("regions", "jigsaw"), ("regionmap", "jigsaw")]);
    let mut known = known.filter(|(word, _)| !COMMON.contains(word) && !bare.contains("symmetr"));
    if let Some((_, rule)) =
        known.clone().find(|(word, _)| *word != "hyper" && bare.starts_with(word))
    {
        return Naming::Other(vec![(*rule).into()]);
    }
    match known.find(|(word, _)| word.len() > 3 && bare.contains(word)) {
        Some((_, rule)) => Naming::InPassing(vec![(*rule).into()]),
        None if bare == "x" => Naming::InPassing(vec!["diagonal".into()]),
        None => Naming::Nothing,
    }
}

/// Whether a puzzle with these rules has the kind that a title names.
pub(crate) fn is_supplied(name: &str, rules: &[Rule]) -> bool {
    let kinds: &[&str] = match name {
        "killer" => &["cage"],
        "diagonal" => &["diagonal", "falling-diagonal", "rising-diagonal"],
        "windoku" => &["windoku", "extra-region"],
        "Kropki" | "consecutive" => &["difference", "ratio"],
        "chess" | "miracle" => &["anti-knight", "anti-king"],
        "odd-even" => &["odd", "even"],
        "fortress" => &["maximum", "minimum"],
        "region-sum" => &["region-sum-line"],
        "Latin square" => &["jigsaw"],
        "XV" => &["xv", "negative-xv"],
        "entropic" => &["entropic-line", "global-entropy"],
        "modular" => &["modular-line", "global-modular"],
        "inequality" => &["greater-than"],
        "X-sum" => &["x-sum"],
        "thermometer" => &["thermometer", "slow-thermometer"],
        "arrow" => &["arrow", "double-arrow"],
        _ => &[name],
    };
    rules.iter().any(|rule| kinds.contains(&rule.name()))
}
