//! Who the students are, and which of their files answers which puzzle.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use quadrille_api::{Key, Mark, Naming, PuzzleNames};
use quadrille_terminal::marks::StudentMarks;

use super::files::{self, HandedIn, has_extension, is_other_archive, is_zip};
use crate::terminal::{self, Severity};

/// Folders that are a part of one student's work, and so are not students themselves.
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "answers", "bin", "build", "code", "in", "input", "inputs", "out", "output", "outputs",
    "puzzles", "results", "solutions", "solved", "src", "target", "test", "tests",
];

/// A folder with more unused files than this is listed as one.
const MOST_LISTED: usize = 20;

#[derive(Debug)]
pub(super) struct Student {
    name: PathBuf,
    files: io::Result<Vec<HandedIn>>,
    /// Whether their one file is the output for the one puzzle, whatever its name.
    is_direct: bool,
}

/// The students that the arguments name. `is_set` says whether the puzzles are a folder's.
pub(super) fn students(arguments: &[PathBuf], names: &PuzzleNames, is_set: bool) -> Vec<Student> {
    let class = if let [only] = arguments { as_class(only, names) } else { None };
    let mut students: Vec<Student> = Vec::new();
    for path in class.as_deref().unwrap_or(arguments) {
        let is_loose = !path.is_dir() && !is_zip(path);
        let is_direct = is_loose && !is_set && !is_other_archive(path);
        if is_loose && (is_set || class.is_some()) && is_paperwork(path, names) {
            let note = format_args!("{} is not used: it is no student's work", path.display());
            terminal::tell(&Severity::Note.line(note));
            continue;
        }
        let files = if is_direct { Ok(vec![HandedIn::loose(path)]) } else { files::list(path) };
        // Loose files such as ann_p1.txt and ann_p2.txt are one student's.
        let owner = names.owner(path).filter(|_| is_loose && is_set);
        let name = owner.map_or_else(|| path.clone(), |owner| path.with_file_name(owner));
        let known = students.iter_mut().find(|student| is_set && student.name == name);
        match (known, files) {
            (Some(Student { files: Ok(known), .. }), Ok(files)) => known.extend(files),
            (_, files) => students.push(Student { name, files, is_direct }),
        }
    }
    students
}

/// What a lone folder holds, if that is a whole class and not one student's work.
fn as_class(folder: &Path, names: &PuzzleNames) -> Option<Vec<PathBuf>> {
    let all = files::within(folder).ok()?;
    let (mut bundles, mut named) = (0, BTreeMap::<usize, usize>::new());
    for path in &all {
        let own = Path::new(path.file_name()?);
        let is_part = PARTS.iter().any(|part| own.as_os_str().eq_ignore_ascii_case(part));
        let is_bundle = path.is_dir() || is_zip(path) || is_other_archive(path);
        match names.find(own) {
            Some((Naming::Stem, _)) if !is_bundle => return None,
            Some((Naming::Words, places)) if !is_bundle => {
                *named.entry(places[0]).or_default() += 1
            }
            Some((Naming::Stem, _)) => {}
            _ => bundles += usize::from(is_bundle && !is_part),
        }
    }
    // One student's work may hold a folder beside the outputs, and two files for a puzzle: its
    // output and a log. Anything more is a class.
    let is_class =
        bundles > usize::from(!named.is_empty()) || named.values().any(|&files| files > 2);
    is_class.then_some(all)
}

/// Whether a file beside the students' is a README, a roster or an earlier sheet of marks.
fn is_paperwork(path: &Path, names: &PuzzleNames) -> bool {
    let is_sheet = has_extension(path, &["csv", "json", "xlsx"]) && names.owner(path).is_none();
    is_sheet || is_readme(path)
}

pub(super) fn is_readme(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

impl Student {
    pub(super) fn files(&self) -> &[HandedIn] {
        self.files.as_deref().unwrap_or_default()
    }

    /// Marks their work. `names` are those of the keys.
    pub(super) fn mark(&self, keys: &[(PathBuf, Key)], names: &PuzzleNames) -> StudentMarks {
        let files = self.files();
        // For each puzzle, the files that are named after it, in groups from the likeliest down.
        let mut candidates = vec![BTreeMap::<_, Vec<usize>>::new(); keys.len()];
        for (at, file) in files.iter().enumerate() {
            let found =
                if self.is_direct { Some((Naming::Stem, vec![0])) } else { names.find(&file.name) };
            let Some((naming, puzzles)) = found else { continue };
            let likelihood = (naming == Naming::Number, file.name.iter().count(), naming);
            for puzzle in puzzles {
                candidates[puzzle].entry(likelihood).or_default().push(at);
            }
        }
        let (mut marks, mut is_used) = (Vec::new(), vec![false; files.len()]);
        for ((_, key), groups) in keys.iter().zip(candidates) {
            let mut best: Option<(Mark, Vec<usize>)> = None;
            for ((_, depth, naming), group) in groups {
                let is_obvious = depth <= 1 && naming == Naming::Stem && group.len() == 1;
                let (mark, used) = self.mark_group(key, &group, is_obvious);
                let says_anything = !mark.is_silent();
                if says_anything || best.is_none() {
                    best = Some((mark, used));
                }
                if says_anything {
                    break;
                }
            }
            let (mark, used) = best.unwrap_or_else(|| (self.absence(), Vec::new()));
            marks.push(mark);
            for at in used {
                is_used[at] = true;
            }
        }
        StudentMarks { student: self.name.clone(), marks, unused: unused(files, &is_used) }
    }

    /// The one mark of some files that are equally likely to be the output, and those that count.
    fn mark_group(&self, key: &Key, group: &[usize], is_obvious: bool) -> (Mark, Vec<usize>) {
        let mut marks: Vec<_> = group.iter().map(|&at| mark_file(key, &self.files()[at])).collect();
        let deciding = Mark::deciding(&marks).expect("a group has a file");
        let counts = |&at: &usize| at == deciding || !marks[at].is_silent();
        let used = (0..group.len()).filter(counts).map(|at| group[at]).collect();
        let mut mark = marks.swap_remove(deciding);
        if !is_obvious {
            let name = self.files()[group[deciding]].name.display();
            mark.reason = format!("in {name}, {}", mark.reason);
        }
        (mark, used)
    }

    /// The mark for a puzzle that no file is named after.
    fn absence(&self) -> Mark {
        match &self.files {
            Err(_) if is_zip(&self.name) => Mark::absent("the archive is damaged"),
            Err(error) => Mark::from(error),
            Ok(files) if files.iter().any(|file| is_other_archive(&file.name)) => {
                Mark::absent("the file is missing, or is in an archive that you must unpack")
            }
            Ok(_) => Mark::from(&io::Error::from(io::ErrorKind::NotFound)),
        }
    }
}

pub(super) fn mark_file(key: &Key, file: &HandedIn) -> Mark {
    match file.read(key.longest_output() + 1) {
        Ok(bytes) => key.mark(&bytes),
        Err(error) => Mark::from(&error),
    }
}

/// The names of the files that are not used. A large folder of which none is used has one entry.
fn unused(files: &[HandedIn], is_used: &[bool]) -> Vec<String> {
    // How many files each folder holds, and whether any of them is used.
    let mut folders = BTreeMap::<&Path, (usize, bool)>::new();
    for (file, &is_used) in files.iter().zip(is_used) {
        for folder in file.name.ancestors().skip(1).filter(|it| !it.as_os_str().is_empty()) {
            let (count, has_used) = folders.entry(folder).or_default();
            (*count, *has_used) = (*count + 1, *has_used || is_used);
        }
    }
    let mut names = Vec::new();
    for (file, _) in files.iter().zip(is_used).filter(|(_, is_used)| !**is_used) {
        let is_large = |folder: &&Path| matches!(folders.get(folder), Some(&(count, false)) if count > MOST_LISTED);
        let name = match file.name.ancestors().filter(is_large).last() {
            Some(folder) => format!("all {} files in {}", folders[folder].0, folder.display()),
            None => file.name.display().to_string(),
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
