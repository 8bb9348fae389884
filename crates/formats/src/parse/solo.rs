//! Game IDs from Solo, in Simon Tatham's collection: `PARAMS:CLUES[,REGIONS][,CAGES,SUMS]`.

use quadrille_sudoku::{Rule, Shape};

use super::draft::Draft;
use super::map;
use crate::declarations::Declarations;
use crate::fault::{Problem, Result};
use crate::passage::{MAX_CELLS, Token};
use crate::solo_edges::inner_edges;

pub(super) fn game_id(text: &Token) -> Result<Draft> {
    let seed =
        "this is a random seed for Solo, and holds no cells; copy the ID from Game > Specific";
    let (parameters, description) =
        text.text().split_once(':').ok_or_else(|| text.fault(Problem::NoCells(seed)))?;
    draft(&text.part(parameters), &text.part(description))
}

/// The description in a saved game, whose parameters stand on a line above.
pub(super) fn saved(description: &Token, declarations: &Declarations) -> Result<Draft> {
    let missing = || description.fault(Problem::Expected("a line of PARAMS above this one"));
    draft(declarations.solo.as_ref().ok_or_else(missing)?, description)
}

/// The number that starts a text, and the rest.
fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse::<u16>().ok()?.into(), rest))
}

fn draft(parameters: &Token, description: &Token) -> Result<Draft> {
    let unknown = || parameters.fault(Problem::Expected("Solo's parameters, such as 3x3 or 7j"));
    let (height, rest) = number(parameters.text()).ok_or_else(unknown)?;
    let (width, flags) = rest
        .strip_prefix('x')
        .and_then(number)
        .map_or((None, rest), |(width, rest)| (Some(width), rest));
    // The other flags are for the generator: a symmetry and a difficulty.
    if !flags.bytes().all(|flag| b"xjkramd248tbieu".contains(&flag)) {
        return Err(unknown());
    }
    let is_jigsaw = flags.contains('j');
    let shape = match is_jigsaw {
        true => Shape::for_any_size(height * width.unwrap_or(1)),
        false => Shape::new(height, width.unwrap_or(height)),
    };
    let shape = shape.map_err(|error| parameters.fault(error.into()))?;
    let size = shape.size();

    let mut parts = description.text().split(',').map(|part| description.part(part));
    let mut next = |what| parts.next().ok_or_else(|| description.fault(Problem::Expected(what)));
    let clues = next("the clues")?;
    let mut draft = Draft {
        shape: Some(shape),
        holds_rules: true,
        ..Draft::of_values(&vec![0; size * size], &clues)?
    };
    draft.cells = numbers(&clues, size)?;
    if flags.contains('x') {
        draft.rules.push((Rule::Diagonal, parameters.clone()));
    }
    if is_jigsaw {
        let walls = next("the regions, after a comma")?;
        draft.rules.push((map::jigsaw(&blocks(&walls, size)?, size), walls));
    }
    if flags.contains('k') {
        let (walls, sums) = (next("the cages, after a comma")?, next("the sums, after a comma")?);
        let sums = numbers(&sums, size)?;
        for cells in blocks(&walls, size)? {
            let mut given =
                cells.iter().map(|&cell| &sums[cell]).filter(|sum| !sum.text().is_empty());
            let (first, second) = (given.next(), given.next());
            let sum = first.map(|sum| {
                sum.text()
                    .parse()
                    .ok()
                    .filter(|_| second.is_none())
                    .ok_or_else(|| sum.fault(Problem::Expected("one sum for each cage")))
            });
            draft
                .rules
                .push((map::cage(&cells, size, sum.transpose()?), first.unwrap_or(&walls).clone()));
        }
    }
    match parts.next() {
        Some(surplus) => {
            Err(surplus.fault(Problem::Expected("the end of the ID, or j or k in its parameters")))
        }
        None => Ok(draft),
    }
}

/// A number for each cell: a letter is a run of blanks (`a` for one), and `_` parts two numbers.
fn numbers(text: &Token, size: usize) -> Result<Vec<Token>> {
    let (mut cells, mut rest) = (Vec::new(), text.text());
    while let Some(first) = rest.chars().next()
        && cells.len() < MAX_CELLS
    {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (token, after) = rest.split_at(digits.max(first.len_utf8()));
        match first {
            '_' => {}
            'a'..='z' => cells.extend(('a'..=first).map(|_| text.part(&token[..0]))),
            '0'..='9' => cells.push(text.part(token)),
            _ => {
                return Err(text.part(token).fault(Problem::Expected("a number, a letter or '_'")));
            }
        }
        rest = after;
    }
    let found = cells.len();
    (found == size * size)
        .then_some(cells)
        .ok_or_else(|| text.fault(Problem::CellCount { size, found }))
}

/// The blocks that walls enclose. Along the inner edges, `_` is a wall, and a letter is so many
/// open edges and then a wall. `z` has no wall: Solo writes it for 25 edges, and reads it as 26.
fn blocks(walls: &Token, size: usize) -> Result<Vec<Vec<usize>>> {
    let edges: Vec<_> = inner_edges(size).collect();
    let decode = |z: usize| {
        let mut is_open = Vec::new();
        for byte in walls.text().bytes().take(edges.len() + 2) {
            match byte {
                b'z' => is_open.extend(std::iter::repeat_n(true, z)),
                b'_' => is_open.push(false),
                b'a'..=b'y' => is_open.extend((b'a'..=byte).map(|_| true).chain([false])),
                _ => return None,
            }
        }
        Some(is_open).filter(|all| all.len() == edges.len() + 1)
    };
    let is_open = decode(25).or_else(|| decode(26));
    let is_open = is_open.ok_or_else(|| {
        walls.fault(Problem::Expected("a wall or a gap for each edge of the grid"))
    })?;
    let mut labels: Vec<usize> = (0..size * size).collect();
    for (&(a, b), _) in edges.iter().zip(is_open).filter(|(_, is_open)| *is_open) {
        let (kept, lost) = (labels[a], labels[b]);
        labels.iter_mut().filter(|label| **label == lost).for_each(|label| *label = kept);
    }
    Ok(map::groups(labels.into_iter().map(Some)))
}
