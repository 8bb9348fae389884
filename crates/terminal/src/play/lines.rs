//! The lines of the grid, and the marks that show its rules.
//!
//! Heavy lines part boxes or regions, and light ones part cells. Within a cage there is no light
//! line, a heavy one is dashed, and the sum stands in the line above its first cell.

use quadrille_sudoku::{Cell, Puzzle, Rule};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

/// The junction whose arms up, down, left and right have these weights, as digits in base 3.
const JUNCTIONS: &str =
    " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋";

const NONE: usize = 0;
const LIGHT: usize = 1;
const HEAVY: usize = 2;

/// The first of a puzzle's rules that a terminal cannot show.
pub(super) fn undrawable(puzzle: &Puzzle) -> Option<&Rule> {
    let is_area = |rule: &Rule| {
        matches!(rule, Rule::Jigsaw { .. } | Rule::Cage { .. } | Rule::ExtraRegion { .. })
    };
    puzzle.rules().iter().find(|rule| !is_area(rule) && !Rule::PLAIN.contains(rule))
}

/// Whether lines between all cells are needed to show a puzzle.
pub(super) fn needs_ruling(puzzle: &Puzzle) -> bool {
    puzzle.rules().iter().any(|rule| matches!(rule, Rule::Jigsaw { .. } | Rule::Cage { .. }))
}

/// Draws around the cells, each of which is at its `place`. Unless `ruled`, only boxes have room
/// between them.
pub(super) fn draw(
    puzzle: &Puzzle,
    place: impl Fn(usize) -> Rect,
    ruled: bool,
    sheet: &mut Buffer,
) {
    let (shape, area) = (puzzle.shape(), sheet.area);
    let mut cages = vec![None; shape.cell_count()];
    for (number, rule) in
        puzzle.rules().iter().enumerate().filter(|(_, rule)| matches!(rule, Rule::Cage { .. }))
    {
        rule.cells().into_iter().for_each(|cell| cages[cell.index(shape)] = Some(number));
    }
    // The arms of each position: up, down, left and right.
    let mut arms = vec![[NONE; 4]; area.area() as usize];
    let mut dashes = Vec::new();
    for (cell, step) in (0..shape.cell_count())
        .flat_map(|cell| [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|step| (cell, step)))
    {
        let other = Cell::at(shape, cell).moved(shape, step).map(|other| other.index(shape));
        let in_cage =
            other.is_some_and(|other| cages[cell].is_some() && cages[cell] == cages[other]);
        let weight = match other.is_some_and(|other| puzzle.region(cell) == puzzle.region(other)) {
            true if in_cage || !ruled => continue,
            true => LIGHT,
            false => HEAVY,
        };
        let (inner, is_flat) = (place(cell), step.1 == 0);
        let edge = match step {
            (-1, _) => Rect { y: inner.y - 1, height: 1, ..inner },
            (1, _) => Rect { y: inner.bottom(), height: 1, ..inner },
            (_, -1) => Rect { x: inner.x - 1, width: 1, ..inner },
            _ => Rect { x: inner.right(), width: 1, ..inner },
        };
        let (stride, back) = if is_flat { (1, 2) } else { (usize::from(area.width), 0) };
        for at in edge.positions() {
            let index = sheet.index_of(at.x, at.y);
            for (index, arm) in [
                (index - stride, back + 1),
                (index, back),
                (index, back + 1),
                (index + stride, back),
            ] {
                arms[index][arm] = weight;
            }
            if in_cage {
                dashes.push((at, if is_flat { '╍' } else { '╏' }));
            }
        }
    }
    for (spot, arms) in sheet.content.iter_mut().zip(arms) {
        let glyph = JUNCTIONS.chars().nth(arms.iter().fold(0, |digits, arm| 3 * digits + arm));
        let is_faint =
            !arms.contains(&HEAVY) && arms.contains(&LIGHT) && cages.iter().all(Option::is_none);
        spot.set_char(glyph.unwrap_or(' ')).set_style(if is_faint {
            Style::new().dim()
        } else {
            Style::new()
        });
    }
    for (at, dash) in dashes {
        sheet[at].set_char(dash);
    }
    for rule in puzzle.rules() {
        if let Rule::Cage { cells, sum: Some(sum) } = rule
            && let Some(first) = cells.iter().min().map(|cell| place(cell.index(shape)))
        {
            sheet.set_stringn(
                first.x,
                first.y - 1,
                sum.to_string(),
                first.width.into(),
                Style::new().fg(Color::Magenta),
            );
        }
    }
    draw_marks(puzzle, place, sheet);
}

/// Marks the cells of diagonals, windows and extra regions, at their left.
fn draw_marks(puzzle: &Puzzle, place: impl Fn(usize) -> Rect, sheet: &mut Buffer) {
    use quadrille_sudoku::Unit::{FallingDiagonal, RisingDiagonal, Window};
    let extra = puzzle.rules().iter().filter(|rule| matches!(rule, Rule::ExtraRegion { .. }));
    let extra = extra
        .map(|rule| ('░', rule.cells().iter().map(|cell| cell.index(puzzle.shape())).collect()));
    let units = puzzle.units().into_iter().filter_map(|(unit, cells)| match unit {
        FallingDiagonal => Some(('╲', cells)),
        RisingDiagonal => Some(('╱', cells)),
        Window(_) => Some(('░', cells)),
        _ => None,
    });
    for (mark, cells) in extra.chain(units) {
        for inner in cells.into_iter().map(&place) {
            let spot = &mut sheet[(inner.x, inner.y)];
            let is_crossed = matches!((spot.symbol(), mark), ("╲", '╱') | ("╱", '╲'));
            let is_covered = mark == '░' && spot.symbol() != " ";
            if !is_covered {
                spot.set_char(if is_crossed { '╳' } else { mark }).set_fg(Color::Magenta);
            }
        }
    }
}
