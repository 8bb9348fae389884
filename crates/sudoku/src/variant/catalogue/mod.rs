//! Every kind of rule, defined in one place: its words, its cells, its drawing and its meaning.
//! A new kind is a variant of [`Rule`], and one arm in one of these files.

mod areas;
mod lines;
mod margins;
mod own;
mod whole_grid;

use std::borrow::Cow;

use super::cell::Cell;
use super::look::{Decoration, Rgb, Spot};
use super::rule::Rule;
use super::translate::{Done, Translator};
use super::validate::{Flaw, require};
use crate::Candidates;

/// Checks a rule's data, and adds its constraints. It is given the numbers of the rule's cells.
type Meaning<'a> = Box<dyn Fn(&mut Translator, &[usize]) -> Done + 'a>;

pub(super) struct Definition<'a> {
    name: &'static str,
    /// What a rule of this kind is called in a sentence.
    pub(super) noun: &'a str,
    statement: Cow<'a, str>,
    /// What its setter says of it.
    sentence: Option<&'a str>,
    /// `None` if the rule applies to the whole grid.
    pub(super) cells: Option<Vec<Cell>>,
    decorations: Vec<Decoration>,
    pub(super) meaning: Meaning<'a>,
}

pub(super) fn define(rule: &Rule) -> Definition<'_> {
    let families = [areas::define, lines::define, margins::define, whole_grid::define, own::define];
    families.iter().find_map(|define| define(rule)).expect("every rule is in one family")
}

fn kind<'a>(name: &'static str, noun: &'a str) -> Definition<'a> {
    Definition {
        name,
        noun,
        statement: "".into(),
        sentence: None,
        cells: None,
        decorations: Vec::new(),
        meaning: Box::new(|_, _| Ok(())),
    }
}

impl<'a> Definition<'a> {
    fn says(self, statement: impl Into<Cow<'a, str>>) -> Self {
        Self { statement: statement.into(), ..self }
    }

    fn on(self, cells: &[Cell]) -> Self {
        Self { cells: Some(cells.to_vec()), ..self }
    }

    fn means(self, meaning: impl Fn(&mut Translator, &[usize]) -> Done + 'a) -> Self {
        Self { meaning: Box::new(meaning), ..self }
    }

    fn drawn(mut self, decorations: impl IntoIterator<Item = Decoration>) -> Self {
        self.decorations.extend(decorations);
        self
    }

    /// Its cells are this line, drawn so.
    fn along(self, line: &[Cell], width: f32, colour: Rgb) -> Self {
        self.on(line).drawn([Decoration::Line(line.to_vec(), width, colour)])
    }

    fn spots<'c>(self, cells: impl IntoIterator<Item = &'c Cell>, spot: Spot, colour: Rgb) -> Self {
        self.drawn(cells.into_iter().map(|&cell| Decoration::Spot(cell, spot, colour)))
    }
}

impl Rule {
    /// The name of its kind, such as `anti-knight`. Names do not change between releases.
    pub fn name(&self) -> &'static str {
        define(self).name
    }

    /// What it asks, as a sentence to print under a puzzle. Named rules of one kind share theirs.
    pub fn statement(&self) -> String {
        own::statement(self).unwrap_or_else(|| define(self).statement.into_owned())
    }

    /// Which rule it is, as it is displayed, and then any sentence that its setter gave it. A name
    /// of the setter's own would tell a reader nothing by itself.
    pub fn description(&self) -> String {
        match define(self).sentence {
            Some(sentence) => format!("{self} (\"{}\")", crate::words::escape(sentence.trim())),
            None => self.to_string(),
        }
    }

    /// The cells that it names, in order: none, if it speaks of the whole grid.
    pub fn cells(&self) -> Vec<Cell> {
        define(self).cells.unwrap_or_default()
    }

    /// The figures that draw it. Rules with a figure that is theirs alone, such as arrows, dots
    /// and killer cages, leave that to whoever draws them.
    pub fn decorations(&self) -> Vec<Decoration> {
        define(self).decorations
    }
}

/// The cells in reading order, each once.
fn each_once<T: Ord + Copy>(cells: &[T]) -> Vec<T> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The groups of an entropy rule: those given, or else the low, middle and high values. Where the
/// thirds cannot be equal, the low and the high one are.
fn entropy_groups(given: &[Vec<u8>], to: &Translator) -> Result<Vec<Candidates>, Flaw> {
    let size = to.size();
    if given.is_empty() {
        let outer = (size + 1) / 3;
        let (low, not_high) = (Candidates::all(outer), Candidates::all(size - outer));
        return Ok(vec![low, not_high - low, Candidates::all(size) - not_high]);
    }
    let values = given.concat();
    to.require_values(&values)?;
    require(given.iter().all(|group| !group.is_empty()), "a value in each group")?;
    require(each_once(&values).len() == values.len(), "groups that share no value")?;
    Ok(given.iter().map(|group| group.iter().copied().collect()).collect())
}

/// The values, grouped by their remainders.
fn remainder_groups(modulus: u8, size: usize) -> Vec<Candidates> {
    let values = Candidates::all(size).iter();
    (0..modulus).map(|rest| values.clone().filter(|v| v % modulus == rest).collect()).collect()
}

/// "1 2, 3 4 and 5 6"
fn groups_in_words(groups: &[Vec<u8>]) -> String {
    let group = |group: &Vec<u8>| format!("({})", spaced(group));
    crate::words::joined(&Vec::from_iter(groups.iter().map(group)), "and")
}

fn spaced<T: ToString>(items: &[T]) -> String {
    Vec::from_iter(items.iter().map(T::to_string)).join(" ")
}

fn in_ratio(a: u8, b: u8, ratio: u8) -> bool {
    a.min(b).checked_mul(ratio) == Some(a.max(b))
}
