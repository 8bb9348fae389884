//! Bytes that are not plain UTF-8: other encodings, workbooks, packed links, and other kinds of file.

use std::io::{Cursor, Write};

use quadrille_formats::{Options, read_puzzles};
use quadrille_sudoku::Puzzle;
use rust_xlsxwriter::Workbook;
use zip::write::SimpleFileOptions;

use crate::common::{NINE, assert_refused, puzzle, rows};

const SMALL: &str = ".4.22........231";

fn read(bytes: &[u8]) -> Vec<Result<Puzzle, String>> {
    let entries = read_puzzles(bytes, &Options::default());
    entries.map(|entry| entry.puzzle.map_err(|bad| bad.to_string())).collect()
}

#[track_caller]
fn assert_one_refusal(bytes: &[u8], words: &str) {
    let read = read(bytes);
    assert!(matches!(&read[..], [Err(reason)] if reason.contains(words)), "{read:?}, not {words}");
}

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn ods(tables: &str) -> Vec<u8> {
    let style = r#"<s:style s:name="off"><s:table-properties t:display="false"/></s:style>"#;
    zip(&[("content.xml", &format!("<o:d>{style}<o:spreadsheet>{tables}</o:spreadsheet></o:d>"))])
}

#[test]
fn bytes_that_spoil_a_cell_are_named_and_others_do_no_harm() {
    let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| {
        (mark.to_owned() + NINE).encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(read(&utf16(order, "\u{FEFF}")), [Ok(puzzle(NINE))]);
        assert_one_refusal(&utf16(order, ""), "UTF-16 without a byte order mark");
    }
    let spaced = rows(NINE, "-", " ", "{}\n");
    for (text, own, other) in [(NINE, b'-', 0x96), (&spaced, b'-', 0xB7), (&spaced, b' ', 0xA0)] {
        let bytes: Vec<_> =
            text.bytes().map(|byte| if byte == own { other } else { byte }).collect();
        assert_one_refusal(&bytes, "not UTF-8");
    }
    assert_eq!(read(&[b"Caf\xE9 puzzle\n", NINE.as_bytes()].concat()), [Ok(puzzle(NINE))]);
}

#[test]
fn other_kinds_of_file_are_named() {
    assert_one_refusal(b"%PDF-1.7\n1 0 obj\n", "a PDF");
    assert_one_refusal(b"\x89PNG\r\n\x1A\n\0\0", "a picture");
    assert_one_refusal(b"\xFF\xD8\xFF\xE0\0", "a picture");
    assert_one_refusal(&zip(&[("word/document.xml", "<w/>")]), "no workbook");
    let long = "N4Ig".repeat(60);
    assert_refused(&[
        (format!("https://sudokustudio.app/#{long}"), "Sudoku Studio"),
        (format!("https://example.org/play?b={long}"), "another program's own form"),
        ("https://sudokupad.app/4bq7x2k9".into(), "a short link"),
        ("https://example.org/sudoku/daily.html".into(), "a link to a page"),
    ]);
}

#[test]
fn each_visible_sheet_of_a_workbook_is_read_with_its_empty_last_row() {
    let mut book = Workbook::new();
    let expected = puzzle(&(rows(NINE, ".", "", "{}")[..72].to_owned() + "........."));
    for is_hidden in [false, true, false] {
        let sheet = book.add_worksheet().set_hidden(is_hidden);
        for (cell, &value) in (0..81).zip(expected.clues().values()).filter(|(_, it)| **it > 0) {
            sheet.write(u32::from(cell / 9_u16), cell % 9, value).unwrap();
        }
    }
    assert_eq!(read(&book.save_to_buffer().unwrap()), [Ok(expected.clone()), Ok(expected)]);
    book.add_worksheet().write(1_000_000, 16_000, 1).unwrap();
    assert_one_refusal(&book.save_to_buffer().unwrap(), "cells as far as WQK1000001");

    let mut book = Workbook::new();
    book.add_worksheet().write(1, 1, 5.3e80).unwrap();
    assert_one_refusal(&book.save_to_buffer().unwrap(), "B2 holds a long number");
}

#[test]
fn an_open_document_is_read_without_copying_what_repeats() {
    let cell = |value: char| {
        match value {
        '.' => "<t:table-cell/>".into(),
        '4' => "<t:table-cell><o:annotation><x:p>hm</x:p></o:annotation><x:p>&#52;</x:p></t:table-cell>".into(),
        _ => format!(r#"<t:table-cell o:value="{value}"><x:p>{value},0</x:p></t:table-cell>"#),
    }
    };
    let margin = r#"<t:table-cell t:number-columns-repeated="16000"/>"#;
    let row = |at: usize| {
        format!(
            "<t:table-row>{}{margin}</t:table-row>",
            String::from_iter(SMALL[at..at + 4].chars().map(cell))
        )
    };
    let repeated = |cell: &str| {
        format!(r#"<t:table-row t:number-rows-repeated="1000000">{cell}</t:table-row>"#)
    };
    let grid = [0, 4, 8, 12].map(row).concat() + &repeated(margin);
    let tables =
        format!(r#"<t:table>{grid}</t:table><t:table t:style-name="off">{grid}</t:table>"#);
    assert_eq!(read(&ods(&tables)), [Ok(puzzle(SMALL))]);

    let full = repeated(r#"<t:table-cell t:number-columns-repeated="1000" o:value="1"/>"#);
    assert_one_refusal(&ods(&format!("<t:table>{full}</t:table>")), "too large");
    let formula =
        r#"<t:table><t:table-row><t:table-cell t:formula="=1+1"/></t:table-row></t:table>"#;
    assert_one_refusal(&ods(formula), "the formula in A1 has no value");
}

#[test]
fn an_archive_is_refused_as_soon_as_it_unpacks_to_too_much() {
    let strings = "a".repeat(33 << 20);
    let book = zip(&[("xl/workbook.xml", "<workbook/>"), ("xl/sharedStrings.xml", &strings)]);
    assert_one_refusal(&book, "larger than 32 MiB");
}
