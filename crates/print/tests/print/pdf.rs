//! What only a PDF has: its page boxes and its fonts.

use crate::common::{book, entry};
use quadrille_print::{BadFont, Book, Font, PerPage, Unprintable};

fn text(book: &Book) -> String {
    String::from_utf8_lossy(&book.to_pdf().unwrap()).into()
}

/// The names of the embedded fonts, less the tags that mark them as subsets.
fn fonts(pdf: &str) -> Vec<&str> {
    let names: Vec<_> =
        pdf.split("/FontName /").skip(1).map(|rest| &rest[6..rest.find('\n').unwrap()]).collect();
    assert_eq!(pdf.matches("/FontFile2").count(), names.len());
    names
}

#[test]
fn every_page_is_the_trim_and_the_bytes_repeat() {
    let mut book = book(PerPage::Four, vec![entry(9); 5]);
    book.paper = "6x9in".parse().unwrap();
    let pdf = text(&book);
    let boxes =
        ["Media", "Trim"].map(|kind| pdf.matches(&format!("/{kind}Box [0 0 432 648]")).count());
    assert_eq!((boxes, book.to_pdf()), ([3, 3], book.to_pdf()));
}

#[test]
fn latin_greek_and_cyrillic_are_embedded_as_subsets() {
    let pdf = text(&Book::new("Łamigłówki Γρίφοι Судоку e\u{301}\u{1b}", vec![entry(9)]));
    assert_eq!(fonts(&pdf), ["+NotoSans-Bold", "+NotoSans"]);
    assert!(["<0141>", "<0393>", "<0421>"].iter().all(|letter| pdf.contains(letter)));
    assert!(pdf.len() < notosans::REGULAR_TTF.len() / 5);
}

#[test]
fn a_font_of_ones_own_comes_first() {
    let mut book = Book::new("Sudoku", vec![entry(4)]);
    book.fonts.push(Font::new(notosans::ITALIC_TTF.into()).unwrap());
    assert_eq!(fonts(&text(&book)), ["+NotoSans-Italic"]);
    assert!(book.to_svg().unwrap().contains("font-family=\"'Noto Sans', Helvetica"));
    for (_, file) in book.to_pdfs().unwrap() {
        assert_eq!(fonts(&String::from_utf8_lossy(&file)), ["+NotoSans-Italic"]);
    }
    assert_eq!(Font::new(b"%PDF".into()).err(), Some(BadFont::Unreadable));
}

#[test]
fn a_character_that_no_font_has_is_refused() {
    let book = Book::new("Sudoku 数独", vec![entry(4)]);
    assert_eq!(book.to_pdf(), Err(Unprintable::Character('数')));
    assert!(book.to_svg().unwrap().contains("数独"));
}
