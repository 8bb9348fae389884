//! Which puzzle a student's file is about, by its name.

use std::path::Path;

/// Programs and documents. Source code may well hold the words of a verdict.
#[rustfmt::skip]
const NOT_OUTPUT: &[&str] = &[
    "c", "cc", "class", "cpp", "cs", "docx", "exe", "go", "gz", "h", "hpp", "hs", "ipynb", "jar",
    "java", "jpg", "js", "kt", "o", "pdf", "png", "py", "pyc", "rb", "rs", "sh", "ts", "zip",
];

/// How a file is named after a puzzle, such as `p1.txt`. The surest way comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// It has the same stem: `p1.out`, `P1.txt.log`.
    Stem,
    /// Its name or its folder's holds the puzzle's: `solved_p1.txt`, `p1/output.txt`.
    Words,
    /// It has only the puzzle's number: `output1.txt`.
    Number,
}

/// The names of an assignment's puzzles.
#[derive(Clone, Debug)]
pub struct PuzzleNames(Vec<Name>);

#[derive(Clone, Debug)]
struct Name {
    /// With its extension and without, in lower case.
    stems: [String; 2],
    words: Vec<String>,
}

impl PuzzleNames {
    /// The names of these files.
    pub fn new(paths: &[impl AsRef<Path>]) -> Self {
        let name = |path: &Path| {
            let whole = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            Name { stems: [whole, stem(path).to_lowercase()], words: words(&stem(path)) }
        };
        Self(paths.iter().map(|path| name(path.as_ref())).collect())
    }

    /// How a file is named after the puzzles, and the place of each that it is named after. There
    /// are several only if they share a stem. `file` is its path within the student's folder.
    pub fn find(&self, file: &Path) -> Option<(Naming, Vec<usize>)> {
        let extension = file.extension().unwrap_or_default();
        if NOT_OUTPUT.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
            return None;
        }
        let own = stem(file);
        let same = self.places(|name| name.stems.contains(&own.to_lowercase()));
        if !same.is_empty() {
            return Some((Naming::Stem, same));
        }
        for part in file.iter().rev() {
            let part = words(&part.to_string_lossy());
            let held = self.places(|name| position(&part, &name.words).is_some());
            // Of `p1` and `p1-hard`, the longer name is the one that is meant.
            let is_within_another = |&at: &usize| {
                let mut others = held.iter().filter(|&&other| other != at);
                others.any(|&other| position(&self.0[other].words, &self.0[at].words).is_some())
            };
            match held.iter().copied().filter(|at| !is_within_another(at)).collect::<Vec<_>>()[..] {
                [only] => return Some((Naming::Words, vec![only])),
                _ if !held.is_empty() => return None,
                _ => {}
            }
        }
        let own = words(&own);
        let number = only_number(&own)?;
        let numbered = self.places(|name| only_number(&name.words) == Some(number));
        (numbered.len() == 1).then_some((Naming::Number, numbered))
    }

    /// What a file's name says besides a puzzle's: `Ann_Lee`, for `Ann_Lee_p1.txt`.
    pub fn owner(&self, file: &Path) -> Option<String> {
        let (Naming::Words, places) = self.find(Path::new(file.file_name()?))? else { return None };
        let (own, puzzle) = (stem(file), &self.0[places[0]].words);
        let (starts, words): (Vec<_>, Vec<_>) = placed_words(&own).into_iter().unzip();
        let first = position(&words, puzzle)?;
        let after = starts.get(first + puzzle.len()).map_or("", |&start| &own[start..]);
        let owner = [&own[..starts[first]], after].concat();
        let owner = owner.trim_matches(|c: char| !c.is_alphanumeric());
        (!owner.is_empty()).then(|| owner.into())
    }

    fn places(&self, is_wanted: impl Fn(&Name) -> bool) -> Vec<usize> {
        (0..self.0.len()).filter(|&at| is_wanted(&self.0[at])).collect()
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The words and the whole numbers of a name, so that `p1` is no part of `p10`. `solvedP01` has
/// `solved`, `p` and `1`.
fn words(name: &str) -> Vec<String> {
    placed_words(name).into_iter().map(|(_, word)| word).collect()
}

/// The same, each after the byte at which it starts.
fn placed_words(name: &str) -> Vec<(usize, String)> {
    let (mut words, mut last) = (Vec::<(usize, String)>::new(), ' ');
    for (at, next) in name.char_indices() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == next.is_numeric()
            && !(last.is_lowercase() && next.is_uppercase());
        last = next;
        match words.last_mut() {
            _ if !next.is_alphanumeric() => {}
            Some((_, word)) if goes_on && word == "0" => *word = next.into(),
            Some((_, word)) if goes_on => word.extend(next.to_lowercase()),
            _ => words.push((at, next.to_lowercase().collect())),
        }
    }
    words
}

/// Where the words of `part` stand together in `whole`.
fn position(whole: &[String], part: &[String]) -> Option<usize> {
    whole.windows(part.len().max(1)).position(|window| window == part)
}

fn only_number(words: &[String]) -> Option<&String> {
    let mut numbers = words.iter().filter(|word| word.starts_with(char::is_numeric));
    numbers.next().filter(|_| numbers.next().is_none())
}
