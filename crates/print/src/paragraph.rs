//! Text that is broken into lines.

use crate::look::{Look, SMALLEST_TYPE};
use crate::page::{Page, TextStyle};

/// From one baseline to the next, as a multiple of the size of the type.
pub(crate) const LEADING: f32 = 1.3;

/// Breaks a text into lines of at most this width. It breaks at spaces, and inside a word only if
/// that is wider than a line, as it is in a script that has no spaces.
pub(crate) fn wrap(text: &str, style: TextStyle, width: f32, look: Look) -> Vec<String> {
    let fits = |line: &str| style.fitting(look.measure, line, width).size == style.size;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line} {word}")) => *line += &format!(" {word}"),
            _ if fits(word) => lines.push(word.into()),
            _ => {
                let mut line = String::new();
                for character in word.chars() {
                    if !line.is_empty() && !fits(&format!("{line}{character}")) {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push(character);
                }
                lines.push(line);
            }
        }
    }
    lines
}

/// Lines of text, centred one below another.
pub(crate) struct Paragraph {
    lines: Vec<String>,
    style: TextStyle,
}

impl Paragraph {
    /// Breaks a text into lines, and makes it smaller until it fits.
    pub(crate) fn new(
        text: &str,
        mut style: TextStyle,
        (width, height): (f32, f32),
        look: Look,
    ) -> Self {
        // A long word in a heading is better small than broken.
        for word in text.split_whitespace() {
            let fitting = style.fitting(look.measure, word, 0.99 * width).size;
            style.size = fitting.max(style.size / 2.0).max(style.size.min(SMALLEST_TYPE));
        }
        loop {
            let paragraph = Self { lines: wrap(text, style, width, look), style };
            if paragraph.height() <= height {
                return paragraph;
            }
            let floor = if style.size > SMALLEST_TYPE { SMALLEST_TYPE } else { 0.0 };
            style.size = (0.9 * style.size).max(floor);
        }
    }

    pub(crate) fn height(&self) -> f32 {
        let lines = self.lines.len() as f32;
        if self.lines.is_empty() { 0.0 } else { (lines * LEADING + 0.6) * self.style.size }
    }

    pub(crate) fn draw(&self, page: &mut Page, middle: f32, top: f32) {
        for (number, line) in (1_u16..).zip(&self.lines) {
            let baseline = top + (f32::from(number) * LEADING + 0.3) * self.style.size;
            page.text((middle, baseline), self.style, line);
        }
    }
}

/// Sets a line of text, smaller if it would be wider than this.
pub(crate) fn line(
    page: &mut Page,
    at: (f32, f32),
    style: TextStyle,
    width: f32,
    text: &str,
    look: Look,
) {
    page.text(at, style.fitting(look.measure, text, width), text);
}

/// Sets two texts at the ends of a line. If they would meet, both are made smaller.
pub(crate) fn pair(
    page: &mut Page,
    (x, y): (f32, f32),
    width: f32,
    texts: [(TextStyle, &str); 2],
    look: Look,
) {
    let natural = texts.map(|(style, text)| style.size * (look.measure)(text, style.bold));
    let share = 0.95 * width / (natural[0] + natural[1]);
    line(page, (x, y), texts[0].0, natural[0] * share, texts[0].1, look);
    line(page, (x + width, y), texts[1].0, natural[1] * share, texts[1].1, look);
}
