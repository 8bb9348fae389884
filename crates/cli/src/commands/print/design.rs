//! What a book is to be like. Each flag is also a key of a book file, which can say more besides.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use quadrille_print::{Length, Paper, PerPage};
use serde::{Deserialize, Deserializer};

use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};

#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Design {
    /// The title, which heads each page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Begin with a title page, the contents, and how to play
    #[arg(long)]
    pub title_page: bool,
    /// A subtitle; it implies --title-page
    #[arg(long, value_name = "TEXT")]
    pub subtitle: Option<String>,
    /// The author; it implies --title-page
    #[arg(long, value_name = "TEXT")]
    pub author: Option<String>,
    /// Leave out the answers
    #[arg(long)]
    pub no_answers: bool,
    /// Leave out the grades
    #[arg(long)]
    pub no_grades: bool,
    /// Put each puzzle's rating, such as (2.3), after its level
    #[arg(long)]
    pub ratings: bool,
    /// Print each puzzle's ID, name and rating, as it came with them
    #[arg(long)]
    pub keep_tags: bool,
    /// The trim size: a3 to a6, b5, letter, legal, tabloid, or the likes of 6x9in and 148x210mm
    /// [default: a4]
    #[arg(long, value_name = "SIZE", help_heading = "Pages")]
    #[serde(deserialize_with = "parsed")]
    pub paper: Option<Paper>,
    /// The margin on every side, such as 0.5in or 12mm [default: 14mm, or less on small paper]
    #[arg(long, value_name = "LENGTH", help_heading = "Pages")]
    #[serde(deserialize_with = "parsed")]
    pub margin: Option<Length>,
    /// What to add to the inner margin, for the binding
    #[arg(long, value_name = "LENGTH", help_heading = "Pages")]
    #[serde(deserialize_with = "parsed")]
    pub gutter: Option<Length>,
    /// The most puzzles to a page: 1, 2, 4 or 6 [default: 4, or fewer on small paper or for one or
    /// two puzzles]
    #[arg(long, value_name = "N", help_heading = "Pages")]
    #[serde(deserialize_with = "parsed")]
    pub per_page: Option<PerPage>,
    /// Set everything in 16 points or more, with bold symbols
    #[arg(long, help_heading = "Pages")]
    pub large_print: bool,
    /// Use black ink alone: coloured lines become patterns
    #[arg(long, help_heading = "Pages")]
    pub black_only: bool,
    /// A TrueType or OpenType font to use wherever it has the letters; repeat it for more
    #[arg(long, value_name = "FILE", help_heading = "Pages")]
    #[serde(deserialize_with = "paths")]
    pub font: Vec<PathBuf>,

    #[arg(skip)]
    pub section: Vec<Part>,
    /// From our English phrases to the book's language.
    #[arg(skip)]
    pub words: BTreeMap<String, String>,
}

/// One `[[section]]` of a book file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Part {
    pub title: String,
    pub text: String,
    #[serde(deserialize_with = "paths")]
    pub puzzles: Vec<PathBuf>,
    /// Whether the puzzles stay in the order of their files.
    pub keep_order: bool,
}

/// A value that is written as it is on the command line.
fn parsed<'de, D: Deserializer<'de>, T>(from: D) -> std::result::Result<Option<T>, D::Error>
where
    T: FromStr<Err: Display>,
{
    let text = match toml::Value::deserialize(from)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    text.parse().map(Some).map_err(serde::de::Error::custom)
}

fn paths<'de, D: Deserializer<'de>>(from: D) -> std::result::Result<Vec<PathBuf>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected the name of a file, or a list of them")]
    enum Paths {
        One(PathBuf),
        Several(Vec<PathBuf>),
    }
    Ok(match Paths::deserialize(from)? {
        Paths::One(path) => vec![path],
        Paths::Several(paths) => paths,
    })
}

impl Design {
    /// Reads a book file. The files that it names are found from its own folder.
    pub(super) fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let text = std::fs::read_to_string(path)
            .map_err(|error| Error::io(format!("cannot read {name}"), error))?;
        let refuse = |message: String| {
            terminal::tell(&Severity::Error.line(message));
            Error::Reported(Status::BadInput)
        };
        let mut design: Self = toml::from_str(&text).map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
            refuse(format!("{name}, line {line}: {}", error.message()))
        })?;
        let is_empty = |part: &Part| part.puzzles.is_empty() && part.text.trim().is_empty();
        if let Some(at) = design.section.iter().position(is_empty) {
            return Err(refuse(format!("{name}: section {} has no puzzles and no text", at + 1)));
        } else if design.section.iter().all(|part| part.puzzles.is_empty()) {
            return Err(refuse(format!("{name} has no [[section]] with puzzles = \"FILE\"")));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let puzzles = design.section.iter_mut().flat_map(|part| &mut part.puzzles);
        for file in puzzles.chain(&mut design.font) {
            *file = folder.join(&*file);
        }
        design.title_page |= design.title.is_some();
        Ok(design)
    }

    /// These flags, and what a book file says wherever they are silent.
    pub(super) fn over(self, file: Self) -> Self {
        Self {
            title: self.title.or(file.title),
            title_page: self.title_page || file.title_page,
            subtitle: self.subtitle.or(file.subtitle),
            author: self.author.or(file.author),
            no_answers: self.no_answers || file.no_answers,
            no_grades: self.no_grades || file.no_grades,
            ratings: self.ratings || file.ratings,
            keep_tags: self.keep_tags || file.keep_tags,
            paper: self.paper.or(file.paper),
            margin: self.margin.or(file.margin),
            gutter: self.gutter.or(file.gutter),
            per_page: self.per_page.or(file.per_page),
            large_print: self.large_print || file.large_print,
            black_only: self.black_only || file.black_only,
            font: [self.font, file.font].concat(),
            section: file.section,
            words: file.words,
        }
    }
}
