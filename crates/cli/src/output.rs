//! Where results go: standard output, or a file that is replaced only by a complete result.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use atomic_write_file::AtomicWriteFile;
pub(crate) use quadrille_terminal::Screen;
use same_file::Handle;

use crate::args::OutputArgs;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};
use crate::{interrupt, progress};

#[derive(Debug)]
enum Sink {
    Stdout,
    Stderr,
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    /// A new file, which takes the place of the old one in one step.
    Staged(AtomicWriteFile),
}

/// An unbuffered sink. Dropping it without [`Output::finish`] leaves the target as it was.
#[derive(Debug)]
pub(crate) struct Output {
    sink: Sink,
    name: String,
    pub screen: Screen,
}

impl OutputArgs {
    /// Opens the output, unless it is one of `inputs`, in which `-` is standard input.
    pub(crate) fn open(&self, inputs: &[PathBuf]) -> Result<Output> {
        let Some(path) = self.output.as_deref().filter(|path| *path != Path::new("-")) else {
            let is_terminal = io::stdout().is_terminal();
            if !is_terminal {
                refuse_to_overwrite(Handle::stdout(), inputs)?;
            }
            // On Windows, making the stream is what turns escape sequences on.
            let color = AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never;
            let screen = Screen { is_terminal, color };
            return Ok(Output { sink: Sink::Stdout, name: "standard output".into(), screen });
        };
        if path.is_file() {
            refuse_to_overwrite(Handle::from_path(path), inputs)?;
        }
        let name = path.display().to_string();
        let sink =
            open_file(path).map_err(|error| Error::io(format!("cannot write {name}"), error))?;
        let is_terminal = match &sink {
            Sink::Stdout => io::stdout().is_terminal(),
            Sink::Stderr => io::stderr().is_terminal(),
            Sink::Direct(file) => file.is_terminal(),
            Sink::Staged(_) => false,
        };
        let screen = Screen { is_terminal, color: ColorChoice::global() == ColorChoice::Always };
        Ok(Output { sink, name, screen })
    }
}

fn refuse_to_overwrite(output: io::Result<Handle>, inputs: &[PathBuf]) -> Result<()> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
    let Some(output) = output.ok().filter(is_file) else { return Ok(()) };
    let is_output = |input: &&PathBuf| match input.to_str() {
        Some("-") => Handle::stdin().is_ok_and(|input| input == output),
        _ => input.is_file() && Handle::from_path(input).is_ok_and(|input| input == output),
    };
    match inputs.iter().find(is_output) {
        Some(input) => Err(Error::Usage(format!(
            "the output is the same file as the input '{}'; write to another file",
            input.display()
        ))),
        None => Ok(()),
    }
}

fn open_file(path: &Path) -> io::Result<Sink> {
    // Opening the old file changes nothing in it, and fails if it is read-only or a folder.
    let old = match File::options().append(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        old => Some(Handle::from_file(old?)?),
    };
    // A stream may lead to a plain file, which others have open.
    if let Some(old) = &old {
        if Handle::stdout().is_ok_and(|stream| stream == *old) {
            return Ok(Sink::Stdout);
        } else if Handle::stderr().is_ok_and(|stream| stream == *old) {
            return Ok(Sink::Stderr);
        } else if !old.as_file().metadata()?.is_file()
            || path.starts_with("/dev/fd")
            || path.starts_with("/proc")
        {
            return old.as_file().try_clone().map(Sink::Direct);
        }
    }
    // A link stays a link: it is the file at its end, there or not, that is written.
    let mut target = std::path::absolute(path)?;
    while let Ok(next) = fs::read_link(&target) {
        target = target.with_file_name(next);
    }
    interrupt::watch();
    AtomicWriteFile::open(target).map(Sink::Staged)
}

impl Output {
    /// Writes all of `bytes` at once.
    pub(crate) fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let bytes = &*self.screen.safe(bytes.as_ref());
        let to_stdout = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        let written = match &mut self.sink {
            Sink::Stdout if self.screen.is_terminal => progress::suspend(to_stdout),
            Sink::Stdout => to_stdout(),
            Sink::Stderr => progress::suspend(|| io::stderr().write_all(bytes)),
            Sink::Direct(file) => file.write_all(bytes),
            Sink::Staged(file) => file.write_all(bytes),
        };
        written.map_err(|error| Error::io(format!("cannot write {}", self.name), error))
    }

    /// Puts the file in place and returns `status`, if that says that the result is complete. Bad
    /// input that gave no result at all replaces nothing.
    pub(crate) fn finish(self, status: Status) -> Result<Status> {
        interrupt::check()?;
        if let Sink::Staged(file) = self.sink
            && status.is_complete()
            && (status == Status::Success || file.metadata().is_ok_and(|data| data.len() > 0))
        {
            file.commit()
                .map_err(|error| Error::io(format!("cannot write {}", self.name), error))?;
        }
        Ok(status)
    }

    /// Ends a run whose result is only a part of what was asked for, and so replaces no file.
    pub(crate) fn abandon(self, status: Status) -> Result<Status> {
        interrupt::check()?;
        if let Sink::Staged(_) = self.sink {
            let note = format_args!("there is no whole result, so {} was not written", self.name);
            terminal::tell(&Severity::Note.line(note));
        }
        Ok(status)
    }
}

/// Writes many small pieces in a few large ones.
pub(crate) fn stream(output: &mut Output, pieces: impl Iterator<Item = String>) -> Result<()> {
    let mut buffer = String::new();
    for piece in pieces {
        buffer += &piece;
        if buffer.len() >= 1 << 14 {
            interrupt::check()?;
            output.write(std::mem::take(&mut buffer))?;
        }
    }
    output.write(buffer)
}
