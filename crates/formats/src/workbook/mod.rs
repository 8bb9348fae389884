//! A workbook as the CSV that its visible sheets would be saved as, so that one reader serves both.
//!
//! A few bytes of a workbook can stand for gigabytes, so every limit is checked while it is
//! unpacked, and no sheet is held with its empty cells.

mod ods;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetVisible, Xls, Xlsx, XlsxError};
use zip::ZipArchive;

use crate::fault::{MAX_DOCUMENT, Problem, too_large};
use crate::foreign::Foreign;
use crate::text::shortened;

/// Empty rows leave no trace in a workbook, but those of a grid must be there. So a sheet is
/// filled out to the first of these sizes that holds its cells.
const SIZES: [u32; 9] = [4, 6, 8, 9, 10, 12, 16, 25, 36];

/// What a cell counts towards the limit, besides its text. Empty cells between others count too.
const CELL_BYTES: u64 = 16;

/// A spreadsheet keeps no more digits of a number than this.
const LARGEST_EXACT: f64 = 1e15;

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

type Result<T> = std::result::Result<T, Problem>;

pub(crate) fn is_workbook(head: &[u8]) -> bool {
    head == ZIP || head == COMPOUND_FILE
}

/// Every visible sheet, with an empty line after it.
pub(crate) fn to_csv(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut sheets = Sheets::default();
    if bytes.len() > MAX_DOCUMENT {
        return Err(too_large("workbook"));
    } else if bytes.starts_with(COMPOUND_FILE) {
        read_xls(bytes, &mut sheets)?;
        return Ok(sheets.csv);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    check_unpacked_size(&mut archive)?;
    if archive.index_for_name("xl/workbook.xml").is_some() {
        read_xlsx(bytes, &mut sheets)?;
    } else if let Ok(content) = archive.by_name("content.xml") {
        ods::read(&io::read_to_string(content).map_err(unreadable)?, &mut sheets)?;
    } else {
        return Err(Problem::Seems(Foreign::Archive));
    }
    Ok(sheets.csv)
}

/// Unpacks every part to nowhere, since the sizes that an archive states may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut room = MAX_DOCUMENT as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or(too_large("workbook"))?;
    }
    Ok(())
}

fn visible_sheets<'a>(book: &impl Reader<Cursor<&'a [u8]>>) -> Vec<String> {
    let sheets = book.sheets_metadata().iter();
    let visible = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible);
    visible.map(|sheet| sheet.name.clone()).collect()
}

fn read_xlsx(bytes: &[u8], sheets: &mut Sheets) -> Result<()> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    for name in visible_sheets(&book) {
        let mut sheet = match book.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            sheet => sheet.map_err(unreadable)?,
        };
        while let Some(cell) = sheet.next_cell_with_formula().map_err(unreadable)? {
            sheets.add(cell.pos, &cell.value.into(), cell.formula.is_some())?;
        }
        sheets.end_sheet()?;
    }
    Ok(())
}

fn read_xls(bytes: &[u8], sheets: &mut Sheets) -> Result<()> {
    let mut book = Xls::new(Cursor::new(bytes)).map_err(unreadable)?;
    for name in visible_sheets(&book) {
        let range = book.worksheet_range(&name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheets.add((top + row as u32, left + column as u32), value, false)?;
        }
        sheets.end_sheet()?;
    }
    Ok(())
}

/// The sheets that have been read, as CSV, and the cells of the one that is being read.
#[derive(Default)]
struct Sheets {
    csv: Vec<u8>,
    cells: BTreeMap<(u32, u32), String>,
    /// The rows and columns up to the last of those cells.
    height: u32,
    width: u32,
    /// What counts towards the limit so far, less the area of this sheet.
    bytes: u64,
}

impl Sheets {
    fn add(&mut self, (row, column): (u32, u32), value: &Data, has_formula: bool) -> Result<()> {
        let text = match value {
            Data::Empty if has_formula => {
                return Err(Problem::UncomputedFormula(cell_name(row, column)));
            }
            Data::Float(number) if number.abs() >= LARGEST_EXACT => {
                return Err(Problem::RoundedNumber(cell_name(row, column)));
            }
            _ => value.to_string().replace(['\n', '\r', '\0'], " "),
        };
        if text.trim().is_empty() {
            return Ok(());
        }
        self.height = self.height.max(row.saturating_add(1));
        self.width = self.width.max(column.saturating_add(1));
        self.bytes += text.len() as u64;
        self.cells.insert((row, column), text);
        if self.bytes.saturating_add(self.area()) > MAX_DOCUMENT as u64 {
            return Err(Problem::SheetTooLarge(cell_name(row, column)));
        }
        Ok(())
    }

    fn area(&self) -> u64 {
        (u64::from(self.height) * u64::from(self.width)).saturating_mul(CELL_BYTES)
    }

    fn end_sheet(&mut self) -> Result<()> {
        let cells = std::mem::take(&mut self.cells);
        if cells.is_empty() {
            return Ok(());
        }
        let is_grid = cells.values().all(|cell| cell.len() < 3) && self.height < 2 * self.width;
        let extent = self.height.max(self.width);
        if let Some(size) = SIZES.into_iter().find(|&size| is_grid && size >= extent) {
            (self.height, self.width) = (size, size);
        }
        let mut writer = csv::Writer::from_writer(&mut self.csv);
        for row in 0..self.height {
            let field = |column| cells.get(&(row, column)).map_or("", String::as_str);
            writer.write_record((0..self.width).map(field)).map_err(unreadable)?;
        }
        drop(writer);
        self.csv.push(b'\n');
        self.bytes += self.area();
        (self.height, self.width) = (0, 0);
        Ok(())
    }
}

/// A cell as a spreadsheet names it, such as `AB12`.
fn cell_name(row: u32, column: u32) -> String {
    format!("{}{}", crate::text::letters(column as usize).to_uppercase(), u64::from(row) + 1)
}

fn unreadable(error: impl Display) -> Problem {
    Problem::Syntax { language: "file as a workbook", reason: shortened(&error.to_string(), 120) }
}
