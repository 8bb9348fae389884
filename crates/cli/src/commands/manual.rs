//! `completions` and `man`, both made from the definition of the command line.

use crate::args::OutputArgs;
use crate::status::{Error, Result, Status};

/// Print a script that completes commands and flags in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  source <(quadrille completions bash)")]
pub(crate) struct CompletionsArgs {
    /// The shell to write for
    shell: clap_complete::Shell,

    #[command(flatten)]
    output: OutputArgs,
}

/// Print the manual page of the program, or of one command
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  quadrille man solve | man -l -")]
pub(crate) struct ManArgs {
    /// The command whose page to print
    command: Option<String>,

    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn completions(args: &CompletionsArgs, mut command: clap::Command) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "quadrille", &mut script);
    write(&args.output, &script)
}

pub(crate) fn man(args: &ManArgs, mut command: clap::Command) -> Result<Status> {
    command.build();
    if let Some(name) = &args.command {
        let unknown =
            || Error::Usage(format!("there is no command '{name}'; see quadrille --help"));
        command = command.find_subcommand(name).ok_or_else(unknown)?.clone();
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(command)
        .render(&mut page)
        .map_err(|error| Error::io("cannot make the page", error))?;
    write(&args.output, &page)
}

fn write(args: &OutputArgs, bytes: &[u8]) -> Result<Status> {
    args.format(None::<()>, |_| None)?;
    let mut output = args.open(&[])?;
    output.write(bytes)?;
    output.finish(Status::Success)
}
