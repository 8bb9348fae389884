//! `--proof NAME`: two files, which appear only once the proof is complete.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use quadrille_dlx::Stop;
use quadrille_learn::ProofError;

use crate::args::OutputArgs;
use crate::output::Output;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};

/// The most nodes in the matrix of a puzzle that is to be proved.
pub(crate) const MAX_NODES: usize = 2_000_000;

/// Removes the proof that has this name, so that it cannot pass for the proof of this run's input.
pub(crate) fn remove_old(name: &Path, inputs: &[PathBuf]) -> Result<()> {
    // Nothing is removed unless both files could be written, and neither is an input.
    open(name, inputs)?;
    for path in paths(name).iter().filter(|path| path.is_file()) {
        fs::canonicalize(path)
            .and_then(fs::remove_file)
            .map_err(|error| Error::io(format!("cannot remove {}", path.display()), error))?;
    }
    Ok(())
}

fn paths(name: &Path) -> [PathBuf; 2] {
    [".cnf", ".drat"].map(|ending| {
        let mut path = name.as_os_str().to_owned();
        path.push(ending);
        path.into()
    })
}

fn open(name: &Path, inputs: &[PathBuf]) -> Result<(Stream, Stream)> {
    let [formula, proof] = paths(name).map(|path| OutputArgs { output: Some(path) }.open(inputs));
    Ok((Stream(formula?), Stream(proof?)))
}

/// Runs a search that writes a formula and a proof, and keeps them as `NAME.cnf` and `NAME.drat`
/// unless its verdict `is_ambiguous`. The inner error is a limit that was reached.
pub(crate) fn write<V>(
    name: &Path,
    inputs: &[PathBuf],
    search: impl FnOnce(&mut dyn Write, &mut dyn Write) -> std::result::Result<V, ProofError>,
    is_ambiguous: impl FnOnce(&V) -> bool,
) -> Result<std::result::Result<V, Stop>> {
    let (mut formula, mut proof) = open(name, inputs)?;
    let verdict = match search(&mut formula, &mut proof) {
        Ok(verdict) => verdict,
        Err(ProofError::Stopped(stop)) => return Ok(Err(stop)),
        Err(ProofError::Io(error)) => return Err(Error::io("no proof was written", error)),
        Err(error) => return Err(Error::Usage(error.to_string())),
    };
    if is_ambiguous(&verdict) {
        terminal::tell(
            &Severity::Note.line("no proof is written: the two solutions are the evidence"),
        );
    } else {
        formula.0.finish(Status::Success)?;
        proof.0.finish(Status::Success)?;
    }
    Ok(Ok(verdict))
}

struct Stream(Output);

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
