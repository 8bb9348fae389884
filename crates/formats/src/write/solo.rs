//! Game IDs for Solo. The reader's module describes them.

use std::fmt::Write;

use quadrille_sudoku::{Puzzle, Rule};

use super::rules::{cage_numbers, cages};
use crate::solo_edges::inner_edges;

pub(super) fn push(out: &mut String, puzzle: &Puzzle) {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let is_jigsaw = puzzle.rules().iter().any(|rule| matches!(rule, Rule::Jigsaw { .. }));
    let is_killer = cages(puzzle).next().is_some();
    let _ = if is_jigsaw { write!(out, "{size}j") } else { write!(out, "{shape}") };
    if puzzle.rules().contains(&Rule::Diagonal) {
        out.push('x');
    }
    out.push_str(if is_killer { "k:" } else { ":" });
    push_numbers(
        out,
        &puzzle.clues().values().iter().map(|&value| value.into()).collect::<Vec<_>>(),
    );
    if is_jigsaw {
        push_walls(
            out,
            size,
            &(0..shape.cell_count()).map(|cell| puzzle.region(cell)).collect::<Vec<_>>(),
        );
    }
    if is_killer {
        push_walls(out, size, &cage_numbers(shape, cages(puzzle).map(|(cells, _)| cells)));
        let mut sums = vec![0; shape.cell_count()];
        for (cells, sum) in cages(puzzle) {
            cells
                .iter()
                .min()
                .into_iter()
                .for_each(|first| sums[first.index(shape)] = sum.unwrap_or(0));
        }
        out.push(',');
        push_numbers(out, &sums);
    }
    out.push('\n');
}

fn letter(count: usize) -> char {
    char::from(b'a' - 1 + count as u8)
}

/// Appends a number for each cell, where 0 is a blank.
fn push_numbers(out: &mut String, numbers: &[u32]) {
    for run in numbers.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
        match run[0] {
            0 => out.extend(run.chunks(26).map(|blanks| letter(blanks.len()))),
            _ => out.push_str(&run.iter().map(u32::to_string).collect::<Vec<_>>().join("_")),
        }
    }
}

/// Appends a comma, and the walls between cells of different blocks.
fn push_walls(out: &mut String, size: usize, blocks: &[Option<usize>]) {
    out.push(',');
    let mut open = 0;
    for is_wall in
        inner_edges(size).map(|(a, b)| blocks[a].is_none() || blocks[a] != blocks[b]).chain([true])
    {
        if !is_wall {
            open += 1;
            continue;
        }
        // Solo itself writes `z` for 25 open edges, but reads it as 26.
        while open > 25 {
            out.push('z');
            open -= 26;
        }
        out.push(if open == 0 { '_' } else { letter(std::mem::take(&mut open)) });
    }
}
