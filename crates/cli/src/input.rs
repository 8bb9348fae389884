//! Where puzzles come from: files, standard input and the command line, as one stream.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use quadrille_api::{Workspace, solve_if_unread};
use quadrille_formats::{Entry, MAX_DOCUMENT, Options, Piece, Reader};
use quadrille_sudoku::{Limits, Puzzle};
pub(crate) use quadrille_terminal::Job;
use quadrille_terminal::advice;

use crate::args::InputArgs;
use crate::argument::{is_puzzle, is_web_address, web_advice};
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};
use crate::{interrupt, progress};

/// Consecutive puzzles of one file, or the failure to read them.
#[derive(Debug)]
pub(crate) struct Part {
    first_index: u64,
    pub file: Arc<str>,
    alone: bool,
    among_files: bool,
    pub piece: Result<Piece>,
}

impl Part {
    /// The job for the puzzle at `offset` in this part.
    pub(crate) fn job(&self, offset: usize, entry: Entry) -> Job<'_> {
        let (index, Self { alone, among_files, .. }) = (self.first_index + offset as u64, self);
        Job { index, file: &self.file, alone: *alone, among_files: *among_files, entry }
    }

    fn count(&self) -> usize {
        self.piece.as_ref().map_or(0, Piece::count)
    }
}

#[derive(Debug)]
enum Origin {
    Stdin,
    File(PathBuf),
    /// The second of two files, which is not there: most likely it was meant for the output.
    Misplaced(PathBuf),
    Text(String),
}

/// The puzzles of all the inputs, in order.
#[derive(Debug)]
pub(crate) struct Inputs {
    origins: VecDeque<Origin>,
    several_origins: bool,
    options: Options,
    current: Option<(Arc<str>, Reader<'static>)>,
    /// Parts that have been read early.
    ahead: VecDeque<Part>,
    count: u64,
    /// The size of all the files, if it is known, and of those that are finished.
    total_bytes: Option<u64>,
    done_bytes: u64,
}

impl InputArgs {
    /// The files that will be read, with `-` for standard input.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() && self.puzzle.is_empty() {
            vec!["-".into()]
        } else {
            self.files.clone()
        }
    }

    pub(crate) fn open(&self) -> Inputs {
        Inputs::new(self.paths(), &self.puzzle, self.options())
    }

    /// The one puzzle of the input, for a command that cannot take several.
    /// Notes and faults go to standard error.
    pub(crate) fn one(&self) -> Result<Puzzle> {
        let mut inputs = self.open();
        let (file, entry) = inputs.next_entry()?.ok_or(Error::Reported(Status::BadInput))?;
        let puzzle = sound(&file, &entry)?;
        if let Some((file, second)) = inputs.next_entry()? {
            let line = second.line;
            return Err(Error::Usage(format!(
                "this command takes one puzzle, but {file} has another at line {line}"
            )));
        }
        Ok(puzzle)
    }
}

/// An entry's puzzle, unless unread matter leaves it no verdict. Its notes, or its fault, go to standard error.
pub(crate) fn sound(file: &str, entry: &Entry) -> Result<Puzzle> {
    let limits = Limits::new().with_cancel(interrupt::flag());
    let checked = solve_if_unread(entry, &mut Workspace::default(), &limits);
    interrupt::check()?;
    let puzzle = checked.and_then(|_| entry.puzzle.clone()).map_err(|bad| {
        terminal::tell(&terminal::describe(file, &bad, advice::fault(&bad)));
        Error::Reported(Status::BadInput)
    })?;
    advice::notes(entry).iter().for_each(|note| terminal::tell(&Severity::Note.line(note)));
    Ok(puzzle)
}

impl Inputs {
    pub(crate) fn new(paths: Vec<PathBuf>, texts: &[String], options: Options) -> Self {
        let origin = |path: PathBuf| match path.to_str() {
            Some("-") => Origin::Stdin,
            Some(text) if !path.exists() && is_puzzle(text, &options) => Origin::Text(text.into()),
            _ => Origin::File(path),
        };
        let size = |path: &PathBuf| Some(path.metadata().ok().filter(|data| data.is_file())?.len());
        let total_bytes = paths.iter().map(size).sum();
        let mut origins: VecDeque<_> =
            paths.into_iter().map(origin).chain(texts.iter().cloned().map(Origin::Text)).collect();
        if let [Origin::File(_) | Origin::Text(_), Origin::File(second)] = origins.make_contiguous()
        {
            match second.metadata() {
                Err(_) if !is_web_address(&second.to_string_lossy()) => {
                    origins[1] = Origin::Misplaced(second.clone());
                }
                Ok(data) if data.is_file() && data.len() == 0 => {
                    let (name, advice) = (second.display(), output_advice(second));
                    terminal::tell(&Severity::Note.line(format_args!("{name} is empty; {advice}")));
                }
                _ => {}
            }
        }
        Self {
            several_origins: origins.len() > 1,
            origins,
            options,
            current: None,
            ahead: VecDeque::new(),
            count: 0,
            total_bytes,
            done_bytes: 0,
        }
    }

    /// Whether there is more than one puzzle. Call it before reading any.
    pub(crate) fn has_several(&mut self) -> bool {
        while self.count < 2
            && let Some(part) = self.read(1)
        {
            self.ahead.push_back(part);
        }
        self.ahead.iter_mut().for_each(|part| part.alone = self.count < 2);
        self.count > 1
    }

    /// About `most` puzzles, or fewer if the rest would have to be waited for.
    pub(crate) fn next_parts(&mut self, most: usize) -> Option<Vec<Part>> {
        let (mut parts, mut count, mut cells) = (Vec::new(), 0, 0);
        // Parsed puzzles take far more room than lines do.
        while count < most && cells < 1 << 16 {
            let at_hand = self.current.as_ref().is_some_and(|(_, reader)| reader.has_more());
            let may_read = at_hand || parts.is_empty();
            let Some(part) =
                self.ahead.pop_front().or_else(|| may_read.then(|| self.read(most - count))?)
            else {
                break;
            };
            count += part.count().max(1);
            if let Ok(Piece::Entry(entry)) = &part.piece {
                cells += entry
                    .puzzle
                    .as_ref()
                    .map_or_else(|bad| bad.text.len(), |p| p.shape().cell_count());
            }
            parts.push(part);
        }
        (!parts.is_empty()).then_some(parts)
    }

    /// The next puzzle, and the name of its file.
    pub(crate) fn next_entry(&mut self) -> Result<Option<(Arc<str>, Entry)>> {
        let Some(part) = self.ahead.pop_front().or_else(|| self.read(1)) else { return Ok(None) };
        Ok(part.piece?.into_entries().next().map(|entry| (part.file, entry)))
    }

    /// All the puzzles that are left, each after the name of its file.
    pub(crate) fn all(mut self) -> Result<Vec<(Arc<str>, Entry)>> {
        std::iter::from_fn(|| self.next_entry().transpose()).collect()
    }

    fn read(&mut self, most: usize) -> Option<Part> {
        loop {
            let (file, piece) = match &mut self.current {
                Some((file, reader)) => {
                    let piece = reader.next_piece(most);
                    let (file, read) = (Arc::clone(file), self.done_bytes + reader.bytes_read());
                    progress::set_percent(
                        self.total_bytes.map_or(0, |total| 100 * read / total.max(1)),
                    );
                    if !matches!(piece, Ok(Some(_))) {
                        (self.current, self.done_bytes) = (None, read);
                    }
                    let Some(piece) = piece.transpose() else { continue };
                    (file, piece)
                }
                None => match open(self.origins.pop_front()?) {
                    (file, Ok(input)) => {
                        self.current = Some((file, Reader::new(input, self.options.clone())));
                        continue;
                    }
                    (file, Err(error)) => (file, Err(error)),
                },
            };
            let piece = piece.map_err(|error| Error::io(format!("cannot read {file}"), error));
            let (first_index, among_files) = (self.count + 1, self.several_origins);
            let part = Part { first_index, file, alone: false, among_files, piece };
            self.count += part.count() as u64;
            return Some(part);
        }
    }
}

fn open(origin: Origin) -> (Arc<str>, io::Result<Box<dyn Read + Send>>) {
    match origin {
        Origin::Stdin if io::stdin().is_terminal() => {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            terminal::tell(&format!("Type or paste a puzzle, then press {end} on a new line.\n"));
            // All of it is read first, so that results do not break into what is being typed.
            let mut text = Vec::new();
            let read = io::stdin().take(MAX_DOCUMENT as u64).read_to_end(&mut text);
            ("standard input".into(), read.map(|_| Box::new(io::Cursor::new(text)) as _))
        }
        Origin::Stdin => ("standard input".into(), Ok(Box::new(io::stdin()))),
        Origin::Text(text) => ("the command line".into(), Ok(Box::new(io::Cursor::new(text)))),
        Origin::Misplaced(path) => {
            let advised = |error: io::Error| {
                io::Error::new(error.kind(), format!("{error}; {}", output_advice(&path)))
            };
            let file = File::open(&path).map_err(advised);
            (path.display().to_string().into(), file.map(|file| Box::new(file) as _))
        }
        Origin::File(path) if !path.exists() && is_web_address(&path.to_string_lossy()) => {
            let address = path.to_string_lossy();
            (address.as_ref().into(), Err(io::Error::other(web_advice(&address))))
        }
        Origin::File(path) if path.is_dir() => {
            let advice =
                format!("it is a folder; for its files, give {}", path.join("*").display());
            (path.display().to_string().into(), Err(io::Error::other(advice)))
        }
        Origin::File(path) => {
            (path.display().to_string().into(), File::open(path).map(|file| Box::new(file) as _))
        }
    }
}

fn output_advice(path: &Path) -> String {
    format!("to write the result to it, give -o {}", path.display())
}
