//! The commands. Each has a file with its `Args` and its `run`.

mod candidates;
mod check;
mod convert;
mod count;
pub(crate) mod cover;
mod dedupe;
mod generate;
mod grade;
mod hint;
mod manual;
mod mark;
mod matrix;
mod minimise;
#[cfg(feature = "play")]
mod play;
mod print;
#[cfg(feature = "serve")]
mod serve;
mod solve;
mod subject;
mod trace;

use crate::status::{Result, Status};

// Building every command's flags would be a fifth of a short run, so each is built only when it
// is used. Until then, the list of commands needs its first line and its aliases.
#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Solve puzzles, and say whether each has one solution, several or none
    Solve(solve::Args),
    /// Count the solutions of puzzles
    Count(count::Args),
    /// Say what is right or wrong with puzzles, or with answers to them
    Check(check::Args),
    /// Judge what students' solvers wrote, for one puzzle or for a folder of them
    Mark(mark::Args),
    /// Rewrite puzzles in another format
    Convert(convert::Args),
    /// Draw the grid with what each blank cell can hold
    Candidates(candidates::Args),
    /// Explain the easiest next step, and mark its cells
    Hint(hint::Args),
    /// Rate puzzles by the techniques that a person needs for them
    Grade(grade::Args),
    /// Make puzzles that have exactly one solution
    #[command(visible_alias = "create")]
    Generate(generate::Args),
    /// Remove clues from puzzles or full grids until none can go
    #[command(alias = "minimize")]
    Minimise(minimise::Args),
    /// Drop the puzzles that are earlier ones in disguise
    Dedupe(dedupe::Args),
    /// Lay puzzles out as a PDF book or as SVG
    Print(print::Args),
    /// Show a puzzle as an exact-cover matrix, or export it
    Matrix(matrix::Args),
    /// Tell what dancing links does, step by step, and what that means on the grid
    Trace(trace::Args),
    /// Solve any exact-cover problem, written in Knuth's DLX format
    Cover(cover::Args),
    /// Play a puzzle in the terminal
    #[cfg(feature = "play")]
    Play(play::Args),
    /// Serve puzzles over HTTP, and a page on which to play and to learn how the links dance
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page of the program, or of one command
    Man(manual::ManArgs),
}

impl Command {
    /// `program` defines the whole command line.
    pub(crate) fn run(&mut self, program: fn() -> clap::Command) -> Result<Status> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Count(args) => count::run(args),
            Self::Check(args) => check::run(args),
            Self::Mark(args) => mark::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Candidates(args) => candidates::run(args),
            Self::Hint(args) => hint::run(args),
            Self::Grade(args) => grade::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Minimise(args) => minimise::run(args),
            Self::Dedupe(args) => dedupe::run(args),
            Self::Print(args) => print::run(args),
            Self::Matrix(args) => matrix::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Cover(args) => cover::run(args),
            #[cfg(feature = "play")]
            Self::Play(args) => play::run(args),
            #[cfg(feature = "serve")]
            Self::Serve(args) => serve::run(args),
            Self::Completions(args) => manual::completions(args, program()),
            Self::Man(args) => manual::man(args, program()),
        }
    }
}
