//! The measures of Helvetica, which an SVG asks for. A PDF measures the fonts that it embeds.

/// The height of capitals and digits, as a share of the font's size.
pub(crate) const CAP_HEIGHT: f32 = 0.71;

/// The widths of the characters from space to tilde, in thousandths of the font's size.
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

/// The width of a text, as a multiple of the font's size. Beyond ASCII it is an estimate.
pub(crate) fn width(text: &str) -> f32 {
    let width = |character: char| match character {
        ' '..='~' => WIDTHS[character as usize - 32],
        '·' => 278,
        '\u{2000}'.. => 1000,
        _ if character.is_uppercase() => 720,
        _ => 570,
    };
    text.chars().map(|character| f32::from(width(character))).sum::<f32>() / 1000.0
}

/// The width of a text, in bold or not, as a multiple of the font's size.
pub(crate) type Measure<'a> = &'a dyn Fn(&str, bool) -> f32;

/// The width of a text in an SVG, in bold or not, as a multiple of the font's size.
pub fn helvetica(text: &str, bold: bool) -> f32 {
    width(text) * if bold { 1.08 } else { 1.0 }
}
