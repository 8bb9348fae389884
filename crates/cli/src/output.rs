//! Where results go: standard output, or a file that is replaced only by a complete result.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::args::OutputArgs;
use crate::status::{Error, Result, Status};
use crate::{interrupt, progress};

/// What the reader of the output can see.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Screen {
    pub is_terminal: bool,
    pub color: bool,
}

#[derive(Debug)]
enum Sink {
    Stdout,
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    /// A temporary file, and the file that it will become.
    Staged(NamedTempFile, PathBuf),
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
        let is_terminal = matches!(&sink, Sink::Direct(file) if file.is_terminal());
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
        // `/dev/stdout` may lead to a plain file, which others have open.
        Ok(file)
            if !file.metadata()?.is_file()
                || path.starts_with("/dev/fd")
                || path == Path::new("/dev/stdout") =>
        {
            return Ok(Sink::Direct(file));
        }
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // A link stays a link: it is the file at its end that is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(Path::new("."));
    interrupt::watch();
    let create = |path: &Path| File::create_new(path);
    let staged = tempfile::Builder::new().prefix(".quadrille-").make_in(folder, create)?;
    interrupt::remove_on_exit(staged.path().into());
    if let Some(permissions) = old {
        staged.as_file().set_permissions(permissions)?;
    }
    Ok(Sink::Staged(staged, target))
}

impl Output {
    /// Writes all of `bytes` at once.
    pub(crate) fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let bytes = bytes.as_ref();
        let to_stdout = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        let written = match &mut self.sink {
            Sink::Stdout if self.screen.is_terminal => progress::suspend(to_stdout),
            Sink::Stdout => to_stdout(),
            Sink::Direct(file) => file.write_all(bytes),
            Sink::Staged(file, _) => file.as_file_mut().write_all(bytes),
        };
        written.map_err(|error| Error::io(format!("cannot write {}", self.name), error))
    }

    /// Puts the file in place, if `status` says that the result is complete, and returns `status`.
    pub(crate) fn finish(self, status: Status) -> Result<Status> {
        interrupt::check()?;
        if let Sink::Staged(file, target) = self.sink
            && status.is_complete()
        {
            // Some file systems admit that they are full only when made to write.
            let placed = file.as_file().sync_data().and_then(|()| Ok(file.persist(target)?));
            placed.map_err(|error| Error::io(format!("cannot write {}", self.name), error))?;
        }
        Ok(status)
    }
}
