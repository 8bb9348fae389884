//! The program's own help, with its commands grouped by what people want to do.

use std::fmt::Write;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use quadrille_formats::{Options, escape};

use crate::argument::{is_puzzle, is_web_address};

const GROUPS: &[(&str, &[&str])] = &[
    ("Solve", &["solve", "count", "check", "candidates", "hint", "grade"]),
    ("Set and publish", &["generate", "minimise", "dedupe", "convert", "print"]),
    ("Play", &["play", "serve"]),
    ("Teach and learn", &["matrix", "trace", "mark"]),
    ("Solve other problems", &["cover"]),
    ("Set up", &["completions", "man"]),
];

/// The program, with the groups in place of clap's one list.
pub(crate) fn grouped(program: clap::Command) -> clap::Command {
    let (heading, name) = (*program.get_styles().get_header(), *program.get_styles().get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        let commands = names.iter().filter_map(|name| program.find_subcommand(name));
        for (at, command) in commands.enumerate() {
            if at == 0 {
                let _ = writeln!(template, "\n{heading}{title}:{heading:#}");
            }
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(template, "  {name}{:<13}{name:#}{about}", command.get_name());
        }
    }
    let _ = write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    program.help_template(template)
}

/// Adds the command that was probably meant, to the error for a puzzle that came with none.
pub(crate) fn suggest_solve(mut error: clap::Error) -> clap::Error {
    let args: Vec<String> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into()).collect();
    let is_unknown =
        matches!(error.kind(), ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument);
    let Some(first) = args.first().filter(|_| is_unknown) else { return error };
    let is_command = GROUPS.iter().any(|(_, names)| names.contains(&first.as_str()));
    let is_file = Path::new(first).is_file() || Path::new(first).extension().is_some();
    let is_input = is_file || is_web_address(first) || is_puzzle(first, &Options::default());
    if is_command || !is_input {
        return error;
    }
    let mut words: Vec<String> = args.iter().map(|arg| quoted(arg)).collect();
    if let [_, second] = &args[..]
        && !second.starts_with('-')
        && !Path::new(second).exists()
        && !is_puzzle(second, &Options::default())
    {
        words.insert(1, "-o".into());
    }
    if first.starts_with('-') {
        words.insert(0, "-p".into());
    }
    let command = if first.ends_with(".dlx") { "cover" } else { "solve" };
    let tip = format!("to solve it, run: quadrille {command} {}", words.join(" "));
    error.remove(ContextKind::SuggestedSubcommand);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

/// An argument as it would be typed to a shell.
fn quoted(arg: &str) -> String {
    let is_plain = arg.chars().all(|c| c.is_alphanumeric() || "._-/:=,+".contains(c));
    if is_plain { arg.into() } else { format!("'{}'", escape(arg).replace('\'', "'\\''")) }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_listed_once_with_the_first_line_of_its_own_help() {
        let help = super::grouped(crate::Cli::command()).render_help().to_string();
        let mut built = crate::Cli::command();
        built.build();
        for command in built.get_subcommands().filter(|command| command.get_name() != "help") {
            let line = format!("  {:<13}{}\n", command.get_name(), command.get_about().unwrap());
            assert_eq!(help.matches(&line).count(), 1, "{line}");
        }
    }
}
