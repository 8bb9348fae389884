//! The dancing links as a picture, at one moment of a search.

use quadrille_dlx::Limits;
use quadrille_print::page::{Anchor, Picture, Rgb, TextStyle, grey};

use super::canvas::{
    Arrow, Canvas, DARK, FAINT, GREEN, INK, PALE, RED, WHITE, YELLOW, rgb, widest, width,
};
use super::state::State;
use crate::{Action, Labelled, Trace, TraceSettings, Verbosity};

/// The middle of the row of heads, and how far above it a covered item is drawn.
const HEADS: f32 = 104.0;
const LIFT: f32 = 40.0;
const HEAD_HEIGHT: f32 = 34.0;
const ROOT_WIDTH: f32 = 40.0;
/// From one option down to the next.
const ROW: f32 = 46.0;
const STRAIGHT: (f32, f32) = (0.0, 0.0);
const BLUE: Rgb = rgb(0xd8ebf7);

const LEGEND: [&str; 3] = [
    "Black arrows: neighbours that point to each other.",
    "Red dashes: the links that a node or an item keeps while it is out.",
    "Each list is a circle, so its head is drawn at both ends. Green: a chosen option.",
];

/// Draws the links just before the cover or uncover that follows this many `covers` and uncovers.
///
/// # Errors
/// The search has fewer: this many.
pub fn links_after(
    labelled: &Labelled,
    settings: TraceSettings,
    limits: Limits,
    covers: u64,
) -> Result<Picture, u64> {
    let (mut state, mut seen) = (State::default(), 0);
    let settings = TraceSettings { detail: Verbosity::Links, ..settings };
    for event in Trace::new(labelled, settings, limits) {
        if matches!(event.action, Action::Cover { .. } | Action::Uncover { .. }) {
            if seen == covers {
                break;
            }
            seen += 1;
        }
        state.apply(labelled, &event.action);
    }
    if seen < covers {
        return Err(seen);
    }
    Ok(draw(labelled, &state, None).into_picture("Dancing links"))
}

/// Draws a state, with the item or node that an action is about in yellow.
pub(super) fn draw(labelled: &Labelled, state: &State, action: Option<&Action>) -> Canvas {
    let (items, options) = (&labelled.items, &labelled.options);
    let head_width = (widest(items.iter().map(|item| &item.name)) + 12.0).max(46.0);
    let margin = widest(options.iter().map(|option| &option.name)).max(ROOT_WIDTH) + 24.0;
    let layout = Layout { labelled, state, action, head_width, margin };

    let bottom = layout.y(options.len());
    let legend = LEGEND.map(width).into_iter().fold(0.0, f32::max);
    let right = layout.column_x(items.len()) + head_width / 2.0;
    let mut canvas = Canvas::new(right.max(legend) + 12.0, bottom + 82.0);
    for option in 0..options.len() {
        layout.option(&mut canvas, option);
    }
    layout.list_of_items(&mut canvas);
    for item in 0..items.len() {
        layout.head(&mut canvas, item);
        layout.list(&mut canvas, item);
    }
    for (line, text) in LEGEND.into_iter().enumerate() {
        canvas.text((12.0, bottom + 32.0 + 17.0 * line as f32), Anchor::Start, 0.35, text);
    }
    canvas
}

struct Layout<'a> {
    labelled: &'a Labelled,
    state: &'a State,
    action: Option<&'a Action>,
    head_width: f32,
    /// The room on the left for the options' names and the root.
    margin: f32,
}

impl Layout<'_> {
    fn column_x(&self, column: usize) -> f32 {
        self.margin + 20.0 + self.head_width / 2.0 + column as f32 * (self.head_width + 30.0)
    }

    /// The list of items ends with the root again. Secondary items are not in it, and come after.
    fn x(&self, item: usize) -> f32 {
        self.column_x(item + usize::from(item >= self.labelled.matrix.primary_count()))
    }

    fn y(&self, option: usize) -> f32 {
        HEADS + 8.0 + (option + 1) as f32 * ROW
    }

    fn is_covered(&self, item: usize) -> bool {
        self.state.covered.contains_key(&item)
    }

    /// Whether the action is about this item's node in this option; or, given none, its head.
    fn is_about(&self, item: usize, option: Option<usize>) -> bool {
        self.action.is_some_and(|action| (action.item(), action.option()) == (Some(item), option))
    }

    fn head_y(&self, item: usize) -> f32 {
        if self.is_covered(item) { HEADS - LIFT } else { HEADS }
    }

    /// An option's name, and a line through its nodes.
    fn option(&self, canvas: &mut Canvas, option: usize) {
        let (label, centre) = (&self.labelled.options[option], (self.margin / 2.0, self.y(option)));
        let last = label.items.iter().max().map_or(self.margin, |&item| self.x(item));
        canvas.line(&[(self.margin - 8.0, centre.1), (last, centre.1)], grey(FAINT));
        let is_chosen = self.state.chosen.contains(&option);
        if is_chosen {
            canvas.plate(centre, (self.margin - 14.0, 22.0), GREEN, GREEN);
        }
        let shade = if self.state.hidden.contains(&option) && !is_chosen { PALE } else { DARK };
        canvas.text(centre, Anchor::Middle, shade, &label.name);
    }

    /// The left and right links of the primary items, from the root round to the root again.
    fn list_of_items(&self, canvas: &mut Canvas) {
        let primary = self.labelled.matrix.primary_count();
        let (first_root, last_root) = (self.margin / 2.0, self.column_x(primary));
        for (x, shade) in [(first_root, DARK), (last_root, PALE)] {
            canvas.plate((x, HEADS), (ROOT_WIDTH, 22.0), WHITE, grey(shade));
            canvas.text((x, HEADS), Anchor::Middle, shade, "root");
        }
        // Where links meet an item's head, or else the root.
        let right_side = |item: Option<usize>| match item {
            Some(item) => (self.x(item) + self.head_width / 2.0, self.head_y(item)),
            None => (first_root + ROOT_WIDTH / 2.0, HEADS),
        };
        let left_side = |item: Option<usize>| match item {
            Some(item) => (self.x(item) - self.head_width / 2.0, self.head_y(item)),
            None => (last_root - ROOT_WIDTH / 2.0, HEADS),
        };

        let mut previous = None;
        for item in (0..primary).filter(|&item| !self.is_covered(item)) {
            canvas.arrow(right_side(previous), left_side(Some(item)), STRAIGHT, Arrow::BothWays);
            previous = Some(item);
        }
        canvas.arrow(right_side(previous), left_side(None), STRAIGHT, Arrow::BothWays);

        for item in 0..primary {
            let Some(&[left, right]) = self.state.covered.get(&item) else { continue };
            let leftwards = (left_side(Some(item)), right_side(left));
            let rightwards = (right_side(Some(item)), left_side(right));
            for (from, to) in [leftwards, rightwards] {
                // A long link arches over the heads that lie between.
                let is_long = (from.0 - to.0).abs() > self.margin / 2.0 + 40.0;
                let rise = if is_long { 14.0 } else { 6.0 };
                let (from, to) = ((from.0, from.1 - rise), (to.0, to.1 - 9.0));
                let arch = if is_long { -32.0 - 0.8 * (to.1 - from.1) } else { 0.0 };
                canvas.arrow(from, to, (0.0, arch), Arrow::Remembered);
            }
        }
    }

    /// An item's head, with the length of its list; and its head again, where the list ends.
    fn head(&self, canvas: &mut Canvas, item: usize) {
        let (label, x, y) = (&self.labelled.items[item], self.x(item), self.head_y(item));
        let is_current = self.is_about(item, None);
        let (fill, edge) = if self.is_covered(item) { (WHITE, RED) } else { (BLUE, INK) };
        let fill = if is_current { YELLOW } else { fill };
        canvas.plate((x, y), (self.head_width, HEAD_HEIGHT), fill, edge);
        canvas.text((x, y - 7.0), Anchor::Middle, DARK, &label.name);
        let is_linked = |option: &&usize| !self.state.unlinked.contains_key(&(item, **option));
        let length = format!("length {}", label.options.iter().filter(is_linked).count());
        canvas.page.text((x, y + 11.0), TextStyle::new(9.0, DARK, Anchor::Middle), &length);

        let foot = (x, self.y(self.labelled.options.len()));
        canvas.plate(foot, (self.head_width, 22.0), WHITE, grey(PALE));
        canvas.text(foot, Anchor::Middle, PALE, &label.name);
    }

    /// An item's nodes, with their up and down links.
    fn list(&self, canvas: &mut Canvas, item: usize) {
        let x = self.x(item);
        // Where links meet a node, or else the head.
        let below = |option: Option<usize>| match option {
            Some(option) => self.y(option) + 8.0,
            None => self.head_y(item) + HEAD_HEIGHT / 2.0,
        };
        let above = |option: Option<usize>| match option {
            Some(option) => self.y(option) - 8.0,
            None => self.y(self.labelled.options.len()) - 11.0,
        };
        let join = |canvas: &mut Canvas, upper, lower, passes_a_node| {
            let (x, bend) = if passes_a_node { (x - 4.0, -20.0) } else { (x, 0.0) };
            canvas.arrow((x, below(upper)), (x, above(lower)), (bend, 0.0), Arrow::BothWays);
        };

        let (mut previous, mut passes_a_node) = (None, false);
        for &option in &self.labelled.items[item].options {
            let (node, centre) = (Some(option), (x, self.y(option)));
            if self.is_about(item, node) {
                canvas.disc(centre, 28.0, YELLOW);
            }
            if let Some(&[up, down]) = self.state.unlinked.get(&(item, option)) {
                canvas.disc(centre, 15.0, RED);
                canvas.disc(centre, 12.5, WHITE);
                for (from, to) in [(above(node), below(up)), (below(node), above(down))] {
                    canvas.arrow((x + 4.0, from), (x + 4.0, to), (12.0, 0.0), Arrow::Remembered);
                }
                passes_a_node = true;
            } else {
                canvas.disc(centre, 15.0, INK);
                join(canvas, previous, node, passes_a_node);
                (previous, passes_a_node) = (node, false);
            }
        }
        join(canvas, previous, None, passes_a_node);
    }
}
