//! Running text, which flows from page to page.

use crate::arrangement::Sizes;
use crate::look::Look;
use crate::page::{Anchor, TextStyle};
use crate::paragraph::{LEADING, wrap};

/// One line. `y` is its baseline, below the top of the space that its page has for text.
pub(crate) struct Line {
    pub(crate) y: f32,
    pub(crate) style: TextStyle,
    pub(crate) text: String,
}

/// Sets paragraphs, each under its heading if it has one, on as many pages as they need. A page has
/// this `width` and `height` for them, but on the first they `start` lower down.
pub(crate) fn flow(
    paragraphs: &[(String, String)],
    (width, height): (f32, f32),
    start: f32,
    sizes: Sizes,
    look: Look,
) -> Vec<Vec<Line>> {
    let plain = TextStyle::new(sizes.text, 0.0, Anchor::Start);
    let stride = 1.1 * LEADING * sizes.text;
    let (mut pages, mut page, mut y) = (Vec::new(), Vec::new(), start);
    for (heading, text) in paragraphs {
        let mut lines = Vec::new();
        for (text, style) in [(heading, plain.bold()), (text, plain)] {
            lines.extend(wrap(text, style, width, look).into_iter().map(|line| (line, style)));
        }
        // An empty paragraph leaves a space, and so does a heading.
        if !page.is_empty() && (lines.is_empty() || !heading.is_empty()) {
            y += 0.7 * stride;
        }
        for (text, style) in lines {
            // A heading keeps two lines of its paragraph with it.
            let needed = if style.bold { 3.0 * stride } else { stride };
            if y + needed > height && y > 0.0 {
                pages.push(std::mem::take(&mut page));
                y = 0.0;
            }
            y += stride;
            page.push(Line { y, style, text });
        }
    }
    pages.push(page);
    pages
}
