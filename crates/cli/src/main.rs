//! The `quadrille` program: arguments, files, threads, progress and exit codes.
//!
//! The work is done by `quadrille-api`, and put into words by `quadrille-terminal`.
//!
//! | Module | Its job |
//! |---|---|
//! | `commands` | One file for each command |
//! | `args`, `help` | The flags that commands share; the list of commands, and the one that was left out |
//! | `input`, `output` | Where puzzles come from, and where results go |
//! | `argument` | Whether an argument that names no file is a puzzle or a web address |
//! | `extension` | The format that an output's name asks for |
//! | `each` | One request of each puzzle, which is all that several commands make |
//! | `pipeline` | Work on all cores, with results in input order |
//! | `terminal`, `progress`, `interrupt` | Standard error; the spinner; Ctrl-C |
//! | `proof` | The two files of `--proof` |
//! | `status` | Errors and exit codes |

mod args;
mod argument;
mod commands;
mod each;
mod extension;
mod help;
mod input;
mod interrupt;
mod output;
mod pipeline;
mod progress;
mod proof;
mod status;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::status::{Error, Status, exit_code};

/// Solves, checks, grades, makes and prints Sudoku puzzles from 4×4 to 36×36.
#[derive(Debug, Parser)]
#[command(name = "quadrille", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// When to use colour; auto uses it on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: clap::ColorChoice,
}

const AFTER_HELP: &str = "\
Examples:
  quadrille solve puzzle.txt
  quadrille check puzzle.txt --explain
  quadrille help solve

The manual and a tutorial are in docs/, in the repository.

Exit codes:
  0  one solution, or success     4  unsolvable
  1  input or output failed       5  bad puzzle
  2  usage error                  6  undecided within the limit
  3  multiple solutions           7  wrong answer
  130  interrupted";

fn main() -> ExitCode {
    let matches = help::grouped(Cli::command()).try_get_matches();
    let mut matches = matches.unwrap_or_else(|error| help::suggest_solve(error).exit());
    let mut cli = Cli::from_arg_matches_mut(&mut matches).unwrap_or_else(|error| error.exit());
    terminal::set_color(cli.color);
    let status = cli.command.run(Cli::command).unwrap_or_else(|error| {
        if !matches!(error, Error::ClosedPipe | Error::Interrupted | Error::Reported(_)) {
            terminal::tell(&terminal::Severity::Error.line(&error));
        }
        Status::from(&error)
    });
    exit_code(status).into()
}
