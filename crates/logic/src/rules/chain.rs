//! X-chains and alternating inference chains.
//!
//! Two candidates are *weakly* linked if they cannot both be true, and *strongly* linked if they
//! cannot both be false. Along a chain of strong, weak, ..., strong links one of the two ends is
//! true, so whatever is weakly linked to both is false.

use quadrille_sudoku::Unit;

use super::link_graph::LinkGraph;
use super::template::{Rule, Scope};
use crate::bits::{is_pair, members};
use crate::board::{digit_of, placement};
use crate::layout::{BOX, COLUMN, ROW};
use crate::rating::tenths_for_length;
use crate::{Board, Deduction, ExactlyOne, Placement, Rating, Reason, Technique};

/// An X-chain with more strong links would be rated like any other chain, and is found as one.
const MAX_X_LINKS: usize = 6;

pub(super) enum Chain {
    OneDigit,
    Any,
}

impl Rule for Chain {
    type Pattern = Vec<Placement>;

    const RATED_BY_LENGTH: bool = true;

    fn scope(&self) -> Scope {
        match self {
            Self::OneDigit => Scope::Digits,
            Self::Any => Scope::Board,
        }
    }

    fn find(
        &self,
        board: &Board,
        digit: usize,
        derive: impl Fn(Vec<Placement>) -> Option<Deduction>,
    ) -> Option<Deduction> {
        derive(match self {
            Self::OneDigit => LinkGraph::of_digit(board, digit)?.shortest_chain(MAX_X_LINKS)?,
            Self::Any => LinkGraph::of_board(board).shortest_chain(usize::MAX)?,
        })
    }

    fn derive(
        &self,
        technique: Technique,
        board: &Board,
        nodes: Vec<Placement>,
    ) -> Option<Deduction> {
        derive(technique, board, nodes)
    }
}

pub(super) fn derive(
    technique: Technique,
    board: &Board,
    nodes: Vec<Placement>,
) -> Option<Deduction> {
    let (start, end) = (nodes[0], nodes[nodes.len() - 1]);
    let mut eliminations = excluded_by_both(board, start, end);
    // In a loop, any weak link can be taken as the gap between the ends.
    let closed = nodes.len() > 2 && exclude(board, start, end);
    if closed {
        for link in nodes[1..].chunks_exact(2) {
            eliminations.extend(excluded_by_both(board, link[0], link[1]));
        }
    }
    if eliminations.is_empty() {
        return None;
    }
    // Sudoku Explainer counts a loop two nodes shorter, and starts open X-chains at 6.6.
    let length = if closed { nodes.len() - 2 } else { nodes.len() };
    let open_x = technique == Technique::XChain && !closed;
    let rating = Rating(technique.rating().0 + u8::from(open_x) + tenths_for_length(length));
    let strong = nodes.chunks_exact(2).map(|link| strong_link(board, link[0], link[1]));
    let strong: Vec<ExactlyOne> = strong.collect::<Option<_>>()?;
    let alias = alias(board, &nodes, &strong).filter(|it| !closed && it.general() == technique);
    let reason = || Reason::Chain { nodes, strong, closed };
    Some(Deduction { rating, alias, ..Deduction::eliminating(technique, eliminations, reason)? })
}

/// The choice that has just these two candidates. Of a line and a box, players name the line.
fn strong_link(board: &Board, a: Placement, b: Placement) -> Option<ExactlyOne> {
    if a.cell == b.cell {
        return Some(ExactlyOne::Cell(a.cell));
    }
    let (homes, digit) = (&board.layout.homes, digit_of(a));
    let shared = [ROW, COLUMN, BOX]
        .into_iter()
        .filter(|&kind| homes[a.cell].unit(kind) == homes[b.cell].unit(kind));
    let unit =
        shared.map(|kind| homes[a.cell].unit(kind)).find(|&it| is_pair(board.places(it, digit)))?;
    Some(ExactlyOne::Places(board.layout.unit(unit), a.value))
}

/// What players call an open chain of this form.
fn alias(board: &Board, nodes: &[Placement], strong: &[ExactlyOne]) -> Option<Technique> {
    use ExactlyOne::{Cell, Places};
    use Unit::{Column, Row};
    let homes = &board.layout.homes;
    let is_joined_by = |kind| homes[nodes[1].cell].unit(kind) == homes[nodes[2].cell].unit(kind);
    let ends_agree = nodes[0].value == nodes[nodes.len() - 1].value;
    match *strong {
        [Places(Row(_), _), Places(Row(_), _)] if is_joined_by(COLUMN) => {
            Some(Technique::Skyscraper)
        }
        [Places(Column(_), _), Places(Column(_), _)] if is_joined_by(ROW) => {
            Some(Technique::Skyscraper)
        }
        [Places(Row(_), _), Places(Column(_), _)] | [Places(Column(_), _), Places(Row(_), _)] => {
            is_joined_by(BOX).then_some(Technique::TwoStringKite)
        }
        [Cell(a), Places(..), Cell(b)] if ends_agree && board.digits(a) == board.digits(b) => {
            Some(Technique::WWing)
        }
        _ => strong.iter().all(|link| matches!(link, Cell(_))).then_some(Technique::XyChain),
    }
}

/// Whether two candidates are weakly linked.
fn exclude(board: &Board, a: Placement, b: Placement) -> bool {
    if a.value == b.value { board.layout.sees(a.cell, b.cell) } else { a.cell == b.cell }
}

fn excluded_by_both(board: &Board, a: Placement, b: Placement) -> Vec<Placement> {
    let in_cell = members(board.digits(a.cell)).map(|digit| placement(a.cell, digit));
    let in_units = board.rivals(a.cell, digit_of(a)).map(|cell| Placement { cell, ..a });
    in_cell.chain(in_units).filter(|&other| other != a && exclude(board, other, b)).collect()
}
