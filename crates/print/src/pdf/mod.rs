//! Pages as PDF, with the glyphs that they use embedded.

mod embed;
mod typeset;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use self::embed::{Subset, deflate};
use self::typeset::Typesetter;
pub use self::typeset::{BadFont, Font};
use crate::page::{Anchor, Page, PageMark, Picture, Point, Rgb, TextStyle};
use crate::{Book, Unprintable, figure, layout};

/// The longest side of a page that every viewer opens: 200 inches. A larger one is scaled down.
const LONGEST_SIDE: f32 = 14_400.0;

impl Picture {
    /// A PDF file, set in the default font.
    pub fn into_pdf(self) -> Result<Vec<u8>, Unprintable> {
        write((&self.title, ""), &Typesetter::new(&[]), self.size, self.pages)
    }
}

impl Book {
    /// The book as a PDF file. The same book always gives the same bytes.
    pub fn to_pdf(&self) -> Result<Vec<u8>, Unprintable> {
        let typesetter = Typesetter::new(&self.fonts);
        let measure = |text: &str, bold| typesetter.width(text, bold);
        let pages = layout::pages(self, self.look(&measure))?;
        write(self.credits(), &typesetter, self.paper.size(), pages)
    }

    /// Each grid as a PDF file of its own, named as by [`Book::to_svgs`].
    pub fn to_pdfs(&self) -> Result<Vec<(String, Vec<u8>)>, Unprintable> {
        let typesetter = Typesetter::new(&self.fonts);
        let measure = |text: &str, bold| typesetter.width(text, bold);
        let file =
            |(name, size, page)| Ok((name, write(self.credits(), &typesetter, size, [page])?));
        figure::each_alone(self, self.look(&measure)).map(file).collect()
    }

    /// The title and the author, who may be nobody.
    fn credits(&self) -> (&str, &str) {
        (&self.title, self.title_page.as_ref().map_or("", |words| &words.author))
    }

    pub(crate) fn families(&self) -> Vec<String> {
        self.fonts.iter().map(Font::family).collect()
    }
}

fn write(
    (title, author): (&str, &str),
    typesetter: &Typesetter,
    (width, height): (f32, f32),
    pages: impl IntoIterator<Item = Page>,
) -> Result<Vec<u8>, Unprintable> {
    let (mut pdf, mut next, mut kids) = (Pdf::new(), Ref::new(1), Vec::new());
    let [catalog, tree, fonts, info] = [(); 4].map(|()| next.bump());
    let subsets = typesetter.faces.iter().map(|_| Subset::default()).collect();
    let scale = (LONGEST_SIDE / width.max(height)).min(1.0);
    let mut painter = Painter { typesetter, subsets, height, scale };
    let trim = Rect::new(0.0, 0.0, width * scale, height * scale);
    for page in pages {
        let (id, stream) = (next.bump(), next.bump());
        pdf.stream(stream, &deflate(&painter.paint(&page)?)).filter(Filter::FlateDecode);
        let mut entry = pdf.page(id);
        entry.parent(tree).media_box(trim).trim_box(trim).contents(stream);
        entry.resources().pair(Name(b"Font"), fonts);
        entry.finish();
        kids.push(id);
    }
    let mut embedded = Vec::new();
    for (at, subset) in painter.subsets.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
        embedded.push((font_name(at), subset.embed(&typesetter.faces[at], &mut pdf, &mut next)?));
    }
    pdf.indirect(fonts)
        .dict()
        .pairs(embedded.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    let mut about = pdf.document_info(info);
    about.title(TextStr(title)).producer(TextStr("Quadrille"));
    if !author.is_empty() {
        about.author(TextStr(author));
    }
    about.finish();
    Ok(pdf.finish())
}

fn font_name(face: usize) -> String {
    format!("F{face}")
}

/// A grey is kept as one, so that a press prints it in black ink alone.
fn set_fill(content: &mut Content, [red, green, blue]: Rgb) {
    if red == green && green == blue {
        content.set_fill_gray(red);
    } else {
        content.set_fill_rgb(red, green, blue);
    }
}

/// Turns marks into PDF's operators, which measure upwards from the bottom of the page.
struct Painter<'a> {
    typesetter: &'a Typesetter<'a>,
    /// What has been used of each face.
    subsets: Vec<Subset>,
    height: f32,
    scale: f32,
}

impl Painter<'_> {
    fn paint(&mut self, page: &Page) -> Result<Vec<u8>, Unprintable> {
        let mut content = Content::new();
        if self.scale < 1.0 {
            content.transform([self.scale, 0.0, 0.0, self.scale, 0.0, 0.0]);
        }
        for mark in &page.marks {
            match *mark {
                PageMark::Block { x, y, width, height, colour } => {
                    set_fill(&mut content, colour);
                    content.rect(x, self.height - y - height, width, height).fill_nonzero();
                }
                PageMark::Stroke(ref figure) => {
                    let ([red, green, blue], (x, y)) = (figure.colour, figure.points[0]);
                    if red == green && green == blue {
                        content.set_stroke_gray(red)
                    } else {
                        content.set_stroke_rgb(red, green, blue)
                    };
                    content.set_line_cap(LineCapStyle::RoundCap);
                    content.set_line_join(LineJoinStyle::RoundJoin);
                    content.set_line_width(figure.width).set_dash_pattern(figure.dash, 0.0);
                    content.move_to(x, self.height - y);
                    figure.onward().for_each(|(x, y)| _ = content.line_to(x, self.height - y));
                    content.stroke();
                }
                PageMark::Polygon { ref points, colour } => {
                    let Some((&(x, y), rest)) = points.split_first() else { continue };
                    set_fill(&mut content, colour);
                    content.move_to(x, self.height - y);
                    for &(x, y) in rest {
                        content.line_to(x, self.height - y);
                    }
                    content.fill_nonzero();
                }
                PageMark::TextUpwards { x, y, style, ref text } => {
                    // Move the origin to where the text stands, and turn a quarter to the left.
                    content.save_state().transform([0.0, 1.0, -1.0, 0.0, x, self.height - y]);
                    self.text(&mut content, (0.0, self.height), style, text)?;
                    content.restore_state();
                }
                PageMark::Text { x, y, style, ref text } => {
                    self.text(&mut content, (x, y), style, text)?
                }
            }
        }
        Ok(content.finish().to_vec())
    }

    fn text(
        &mut self,
        content: &mut Content,
        (x, y): Point,
        style: TextStyle,
        text: &str,
    ) -> Result<(), Unprintable> {
        let line = self.typesetter.line(text, style.bold)?;
        let share = match style.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let left = x - share * style.size * line.width;
        let baseline = self.height - y;
        let mut face = None;
        content.set_fill_gray(style.shade).begin_text();
        for glyph in &line.glyphs {
            if face.replace(glyph.face) != Some(glyph.face) {
                content.set_font(Name(font_name(glyph.face).as_bytes()), style.size);
            }
            let (x, y) = (left + glyph.at.0 * style.size, baseline + glyph.at.1 * style.size);
            content.set_text_matrix([1.0, 0.0, 0.0, 1.0, x, y]);
            content.show(Str(&self.subsets[glyph.face].add(glyph).to_be_bytes()));
        }
        content.end_text();
        Ok(())
    }
}
