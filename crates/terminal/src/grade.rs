//! A grade, as a line or a table.

use std::fmt::Write;

use quadrille_api::{Graded, Outcome, Record};
use quadrille_formats::{Format, Style};
use quadrille_logic::Grade;

use crate::report::{Job, Report};
use crate::style::{CLUE, paint};

/// What a grade's line has besides the grade.
#[derive(Clone, Copy, Debug)]
pub struct GradeColumns {
    /// The puzzle, before it.
    pub puzzle: bool,
    /// The puzzle's tags, after it.
    pub tags: bool,
}

/// Counts a grade and writes it: as a table, for a puzzle that is alone on a terminal.
pub fn write(
    report: &mut Report,
    job: &Job,
    record: &Record<Graded>,
    columns: GradeColumns,
    json: bool,
) {
    let start = report.text.len();
    let (grade, verdict) = (&record.detail.0, record.verdict.unwrap_or(Outcome::Undecided));
    match grade {
        Some(grade) if grade.is_comparable() => report.tally(grade.level().name(), 1),
        Some(grade) => {
            report.tally(grade.level().name(), 1);
            report.note("a grade under variant rules is not comparable with a classic one");
        }
        None => report.record(verdict, 1),
    }
    report.explain(job, record);
    let is_table = job.alone && report.screen.is_terminal && !columns.puzzle;
    if columns.puzzle && !json {
        let style = Style::holding(&record.puzzle, Format::Line).unwrap_or(Format::Json.into());
        let mut line = String::new();
        style.push_puzzle(&mut line, &record.puzzle);
        report.text.extend([line.trim_end(), "\t"]);
    }
    match grade {
        _ if json => return report.json(job, record),
        Some(grade) if is_table => write_table(report, grade),
        Some(grade) => write_line(&mut report.text, grade),
        None => report.line(verdict.words()),
    }
    if columns.tags {
        record.tags.attach(
            &mut report.text,
            start,
            if is_table { Format::Grid } else { Format::Line },
        );
    }
}

fn write_line(out: &mut String, grade: &Grade) {
    let _ = match grade.rating() {
        Some(rating) => write!(out, "{rating}\t{}", grade.level()),
        None => write!(out, "-\t{}", grade.level()),
    };
    for (index, (technique, uses)) in grade.techniques().enumerate() {
        out.extend([if index == 0 { "\t" } else { " " }, technique.name()]);
        let _ = write!(out, ":{uses}");
    }
    out.push('\n');
}

fn write_table(report: &mut Report, grade: &Grade) {
    let level = paint(grade.level(), CLUE, report.screen.color);
    let _ = match grade.rating() {
        Some(rating) => writeln!(report.text, "Rated {rating}: {level}"),
        None => writeln!(report.text, "Not rated: {level}. The techniques run out before the end."),
    };
    for (index, (technique, uses)) in grade.techniques().enumerate() {
        if index == 0 {
            report.text += "\nSteps  Technique\n";
        }
        let _ = writeln!(report.text, "{uses:>5}  {technique}");
    }
}
