//! Rules as setters mean them: plain data, which says nothing of how it is searched. What
//! each means, and how it is worded and drawn, is in the [catalogue](super::catalogue).

use super::cell::{Cell, Direction};
use super::look::Label;

/// A rule beyond "each value once in every row, column and box".
///
/// Give rules to a puzzle with [`Puzzle::with_rules`](crate::Puzzle::with_rules), which checks
/// them. With the `serde` feature a rule is an object such as
/// `{"rule": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}`, tagged with its [`Rule::name`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "rule", rename_all = "kebab-case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Rule {
    /// Regions take the place of the boxes.
    Jigsaw {
        /// For each cell, row by row, its region from 0, if it has one. A region has as many
        /// cells as a row.
        regions: Vec<Option<u8>>,
    },
    /// Neither long diagonal has a repeat.
    Diagonal,
    /// The diagonal from the top left has no repeat.
    FallingDiagonal,
    /// The diagonal from the bottom left has no repeat.
    RisingDiagonal,
    /// The windows have no repeat: squares the size of a box, one cell apart and one cell in.
    Windoku,
    /// Cells at the same place in their boxes or regions differ.
    DisjointGroups,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Edge neighbours without a dot do not differ by 1.
    NonConsecutive,
    /// Edge neighbours without a dot are in none of the ratios in use, or not in 1:2 if none is.
    NegativeRatio,
    /// Edge neighbours without an X or a V sum to neither 10 nor 5.
    NegativeXv,
    /// The cells have no repeat.
    ExtraRegion {
        /// The cells.
        cells: Vec<Cell>,
    },
    /// A killer cage: the cells have no repeat.
    Cage {
        /// The cells.
        cells: Vec<Cell>,
        /// Their sum, if it is given.
        sum: Option<u32>,
    },
    /// The line sums to the bulb.
    Arrow {
        /// One cell, or several that are read as a decimal number.
        bulb: Vec<Cell>,
        /// The cell of the bulb that the line starts from, and then the cells that are summed.
        line: Vec<Cell>,
    },
    /// A white dot.
    Difference {
        /// The two cells.
        cells: [Cell; 2],
        /// How far apart their values are: usually 1.
        #[cfg_attr(feature = "serde", serde(default = "usual::<1>"))]
        difference: u8,
    },
    /// A black dot.
    Ratio {
        /// The two cells.
        cells: [Cell; 2],
        /// How many times the one value is the other: usually 2.
        #[cfg_attr(feature = "serde", serde(default = "usual::<2>"))]
        ratio: u8,
    },
    /// An X or a V.
    Xv {
        /// The two cells.
        cells: [Cell; 2],
        /// 10 for an X, and 5 for a V.
        sum: u8,
    },
    /// A clue in the margin that sums a diagonal, on which values may repeat.
    LittleKiller {
        /// The cell next to the clue.
        first: Cell,
        /// The way from the clue, through `first`, to the far edge.
        direction: Direction,
        /// The sum.
        sum: u32,
    },
    /// A clue in the margin that sums what lies between the least and greatest values of a line.
    Sandwich {
        /// The cell next to the clue.
        first: Cell,
        /// The way from the clue, along a row or a column.
        direction: Direction,
        /// The sum, which may be 0.
        sum: u32,
    },
    /// Each value occurs in the cells at least as often as it is listed.
    Quadruple {
        /// The cells around a corner.
        cells: Vec<Cell>,
        /// The values.
        values: Vec<u8>,
    },
    /// The value is odd.
    Odd {
        /// The cell.
        cell: Cell,
    },
    /// The value is even.
    Even {
        /// The cell.
        cell: Cell,
    },
    /// The value is above each edge neighbour that is not a maximum too.
    Maximum {
        /// The cell.
        cell: Cell,
    },
    /// The value is below each edge neighbour that is not a minimum too.
    Minimum {
        /// The cell.
        cell: Cell,
    },
    /// The values rise strictly.
    Thermometer {
        /// The cells, from the bulb.
        line: Vec<Cell>,
    },
    /// The values read the same both ways.
    Palindrome {
        /// The cells, in order.
        line: Vec<Cell>,
    },
    /// The inner values lie strictly between those at the ends.
    BetweenLine {
        /// The cells, in order.
        line: Vec<Cell>,
    },
    /// The values are a run of consecutive ones, in any order.
    Renban {
        /// The cells, in order. One that the line visits twice counts once.
        line: Vec<Cell>,
    },
    /// Successive values are far apart.
    Whispers {
        /// The cells, in order.
        line: Vec<Cell>,
        /// The least difference: usually half the size, rounded up.
        #[cfg_attr(feature = "serde", serde(default = "usual::<{ Rule::USUAL }>"))]
        difference: u8,
    },
    /// Cut at the borders of the boxes or regions, all pieces of the line have one sum.
    RegionSumLine {
        /// The cells, in order. A line that ends where it starts is a loop.
        line: Vec<Cell>,
    },
    /// The values never fall.
    SlowThermometer {
        /// The cells, from the bulb.
        line: Vec<Cell>,
    },
    /// No two values are equal or consecutive.
    Nabner {
        /// The cells, in order. One that the line visits twice counts once.
        line: Vec<Cell>,
    },
    /// Each run of as many cells as there are groups has a value from every group.
    EntropicLine {
        /// The cells, in order.
        line: Vec<Cell>,
        /// Groups of values. If there are none, they are the low, middle and high thirds.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
        groups: Vec<Vec<u8>>,
    },
    /// In each run of `modulus` cells, the values leave different remainders.
    ModularLine {
        /// The cells, in order.
        line: Vec<Cell>,
        /// The divisor: usually 3.
        #[cfg_attr(feature = "serde", serde(default = "usual::<3>"))]
        modulus: u8,
    },
    /// Cells equally far from the middle have one sum, which a middle cell holds.
    Zipper {
        /// The cells, in order.
        line: Vec<Cell>,
    },
    /// The ends are far apart, and the inner values lie outside the range that they span.
    Lockout {
        /// The cells, in order.
        line: Vec<Cell>,
        /// The least difference of the ends: usually half the size, rounded down.
        #[cfg_attr(feature = "serde", serde(default = "usual::<{ Rule::USUAL }>"))]
        difference: u8,
    },
    /// The values change by equal steps, which may be 0.
    Sequence {
        /// The cells, in order.
        line: Vec<Cell>,
    },
    /// The line can be cut into pieces that each have this sum.
    SumLine {
        /// The cells, in order. A line that ends where it starts is a loop.
        line: Vec<Cell>,
        /// The sum: usually 10.
        #[cfg_attr(feature = "serde", serde(default = "usual::<10>"))]
        sum: u8,
    },
    /// The inner values have the same sum as the two ends.
    DoubleArrow {
        /// The cells, in order.
        line: Vec<Cell>,
    },
    /// The first value is greater than the second.
    GreaterThan {
        /// The two cells.
        cells: [Cell; 2],
    },
    /// Two shapes hold the same values, cell for cell.
    #[cfg_attr(feature = "serde", serde(rename = "clone"))]
    Clones {
        /// The first shape.
        cells: Vec<Cell>,
        /// The second, in the same order.
        copy: Vec<Cell>,
    },
    /// All the lists hold the same values, equally often, in any order.
    SameValues {
        /// The lists of cells.
        lists: Vec<Vec<Cell>>,
    },
    /// Some values occur exactly so many times.
    LookAndSay {
        /// The cells.
        cells: Vec<Cell>,
        /// Pairs of a count, which may be 0, and a value.
        counts: Vec<[u8; 2]>,
    },
    /// A clue in the margin that sums the first X values, where X is the first of them.
    XSum {
        /// The cell next to the clue.
        first: Cell,
        /// The way from the clue, along a row or a column.
        direction: Direction,
        /// The sum.
        sum: u32,
    },
    /// A clue in the margin that counts the values that are greater than all before them.
    Skyscraper {
        /// The cell next to the clue.
        first: Cell,
        /// The way from the clue, along a row or a column.
        direction: Direction,
        /// The count.
        count: u8,
    },
    /// A clue in the margin that is the Xth value of its line, where X is the first.
    NumberedRoom {
        /// The cell next to the clue.
        first: Cell,
        /// The way from the clue, along a row or a column.
        direction: Direction,
        /// The value.
        value: u8,
    },
    /// The value is the row in which this column has the number of the cell's row.
    RowIndexer {
        /// The cell.
        cell: Cell,
    },
    /// The value is the column in which this row has the number of the cell's column.
    ColumnIndexer {
        /// The cell.
        cell: Cell,
    },
    /// The value is the place at which this box has the number of the cell's own place.
    BoxIndexer {
        /// The cell.
        cell: Cell,
    },
    /// Each 2×2 square has a value from every group.
    GlobalEntropy {
        /// Groups of values. If there are none, they are the low, middle and high thirds.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
        groups: Vec<Vec<u8>>,
    },
    /// Each 2×2 square has all three remainders of division by 3.
    GlobalModular,
    /// One's own: the cells hold one of the rows of a table.
    Table {
        /// The cells.
        cells: Vec<Cell>,
        /// The rows, each with a value for every cell.
        allowed: Vec<Vec<u8>>,
        /// Its name, sentence and drawing.
        #[cfg_attr(feature = "serde", serde(flatten))]
        label: Label,
    },
    /// One's own: each cell and the next hold one of these pairs.
    Pairs {
        /// The cells, in order.
        line: Vec<Cell>,
        /// The pairs, with the earlier cell's value first.
        allowed: Vec<[u8; 2]>,
        /// Its name, sentence and drawing.
        #[cfg_attr(feature = "serde", serde(flatten))]
        label: Label,
    },
    /// One's own: each cell and every later one hold one of these pairs.
    AllPairs {
        /// The cells.
        cells: Vec<Cell>,
        /// The pairs, with the earlier cell's value first.
        allowed: Vec<[u8; 2]>,
        /// Its name, sentence and drawing.
        #[cfg_attr(feature = "serde", serde(flatten))]
        label: Label,
    },
    /// One's own: a weighted sum, in which values may repeat, is compared with a number.
    Sum {
        /// The cells.
        cells: Vec<Cell>,
        /// A weight for each cell, or none if all are 1.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
        weights: Vec<i32>,
        /// How the total compares with `sum`.
        #[cfg_attr(feature = "serde", serde(default))]
        relation: Relation,
        /// The number.
        sum: i32,
        /// Its name, sentence and drawing.
        #[cfg_attr(feature = "serde", serde(flatten))]
        label: Label,
    },
    /// One's own: all the lists have one sum.
    EqualSums {
        /// The lists of cells.
        lists: Vec<Vec<Cell>>,
        /// Its name, sentence and drawing.
        #[cfg_attr(feature = "serde", serde(flatten))]
        label: Label,
    },
    /// One's own: a regular expression matches the whole line.
    Regex {
        /// The cells, in order.
        line: Vec<Cell>,
        /// Values are written `1` to `9`, then `A` to `Z` in either case, and `0` for 36.
        pattern: String,
        /// Its name, sentence and drawing.
        #[cfg_attr(feature = "serde", serde(flatten))]
        label: Label,
    },
    /// One's own: an automaton, which need not be deterministic, accepts the line.
    #[cfg_attr(feature = "serde", serde(rename = "automaton"))]
    Nfa {
        /// The cells, in order.
        line: Vec<Cell>,
        /// The states that it may start in.
        start: Vec<u32>,
        /// A state, a value, and a state that it may go to on reading that value.
        transitions: Vec<(u32, u8, u32)>,
        /// The states that it may end in.
        accept: Vec<u32>,
        /// Its name, sentence and drawing.
        #[cfg_attr(feature = "serde", serde(flatten))]
        label: Label,
    },
    /// One's own: at least one of the rules holds.
    AnyOf {
        /// Any rules but a jigsaw.
        rules: Vec<Rule>,
        /// Its name, sentence and drawing.
        #[cfg_attr(feature = "serde", serde(flatten))]
        label: Label,
    },
    /// One's own: all of the rules hold.
    AllOf {
        /// Any rules but a jigsaw.
        rules: Vec<Rule>,
        /// Its name, sentence and drawing.
        #[cfg_attr(feature = "serde", serde(flatten))]
        label: Label,
    },
}

/// The number that a rule has if its JSON leaves that out.
#[cfg(feature = "serde")]
fn usual<const NUMBER: u8>() -> u8 {
    NUMBER
}

impl Rule {
    /// As the `difference` of whispers or a lockout line: the usual one for the grid's size.
    pub const USUAL: u8 = u8::MAX;

    /// The rules that need no data. Each parses from its [`Rule::name`].
    pub const PLAIN: &[Self] = &[
        Self::Diagonal,
        Self::FallingDiagonal,
        Self::RisingDiagonal,
        Self::Windoku,
        Self::DisjointGroups,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
        Self::NegativeRatio,
        Self::NegativeXv,
        Self::GlobalEntropy { groups: Vec::new() },
        Self::GlobalModular,
    ];

    /// Puts numbers in the place of [`Rule::USUAL`].
    pub(super) fn settle_usual(&mut self, size: usize) {
        match self {
            Self::Whispers { difference: difference @ Self::USUAL, .. } => {
                *difference = size.div_ceil(2) as u8;
            }
            Self::Lockout { difference: difference @ Self::USUAL, .. } => {
                *difference = (size / 2) as u8;
            }
            Self::AnyOf { rules, .. } | Self::AllOf { rules, .. } => {
                rules.iter_mut().for_each(|rule| rule.settle_usual(size));
            }
            _ => {}
        }
    }
}

/// How the total of a [`Rule::Sum`] compares with its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Relation {
    /// `=`
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "="))]
    Equal,
    /// `<`
    #[cfg_attr(feature = "serde", serde(rename = "<"))]
    Below,
    /// `>`
    #[cfg_attr(feature = "serde", serde(rename = ">"))]
    Above,
}
