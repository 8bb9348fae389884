//! Pages as SVG.

use crate::Book;
use crate::page::{Anchor, Mark, Page, visible};

pub(crate) fn write(book: &Book, pages: impl ExactSizeIterator<Item = Page>) -> String {
    let (width, height) = book.paper.size();
    let total = height * pages.len() as f32;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{total:.2}pt\" \
         viewBox=\"0 0 {width} {total:.2}\" font-family=\"Helvetica, Arial, sans-serif\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        escape(&visible(&book.title))
    );
    for (index, page) in pages.enumerate() {
        svg += &format!("<g transform=\"translate(0 {:.2})\">\n", height * index as f32);
        svg.extend(page.marks.iter().map(element));
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Block { x, y, width, height, shade } => format!(
            "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" fill=\"{}\"/>\n",
            grey(*shade)
        ),
        Mark::Text { x, y, style, text } => {
            let anchor = match style.anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            format!(
                "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{:.2}\" text-anchor=\"{anchor}\" fill=\"{}\">{}</text>\n",
                style.size,
                grey(style.shade),
                escape(text)
            )
        }
    }
}

fn grey(shade: f32) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (shade * 255.0).round() as u8)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
