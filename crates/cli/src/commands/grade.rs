//! `grade`: how hard each puzzle is for a person.

use std::collections::HashMap;
use std::fmt::Write;

use quadrille::formats::push_json_grid;
use quadrille_logic::{Grade, GradeError, Reasoner};
use quadrille_sudoku::{Engine, Grid, Limits, Puzzle, Solver, Stop, Verdict};

use crate::args::{InputArgs, LimitArgs, OutputArgs, ThreadArgs};
use crate::input::Job;
use crate::pipeline::Pipeline;
use crate::report::{Outcome, Report};
use crate::search::why_unsolvable;
use crate::status::{Result, Status};
use crate::terminal::{self, Level};

/// Rate puzzles by the techniques that a person needs for them
///
/// The rating is that of the hardest step when the easiest is always taken, on Sudoku Explainer's
/// scale. The levels are easy (up to 1.5), medium (2.5), hard (4.0), expert (6.9) and extreme.
///
/// Prints a line for each puzzle: the rating, the level and how often each technique was used,
/// with tabs between them. The rating is - if the techniques do not finish the puzzle.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille grade puzzle.txt
  quadrille grade --stats collection.sdm -o grades.tsv")]
pub(crate) struct Args {
    /// Sum up the levels and the time on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    limits: LimitArgs,

    /// Print one JSON object for each puzzle
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let output = args.output.open(&args.input.paths())?;
    let threads = args.threads.count();
    let pipeline = Pipeline { output, threads, doing: "Grading", stats: args.stats };
    pipeline.each_puzzle(args.input.open(), Grader::default, |grader, job, report| {
        grade(args, grader, job, report);
    })
}

fn grade(args: &Args, grader: &mut Grader, job: &Job, report: &mut Report) {
    let Ok(puzzle) = report.puzzle(job, args.json) else {
        if !args.json {
            let _ = writeln!(report.text, "{}", Outcome::Bad.words());
        }
        return;
    };
    let limits = args.limits.start();
    let graded = if args.json {
        grader.write_record(report, job.index, puzzle, &limits, None)
    } else {
        grader.reasoner.grade(puzzle, &limits)
    };
    match graded {
        Ok(grade) => {
            report.tally(grade.level().name(), 1);
            if !args.json && job.alone && report.screen.is_terminal {
                write_table(report, &grade);
            } else if !args.json {
                write_line(&mut report.text, &grade);
            }
        }
        Err(error) => {
            let outcome = refuse(report, job, puzzle, error);
            if !args.json {
                let _ = writeln!(report.text, "{}", outcome.words());
            }
        }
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
    let level = terminal::paint(grade.level(), terminal::CLUE, report.screen.color);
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

fn outcome(error: GradeError) -> Outcome {
    match error {
        GradeError::Unsolvable => Outcome::Unsolvable,
        GradeError::Multiple => Outcome::Multiple,
        GradeError::Stopped(_) => Outcome::Undecided,
    }
}

fn reason(puzzle: &Puzzle, error: GradeError) -> String {
    match error {
        GradeError::Unsolvable => format!("{error}: {}", why_unsolvable(puzzle).0),
        _ => error.to_string(),
    }
}

/// Records that a puzzle is not known to have exactly one solution, and says why.
pub(super) fn refuse(
    report: &mut Report,
    job: &Job,
    puzzle: &Puzzle,
    error: GradeError,
) -> Outcome {
    report.record(outcome(error), 1);
    report.say(Level::Note, job, reason(puzzle, error));
    outcome(error)
}

/// A worker's reasoner and solvers, which are kept from one puzzle to the next.
#[derive(Debug, Default)]
pub(super) struct Grader {
    pub reasoner: Reasoner,
    solvers: HashMap<Engine, Solver>,
}

impl Grader {
    /// Up to two solutions, and the engine that looked for them.
    pub(super) fn solve(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> (std::result::Result<Vec<Grid>, Stop>, Engine) {
        let engine = Engine::Auto.for_collection(puzzle.shape());
        let solver = self.solvers.entry(engine).or_insert_with(|| Solver::new(engine));
        let solutions = solver.solve(puzzle, limits).map(|verdict| match verdict {
            Verdict::Unsolvable => Vec::new(),
            Verdict::Unique(only) => vec![only],
            Verdict::Multiple(first, second) => vec![first, second],
        });
        (solutions, solver.stats().engine)
    }

    /// Writes the record that `solve` would, with the grade and any seed added.
    pub(super) fn write_record(
        &mut self,
        report: &mut Report,
        index: u64,
        puzzle: &Puzzle,
        limits: &Limits,
        seed: Option<u64>,
    ) -> std::result::Result<Grade, GradeError> {
        let (solutions, engine) = self.solve(puzzle, limits);
        let graded = match solutions.as_deref() {
            Err(&stop) => Err(stop.into()),
            Ok([]) => Err(GradeError::Unsolvable),
            Ok([_]) => self.reasoner.grade(puzzle, limits),
            Ok(_) => Err(GradeError::Multiple),
        };
        let outcome = graded.as_ref().map_or_else(|&error| outcome(error), |_| Outcome::Unique);
        report.open_record(index, outcome, Some(puzzle));
        report.text += ",\"solutions\":[";
        for (count, solution) in solutions.iter().flatten().enumerate() {
            report.text += if count == 0 { "" } else { "," };
            push_json_grid(&mut report.text, solution, puzzle.symbols());
        }
        report.text.push(']');
        report.field("engine", engine.name());
        if let Some(seed) = seed {
            report.field("seed", seed);
        }
        let grade = graded.as_ref().ok();
        report.field("rating", grade.and_then(Grade::rating).map(f64::from));
        report.field("level", grade.map(|grade| grade.level().name()));
        match &graded {
            Ok(grade) => {
                report.text += ",\"techniques\":{";
                for (count, (technique, uses)) in grade.techniques().enumerate() {
                    let comma = if count == 0 { "" } else { "," };
                    let _ = write!(report.text, "{comma}\"{}\":{uses}", technique.name());
                }
                report.text.push('}');
            }
            Err(error) => report.field("reason", reason(puzzle, *error)),
        }
        report.close_record();
        graded
    }
}
