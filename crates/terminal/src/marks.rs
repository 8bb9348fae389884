//! `mark`: the marks of a class, as lines, a table, CSV or JSON.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use quadrille_api::{Key, Mark, Outcome};
use quadrille_sudoku::words::counted;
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
    /// A row for each student.
    marks: Vec<Vec<Mark>>,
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
        Some(true) => ("right", AnsiColor::Green.on_default()),
        Some(false) => ("wrong", FAULT),
        None => ("undecided", HIGHLIGHT),
    }
}

fn score(row: &[Mark]) -> usize {
    row.iter().filter(|mark| mark.correct == Some(true)).count()
}

impl Marksheet {
    /// `marks` has a row for each student, with a mark for each key.
    pub fn new(keys: &[(PathBuf, Key)], students: &[PathBuf], marks: Vec<Vec<Mark>>) -> Self {
        Self {
            puzzles: names(keys.iter().map(|(path, _)| &**path), Path::file_stem),
            verdicts: keys.iter().map(|(_, key)| key.verdict()).collect(),
            students: names(students.iter().map(|path| &**path), Path::file_name),
            marks,
        }
    }

    /// That of the worst mark.
    pub fn status(&self) -> Status {
        let status = |mark: &Mark| match mark.correct {
            Some(true) => Status::Success,
            Some(false) => Status::WrongAnswer,
            None => Status::Undecided,
        };
        self.marks.iter().flatten().map(status).max().unwrap_or_default()
    }

    fn rows(&self) -> impl Iterator<Item = (&String, &Vec<Mark>)> {
        self.students.iter().zip(&self.marks)
    }

    /// The puzzles that a row does not have right, each with the reason.
    fn reasons(&self, row: &[Mark]) -> Vec<String> {
        let marks = self.puzzles.iter().zip(row).filter(|(_, mark)| mark.correct != Some(true));
        marks.map(|(puzzle, mark)| format!("{puzzle}: {}", mark.reason)).collect()
    }

    /// For one puzzle, a line for each student. For more, a table, and then the reasons.
    pub fn text(&self, color: bool) -> String {
        if self.puzzles.len() > 1 {
            let why = |(student, row): (&String, &Vec<Mark>)| {
                let lines = self.reasons(row).into_iter().map(|it| format!("  {}.\n", escape(&it)));
                let lines: String = lines.collect();
                (!lines.is_empty())
                    .then(|| format!("\n{}\n{lines}", paint(escape(student), CLUE, color)))
            };
            return self.table(color) + &String::from_iter(self.rows().filter_map(why));
        }
        let width = widest(self.students.iter());
        let line = |(student, row): (&String, &Vec<Mark>)| {
            let (word, style) = word(&row[0]);
            format!(
                "{}  {}: {}.\n",
                padded(student, width),
                paint(word, style, color),
                escape(&row[0].reason)
            )
        };
        self.rows().map(line).collect()
    }

    fn table(&self, color: bool) -> String {
        let margin = widest(self.students.iter()).max("student".len());
        let named: usize = self.puzzles.iter().map(|name| escape(name).width().max(5) + 2).sum();
        let is_wide = margin + named + 8 > SCREEN;
        let mut headings = self.puzzles.clone();
        (1..)
            .zip(&mut headings)
            .filter(|_| is_wide)
            .for_each(|(number, it)| *it = format!("{number}"));
        let cell = |mark: &Mark| match (word(mark), is_wide) {
            (("undecided", style), _) => ("?", style),
            ((word, style), true) => (if word == "right" { "+" } else { "x" }, style),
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
        for (student, row) in self.rows() {
            out += &line(
                student,
                row.iter().map(cell).collect(),
                &format!("{}/{}", score(row), row.len()),
            );
        }
        let perfect = self.marks.iter().filter(|row| score(row) == row.len()).count();
        out += &format!("All right: {perfect} of {}.\n", counted(self.students.len(), "student"));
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

    /// A row for each student: 1 or 0 for each puzzle, their sum, and the reasons.
    pub fn csv(&self) -> String {
        let names = self.puzzles.iter().map(|name| text_field(name));
        let mut rows = vec![
            [vec!["student".into()], names.collect(), vec!["score".into(), "reasons".into()]]
                .concat(),
        ];
        for (student, marks) in self.rows() {
            let points = marks
                .iter()
                .map(|mark| mark.correct.map_or(String::new(), |it| u8::from(it).to_string()));
            let mut row = vec![text_field(student)];
            row.extend(points);
            row.extend([score(marks).to_string(), text_field(&self.reasons(marks).join(". "))]);
            rows.push(row);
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
        }
        let lines = self.rows().flat_map(|(student, row)| {
            let marks = self.puzzles.iter().zip(&self.verdicts).zip(row);
            marks.map(|((puzzle, &verdict), mark)| {
                json_text(&Line { student, puzzle, verdict, mark }) + "\n"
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
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_value || is_formula { "'" } else { "" }, escape(text))
}
