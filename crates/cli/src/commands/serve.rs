//! `serve`: the HTTP server and its page.

use std::io::{self, Write};
use std::net::TcpListener;
use std::time::Duration;

use quadrille_web::server::{self, ServerSettings};

use crate::interrupt;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};

/// Serve puzzles over HTTP, and a page on which to play and to learn how the links dance
///
/// The address goes to standard output, and the log to standard error. Ctrl-C stops it.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille serve
  curl 'localhost:8036/api/puzzle?size=16&difficulty=hard'
  curl --data-binary @puzzle.txt localhost:8036/api/solve")]
pub(crate) struct Args {
    /// The address to listen on; any but loopback lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,

    /// The port, or 0 for any that is free [default: 8036, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Give up on a request's search after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,

    /// Give up on a search after this many steps, which are the same on any machine
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,

    /// How many searches run at once on grids up to 9×9, and how many more on larger ones
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    searches: u8,
}

const PORT: u16 = 8036;

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (host, port) = (args.host.trim_matches(['[', ']']), args.port.unwrap_or(PORT));
    let listener = TcpListener::bind((host, port))
        .or_else(|error| match (args.port, error.kind()) {
            (None, io::ErrorKind::AddrInUse) => TcpListener::bind((host, 0)),
            _ => Err(error),
        })
        .map_err(|error| Error::io(format!("cannot listen on {host}, port {port}"), error))?;
    // A log that nobody reads any more is no reason to stop serving.
    let log = tracing_subscriber::fmt().with_writer(io::stderr).log_internal_errors(false);
    log.with_target(false).init();
    let settings = ServerSettings {
        timeout: Duration::from_secs(args.timeout),
        max_steps: args.max_steps.unwrap_or(u64::MAX),
        searches: args.searches.into(),
    };
    let failed = |error| Error::io("cannot serve", error);
    let (address, stop) = (listener.local_addr().map_err(failed)?, interrupt::end_requests()?);
    if !address.ip().is_loopback() {
        terminal::tell(&Severity::Note.line("anyone who can reach this address can use it"));
    }
    let _ = writeln!(io::stdout(), "Quadrille is at http://{address}/");
    server::run(listener, settings, &stop).map_err(failed)?;
    Ok(Status::Success)
}
