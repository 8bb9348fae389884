//! The files that a student handed in: loose, in folders, or in zip archives.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

/// How deep folders are searched.
const DEPTH: usize = 8;

/// One file of a student's.
#[derive(Debug)]
pub(super) struct HandedIn {
    /// Its path within their work.
    pub name: PathBuf,
    /// The file on disk that it is, or that holds it.
    pub path: PathBuf,
    /// Its place in that file, if that is an archive.
    member: Option<usize>,
}

impl HandedIn {
    /// A file by itself, or standard input for `-`.
    pub(super) fn loose(path: &Path) -> Self {
        Self { name: path.file_name().unwrap_or_default().into(), path: path.into(), member: None }
    }

    /// Its first bytes. Nothing is unpacked to disk, and no more than `most` into memory.
    pub(super) fn read(&self, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut take = |input: &mut dyn Read| input.take(most as u64).read_to_end(&mut bytes);
        match self.member {
            None if self.path == Path::new("-") => take(&mut io::stdin()),
            None => take(&mut File::open(&self.path)?),
            Some(at) => take(&mut ZipArchive::new(File::open(&self.path)?)?.by_index(at)?),
        }?;
        Ok(bytes)
    }
}

/// All that is in a folder, in order, less what is hidden.
pub(super) fn within(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut all = fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    all.retain(|path| !is_hidden(Path::new(path.file_name().unwrap_or_default())));
    all.sort_by_cached_key(|path| (in_numeric_order(&path.to_string_lossy()), path.clone()));
    Ok(all)
}

/// A name with its numbers padded, so that `p2` sorts before `p10`.
fn in_numeric_order(name: &str) -> Vec<u8> {
    let mut padded = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            padded.resize(padded.len() + 20_usize.saturating_sub(run.len()), b'0');
        }
        padded.extend(run);
    }
    padded
}

/// Every file in a folder or a zip archive; or the file itself.
pub(super) fn list(path: &Path) -> io::Result<Vec<HandedIn>> {
    if path.is_dir() {
        let mut files = Vec::new();
        for entry in within(path)? {
            add(&entry, entry.strip_prefix(path).unwrap_or(&entry), &mut files);
        }
        Ok(files)
    } else if is_zip(path) {
        members(path, Path::new(""))
    } else {
        path.metadata().map(|_| vec![HandedIn::loose(path)])
    }
}

/// Adds the files at a path. A folder or an archive that does not open is listed as it stands.
fn add(path: &Path, name: &Path, files: &mut Vec<HandedIn>) {
    if path.is_dir()
        && !path.is_symlink()
        && name.iter().count() < DEPTH
        && let Ok(entries) = within(path)
    {
        for entry in entries {
            add(&entry, &name.join(entry.file_name().unwrap_or_default()), files);
        }
    } else if is_zip(path)
        && let Ok(members) = members(path, name)
    {
        files.extend(members);
    } else if path.is_file() || path.is_dir() {
        // Anything else is a pipe or a device, and to read it might never end.
        files.push(HandedIn { name: name.into(), path: path.into(), member: None });
    }
}

fn members(path: &Path, name: &Path) -> io::Result<Vec<HandedIn>> {
    let (mut archive, mut files) = (ZipArchive::new(File::open(path)?)?, Vec::new());
    for at in 0..archive.len() {
        let member = archive.by_index_raw(at)?;
        // Some programs on Windows write backslashes.
        let own = String::from_utf8_lossy(member.name_raw()).replace('\\', "/");
        let own = Path::new(own.trim_start_matches("./").trim_start_matches('/'));
        if !member.is_dir() && !member.name_raw().ends_with(b"\\") && !is_hidden(own) {
            files.push(HandedIn { name: name.join(own), path: path.into(), member: Some(at) });
        }
    }
    Ok(files)
}

/// Whether any part of a path is hidden, or is what a Mac adds to an archive.
fn is_hidden(name: &Path) -> bool {
    name.iter().any(|part| part.as_encoded_bytes().starts_with(b".") || part == "__MACOSX")
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

pub(super) fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip"]) && path.is_file()
}

/// Whether it is an archive of a kind that is not read.
pub(super) fn is_other_archive(path: &Path) -> bool {
    has_extension(path, &["7z", "bz2", "gz", "rar", "tar", "tgz", "xz"])
}
