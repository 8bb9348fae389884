//! A setter's own drawings and colours, in the form that f-puzzles gives them.

use quadrille_sudoku::{Cell, Matter, Puzzle};
use serde::Deserialize;
use serde_json::Value;

use crate::page::{Point, Rgb, grey};
use crate::pen::{Layer, Pen, WHITE};

/// A line, a circle, a rectangle, a text or a cage. Lengths are in cells.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Drawing {
    cells: Vec<String>,
    lines: Vec<Vec<String>>,
    value: Value,
    #[serde(rename = "baseC")]
    fill: Option<String>,
    #[serde(rename = "outlineC")]
    outline: Option<String>,
    #[serde(rename = "fontC")]
    ink: Option<String>,
    width: Option<f32>,
    height: Option<f32>,
    size: Option<f32>,
    angle: Option<f32>,
}

/// Whether a page can show a piece of matter.
pub fn can_print(matter: &Matter) -> bool {
    matches!(matter, Matter::Text(_)) || drawings(matter).is_some()
}

/// The kind of some drawings, and each of them. Turned text cannot be set, and would mislead
/// upright; but the usual kind, an inequality sign, is drawn with strokes.
fn drawings(matter: &Matter) -> Option<(&str, Vec<Drawing>)> {
    let Matter::Field { field, json } = matter else { return None };
    let is_kind = ["line", "circle", "rectangle", "text", "cage"].contains(&&**field);
    let all: Vec<Drawing> = is_kind.then(|| serde_json::from_str(json).ok())??;
    let can_draw = |drawing: &Drawing| {
        let is_turned = drawing.angle.is_some_and(|angle| angle % 360.0 != 0.0);
        drawing.names().all(|name| centre(name).is_some())
            && (!is_turned || matches!(&*drawing.text(), "" | "<" | ">"))
    };
    all.iter().all(can_draw).then_some((field, all))
}

/// Whether any drawing lies outside the grid.
pub(crate) fn has_margin(puzzle: &Puzzle) -> bool {
    let inside = 0.0..puzzle.shape().size() as f32;
    let all = puzzle.extras().matter().filter_map(drawings).flat_map(|(_, all)| all);
    all.into_iter().any(|drawing| {
        drawing
            .names()
            .filter_map(|name| centre(name))
            .any(|(x, y)| !inside.contains(&x) || !inside.contains(&y))
    })
}

pub(crate) fn draw(pen: &mut Pen, puzzle: &Puzzle, layer: Layer) {
    let size = puzzle.shape().size();
    for matter in puzzle.extras().matter() {
        match (matter, drawings(matter)) {
            (_, Some((kind, all))) => {
                all.iter().for_each(|each| each.draw(pen, puzzle, kind, layer))
            }
            (Matter::Field { field, json }, _) if &**field == "c" && layer == Layer::Shading => {
                let colours: Vec<Option<String>> = serde_json::from_str(json).unwrap_or_default();
                for (cell, name) in colours.iter().enumerate().take(size * size) {
                    let at = ((cell % size) as f32 + 0.5, (cell / size) as f32 + 0.5);
                    // At full strength, a dark colour would hide the symbol on it.
                    if let Some(colour) = colour(name) {
                        pen.shade(at, 1.0, colour.map(|part| 0.5 + part / 2.0));
                    }
                }
            }
            _ => {}
        }
    }
}

impl Drawing {
    fn names(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().chain(self.lines.iter().flatten())
    }

    fn text(&self) -> String {
        match &self.value {
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            _ => String::new(),
        }
    }

    fn draw(&self, pen: &mut Pen, puzzle: &Puzzle, kind: &str, layer: Layer) {
        let points =
            |names: &[String]| names.iter().filter_map(|name| centre(name)).collect::<Vec<_>>();
        let (centres, count) = (points(&self.cells), self.cells.len().max(1) as f32);
        let middle =
            centres.iter().fold((0.0, 0.0), |(x, y), at| (x + at.0 / count, y + at.1 / count));
        let length = |length: Option<f32>| length.unwrap_or(0.5).clamp(0.02, 40.0);
        let (width, height) = (length(self.width), length(self.height));
        let (outline, fill) = (colour(&self.outline), colour(&self.fill));
        // A shape on an edge or a corner goes over the grid's lines, and one in a cell under its symbol.
        let own_layer = if centres.len() > 1 { Layer::Marks } else { Layer::Outlines };
        match kind {
            "line" if layer == Layer::Lines => {
                let colour = outline.unwrap_or(grey(0.8));
                let pattern = pen.own_pattern(colour);
                for line in self.lines.iter().filter(|line| !line.is_empty()) {
                    pen.coloured_line(&points(line), (width / 2.0, colour), pattern);
                }
            }
            "cage" if layer == Layer::Outlines => {
                let cells = self.cells.iter().filter_map(|name| name.parse::<Cell>().ok());
                pen.outline(
                    &cells.filter(|cell| cell.is_in(puzzle.shape())).collect::<Vec<_>>(),
                    true,
                );
            }
            "circle" if layer == own_layer => {
                let across = (width - height).max(0.0) / 2.0;
                let down = (height - width).max(0.0) / 2.0;
                let axis = [self.turned(middle, -across, -down), self.turned(middle, across, down)];
                let axis = &axis[..if width == height { 1 } else { 2 }];
                let width = width.min(height);
                let inside = fill.unwrap_or(WHITE);
                pen.ring(axis, width, outline.unwrap_or(inside), inside);
            }
            "rectangle" if layer == own_layer => {
                // It is filled with strokes, since it may be turned.
                let (across, down) = (width / 2.0, height / 2.0);
                let strokes = (height / 0.03).ceil().min(100.0);
                for y in
                    (0..strokes as u8).map(|at| (f32::from(at) + 0.5) * height / strokes - down)
                {
                    let ends = [
                        self.turned(middle, 0.02 - across, y),
                        self.turned(middle, across - 0.02, y),
                    ];
                    if let Some(fill) = fill {
                        pen.line(&ends, 1.3 * height / strokes, fill);
                    }
                }
                let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
                let corners = corners.map(|(x, y)| self.turned(middle, x * across, y * down));
                if let Some(rim) = outline.or(fill) {
                    pen.line(&corners, 0.03, rim);
                }
            }
            _ => {}
        }
        if layer == Layer::Marks && !centres.is_empty() {
            let shade = colour(&self.ink).map_or(0.0, |ink| ink.iter().sum::<f32>() / 3.0);
            let first = centres
                .iter()
                .copied()
                .min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.total_cmp(&b.0)));
            match (kind, first) {
                ("cage", Some(first)) if !self.text().is_empty() => {
                    pen.corner_label(first, &self.text())
                }
                _ if matches!(&*self.text(), "<" | ">") => {
                    let tip = if self.text() == ">" { 0.12 } else { -0.12 };
                    let corners = [(-tip, -0.14), (tip, 0.0), (-tip, 0.14)];
                    pen.line(&corners.map(|(x, y)| self.turned(middle, x, y)), 0.04, grey(shade));
                }
                ("text", _) => pen.label(middle, 0.8 * length(self.size), shade, &self.text()),
                _ => pen.label(middle, 0.65 * width.min(height), shade, &self.text()),
            }
        }
    }

    /// The point so far across and down from the middle, before the drawing was turned.
    fn turned(&self, (x, y): Point, across: f32, down: f32) -> Point {
        let (sine, cosine) = self.angle.unwrap_or(0.0).to_radians().sin_cos();
        (x + across * cosine - down * sine, y + across * sine + down * cosine)
    }
}

/// The middle of a cell such as `R1C2`, which may be in the margin, as `R0C2` is.
fn centre(name: &str) -> Option<Point> {
    let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    let middle = |number: &str| number.parse::<u8>().ok().map(|number| f32::from(number) - 0.5);
    middle(column).zip(middle(row))
}

/// A colour such as `#A8A8A8` or `#f00`, unless it is clear.
fn colour(name: &Option<String>) -> Option<Rgb> {
    let digits = name.as_deref()?.strip_prefix('#')?;
    let width = if digits.len() < 6 { 1 } else { 2 };
    let part = |at: usize| {
        let value = u8::from_str_radix(digits.get(at * width..(at + 1) * width)?, 16).ok()?;
        Some(f32::from(value) / if width == 1 { 15.0 } else { 255.0 })
    };
    let opacity = part(3).unwrap_or(1.0);
    let over_white = |at| Some(1.0 - opacity * (1.0 - part(at)?));
    Some([over_white(0)?, over_white(1)?, over_white(2)?]).filter(|_| opacity > 0.0)
}
