//! `mark`: the marks of a class, as lines, a table, CSV or JSON.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use quadrille_api::{Key, Mark, Outcome};
use quadrille_sudoku::words::{FORMULA_STARTS, counted};
use quadrille_teach::export::csv_line;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::columns::{padded, widest};
use crate::{CLUE, FAULT, HIGHLIGHT, Status, escape, json_text, paint};

/// The puzzles of a wider table are numbered, and named below it.
const SCREEN: usize = 100;

/// Every student's mark for every puzzle.
#[derive(Debug)]
pub struct Marksheet {
    puzzles: Vec<String>,
    verdicts: Vec<Option<Outcome>>,
    students: Vec<String>,
    rows: Vec<StudentMarks>,
}

/// What came of one student's work.
#[derive(Debug)]
pub struct StudentMarks {
    /// Their file or folder.
    pub student: PathBuf,
    /// A mark for each key.
    pub marks: Vec<Mark>,
    /// The files that they handed in, and that no mark rests on.
    pub unused: Vec<String>,
}

/// The `short` form of each path; or all of each, if any two of those
/// are the same.
fn names<'a>(
    paths: impl Iterator<Item = &'a Path> + Clone,
    short: fn(&Path) -> Option<&std::ffi::OsStr>,
) -> Vec<String> {
    let is_clear =
        paths.clone().filter_map(short).collect::<HashSet<_>>().len() == paths.clone().count();
    let name = |path: &'a Path| short(path).filter(|_| is_clear).unwrap_or(path.as_os_str());
    paths.map(|path| name(path).to_string_lossy().into()).collect()
}

fn word(mark: &Mark) -> (&'static str, Style) {
    match mark.correct {
        Some(true) if !mark.lapses.is_empty() => ("right*", HIGHLIGHT),
        Some(true) => ("right", AnsiColor::Green.on_default()),
        Some(false) => ("wrong", FAULT),
        None => ("undecided", HIGHLIGHT),
    }
}

fn score(row: &[Mark]) -> usize {
    row.iter().filter(|mark| mark.correct == Some(true)).count()
}

/// Why a mark is not right, if it is not.
fn failing(mark: &Mark) -> Option<String> {
    (mark.correct != Some(true)).then(|| mark.reason.clone())
}

/// The lapses that a mark was given in spite of. Where they made it wrong, they are its reason.
fn forgiven(mark: &Mark) -> Option<String> {
    (mark.correct == Some(true) && !mark.lapses.is_empty()).then(|| mark.lapses.join("; "))
}

impl Marksheet {
    /// A sheet with a column for each key.
    pub fn new(keys: &[(PathBuf, Key)], rows: Vec<StudentMarks>) -> Self {
        Self {
            puzzles: names(keys.iter().map(|(path, _)| &**path), Path::file_stem),
            verdicts: keys.iter().map(|(_, key)| key.verdict()).collect(),
            students: names(rows.iter().map(|row| &*row.student), Path::file_name),
            rows,
        }
    }

    /// That of the worst mark.
    pub fn status(&self) -> Status {
        let status = |mark: &Mark| match mark.correct {
            Some(true) => Status::Success,
            Some(false) => Status::WrongAnswer,
            None => Status::Undecided,
        };
        self.rows.iter().flat_map(|row| &row.marks).map(status).max().unwrap_or_default()
    }

    fn rows(&self) -> impl Iterator<Item = (&String, &StudentMarks)> {
        self.students.iter().zip(&self.rows)
    }

    /// What `remark` has to say about each mark of a row, after the puzzle's name.
    fn remarks(&self, row: &StudentMarks, remark: fn(&Mark) -> Option<String>) -> Vec<String> {
        if let [first, _, _, ..] = &row.marks[..]
            && let Some(words) = remark(first)
            && row.marks.iter().all(|mark| remark(mark).as_ref() == Some(&words))
        {
            return vec![format!("every puzzle: {words}")];
        }
        let marks = self.puzzles.iter().zip(&row.marks);
        marks.filter_map(|(puzzle, mark)| Some(format!("{puzzle}: {}", remark(mark)?))).collect()
    }

    /// For one puzzle, a line for each student. For more, a table, and then the reasons.
    pub fn text(&self, color: bool) -> String {
        let mut out = if self.puzzles.len() > 1 { self.table(color) } else { String::new() };
        let width = widest(self.students.iter());
        for (student, row) in self.rows() {
            let mut lines = Vec::new();
            if self.puzzles.len() > 1 {
                let lapse = |mark: &Mark| Some(format!("right, but {}", forgiven(mark)?));
                lines = [self.remarks(row, failing), self.remarks(row, lapse)].concat();
            }
            if !row.unused.is_empty() {
                lines.push(format!("not used: {}", row.unused.join(", ")));
            }
            if let [mark] = &row.marks[..] {
                let (word, style) = word(mark);
                let word = paint(word.trim_end_matches('*'), style, color);
                let why = match forgiven(mark) {
                    Some(lapses) => format!(", but {lapses}"),
                    None => format!(": {}", mark.reason),
                };
                out += &format!("{}  {word}{}.\n", padded(student, width), escape(&why));
            } else if !lines.is_empty() {
                out += &format!("\n{}\n", paint(escape(student), CLUE, color));
            }
            out.extend(lines.iter().map(|line| format!("  {}.\n", escape(line))));
        }
        out
    }

    fn table(&self, color: bool) -> String {
        let margin = widest(self.students.iter()).max("student".len());
        let named: usize = self.puzzles.iter().map(|name| escape(name).width().max(5) + 2).sum();
        let is_wide = margin + named + 8 > SCREEN;
        let mut headings = self.puzzles.clone();
        if is_wide {
            headings = (1..=headings.len()).map(|number| number.to_string()).collect();
        }
        let cell = |mark: &Mark| match (word(mark), is_wide) {
            (("undecided", style), _) => ("?", style),
            (("right", style), true) => ("+", style),
            (("right*", style), true) => ("*", style),
            ((_, style), true) => ("x", style),
            (word, false) => word,
        };
        let line = |first: &str, cells: Vec<(&str, Style)>, last: &str| {
            let (least, gap) = if is_wide { (1, 1) } else { (5, 2) };
            let cells = cells.iter().zip(&headings).map(|(&(text, style), heading)| {
                paint(padded(text, escape(heading).width().max(least) + gap), style, color)
            });
            format!("{}  {}{last}\n", padded(first, margin), String::from_iter(cells))
        };
        let mut out = line("student", headings.iter().map(|it| (&**it, CLUE)).collect(), "score");
        for (student, StudentMarks { marks: row, .. }) in self.rows() {
            out += &line(
                student,
                row.iter().map(cell).collect(),
                &format!("{}/{}", score(row), row.len()),
            );
        }
        let perfect = self.rows.iter().filter(|row| score(&row.marks) == row.marks.len()).count();
        out += &format!("All right: {perfect} of {}.\n", counted(self.students.len(), "student"));
        if self.rows.iter().flat_map(|row| &row.marks).any(|mark| forgiven(mark).is_some()) {
            out += "* is right, but not in the prescribed form. --strict counts it as wrong.\n";
        }
        if is_wide {
            out += "\n+ is right, and x is wrong. The puzzles:\n";
            out.extend(
                (1..)
                    .zip(&self.puzzles)
                    .map(|(number, name)| format!("{number:>4}  {}\n", escape(name))),
            );
        }
        out
    }

    /// A row for each student: 1 or 0 for each puzzle, their sum, and all that is said of them.
    pub fn csv(&self) -> String {
        let mut header = vec!["student".to_owned()];
        header.extend(self.puzzles.iter().map(|name| text_field(name)));
        header.extend(["score", "reasons", "lapses", "unused"].map(String::from));
        let mut rows = vec![header];
        for (student, row) in self.rows() {
            let point = |mark: &Mark| mark.correct.map(|it| u8::from(it).to_string());
            let mut fields = vec![text_field(student)];
            fields.extend(row.marks.iter().map(|mark| point(mark).unwrap_or_default()));
            fields.push(score(&row.marks).to_string());
            fields.push(text_field(&self.remarks(row, failing).join(". ")));
            fields.push(text_field(&self.remarks(row, forgiven).join(". ")));
            fields.push(text_field(&row.unused.join(", ")));
            rows.push(fields);
        }
        let out: String = rows.iter().map(csv_line).collect();
        // Without a byte order mark, Excel takes the text for Windows-1252.
        if out.is_ascii() { out } else { format!("\u{feff}{out}") }
    }

    /// An object for each mark.
    pub fn json(&self) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            student: &'a str,
            puzzle: &'a str,
            verdict: Option<Outcome>,
            #[serde(flatten)]
            mark: &'a Mark,
            unused: &'a [String],
        }
        let lines = self.rows().flat_map(|(student, row)| {
            let marks = self.puzzles.iter().zip(&self.verdicts).zip(&row.marks);
            marks.map(|((puzzle, &verdict), mark)| {
                json_text(&Line { student, puzzle, verdict, mark, unused: &row.unused }) + "\n"
            })
        });
        lines.collect()
    }
}

/// A text that a spreadsheet would take for a formula, a number, a date or a truth value gets an
/// apostrophe before it.
fn text_field(text: &str) -> String {
    let is_numeric = text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| !c.is_alphabetic() || c.eq_ignore_ascii_case(&'e'));
    let is_value = is_numeric || ["true", "false"].contains(&&*text.to_lowercase());
    let is_formula = text.trim_start().starts_with(FORMULA_STARTS);
    format!("{}{}", if is_value || is_formula { "'" } else { "" }, escape(text))
}
