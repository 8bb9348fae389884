//! Pages as SVG.

use quadrille_sudoku::words::xml_text;

use crate::page::{Anchor, Page, PageMark, Picture, Point, Rgb, TextStyle, grey};

impl Picture {
    /// One SVG image, with the pages one below another.
    pub fn into_svg(self) -> String {
        write(&self.title, self.size, self.pages.into_iter())
    }
}

pub(crate) fn write(
    title: &str,
    size: (f32, f32),
    pages: impl ExactSizeIterator<Item = Page>,
) -> String {
    write_in(&[], title, size, pages)
}

/// Asks for these families of fonts before the usual ones.
pub(crate) fn write_in(
    families: &[String],
    title: &str,
    (width, height): (f32, f32),
    pages: impl ExactSizeIterator<Item = Page>,
) -> String {
    let is_odd = |c: char| !c.is_alphanumeric() && !" -_.+".contains(c);
    let quoted = |family: &String| format!("'{}', ", family.replace(is_odd, ""));
    let families: String = families.iter().map(quoted).collect();
    let total = height * pages.len() as f32;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{total:.2}pt\" \
         viewBox=\"0 0 {width} {total:.2}\" font-family=\"{families}Helvetica, Arial, sans-serif\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        xml_text(title)
    );
    for (index, page) in pages.enumerate() {
        svg += &format!("<g transform=\"translate(0 {:.2})\">\n", height * index as f32);
        svg.extend(page.marks.iter().map(element));
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

pub(crate) fn element(mark: &PageMark) -> String {
    match mark {
        PageMark::Block { x, y, width, height, colour } => format!(
            "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" fill=\"{}\"/>\n",
            hex(*colour)
        ),
        PageMark::Stroke(figure) => {
            let points = figure.points[..1].iter().copied().chain(figure.onward());
            let dash = figure.dash.map(|dash| format!(" stroke-dasharray=\"{dash:.2}\""));
            format!(
                "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{:.2}\" \
                 stroke-linecap=\"round\" stroke-linejoin=\"round\"{}/>\n",
                listed(points),
                hex(figure.colour),
                figure.width,
                dash.unwrap_or_default()
            )
        }
        PageMark::Polygon { points, colour } => format!(
            "<polygon points=\"{}\" fill=\"{}\"/>\n",
            listed(points.iter().copied()),
            hex(*colour)
        ),
        PageMark::Text { x, y, style, text } => text_element((*x, *y), *style, text, ""),
        PageMark::TextUpwards { x, y, style, text } => {
            text_element((-y, *x), *style, text, " transform=\"rotate(-90)\"")
        }
    }
}

fn text_element((x, y): Point, style: TextStyle, text: &str, transform: &str) -> String {
    let anchor = match style.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    format!(
        "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{:.2}\" text-anchor=\"{anchor}\" fill=\"{}\"{}{transform}>{}</text>\n",
        style.size,
        hex(grey(style.shade)),
        if style.bold { " font-weight=\"bold\"" } else { "" },
        xml_text(text)
    )
}

fn listed(points: impl Iterator<Item = Point>) -> String {
    let points: Vec<_> = points.map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
    points.join(" ")
}

fn hex(colour: Rgb) -> String {
    let [red, green, blue] = colour.map(|part| (part * 255.0).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
