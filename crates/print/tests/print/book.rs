//! Books, judged by what their SVG holds.

use crate::common::{book, entry};
use quadrille_print::{
    Book, BookEntry, Length, Paper, PerPage, Section, TitlePage, Unprintable, Words,
};
use quadrille_sudoku::{Candidates, Cell, Direction, Grid, Puzzle, Rule, Shape, Symbols};

fn section(title: &str, text: &str, entries: &[BookEntry]) -> Section {
    Section { title: title.into(), text: text.into(), entries: entries.to_vec() }
}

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
    entries[6].answer = None;
    let mut book = book(PerPage::Four, Vec::new());
    let parts = ["Easy", "Hard", "Expert"].into_iter().zip(entries.chunks(15));
    book.sections = parts.map(|(title, entries)| section(title, "", entries)).collect();
    book.title_page = Some(TitlePage::default());
    let pages = pages(&book);
    let find = |label: &str| pages.iter().rposition(|page| page.contains(label)).map(|at| at + 1);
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
            assert!(sizes.iter().all(|&size| size >= 7.0) && book.cramped().is_none(), "{size}");
        }
    }
}

#[test]
fn everything_stays_inside_the_margins_and_out_of_the_gutter() {
    for (width, height) in [(432.0, 648.0), (298.0, 420.0), (842.0, 595.0), (612.0, 1008.0)] {
        for (size, large_print) in [4, 9, 16, 36].into_iter().flat_map(|n| [(n, false), (n, true)])
        {
            let mut entries = vec![entry(size); 5];
            entries[0].caption = "A name".into();
            let mut book = book(PerPage::Six, entries.clone());
            book.sections.push(section("Hard", &"Many words. ".repeat(400), &entries[..1]));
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
        book.sections[0].entries.retain(|entry| entry.puzzle.shape().size() < 10);
        assert!(numbers(&book.to_svg().unwrap(), "font-size").iter().all(|&size| size >= 16.0));
        book.sections[0].entries.push(entry(36));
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
    entry.caption = "<b>".into();
    let mut book = Book::new("</title><script>\u{1b}", Vec::new());
    book.sections = vec![section("<b>", "<b>\u{1b}", &[entry])];
    book.words = Words::new([("Contents".into(), "<b>".into())].into()).unwrap();
    book.title_page = Some(TitlePage { subtitle: "<b>".into(), author: "<b>\u{1b}".into() });
    let svg = book.to_svg().unwrap();
    assert!(svg.contains("&lt;/title&gt;&lt;script&gt;\\u{1b}") && svg.contains(">&amp;<"));
    assert!(!svg.contains("<script") && !svg.contains("<b>") && !svg.contains('\u{1b}'));
}

/// A rule of each kind that is drawn.
fn drawn_rules() -> Vec<Rule> {
    use Rule::*;
    let at = |names: &str| -> Vec<Cell> { names.split(' ').map(|n| n.parse().unwrap()).collect() };
    let (one, two) = (|name| at(name)[0], |names| at(names).try_into().unwrap());
    let mut regions: Vec<_> = (0..81).map(|cell| Some(cell / 27 * 3 + cell % 9 / 3)).collect();
    regions.swap(2, 21);
    vec![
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
        SlowThermometer { line: at("r6c1 r7c1 r8c2") },
        Nabner { line: at("r6c5 r7c5 r8c5") },
        Zipper { line: at("r6c5 r7c5 r8c5") },
        Sequence { line: at("r6c5 r7c5 r8c5") },
        SumLine { line: at("r6c5 r7c5 r8c5"), sum: 10 },
        EntropicLine { line: at("r6c5 r7c5 r8c5"), groups: vec![] },
        ModularLine { line: at("r6c5 r7c5 r8c5"), modulus: 3 },
        DoubleArrow { line: at("r3c5 r4c5 r5c6") },
        Lockout { line: at("r3c5 r4c5 r5c6"), difference: 4 },
        RowIndexer { cell: one("r2c2") },
        ColumnIndexer { cell: one("r2c2") },
        BoxIndexer { cell: one("r2c2") },
    ]
}

fn under(rules: &[Rule]) -> BookEntry {
    let mut entry = entry(9);
    entry.puzzle = entry.puzzle.with_rules(rules.to_vec()).unwrap();
    entry
}

/// The texts of an SVG, with a space after each.
fn words(svg: &str) -> String {
    svg.split("</text>").map(|text| text.rsplit('>').next().unwrap().to_owned() + " ").collect()
}

#[test]
fn every_rule_is_stated_and_drawn_unlike_any_other_in_colour_and_in_black() {
    for black_only in [false, true] {
        let book = |rules: &[Rule]| {
            let mut book = book(PerPage::One, vec![under(rules)]);
            book.black_only = black_only;
            book
        };
        // An answer has no statement, so there only the drawing can differ.
        let answer = |book: &Book| book.to_svgs().remove(1).1;
        let mut seen = vec![answer(&book(&[Rule::AntiKing]))];
        for rule in drawn_rules() {
            let book = book(std::slice::from_ref(&rule));
            let text = words(&book.to_svg().unwrap());
            assert!(black_only || text.contains(&rule.statement()[..20]), "{rule}");
            assert!(!seen.contains(&answer(&book)), "{rule}");
            seen.push(answer(&book));
        }
        let all = book(&[&drawn_rules()[..], Rule::PLAIN].concat()).to_svg().unwrap();
        assert!(numbers(&all, "y").iter().all(|y| (0.0..842.0).contains(y)));
    }
}

#[test]
fn a_black_book_has_no_colour_and_speaks_of_none() {
    let mut book = book(PerPage::One, drawn_rules().chunks(1).map(under).collect());
    book.title_page = Some(TitlePage::default());
    let has_colour = |svg: &str| {
        let colours = svg.split("=\"#").skip(1).map(|rest| rest.split('"').next().unwrap());
        colours.filter(|hex| hex.len() == 6).any(|hex| hex != hex[..2].repeat(3))
    };
    let named = |svg: &str| {
        let names = "purple green blue lilac brown peach olive yellow teal pink red".split(' ');
        let text = words(svg);
        names.filter(|name| text.contains(&format!(" {name} "))).count()
    };
    let svg = book.to_svg().unwrap();
    assert_eq!((has_colour(&svg), named(&svg)), (true, 11));
    book.black_only = true;
    let svg = book.to_svg().unwrap();
    assert_eq!((has_colour(&svg), named(&svg)), (false, 0));
}

#[test]
fn type_and_lines_are_large_enough_for_a_press() {
    let mut entries: Vec<_> = drawn_rules().chunks(1).map(under).collect();
    entries.extend([4, 9, 16, 25].map(entry));
    entries.last_chunk_mut::<3>().unwrap()[0].puzzle.set_marks(40, Candidates::from_iter([7, 9]));
    for (paper, black_only) in [("6x9in", true), ("6x9in", false), ("a4", false)] {
        let mut book = book(PerPage::Six, entries.clone());
        (book.paper, book.gutter) = (paper.parse().unwrap(), "0.25in".parse().unwrap());
        (book.black_only, book.title_page) = (black_only, Some(TitlePage::default()));
        let svg = pages(&book).concat();
        let least = |name| numbers(&svg, name).into_iter().fold(f32::INFINITY, f32::min);
        assert_eq!((least("font-size"), book.cramped()), (least("font-size").max(7.0), None));
        assert!(["stroke-width", "width", "height"].iter().all(|name| least(name) >= 0.75));
    }
    let mut small = book(PerPage::One, vec![under(&drawn_rules()[4..5])]);
    small.paper = "3x5in".parse().unwrap();
    assert!(small.cramped().unwrap().to_string().contains("points"));
}

#[test]
fn a_thin_line_stops_short_of_a_clue() {
    let line = ["r1c1", "r1c2", "r1c3", "r1c4"].map(|name| name.parse().unwrap()).to_vec();
    let entry = under(&[Rule::Arrow { bulb: line[..1].to_vec(), line }, Rule::Diagonal]);
    let page = &pages(&book(PerPage::One, vec![entry]))[0];
    let clue = |symbol: &str| {
        let text = page
            .lines()
            .rfind(|it| {
                it.ends_with(symbol) && it.contains("middle") && numbers(it, "font-size")[0] > 20.0
            })
            .unwrap();
        (numbers(text, "x")[0], numbers(text, "y")[0] - 0.355 * numbers(text, "font-size")[0])
    };
    let cell = clue(">3</text>").0 - clue(">2</text>").0;
    let thin =
        page.lines().filter(|it| numbers(it, "stroke-width").iter().any(|&w| w < cell / 10.0));
    let mut checked = 0;
    for stroke in thin {
        let points = stroke.split('"').nth(1).unwrap().split([' ', ',']);
        let points: Vec<f32> = points.map(|number| number.parse().unwrap()).collect();
        for ends in points.windows(4).step_by(2) {
            for share in (0..=50_u8).map(|part| f32::from(part) / 50.0) {
                let [x, y] = [0, 1].map(|axis| ends[axis] + share * (ends[axis + 2] - ends[axis]));
                for at in [2, 3, 4, 9].map(|value| clue(&format!(">{value}</text>"))) {
                    assert!((x - at.0).hypot(y - at.1) > 0.28 * cell, "{stroke}");
                }
            }
            checked += 1;
        }
    }
    assert!(checked >= 6);
}

#[test]
fn each_kind_is_named_listed_and_explained_and_long_text_runs_on() {
    let [killer, thermometer] = [4, 16].map(|at| under(&drawn_rules()[at..=at]));
    let story: String = (0..1500).map(|number| format!("w{number} ")).collect();
    let mut book = book(PerPage::Two, Vec::new());
    book.title_page = Some(TitlePage::default());
    book.sections = vec![
        section("", "Copyright\nReserved", &[]),
        section("Mixed", "Welcome", &[entry(9), killer.clone(), killer, thermometer]),
        section("Afterword", &story, &[]),
    ];
    let pages: Vec<_> = pages(&book).iter().map(|page| words(page)).collect();
    let page_of = |text: &str| pages.iter().rposition(|page| page.contains(text)).unwrap() + 1;
    assert_eq!((page_of("Copyright Reserved"), page_of("Contents")), (2, 3));
    for (listing, there) in [
        ("How to play", "each value exactly once"),
        ("Mixed Puzzles 1–4", "Welcome"),
        ("Classic Puzzle 1", "Classic · Easy"),
        ("Killer Puzzles 2–3", "Puzzle 2 Killer · Easy"),
        ("Thermometer Puzzle 4", "Thermometer · Easy"),
        ("Afterword", "w0 "),
    ] {
        assert!(pages[2].contains(&format!("{listing} {} ", page_of(there))), "{listing}");
    }
    assert!(
        ["Killer", "sum to the number", "from its bulb"].iter().all(|it| pages[3].contains(it))
    );
    assert!(page_of("Answer 4") < page_of("w0 ") && page_of("w0 ") < page_of("w1499"));
    assert!(story.split_inclusive(' ').all(|word| pages.iter().any(|page| page.contains(word))));
}

#[test]
fn every_phrase_can_be_translated() {
    let mut book = book(PerPage::Two, vec![entry(4), under(&drawn_rules()[4..5])]);
    (book.title, book.title_page) = ("ß".into(), Some(TitlePage::default()));
    book.sections[0].entries.iter_mut().for_each(|entry| entry.note.clear());
    book.to_svg().unwrap();
    let blanks = |english: &str| {
        let blanks = english.split('{').skip(1).map(|rest| rest.split('}').next().unwrap());
        blanks.fold("ß".to_owned(), |all, name| format!("{all} {{{name}}}"))
    };
    let table =
        book.words.used().into_iter().map(|(english, _)| (english.clone(), blanks(&english)));
    book.words = Words::new(table.collect()).unwrap();
    let text = words(&pages(&book).concat());
    assert!(!text.contains(|c: char| c.is_ascii_alphabetic()) && text.contains("ß 2"), "{text}");
    assert!(Words::new([("Puzzle {number}".into(), "Rätsel".into())].into()).is_err());
}
