//! The Interactive Sudoku Solver's notation: its items, its groups, and the grid that they are on.

mod bits;
mod rules;

use std::sync::Arc;

use quadrille_sudoku::{Candidates, Cell, Drawing, Label, Rule, Shape};

use super::draft::Draft;
use super::map;
use crate::fault::{Fault, Problem, Result};
use crate::format::Format;
use crate::iss;
use crate::passage::{Passage, Token};
use crate::remark::Remark;

/// How deeply groups may nest.
const MAX_DEPTH: usize = 16;

/// The most bytes of items that are read, counting each copy that `Replicate` makes.
const MAX_READ: usize = 16 << 20;

/// A name and its arguments, without white space.
struct Item {
    name: String,
    arguments: Vec<String>,
    place: Token,
    /// The items up to its `End`, if it is a group.
    members: Vec<Item>,
}

impl Item {
    fn new(place: Token) -> Self {
        let text: String = place.text().split_whitespace().collect();
        let mut parts = text.split('~').map(String::from);
        let name = parts.next().filter(|name| !name.is_empty()).unwrap_or("Given".into());
        Self { name, arguments: parts.collect(), place, members: Vec::new() }
    }

    /// The argument at this place, which is empty if it was left out.
    fn argument(&self, at: usize) -> &str {
        self.arguments.get(at).map_or("", |argument| argument)
    }

    fn expected(&self, what: &'static str) -> Box<Fault> {
        self.place.fault(Problem::Expected(what))
    }
}

/// How far `Replicate` has moved the cells, as rows down and columns to the right.
type Offset = (isize, isize);

pub(super) fn draft(text: &Arc<Passage>) -> Result<Draft> {
    // Comments become spaces, so that every item keeps its place.
    let is_comment = |line: &&str| line.trim_start().starts_with('#');
    let blanked = |line| if is_comment(&line) { " ".repeat(line.len()) } else { line.into() };
    let passage =
        Passage::new(text.line, Vec::from_iter(text.text.lines().map(blanked)).join("\n"));
    let whole = Token::new(&passage, &passage.text);
    let mut flat = passage.text.split('.').skip(1).map(|it| Item::new(Token::new(&passage, it)));
    let items = nest(&mut flat, None, 0)?;

    let shape = shape(&items)?;
    let mut draft = Draft::of_values(&vec![0; shape.cell_count()], &whole)?;
    (draft.shape, draft.format, draft.holds_rules) = (Some(shape), Some(Format::Iss), true);
    let comments = text.text.lines().filter(is_comment);
    draft.remarks.extend(comments.filter_map(|line| Remark::of_text(Token::new(text, line))));
    let mut reader = Reader { shape, bytes_left: MAX_READ };
    for item in &items {
        match &*item.name {
            "Shape" | "NoBoxes" | "Jigsaw" => {}
            "Given" => {
                for (cell, values) in rules::givens(item, shape, (0, 0))? {
                    let cell = cell.index(shape);
                    match values[..] {
                        [value] if draft.cells[cell].text().is_empty() => {
                            draft.cells[cell] = item.place.spelled(value.to_string());
                        }
                        _ => draft.marks.push((cell, Candidates::from_iter(values))),
                    }
                }
            }
            _ => {
                let rules = reader.rules(item, (0, 0))?;
                draft.rules.extend(rules.into_iter().map(|rule| (rule, item.place.clone())));
            }
        }
    }
    read_regions(&mut draft, &items)?;
    settle_negatives(&mut draft, &items)?;
    draft.join_diagonals();
    Ok(draft)
}

/// The items up to the end of a group, or of the text.
fn nest(
    flat: &mut dyn Iterator<Item = Item>,
    group: Option<&Item>,
    depth: usize,
) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    while let Some(mut item) = flat.next() {
        match &*item.name {
            "End" if group.is_some() => return Ok(items),
            "End" => return Err(item.expected("an Or, an And or a Replicate before this End")),
            "Or" | "And" | "Replicate" if depth == MAX_DEPTH => {
                return Err(item.expected("groups that nest at most 16 deep"));
            }
            "Or" | "And" | "Replicate" => item.members = nest(flat, Some(&item), depth + 1)?,
            "Given" if item.arguments.is_empty() => continue,
            _ => {}
        }
        items.push(item);
    }
    group.map_or(Ok(items), |group| Err(group.expected("an End for this group")))
}

fn shape(items: &[Item]) -> Result<Shape> {
    let mut size = 9;
    for item in items {
        let other_grid = match &*item.name {
            "Var" => "cells outside the grid",
            "ChaosConstruction" => "regions that the solver must find",
            "RegionSize" => "regions of another size than a row",
            "Shape" => {
                let sides = item.argument(0).split_once('x');
                let sides =
                    sides.and_then(|(a, b)| a.parse::<usize>().ok().zip(b.parse::<usize>().ok()));
                let (height, width) = sides.ok_or_else(|| item.expected("a size, such as 6x6"))?;
                let values = item.argument(1);
                size = height;
                if height != width {
                    "a grid that is not square"
                } else if values.starts_with("0-") {
                    "values from 0"
                } else if !values.is_empty() && values.trim_start_matches("1-").parse() != Ok(size)
                {
                    "more or fewer values than a row has cells"
                } else if !matches!(item.argument(2), "" | "Sudoku") {
                    "rows and columns in which values may repeat"
                } else if (4..=16).contains(&size) {
                    continue;
                } else {
                    return Err(item.expected("a size from 4x4 to 16x16"));
                }
            }
            _ => continue,
        };
        return Err(item.place.fault(Problem::OtherGrid(other_grid)));
    }
    Ok(Shape::for_any_size(size).expect("the size is from 4 to 16"))
}

/// The pieces of a jigsaw take the place of the boxes only if `NoBoxes` says so.
fn read_regions(draft: &mut Draft, items: &[Item]) -> Result<()> {
    let size = draft.size;
    let mut no_boxes = items.iter().find(|item| item.name == "NoBoxes");
    let mut has_boxes = no_boxes.is_none() && Shape::for_size(size).is_ok();
    for item in items.iter().filter(|item| item.name == "Jigsaw") {
        let layout = item.arguments.last().filter(|it| it.chars().count() == size * size);
        let layout = layout.ok_or_else(|| item.expected("a character for each cell"))?;
        // The cells that are in no piece share one character.
        let (pieces, rest): (Vec<_>, Vec<_>) =
            map::groups(layout.chars().map(Some)).into_iter().partition(|it| it.len() == size);
        if rest.len() > 1 {
            return Err(item.expected("pieces with as many cells as a row has"));
        } else if has_boxes {
            for piece in pieces {
                let cells = piece.iter().map(|cell| Cell::new(cell / size, cell % size)).collect();
                draft.rules.push((Rule::ExtraRegion { cells }, item.place.clone()));
            }
        } else {
            draft.set_regions(&pieces, item.place.clone());
            (has_boxes, no_boxes) = (true, None);
        }
    }
    if let Some(item) = no_boxes {
        draft.set_regions(&[], item.place.clone());
    }
    // We would apply these rules to the jigsaw's pieces, but that program applies them only to
    // boxes.
    let has_pieces = items.iter().any(|item| matches!(&*item.name, "Jigsaw" | "NoBoxes"));
    match items.iter().find(|item| item.name == "DisjointSets") {
        Some(item) if has_pieces => Err(item.expected("ordinary boxes, for disjoint sets")),
        _ => Ok(()),
    }
}

/// Our negative rules spare the edges that have a dot outside any group. There, `AntiConsecutive`
/// spares none, and the strict rules spare dots in groups too.
fn settle_negatives(draft: &mut Draft, items: &[Item]) -> Result<()> {
    fn has_dot(item: &Item) -> bool {
        matches!(&*item.name, "WhiteDot" | "BlackDot" | "X" | "V")
            || item.members.iter().any(has_dot)
    }
    if let Some(strict) = items.iter().find(|item| item.name.starts_with("Strict"))
        && items.iter().flat_map(|item| &item.members).any(has_dot)
    {
        return Err(strict.expected("no dot, X or V in a group, with this rule"));
    }
    if items.iter().any(|item| item.name == "AntiConsecutive") {
        let values = Candidates::all(draft.size).iter();
        let pairs = values.clone().flat_map(|a| values.clone().map(move |b| [a, b]));
        let allowed: Vec<_> = pairs.filter(|[a, b]| a.abs_diff(*b) != 1).collect();
        let label = Label {
            name: Some("non-consecutive pair".into()),
            sentence: Some("Nor are cells that a dot joins consecutive.".into()),
            drawing: Some(Drawing::None),
            colour: None,
        };
        for (rule, place) in draft.rules.clone() {
            if let Rule::Difference { cells, .. } | Rule::Ratio { cells, .. } = rule {
                let (allowed, label) = (allowed.clone(), label.clone());
                draft.rules.push((Rule::Pairs { line: cells.into(), allowed, label }, place));
            }
        }
    }
    Ok(())
}

struct Reader {
    shape: Shape,
    bytes_left: usize,
}

impl Reader {
    fn rules(&mut self, item: &Item, offset: Offset) -> Result<Vec<Rule>> {
        let too_large =
            Problem::TooLarge { what: "puzzle, once unpacked,", mebibytes: MAX_READ >> 20 };
        // One table or automaton may serve several lists of cells, each of which gets a copy.
        let lists =
            1 + item.arguments.iter().filter(|it| it.is_empty() || it.starts_with('_')).count();
        let cost = item.place.text().len() + lists * item.argument(0).len() + 16;
        self.bytes_left =
            self.bytes_left.checked_sub(cost).ok_or_else(|| item.place.fault(too_large))?;
        let label = Label::default();
        match &*item.name {
            "And" => Ok(vec![Rule::AllOf { rules: self.members(item, offset)?, label }]),
            "Or" => {
                let mut rules = Vec::new();
                for member in &item.members {
                    let parts = self.rules(member, offset)?;
                    // The rules that one item gives hold together.
                    match parts.len() != 1 {
                        true => rules.push(Rule::AllOf { rules: parts, label: Label::default() }),
                        false => rules.extend(parts),
                    }
                }
                Ok(vec![Rule::AnyOf { rules, label }])
            }
            "Replicate" => {
                let mut rules = Vec::new();
                for (down, right) in self.copies(item)? {
                    rules.extend(self.members(item, (offset.0 + down, offset.1 + right))?);
                }
                Ok(rules)
            }
            _ => rules::rules(item, self.shape, offset),
        }
    }

    fn members(&mut self, group: &Item, offset: Offset) -> Result<Vec<Rule>> {
        let mut rules = Vec::new();
        for member in &group.members {
            rules.extend(self.rules(member, offset)?);
        }
        Ok(rules)
    }

    /// How far each copy of a `Replicate` lies from its origin.
    fn copies(&self, item: &Item) -> Result<Vec<Offset>> {
        let origin = match item.argument(1) {
            "" => Some(Cell::new(0, 0)),
            name => iss::cell(name),
        };
        let (origin, targets) = origin
            .zip(bits::set_bits(item.argument(0)))
            .ok_or_else(|| item.expected("a set of cells in base 64, and perhaps a cell"))?;
        let offset = |bit| {
            let target = Cell::at(self.shape, origin.index(self.shape) + bit);
            (
                target.row as isize - origin.row as isize,
                target.column as isize - origin.column as isize,
            )
        };
        Ok(targets.into_iter().map(offset).collect())
    }
}
