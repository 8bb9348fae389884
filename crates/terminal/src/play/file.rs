//! The saved game on disk.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use quadrille_api::Game;

/// A file that always holds a whole game, whenever the program is stopped.
#[derive(Clone, Debug)]
pub struct SaveFile(PathBuf);

impl SaveFile {
    /// The file at this path.
    pub fn at(path: PathBuf) -> Self {
        Self(path)
    }

    /// The file in the platform's folder for a user's data, if there is one.
    pub fn usual() -> Option<Self> {
        Some(Self(dirs::data_dir()?.join("quadrille").join("game.json")))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Keeps other programs from playing this game for as long as the result lives. Where no lock
    /// can be made, nothing can be saved either, and saving says why.
    ///
    /// # Errors
    /// Another program is playing it.
    pub fn lock(&self) -> io::Result<Option<fs::File>> {
        let mut name = self.0.canonicalize().unwrap_or(self.0.clone()).into_os_string();
        name.push(".lock");
        let _ = self.0.parent().map(fs::create_dir_all);
        let Ok(lock) = fs::File::create(name) else { return Ok(None) };
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => {
                Err(io::Error::other("it is being played in another window"))
            }
            _ => Ok(Some(lock)),
        }
    }

    /// The game, unless none has been saved.
    pub fn load(&self) -> io::Result<Option<Game>> {
        self.read()?.map(|json| Game::from_json(&json).map_err(io::Error::other)).transpose()
    }

    pub(super) fn store(&self, game: &Game) -> io::Result<()> {
        replace(&self.0, &serde_json::to_vec(&game.saved())?)
    }

    /// Stores a new game. If anything was entered in the old one, it is kept under the name
    /// returned: this file's, with `.previous` added. An unfinished game that had that name gets
    /// the first free number after it.
    pub(super) fn begin(&self, game: &Game) -> io::Result<Option<PathBuf>> {
        let is_untouched = |game: Game| !game.can_undo() && !game.can_redo() && !game.has_writing();
        let old = self.read()?.filter(|json| !Game::from_json(json).is_ok_and(is_untouched));
        let previous = self.with_suffix(".previous");
        if let Some(old) = &old {
            let is_finished =
                |json: &Vec<u8>| Game::from_json(json).is_ok_and(|it| it.is_complete());
            if let Some(older) = previous.read()?.filter(|json| !is_finished(json)) {
                let mut names = (1..).map(|number| previous.with_suffix(&format!(".{number}")).0);
                replace(&names.find(|name| !name.exists()).expect("numbers do not end"), &older)?;
            }
            replace(&previous.0, old)?;
        }
        self.store(game)?;
        Ok(old.map(|_| previous.0))
    }

    fn with_suffix(&self, suffix: &str) -> Self {
        let mut name = self.0.clone().into_os_string();
        name.push(suffix);
        Self(name.into())
    }

    fn read(&self) -> io::Result<Option<Vec<u8>>> {
        match fs::metadata(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(data) if !data.is_file() => {
                Err(io::Error::other(format!("{} is not a plain file", self.0.display())))
            }
            _ => Ok(Some(fs::read(&self.0)?).filter(|bytes| !bytes.is_empty())),
        }
    }
}

/// Writes beside the file and then renames, so that a reader sees the old bytes or the new.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let write = || {
        // A link stays a link.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| io::Error::other(format!("cannot save {}: {error}", path.display())))
}
