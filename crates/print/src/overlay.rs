//! Variant rules, drawn as setters draw them. Positions here are in cells, from the grid's corner.

use quadrille_sudoku::{Cell, Decoration, Direction, Puzzle, Rule, Spot, Unit};

use crate::page::{Point, Rgb, grey};
use crate::path::{step, towards};
use crate::pen::{BLACK, Layer, Pen, WHITE, centre};
use crate::{black, drawings, font};

const PALE: Rgb = grey(0.8);
const GREEN: Rgb = [0.5, 0.87, 0.55];

/// Whether a puzzle has clues outside its grid.
pub(crate) fn has_margin(puzzle: &Puzzle) -> bool {
    let is_outside = |rule: &Rule| {
        matches!(rule, Rule::LittleKiller { .. })
            || rule.decorations().iter().any(|it| matches!(it, Decoration::Margin(..)))
    };
    puzzle.rules().iter().any(is_outside) || drawings::has_margin(puzzle)
}

fn heading(direction: Direction) -> Point {
    (direction.step().1 as f32, direction.step().0 as f32)
}

impl Pen<'_> {
    /// Draws one layer of the puzzle's rules, and of its setter's drawings.
    pub(crate) fn overlay(&mut self, layer: Layer) {
        let puzzle = self.puzzle;
        drawings::draw(self, puzzle, layer);
        for rule in puzzle.rules() {
            for decoration in rule.decorations() {
                self.decoration(rule, &decoration, layer);
            }
            self.rule(rule, layer);
        }
    }

    fn decoration(&mut self, rule: &Rule, decoration: &Decoration, layer: Layer) {
        use Decoration::{Cage, Chevron, Line, Margin, Note};
        use Layer::*;
        let halfway = |[a, b]: &[Cell; 2]| step(step((0.0, 0.0), centre(a), 0.5), centre(b), 0.5);
        match (decoration, layer) {
            (Line(cells, width, colour), Lines) => {
                let pattern = match rule {
                    // Its diamonds tell it apart.
                    Rule::Lockout { .. } => None,
                    _ => black::pattern(rule).or_else(|| self.own_pattern(*colour)),
                };
                let points = Vec::from_iter(cells.iter().map(centre));
                self.coloured_line(&points, (*width, *colour), pattern);
            }
            (Decoration::Spot(cell, spot, colour), _) => {
                let own_layer = match spot {
                    Spot::Shade => Shading,
                    Spot::Disc => Lines,
                    _ => Outlines,
                };
                if layer == own_layer {
                    self.spot(centre(cell), *spot, 0.8, *colour);
                }
            }
            (Cage(cells, _), Outlines) => self.outline(cells, true),
            (Cage(cells, text), Marks) if !text.is_empty() => {
                if let Some(at) = cells.iter().min() {
                    self.corner_label(centre(at), text);
                }
            }
            (Note(cells, text), Marks) => {
                self.dot(halfway(cells), 0.34, WHITE);
                self.label(halfway(cells), 0.24, 0.0, text);
            }
            (Chevron(cells), Marks) => {
                let (at, way) = (halfway(cells), towards(centre(&cells[0]), centre(&cells[1])));
                let wing = |times| step(step(at, way, -0.08), (-way.1, way.0), times);
                self.dot(at, 0.36, WHITE);
                self.line(&[wing(-0.13), step(at, way, 0.08), wing(0.13)], 0.04, BLACK);
            }
            (Margin(first, direction, number, frame), Marks) => {
                let at = step(centre(first), heading(*direction), -0.95);
                if let Some(frame) = frame {
                    self.spot(at, *frame, 0.72, BLACK);
                }
                self.label(at, if frame.is_some() { 0.38 } else { 0.45 }, 0.0, &number.to_string());
            }
            _ => {}
        }
    }

    /// A shape, which is this wide if it is an outline.
    fn spot(&mut self, at: Point, spot: Spot, width: f32, colour: Rgb) {
        let (corners, reach) = match spot {
            Spot::Shade => return self.shade(at, 1.0, colour),
            Spot::Disc => return self.dot(at, 0.76, colour),
            Spot::Ring => return self.ring(&[at], width, colour, WHITE),
            Spot::Square => ([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)], 0.44 * width),
            Spot::Diamond => ([(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)], 0.55 * width),
        };
        // White strokes to the corners hide the end of any line that runs into the shape.
        self.dot(at, 0.78 * width, WHITE);
        for corner in corners {
            self.line(&[at, step(at, corner, 0.8 * reach)], 0.11, WHITE);
        }
        let outline = [0, 1, 2, 3, 0].map(|corner| step(at, corners[corner], reach));
        self.line(&outline, if colour == BLACK { 0.025 } else { 0.05 }, colour);
    }

    /// Draws the figures that only one kind of rule has.
    fn rule(&mut self, rule: &Rule, layer: Layer) {
        use {Layer::*, Rule::*};
        let (shape, cells) = (self.puzzle.shape(), rule.cells());
        let (points, size) = (Vec::from_iter(cells.iter().map(centre)), shape.size() as f32);
        let middle =
            points.iter().fold((0.0, 0.0), |sum, &at| step(sum, at, 1.0 / points.len() as f32));
        match (rule, layer) {
            (Windoku, Shading) => {
                let windows = self
                    .puzzle
                    .units()
                    .into_iter()
                    .filter(|(unit, _)| matches!(unit, Unit::Window(_)));
                for cell in windows.flat_map(|(_, cells)| cells) {
                    self.shade(centre(&Cell::at(shape, cell)), 1.0, grey(0.87));
                }
            }
            (ExtraRegion { .. }, Shading) if self.is_black => {
                points.iter().for_each(|&at| self.shade(at, 1.0, grey(0.87)));
            }
            (ExtraRegion { .. }, Shading) => {
                // Regions that touch must be told apart, so they take tints in turn.
                let regions =
                    self.puzzle.rules().iter().filter(|r| matches!(r, ExtraRegion { .. }));
                let turn = regions.take_while(|&other| other != rule).count() as f32;
                let tint = [0.0, 2.1, 4.2].map(|phase| 0.89 + 0.09 * (2.4 * turn + phase).cos());
                points.iter().for_each(|&at| self.shade(at, 1.0, tint));
            }
            (Maximum { .. } | Minimum { .. }, Shading) => self.shade(middle, 1.0, grey(0.87)),
            (Diagonal | FallingDiagonal | RisingDiagonal, Lines) => {
                for (top, other) in [(0.0, RisingDiagonal), (size, FallingDiagonal)] {
                    if *rule != other {
                        let ends = [(top, 0.0), (size - top, size)];
                        self.through_cells(&ends, 0.04, [0.35, 0.65, 0.9]);
                    }
                }
            }
            (Odd { .. }, Lines) => self.dot(middle, 0.76, PALE),
            (Even { .. }, Lines) => self.shade(middle, 0.72, PALE),
            (Arrow { bulb, .. }, Lines) => {
                let mut shaft = points[bulb.len()..].to_vec();
                let last = shaft.len() - 1;
                shaft[last] = step(shaft[last], towards(shaft[last - 1], shaft[last]), 0.2);
                self.arrow(&shaft, 0.05, grey(0.55));
            }
            (Arrow { bulb, .. }, Outlines) => {
                self.ring(&points[..bulb.len()], 0.8, grey(0.55), WHITE)
            }
            (Cage { .. }, Outlines) => self.outline(&cells, true),
            (ExtraRegion { .. }, Outlines) if self.is_black => self.outline(&cells, false),
            (Maximum { cell } | Minimum { cell }, Outlines) => self.arrowheads(rule, *cell),
            (Cage { sum: Some(sum), .. }, Marks) => {
                self.corner_label(cells.iter().min().map_or(middle, centre), &sum.to_string());
            }
            (Whispers { difference, .. }, Marks)
                if usize::from(*difference) != shape.size().div_ceil(2) =>
            {
                let at = step(
                    step((0.0, 0.0), points[0], 0.5),
                    *points.get(1).unwrap_or(&points[0]),
                    0.5,
                );
                self.dot(at, 0.34, GREEN);
                self.label(at, 0.24, 0.0, &difference.to_string());
            }
            (Difference { difference, .. }, Marks) => {
                self.ring(&[middle], if *difference == 1 { 0.26 } else { 0.36 }, BLACK, WHITE);
                if *difference != 1 {
                    self.label(middle, 0.25, 0.0, &difference.to_string());
                }
            }
            (Ratio { ratio, .. }, Marks) => {
                self.dot(middle, if *ratio == 2 { 0.26 } else { 0.36 }, BLACK);
                if *ratio != 2 {
                    self.label(middle, 0.25, 1.0, &ratio.to_string());
                }
            }
            (Xv { sum, .. }, Marks) => {
                self.dot(middle, 0.36, WHITE);
                self.label(middle, 0.34, 0.0, if *sum == 5 { "V" } else { "X" });
            }
            (Quadruple { values, .. }, Marks) => {
                self.ring(&[middle], 0.56, BLACK, WHITE);
                for (row, pair) in values.chunks(2).enumerate() {
                    let names: Vec<_> =
                        pair.iter().map(|&v| self.puzzle.symbols().name(v)).collect();
                    let text = names.join(" ");
                    let down = if values.len() > 2 { row as f32 - 0.5 } else { 0.0 };
                    self.label(
                        step(middle, (0.0, 0.2), down),
                        (0.36 / font::width(&text)).min(0.21),
                        0.0,
                        &text,
                    );
                }
            }
            (LittleKiller { direction, sum, .. }, Marks) => {
                let along = |times| step(middle, heading(*direction), times);
                self.label(along(-1.08), 0.38, 0.0, &sum.to_string());
                self.arrow(&[along(-0.84), along(-0.6)], 0.03, BLACK);
            }
            // Other rules have decorations or are only stated, and a jigsaw's borders are the grid's own.
            _ => {}
        }
    }

    /// On each edge of a maximum or minimum that counts, an arrowhead towards the smaller value.
    fn arrowheads(&mut self, rule: &Rule, cell: Cell) {
        for direction in [Direction::Up, Direction::Right, Direction::Down, Direction::Left] {
            let Some(other) = cell.moved(self.puzzle.shape(), direction.step()) else { continue };
            let (twin, tip, back) = match rule {
                Rule::Maximum { .. } => (Rule::Maximum { cell: other }, 0.45, 0.35),
                _ => (Rule::Minimum { cell: other }, 0.34, 0.44),
            };
            if !self.puzzle.rules().contains(&twin) {
                let (out, at) = (heading(direction), centre(&cell));
                let wing = |times| step(step(at, out, back), (out.1, out.0), times);
                self.line(&[wing(-0.11), step(at, out, tip), wing(0.11)], 0.03, grey(0.3));
            }
        }
    }
}
