//! A matrix with a name and a meaning for each item and option.

use std::collections::HashSet;
use std::ops::Range;

use quadrille_dlx::text::Document;
use quadrille_dlx::{ItemId, Matrix};
use quadrille_sudoku::{
    Candidates, Choice, Grid, Item, Limits, MatrixTooLarge, Placement, Puzzle, Reduction, Stop,
    Unit,
};
use serde::Serialize;

use crate::glossary;
use crate::naming::{Name, Namer};

/// A matrix and its labels. Items and options are numbered from 0 by their places in these lists.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Labelled {
    /// The puzzle, unless this is some other exact-cover problem.
    pub board: Option<PuzzleLabel>,
    /// The items, family by family.
    pub items: Vec<ItemLabel>,
    /// The options; in a Sudoku, cell by cell.
    pub options: Vec<OptionLabel>,
    #[serde(skip)]
    pub(crate) matrix: Matrix,
    #[serde(skip)]
    pub(crate) colours: Vec<String>,
}

/// The most nodes in a puzzle's matrix that is to be labelled. Labels take about 300 bytes a node.
const MAX_NODES: usize = 2_000_000;

/// Why a puzzle's matrix was not labelled.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum LabelError {
    /// It may have over 2 million nodes.
    #[error(transparent)]
    TooLarge(#[from] MatrixTooLarge),
    /// The deadline passed, or the work was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// What it takes to draw the puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PuzzleLabel {
    /// The height and width of a box.
    #[serde(rename = "box")]
    pub box_shape: [usize; 2],
    /// The names of the values from 1 up.
    pub symbols: Vec<String>,
    /// Each cell's clue, row by row, with 0 for a blank.
    pub clues: Vec<u8>,
}

/// A kind of item. Classic Sudoku has `Cell`, `Row`, `Column` and `Box`, and variant rules may add
/// `Extra`, `Rule` and `Secondary`. Other problems have `Primary` and `Secondary`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Family {
    /// A cell has a symbol.
    Cell,
    /// A row has a certain symbol.
    Row,
    /// A column has a certain symbol.
    Column,
    /// A box, or a jigsaw's region, has a certain symbol.
    Box,
    /// An item that must be covered.
    Primary,
    /// An item that need not be covered.
    Secondary,
    /// A unit that a rule adds, such as a diagonal, has a certain symbol.
    Extra,
    /// An item that makes the filling of a cage or a line agree with the grid.
    Rule,
}

/// What the clues do to an item or an option. Outside [`Labelled::before_clues`], all are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// It is left for the search.
    Kept,
    /// The option is a clue.
    Clue,
    /// A clue covers the item; or a clue or a pencil mark rules the option out.
    Removed,
}

/// An item: a column of the matrix.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ItemLabel {
    /// `r1c2` for a cell; `r1#3`, `c1#3` or `b1#3` for "row, column or box 1 has its 3".
    pub name: String,
    /// Its family.
    pub family: Family,
    /// What it says of the grid, such as `row 1 has its 3`.
    pub meaning: Option<String>,
    /// How often a solution covers it, such as `exactly once` or `2 to 3 times`.
    pub times: String,
    /// The cell, or the cells of the unit.
    pub cells: Vec<usize>,
    /// The value that the unit has.
    pub value: Option<u8>,
    /// The options that cover it.
    pub options: Vec<usize>,
    /// What the clues do to it.
    pub fate: Fate,
    #[serde(skip)]
    pub(crate) unit: Option<Unit>,
}

/// An option: a row of the matrix.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OptionLabel {
    /// `r1c2=3` in a Sudoku; otherwise its items, such as `{a d}`.
    pub name: String,
    /// What it says, if it serves a variant rule and fills no cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meaning: Option<String>,
    /// The cell that it fills.
    pub cell: Option<usize>,
    /// The value that it puts there.
    pub value: Option<u8>,
    /// The items that it covers.
    pub items: Vec<usize>,
    /// What the clues do to it.
    pub fate: Fate,
}

impl Labelled {
    /// The matrix that the solver searches for this puzzle: what is left after the clues.
    pub fn new(puzzle: &Puzzle, limits: &Limits) -> Result<Self, LabelError> {
        puzzle.check_matrix_size(MAX_NODES)?;
        let reduction = Reduction::new(puzzle);
        Ok(Self::of_reduction(puzzle, &reduction, &reduction, limits)?)
    }

    /// The matrix of the empty grid, with the [`Fate`] of each part under this puzzle's clues.
    /// It is for showing: a search on it knows nothing of the clues.
    pub fn before_clues(puzzle: &Puzzle, limits: &Limits) -> Result<Self, LabelError> {
        puzzle.check_matrix_size(MAX_NODES)?;
        let shape = puzzle.shape();
        let mut bare = puzzle.clone().with_clues(Grid::empty(shape));
        if puzzle.has_marks() {
            for cell in 0..shape.cell_count() {
                bare.set_marks(cell, Candidates::all(shape.size()));
            }
        }
        let whole = Reduction::new(&bare);
        Ok(Self::of_reduction(puzzle, &whole, &Reduction::new(puzzle), limits)?)
    }

    /// A problem that was read in Knuth's format.
    pub fn from_document(document: &Document) -> Self {
        let (problem, matrix) = (&document.problem, document.problem.matrix());
        let items = (0..matrix.item_count()).map(ItemId::new).map(|id| {
            let family = if matrix.is_primary(id) { Family::Primary } else { Family::Secondary };
            ItemLabel::bare(problem.item(id).clone(), family)
        });
        let options = matrix.options().map(|id| {
            let words: Vec<_> = problem.option(id).split_ascii_whitespace().collect();
            let name = format!("{{{}}}", words.join(" "));
            OptionLabel {
                name,
                meaning: None,
                cell: None,
                value: None,
                items: Vec::new(),
                fate: Fate::Kept,
            }
        });
        let labelled = Self::complete(None, items.collect(), options.collect(), matrix);
        Self { colours: document.colours.clone(), ..labelled }
    }

    /// The matrix itself.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// A few sentences on each kind of item here that a classic Sudoku does not have.
    pub fn glossary(&self) -> Vec<String> {
        let name = |item: usize| self.items[item].name.as_str();
        let rule_item = self.items.iter().position(|item| item.family == Family::Rule);
        glossary::notes(&self.matrix, name, rule_item)
    }

    /// The clue that covers an item, in a matrix from [`Labelled::before_clues`].
    pub fn clue_over(&self, item: usize) -> Option<&OptionLabel> {
        let mut options = self.items[item].options.iter().map(|&option| &self.options[option]);
        options.find(|option| option.fate == Fate::Clue)
    }

    /// Each family that has items, and where they are in `items`.
    pub fn families(&self) -> impl Iterator<Item = (Family, Range<usize>)> {
        let (mut families, mut start) = (Vec::new(), 0);
        for items in self.items.chunk_by(|a, b| a.family == b.family) {
            families.push((items[0].family, start..start + items.len()));
            start += items.len();
        }
        families.into_iter()
    }

    /// Labels the matrix of `shown`. What is not also in `left` was removed by the clues.
    fn of_reduction(
        puzzle: &Puzzle,
        shown: &Reduction,
        left: &Reduction,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        // Labelling is no search, so only a deadline or a cancellation can stop it.
        let limits = limits.clone().with_max_steps(u64::MAX);
        let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
        let (namer, meanings) = (Namer::new(puzzle), Vec::from_iter(shown.items()));
        let items_left: HashSet<Item> = left.items().collect();
        let options_left: HashSet<_> = left.matrix().options().map(|o| left.choice(o)).collect();
        // A clue that clashes is not settled: its cell stays, with no option to cover it.
        let is_settled_clue = |Placement { cell, value }| {
            puzzle.clues().get(cell) == Some(value) && !items_left.contains(&Item::Cell(cell))
        };

        let mut items = Vec::new();
        for &item in &meanings {
            limits.check(0)?;
            let fate = if items_left.contains(&item) { Fate::Kept } else { Fate::Removed };
            items.push(ItemLabel { fate, ..ItemLabel::of(item, namer.item(item)) });
        }
        let mut options = Vec::new();
        for id in shown.matrix().options() {
            limits.check(0)?;
            let choice = shown.choice(id);
            let fate = if options_left.contains(&choice) || matches!(choice, Choice::Follow(_)) {
                Fate::Kept
            } else if choice.placement().is_some_and(is_settled_clue) {
                Fate::Clue
            } else {
                Fate::Removed
            };
            let covered = shown.matrix().items(id).iter().map(|item| meanings[item.index()]);
            let Name { short: name, meaning, .. } = namer.option(choice, covered);
            let (cell, value, meaning) = match choice.placement() {
                Some(Placement { cell, value }) => (Some(cell), Some(value), None),
                None => (None, None, Some(meaning)),
            };
            options.push(OptionLabel { name, meaning, cell, value, items: Vec::new(), fate });
        }
        let board = PuzzleLabel {
            box_shape: [shape.box_height(), shape.box_width()],
            symbols: symbols.iter().map(String::from).collect(),
            clues: puzzle.clues().values().to_vec(),
        };
        Ok(Self::complete(Some(board), items, options, shown.matrix()))
    }

    /// Adds to the labels what the matrix says: which options cover which items, and how often.
    fn complete(
        board: Option<PuzzleLabel>,
        mut items: Vec<ItemLabel>,
        mut options: Vec<OptionLabel>,
        matrix: &Matrix,
    ) -> Self {
        for (id, option) in matrix.options().zip(&mut options) {
            option.items = matrix.items(id).iter().map(|item| item.index()).collect();
            for &item in &option.items {
                items[item].options.push(id.index());
            }
        }
        for (at, item) in items.iter_mut().enumerate() {
            item.times = glossary::times(matrix, ItemId::new(at));
        }
        Self { board, items, options, matrix: matrix.clone(), colours: Vec::new() }
    }
}

impl ItemLabel {
    fn bare(name: String, family: Family) -> Self {
        Self {
            name,
            family,
            meaning: None,
            times: String::new(),
            cells: Vec::new(),
            value: None,
            options: Vec::new(),
            fate: Fate::Kept,
            unit: None,
        }
    }

    fn of(item: Item, Name { short, meaning, cells }: Name) -> Self {
        let family = match item {
            Item::Cell(_) => Family::Cell,
            Item::Unit(Unit::Row(_), _) => Family::Row,
            Item::Unit(Unit::Column(_), _) => Family::Column,
            Item::Unit(unit, _) if unit.is_region() => Family::Box,
            Item::Unit(..) => Family::Extra,
            Item::Made(_) | Item::Used(_) => Family::Rule,
            _ => Family::Secondary,
        };
        let (unit, value) = match item {
            Item::Unit(unit, value) => (Some(unit), Some(value)),
            _ => (None, None),
        };
        Self { meaning: Some(meaning), cells, value, unit, ..Self::bare(short, family) }
    }
}

impl PuzzleLabel {
    pub(crate) fn symbol(&self, value: u8) -> &str {
        &self.symbols[usize::from(value) - 1]
    }
}

impl Family {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cell => "cell",
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Primary => "primary",
            Self::Secondary => "secondary",
            Self::Extra => "extra",
            Self::Rule => "rule",
        }
    }
}
