//! Books, judged by what their SVG holds.

use crate::common::{book, entry};
use quadrille_print::{Book, Length, Paper, PerPage, TitlePage, Unprintable};
use quadrille_sudoku::{Candidates, Cell, Direction, Grid, Puzzle, Rule, Shape, Symbols};

fn pages(book: &Book) -> Vec<String> {
    book.to_svg().unwrap().split("<g ").skip(1).map(String::from).collect()
}

/// For each page, how many puzzles and how many answers it has.
fn contents(book: &Book) -> Vec<(usize, usize)> {
    let count = |page: &str| (page.matches(">Puzzle ").count(), page.matches(">Answer ").count());
    pages(book).iter().map(|page| count(page)).collect()
}

/// The numbers that an attribute takes.
fn numbers(svg: &str, attribute: &str) -> Vec<f32> {
    let start = format!(" {attribute}=\"");
    svg.split(&start).skip(1).map(|rest| rest.split('"').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn puzzles_fill_their_pages_and_the_answers_follow() {
    let seven = |per_page| contents(&book(per_page, vec![entry(9); 7]));
    assert_eq!(seven(PerPage::Six), [(6, 0), (1, 0), (0, 7)]);
    assert_eq!(seven(PerPage::Four), [(4, 0), (3, 0), (0, 7)]);
    assert_eq!(seven(PerPage::Two), [(2, 0), (2, 0), (2, 0), (1, 0), (0, 7)]);
    assert_eq!(seven(PerPage::One).len(), 8);
}

#[test]
fn puzzles_and_answers_name_each_others_pages() {
    let mut entries: Vec<_> = (0..40).map(|at| entry([9, 9, 9, 4, 25][at % 5])).collect();
    for (at, entry) in entries.iter_mut().enumerate() {
        entry.section = ["Easy", "Hard", "Expert"][at / 15].into();
        entry.answer.take_if(|_| at == 6);
    }
    let mut book = book(PerPage::Four, entries);
    book.title_page = Some(TitlePage::default());
    let pages = pages(&book);
    let find = |label: &str| pages.iter().position(|page| page.contains(label)).map(|at| at + 1);
    let after = |page: usize, label: &str| {
        let rest = pages[page - 1].split(label).nth(1).unwrap();
        rest.split("<rect").next().unwrap().to_owned()
    };
    for number in 1..=40 {
        let (puzzle, answer) = (format!(">Puzzle {number}<"), format!(">Answer {number}<"));
        let here = find(&puzzle).unwrap();
        let Some(there) = find(&answer) else {
            assert!(number == 7 && !after(here, &puzzle).contains("page"));
            continue;
        };
        assert!(after(here, &puzzle).contains(&format!(">answer on page {there}<")), "{number}");
        assert!(after(there, &answer).contains(&format!(">page {here}<")), "{number}");
    }
    for (heading, range) in [("Easy", "1–15"), ("Hard", "16–30"), ("Expert", "31–40")] {
        let opening = pages.iter().rposition(|page| page.contains(range)).unwrap() + 1;
        assert!(opening % 2 == 1 && pages[opening - 1].contains(heading));
        assert!(after(3, range).contains(&format!(">{opening}<")), "{heading}");
    }
    assert_eq!(pages.len() % 2, 0);
}

#[test]
fn every_size_is_legible_on_office_paper() {
    for paper in ["a4", "letter"] {
        for size in [4, 6, 9, 12, 16, 20, 25, 30, 36] {
            let mut book = book(PerPage::Six, vec![entry(size); 6]);
            book.paper = paper.parse().unwrap();
            let sizes = numbers(&book.to_svg().unwrap(), "font-size");
            assert!(sizes.iter().all(|&size| size >= 6.4) && book.cramped().is_none(), "{size}");
        }
    }
}

#[test]
fn everything_stays_inside_the_margins_and_out_of_the_gutter() {
    for (width, height) in [(432.0, 648.0), (298.0, 420.0), (842.0, 595.0), (612.0, 1008.0)] {
        for (size, large_print) in [4, 9, 16, 36].into_iter().flat_map(|n| [(n, false), (n, true)])
        {
            let mut entries = vec![entry(size); 5];
            (entries[0].caption, entries[4].section) = ("A name".into(), "Hard".into());
            let mut book = book(PerPage::Six, entries);
            book.paper = format!("{width}x{height}pt").parse().unwrap();
            (book.margin, book.gutter) = ("20pt".parse().ok(), "30pt".parse().unwrap());
            (book.large_print, book.title_page) = (large_print, Some(TitlePage::default()));
            for (at, page) in pages(&book).iter().enumerate() {
                let left = if at % 2 == 0 { 50.0 } else { 20.0 };
                let (across, down) = (left - 0.02..left + width - 69.98, 20.0..height - 19.98);
                for mark in page.lines() {
                    let ends = |at, length| {
                        let length: f32 = numbers(mark, length).iter().sum();
                        numbers(mark, at).into_iter().flat_map(move |at| [at, at + length])
                    };
                    assert!(ends("x", "width").all(|x| across.contains(&x)), "{size} {mark}");
                    assert!(ends("y", "height").all(|y| down.contains(&y)), "{size} {mark}");
                }
            }
        }
    }
}

#[test]
fn large_print_is_16_points_or_says_why_not() {
    for paper in ["a4", "letter", "6x9in"] {
        let mut book = book(PerPage::Six, [4, 6, 9, 9, 9, 12].map(entry).into());
        (book.paper, book.large_print) = (paper.parse().unwrap(), true);
        let sizes = numbers(&book.to_svg().unwrap(), "font-size");
        assert!(sizes.iter().all(|&size| size >= 14.0) && book.cramped().is_none(), "{paper}");
        book.entries.retain(|entry| entry.puzzle.shape().size() < 10);
        assert!(numbers(&book.to_svg().unwrap(), "font-size").iter().all(|&size| size >= 16.0));
        book.entries.push(entry(36));
        assert!(book.cramped().unwrap().to_string().contains("puzzle 6"));
    }
}

#[test]
fn sizes_of_paper_are_read_as_people_write_them() {
    let paper = |text: &str| text.parse::<Paper>();
    assert_eq!(paper("A4"), Ok(Paper::A4));
    for (one, other) in [("a5", "148x210mm"), ("6x9in", "6in × 648 pt"), ("legal", "21.59X35.56cm")]
    {
        assert_eq!(paper(one).unwrap(), paper(other).unwrap());
    }
    for text in ["", "a9", "6x9", "6x9mm", "x9in", "-6x9in", "infxnanin", "6x9x2in", "1e9x9in"] {
        assert!(paper(text).is_err(), "{text}");
    }
    assert!("12".parse::<Length>().is_err() && "0".parse() == Ok(Length::default()));
    let mut book = book(PerPage::One, vec![entry(9)]);
    book.margin = "4in".parse().ok();
    assert_eq!(book.to_svg(), Err(Unprintable::NoRoom));
}

#[test]
fn each_grid_can_have_a_picture_of_its_own() {
    let mut entries = vec![entry(4); 10];
    entries[0].answer = None;
    let files = book(PerPage::Six, entries).to_svgs();
    let symbols =
        |at: usize| (&*files[at].0, String::from_utf8_lossy(&files[at].1).matches("<text").count());
    assert_eq!(
        [0, 1, 2, 18].map(symbols),
        [("01", 4), ("02", 4), ("02-answer", 16), ("10-answer", 16)]
    );
}

#[test]
fn pencil_marks_are_drawn() {
    let mut puzzle = Puzzle::new(Grid::empty(Shape::for_size(9).unwrap()));
    puzzle.set_marks(40, Candidates::from_iter([7, 9]));
    let svg = book(PerPage::One, vec![puzzle.into()]).to_svg().unwrap();
    assert_eq!([">7<", ">8<", ">9<"].map(|mark| svg.matches(mark).count()), [1, 0, 1]);
}

#[test]
fn users_text_stays_text() {
    let mut entry = entry(4);
    entry.puzzle =
        entry.puzzle.with_symbols(Symbols::new(["<b>", "&", ")", "é"]).unwrap()).unwrap();
    (entry.caption, entry.section) = ("<b>".into(), "<b>".into());
    let mut book = Book::new("</title><script>\u{1b}", vec![entry]);
    book.title_page = Some(TitlePage { subtitle: "<b>".into(), author: "<b>\u{1b}".into() });
    let svg = book.to_svg().unwrap();
    assert!(svg.contains("&lt;/title&gt;&lt;script&gt;\\u{1b}") && svg.contains(">&amp;<"));
    assert!(!svg.contains("<script") && !svg.contains("<b>") && !svg.contains('\u{1b}'));
}

#[test]
fn every_rule_is_drawn_or_stated() {
    use Rule::*;
    let at = |names: &str| -> Vec<Cell> { names.split(' ').map(|n| n.parse().unwrap()).collect() };
    let (one, two) = (|name| at(name)[0], |names| at(names).try_into().unwrap());
    let mut regions: Vec<_> = (0..81).map(|cell| Some(cell / 27 * 3 + cell % 9 / 3)).collect();
    regions.swap(2, 21);
    let drawn = [
        Jigsaw { regions },
        Diagonal,
        Windoku,
        ExtraRegion { cells: at("r9c4 r9c5 r9c6") },
        Cage { cells: at("r1c1 r1c2 r2c1"), sum: Some(15) },
        Arrow { bulb: at("r1c4 r1c5"), line: at("r1c5 r2c6 r2c7") },
        Difference { cells: two("r1c8 r1c9"), difference: 1 },
        Ratio { cells: two("r2c9 r3c9"), ratio: 3 },
        Xv { cells: two("r4c9 r5c9"), sum: 10 },
        LittleKiller { first: one("r1c7"), direction: Direction::DownRight, sum: 12 },
        Sandwich { first: one("r5c1"), direction: Direction::Right, sum: 0 },
        Quadruple { cells: at("r3c2 r3c3 r4c2 r4c3"), values: vec![1, 2, 2] },
        Odd { cell: one("r3c1") },
        Even { cell: one("r4c1") },
        Maximum { cell: one("r5c2") },
        Minimum { cell: one("r5c4") },
        Thermometer { line: at("r6c1 r7c1 r8c2") },
        Palindrome { line: at("r9c1 r9c2 r8c3") },
        BetweenLine { line: at("r3c5 r4c5 r5c6") },
        Renban { line: at("r6c5 r7c5 r8c5") },
        Whispers { line: at("r9c7 r9c8 r8c9"), difference: 4 },
        RegionSumLine { line: at("r5c8 r6c8 r7c9") },
    ];
    let under = |rules: &[Rule]| {
        let mut entry = entry(9);
        entry.puzzle = entry.puzzle.with_rules(rules.to_vec()).unwrap();
        book(PerPage::One, vec![entry])
    };
    // An answer has no statement, so there only the drawing can differ.
    let answer = |svg: &str| svg.rsplit("<g ").next().unwrap().to_owned();
    let mut seen = vec![answer(&under(&[AntiKing]).to_svg().unwrap())];
    for rule in &drawn {
        let svg = under(std::slice::from_ref(rule)).to_svg().unwrap();
        assert!(svg.contains(&rule.statement()[..20]) && !seen.contains(&answer(&svg)), "{rule}");
        seen.push(answer(&svg));
    }
    let all = under(&[&drawn[..], Rule::PLAIN].concat());
    assert!(numbers(&all.to_svg().unwrap(), "y").iter().all(|y| (0.0..842.0).contains(y)));
}
