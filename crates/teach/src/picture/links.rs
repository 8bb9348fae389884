//! The dancing links as a picture, at some moment of a search.
//!
//! The search reports each node that it unlinks and the neighbours that the node remembers, so
//! the picture needs only to keep count of those reports.

use std::collections::HashMap;

use quadrille_dlx::Limits;

use super::svg::{CHAR, INK, PALE, RED, Svg, widest};
use crate::{Action, Labelled, Trace, TraceEvent, TraceSettings, Verbosity};

type Point = (f64, f64);

const ROW: f64 = 52.0;
const TOP: f64 = 50.0;
const LEGEND: [(&str, &str); 3] = [
    (INK, "Black: neighbours that point to each other."),
    (RED, "Red: the links that a node or an item keeps while it is out."),
    (PALE, "Grey: each list is a circle, so its head is drawn at both ends."),
];

/// Draws the links as they are after `events`, which begin a trace at [`Verbosity::Links`].
///
/// [`Verbosity::Links`]: crate::Verbosity::Links
pub fn links(labelled: &Labelled, events: impl IntoIterator<Item = TraceEvent>) -> String {
    let state = State::after(labelled, events);
    let (items, options) = (&labelled.items, &labelled.options);
    let tag = (widest(items.iter().map(|item| &item.name)) + 12.0).max(28.0);
    let root = widest(options.iter().map(|option| &option.name)).max(40.0) / 2.0 + 12.0;
    let left = 2.0 * root + 24.0 + tag / 2.0;
    let plan = Plan { labelled, state, tag, root, left };

    let (far, bottom) = (plan.x(items.len()) + 8.0, plan.y(options.len()));
    let legend = LEGEND.iter().map(|(_, text)| text.len()).max().unwrap_or(0) as f64 * CHAR;
    let mut svg = Svg::new((far + 34.0).max(legend + 24.0), bottom + 88.0, "Dancing links");
    for (id, fill) in [("ink", INK), ("red", RED)] {
        svg.element(format_args!(
            r#"<marker id="{id}" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z" fill="{fill}"/></marker>"#
        ));
    }
    for (at, option) in options.iter().enumerate() {
        let y = plan.y(at);
        let hidden = option.items.iter().any(|&item| plan.state.out.contains_key(&(item, at)));
        svg.text((root, y), "middle", if hidden { RED } else { INK }, &option.name);
        let last = option.items.iter().max().map_or(left, |&item| plan.x(item));
        svg.line((2.0 * root - 4.0, y), (last, y), "#d5d5d5");
    }
    plan.heads(&mut svg, far);
    (0..items.len()).for_each(|item| plan.list(&mut svg, item));
    for (line, (fill, text)) in (0..).zip(LEGEND) {
        let fill = if fill == PALE { "#777777" } else { fill };
        svg.text((12.0, bottom + 34.0 + 18.0 * f64::from(line)), "start", fill, text);
    }
    svg.finish()
}

/// The neighbours on both sides of something that is out of its list; `None` is the list's head.
type Remembered = [Option<usize>; 2];

#[derive(Default)]
struct State {
    /// The unlinked nodes, by item and option.
    out: HashMap<(usize, usize), Remembered>,
    covered: HashMap<usize, Remembered>,
}

impl State {
    fn after(labelled: &Labelled, events: impl IntoIterator<Item = TraceEvent>) -> Self {
        let (mut state, primary) = (Self::default(), labelled.matrix.primary_count());
        for event in events {
            match event.action {
                Action::Unlink { item, option, above, below } => {
                    state.out.insert((item, option), [above, below]);
                }
                Action::Relink { item, option, .. } => drop(state.out.remove(&(item, option))),
                Action::Cover { item, .. } => {
                    let open = |other: &usize| !state.covered.contains_key(other);
                    let sides = [(0..item).rfind(open), (item + 1..primary).find(open)];
                    state.covered.insert(item, sides);
                }
                Action::Uncover { item, .. } => drop(state.covered.remove(&item)),
                _ => {}
            }
        }
        state
    }
}

/// Where everything goes.
struct Plan<'a> {
    labelled: &'a Labelled,
    state: State,
    /// The width of a head.
    tag: f64,
    /// The x of the root, and of the first item.
    root: f64,
    left: f64,
}

impl Plan<'_> {
    fn x(&self, item: usize) -> f64 {
        self.left + item as f64 * (self.tag + 38.0)
    }

    fn y(&self, option: usize) -> f64 {
        TOP + (option + 1) as f64 * ROW
    }

    /// The row of primary items, from the root round to the root again at `far`.
    fn heads(&self, svg: &mut Svg, far: f64) {
        svg.tag((self.root, TOP), 40.0, ["#ffffff", INK], "root");
        svg.tag((far, TOP), 40.0, ["#ffffff", PALE], "root");
        let half = self.tag / 2.0;
        let east = |item: Option<usize>| item.map_or(self.root + 20.0, |i| self.x(i) + half);
        let west = |item: Option<usize>| item.map_or(far - 20.0, |i| self.x(i) - half);
        let (mut previous, mut passed) = (None, false);
        for item in (0..self.labelled.matrix.primary_count()).map(Some).chain([None]) {
            if let Some(&[before, after]) = item.and_then(|item| self.state.covered.get(&item)) {
                let y = TOP + 5.0;
                for (from, to) in [(west(item), east(before)), (east(item), west(after))] {
                    let bend = if (from - to).abs() > 60.0 { 20.0 } else { 0.0 };
                    kept(svg, (from, y), (to, y), (0.0, bend));
                }
                passed = true;
                continue;
            }
            let (y, bend) = if passed { (TOP - 9.0, -30.0) } else { (TOP, 0.0) };
            mutual(svg, (east(previous), y), (west(item), y), (0.0, bend));
            (previous, passed) = (item, false);
        }
    }

    /// An item's list, from its head down to its head again.
    fn list(&self, svg: &mut Svg, item: usize) {
        let (x, end) = (self.x(item), self.y(self.labelled.options.len()));
        let label = &self.labelled.items[item];
        let covered = self.state.covered.contains_key(&item);
        let colours = if covered { ["#ffffff", RED] } else { ["#d8ebf7", INK] };
        svg.tag((x, TOP), self.tag, colours, &label.name);
        svg.tag((x, end), self.tag, ["#ffffff", PALE], &label.name);

        let under = |option: Option<usize>| option.map_or(TOP + 11.0, |o| self.y(o) + 8.0);
        let over = |option: Option<usize>| option.map_or(end - 11.0, |o| self.y(o) - 8.0);
        let (mut previous, mut passed) = (None, false);
        for option in label.options.iter().copied().map(Some).chain([None]) {
            let out = option.and_then(|option| self.state.out.get(&(item, option)));
            if let Some(y) = option.map(|option| self.y(option)) {
                let (fill, stroke) = if out.is_some() { ("#ffffff", RED) } else { (INK, INK) };
                svg.element(format_args!(
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="7" fill="{fill}" stroke="{stroke}"/>"#
                ));
            }
            if let Some(&[above, below]) = out {
                kept(svg, (x + 4.0, over(option)), (x + 4.0, under(above)), (14.0, 0.0));
                kept(svg, (x + 4.0, under(option)), (x + 4.0, over(below)), (14.0, 0.0));
                passed = true;
                continue;
            }
            let (x, bend) = if passed { (x - 4.0, -24.0) } else { (x, 0.0) };
            mutual(svg, (x, under(previous)), (x, over(option)), (bend, 0.0));
            (previous, passed) = (option, false);
        }
    }
}

/// Two links, one each way.
fn mutual(svg: &mut Svg, a: Point, b: Point, bend: Point) {
    for (from, to) in [(a, b), (b, a)] {
        arrow(svg, from, to, bend, &format!(r#"stroke="{INK}" marker-end="url(#ink)""#));
    }
}

/// A link that is not returned.
fn kept(svg: &mut Svg, from: Point, to: Point, bend: Point) {
    let style = format!(r#"stroke="{RED}" stroke-dasharray="4 3" marker-end="url(#red)""#);
    arrow(svg, from, to, bend, &style);
}

fn arrow(svg: &mut Svg, from: Point, to: Point, bend: Point, style: &str) {
    let at = |share: f64, pull: f64| {
        let along = |from: f64, to: f64, bend: f64| from + (to - from) * share + bend * pull;
        format!("{:.0} {:.0}", along(from.0, to.0, bend.0), along(from.1, to.1, bend.1))
    };
    let [a, b, c, d] = [at(0.0, 0.0), at(0.2, 1.0), at(0.8, 1.0), at(1.0, 0.0)];
    svg.element(format_args!(r#"<path d="M{a}C{b} {c} {d}" fill="none" {style}/>"#));
}

/// The [`links`] just before the cover or uncover that follows so many `covers`.
///
/// # Errors
/// The search has fewer: this many.
pub fn links_after(
    labelled: &Labelled,
    settings: TraceSettings,
    limits: Limits,
    covers: u64,
) -> Result<String, u64> {
    let mut seen = 0;
    let events =
        Trace::new(labelled, TraceSettings { detail: Verbosity::Links, ..settings }, limits);
    let events = events.take_while(|event| {
        seen += u64::from(matches!(event.action, Action::Cover { .. } | Action::Uncover { .. }));
        seen <= covers
    });
    let picture = links(labelled, events);
    if seen < covers { Err(seen) } else { Ok(picture) }
}
