//! `mark --reference`: the output that a student's solver should write.

use quadrille_api::{Key, Solve};
use quadrille_formats::Format;

use crate::report::{Job, Report};
use crate::solutions::Listing;
use crate::style::Screen;

/// The output that the puzzles of a key ask for, in their own format.
pub fn text(key: &Key) -> String {
    let mut report = Report::new(Screen::default());
    for (index, case) in (1..).zip(key.cases()) {
        let entry = case.entry.clone();
        let job = Job { index, file: "", alone: false, among_files: false, entry };
        if let Some((mut listing, puzzle)) = Listing::open(&mut report, &job, None, None) {
            for solution in &case.solutions {
                listing.add(&mut report, case.verdict, solution);
            }
            listing.end(&mut report, &Solve::opening(puzzle, case.verdict), false);
        }
    }
    let (first, last) = report.formats.unzip();
    Format::seam(None, first) + &report.text + &Format::seam(last, None)
}
