//! The commands. Each has a file with its `Args` and its `run`.

mod candidates;
mod check;
mod convert;
mod count;
pub(crate) mod cover;
mod generate;
mod grade;
mod hint;
mod manual;
mod matrix;
#[cfg(feature = "play")]
mod play;
mod print;
#[cfg(feature = "serve")]
mod serve;
mod solve;
mod trace;

use crate::status::{Result, Status};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Check(check::Args),
    Convert(convert::Args),
    Candidates(candidates::Args),
    Hint(hint::Args),
    Grade(grade::Args),
    Generate(generate::Args),
    Print(print::Args),
    Matrix(matrix::Args),
    Trace(trace::Args),
    Cover(cover::Args),
    #[cfg(feature = "play")]
    Play(play::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    pub(crate) fn run(&self) -> Result<Status> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Count(args) => count::run(args),
            Self::Check(args) => check::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Candidates(args) => candidates::run(args),
            Self::Hint(args) => hint::run(args),
            Self::Grade(args) => grade::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Print(args) => print::run(args),
            Self::Matrix(args) => matrix::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Cover(args) => cover::run(args),
            #[cfg(feature = "play")]
            Self::Play(args) => play::run(args),
            #[cfg(feature = "serve")]
            Self::Serve(args) => serve::run(args),
            Self::Completions(args) => manual::completions(args),
            Self::Man(args) => manual::man(args),
        }
    }
}
