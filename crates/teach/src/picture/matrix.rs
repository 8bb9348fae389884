//! The matrix as a picture: a mark for each 1, in its family's colour.

use quadrille_print::page::{Anchor, Picture, Rgb, grey};

use super::canvas::{Canvas, DARK, FAINT, INK, PALE, YELLOW, rgb, tint, widest, width};
use crate::{Family, Fate, Labelled};

/// With more items or options than this, there is no room for names.
const MOST_NAMED: usize = 100;
/// The side of a picture without names.
const SIDE: f32 = 880.0;

/// How each part of the matrix is drawn: black for a clue, and pale if it is removed.
pub(super) struct Shading {
    pub(super) items: Vec<Fate>,
    pub(super) options: Vec<Fate>,
    /// An item whose column is yellow.
    pub(super) current: Option<usize>,
    /// What the shades mean.
    pub(super) legend: &'static str,
}

/// Draws the options from top to bottom and the items from left to right. Clues are black, and
/// what they remove is pale.
pub fn matrix(labelled: &Labelled) -> Picture {
    let items = labelled.items.iter().map(|item| item.fate).collect();
    let options: Vec<_> = labelled.options.iter().map(|option| option.fate).collect();
    let has_clues = options.iter().any(|&fate| fate != Fate::Kept);
    let legend = if has_clues { " Black: a clue. Pale: ruled out." } else { "" };
    draw(labelled, &Shading { items, options, current: None, legend })
        .into_picture("An exact-cover matrix")
}

pub(super) fn draw(labelled: &Labelled, shading: &Shading) -> Canvas {
    let (items, options) = (&labelled.items, &labelled.options);
    let longer_side = items.len().max(options.len());
    let has_names = longer_side <= MOST_NAMED;
    let pitch = |count: usize| match has_names {
        true => (280.0 / longer_side.max(1) as f32).clamp(14.0, 36.0).floor(),
        false => SIDE / count.max(1) as f32,
    };
    let (across, down) = (pitch(items.len()), pitch(options.len()));
    let item_names = widest(items.iter().map(|item| &item.name));
    let is_level = item_names <= across;
    let (mut left, mut top) = (12.0, 34.0);
    if has_names {
        left += 6.0 + widest(options.iter().map(|option| &option.name));
        top += 6.0 + if is_level { 12.0 } else { item_names };
    }
    let (x, y) = (|item| left + item as f32 * across, |option| top + option as f32 * down);
    let (right, bottom) = (x(items.len()), y(options.len()));

    let (rows, columns) = (options.len(), items.len());
    let caption = format!("{rows} options (rows), {columns} items (columns).{}", shading.legend);
    let mut canvas = Canvas::new(right.max(12.0 + width(&caption)) + 12.0, bottom + 32.0);
    canvas.text((12.0, bottom + 17.0), Anchor::Start, DARK, &caption);

    for (family, range) in labelled.families() {
        let (start, span) = (x(range.start), range.len() as f32 * across);
        canvas.page.block((start, top), (span, bottom - top), tint(colour(family), 0.07));
        canvas.page.block((start, 26.0), (span, 3.0), colour(family));
        let headings = [&format!("{} items", family.name()), family.name()];
        let heading = headings.into_iter().find(|text| width(text) <= span).unwrap_or_default();
        canvas.text((start + span / 2.0, 16.0), Anchor::Middle, DARK, heading);
    }
    if let Some(item) = shading.current {
        canvas.page.block((x(item), top), (across, bottom - top), YELLOW);
    }

    // In a large matrix the marks are wider than their places, or they could not be seen at all.
    // So the pale ones are drawn first, and the black ones last.
    let inset = if has_names { across / 14.0 } else { 0.0 };
    let mark = ((across - 2.0 * inset).max(1.5), (down - 2.0 * inset).max(1.5));
    for fate in [Fate::Removed, Fate::Kept, Fate::Clue] {
        for option in (0..rows).filter(|&option| shading.options[option] == fate) {
            for &item in &options[option].items {
                let fill = match fate {
                    Fate::Removed => tint(colour(items[item].family), 0.25),
                    Fate::Kept => colour(items[item].family),
                    Fate::Clue => INK,
                };
                canvas.page.block((x(item) + inset, y(option) + inset), mark, fill);
            }
        }
    }

    if has_names {
        let shade = |fate| if fate == Fate::Removed { PALE } else { DARK };
        for (at, option) in options.iter().enumerate() {
            let place = (left - 6.0, y(at) + down / 2.0);
            canvas.text(place, Anchor::End, shade(shading.options[at]), &option.name);
            if at > 0 && (option.cell.is_none() || option.cell != options[at - 1].cell) {
                canvas.line(&[(left, y(at)), (right, y(at))], grey(FAINT));
            }
        }
        for (at, item) in items.iter().enumerate() {
            let (middle, shade) = (x(at) + across / 2.0, shade(shading.items[at]));
            if is_level {
                canvas.text((middle, top - 11.0), Anchor::Middle, shade, &item.name);
            } else {
                canvas.text_upwards((middle, top - 6.0), shade, &item.name);
            }
        }
    }
    canvas
}

/// From Okabe and Ito's palette, which the colour-blind can tell apart.
fn colour(family: Family) -> Rgb {
    rgb(match family {
        Family::Cell | Family::Primary => 0x0072b2,
        Family::Row | Family::Secondary => 0xd55e00,
        Family::Column => 0x009e73,
        Family::Box => 0xcc79a7,
        Family::Extra => 0xe69f00,
        Family::Rule => 0x56b4e9,
    })
}
