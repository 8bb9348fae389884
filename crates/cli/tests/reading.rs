//! The forms that people bring, the rule for each ambiguity, and what is said about the rest.

use std::io::{self, Read};

use quadrille::formats::{Entry, Format, Options, Piece, Reader, read_puzzles, write_puzzle};
use quadrille_sudoku::Puzzle;

const NINE: &str = include_str!("../../../puzzles/9x9-unique.txt");
const SIXTEEN: &str = include_str!("../../../puzzles/16x16-unique.txt");

fn entries(text: &str) -> Vec<Entry> {
    read_puzzles(text.as_bytes(), &Options::default()).collect()
}

#[track_caller]
fn only(text: &str) -> Entry {
    let mut entries = entries(text);
    assert_eq!(entries.len(), 1, "{entries:?} from\n{text}");
    entries.remove(0)
}

#[track_caller]
fn puzzle(text: &str) -> Puzzle {
    only(text).puzzle.unwrap_or_else(|bad| panic!("{bad} in\n{text}"))
}

/// The rows of a sized puzzle, with another blank, separator and wrapping. `{i}` is a row's number.
fn rows(sized: &str, blank: &str, separator: &str, wrapping: &str) -> String {
    let row = |(at, row): (usize, &str)| {
        let cells: Vec<_> =
            row.split(' ').map(|cell| if cell == "-" { blank } else { cell }).collect();
        wrapping.replace("{i}", &(at + 1).to_string()).replace("{}", &cells.join(separator))
    };
    sized.lines().skip(2).enumerate().map(row).collect()
}

#[test]
fn one_puzzle_in_many_forms() {
    let form = |blank, separator, wrapping| rows(NINE, blank, separator, wrapping);
    let (line, packed, csv) = (form(".", "", "{}"), form(".", "", "{}\n"), form("", ",", "{}\n"));
    let list = format!("[{}]", form("0", ",", "[{}],").trim_end_matches(','));
    let solution = rows(include_str!("../../../puzzles/answers/9x9-unique.txt"), "", "", "{}");
    let mut forms: Vec<_> = [".", "0", "00", "_", "*", "-", "+", "X", "x", "?", "-1", "–", "·"]
        .map(|blank| form(blank, " ", "{}\n"))
        .into();
    forms.extend([".", "0", "_", "*", "-", "X"].map(|blank| form(blank, "", "{}\n")));
    forms.extend([",", ";", "\t", ", "].map(|separator| form("", separator, "{}\n")));
    forms.extend([
        form("0", " ", "{} "),
        form("0", ",", "{},"),
        form(".", "", "{} "),
        form(".", "", "{}|"),
        form("0", ",", "{},\n"),
        form("0", " ", "{}\n\n"),
        form(".", "\u{A0}", "> {}\n"),
        form("", "\",\"", "\"{}\"\n"),
        form("0", "E+00,", "{}E+00\n"),
        form("0", ".0,", "{}.0\n"),
        form("0", ".000000000000000000e+00 ", "{}.000000000000000000e+00\n"),
        form("0", " ", "{i} | {}\n"),
        form(".", "", "'{}',\n"),
        format!("3\n{}", form("0", "\n", "{}\n")),
        format!("3\n\n{}\n(Number 12, from 2026)\n", form("x", " ", "{}\n")),
        format!("9\n{}", form(".", " ", "{}\n")),
        format!("2026-03-14\n{packed}ED=2.3/1.2/1.2\n12345\n"),
        format!("Grid 01\n{} #1\n", packed.trim_end()),
        format!("#A Somebody 1\n[Puzzle]\n{packed}[State]\n{solution}\n"),
        format!("```text\n{packed}```\n"),
        format!("sep=;\n{}", csv.replace(',', ";")),
        format!("Week 7,,,,,,,,\n,,,,,,,,\n{csv},,,,,,,,\n,,,,,,,,\n"),
        format!(",,,,,,,,,\n{}", form("", ",", ",{}\n")),
        format!("0,1,2,3,4,5,6,7,8\n{csv}"),
        format!(",A,B,C,D,E,F,G,H,I\n{}", form("", ",", "{i},{}\n")),
        format!("|{}\n|{}\n{}", "  |".repeat(9), "---|".repeat(9), form(" ", " | ", "| {} |\n")),
        form(" ", " | ", "+---+---+---+---+---+---+---+---+---+\n| {} |\n"),
        format!("grid = [\n{}]\n", form("None", ", ", "    [{}],\n")),
        format!("int grid[9][9] = {{\n{}}};\n", form("0", ", ", "  {{}},\n")),
        format!("array([{}])\n", form("0", " ", "[{}]\n")),
        format!("[{}]", form("", "', '", "['{}'], ")),
        format!("{line} a comment, rated 7.2"),
        format!("id,solution,puzzle\n7,{solution},{line}\n"),
        format!("0000183b305c {line}  1.2\n"),
        list.clone(),
        format!("{} {}", &line[..40], &line[40..]),
        format!("{}\n{}", &line[..41], &line[41..]),
        format!("{}\r\n{}\r\n\r\nThanks\r\n", &line[..80], &line[80..]),
        format!("Try this:\n{}\n{}\n{}\n", &line[..27], &line[27..54], &line[54..]),
        form("0", "", "{},").trim_end_matches(',').into(),
        form(".", "", "{}, "),
        form(".", "", "{}/").trim_end_matches('/').into(),
        NINE.replace(' ', "\t").replacen('\n', "\t\t\t\t\t\t\t\t\n", 1),
        write_puzzle(&puzzle(NINE), Format::Grid).unwrap().replace('.', " "),
        format!("{{\"solution\":\"{solution}\",\"data\":{{\"grid\":{list},\"empty\":{list}}}}}"),
        format!("[{{\"id\":1,\"puzzle\":\"{line}\"}}]"),
        format!("[\n{}\n]", form(".", "", "\"{}\",").trim_end_matches(',')),
        format!("<opensudoku><game data='{line}'/></opensudoku>"),
    ]);
    let misread = |text: &&String| {
        entries(text).iter().map(|entry| entry.puzzle.as_ref().ok()).ne([Some(&puzzle(NINE))])
    };
    let misread: Vec<_> = forms.iter().filter(misread).cloned().collect();
    assert!(misread.is_empty(), "{}", misread.join("\n=====\n"));
}

#[test]
fn lines_are_joined_only_if_they_make_a_puzzle_and_nothing_else() {
    let sizes = |text: &str| -> Vec<_> {
        let size = |entry: Entry| entry.puzzle.map_or(0, |puzzle| puzzle.shape().size());
        entries(text).into_iter().map(size).collect()
    };
    let line = rows(NINE, ".", "", "{}");
    assert_eq!(sizes(&format!("{}\n{}\n\n", &line[..41], &line[41..]).repeat(3)), [9, 9, 9]);
    assert_eq!(sizes(&format!("{}\n{}\n", &line[..41], &line[42..])), [0, 0]);
    assert_eq!(sizes(&format!("{}\n2\n{line}\n", &line[..80])), [0, 9]);
    assert_eq!(sizes(&format!("{}\n", &line[..27]).repeat(27)), [27]);
    let marks = format!("{}\n", ["123456789"; 9].join(","));
    assert!(!sizes(&marks).contains(&9));
}

#[test]
fn zero_is_a_symbol_only_in_a_large_grid_with_another_blank_or_none() {
    let hexadoku = only(&rows(SIXTEEN, ".", "", "{}\n"));
    assert_eq!(hexadoku.puzzle.unwrap(), puzzle(SIXTEEN));
    assert!(hexadoku.notes[0].contains("0 is read as a symbol"));

    let full = rows(include_str!("../../../puzzles/answers/16x16-unique.txt"), ".", " ", "{}\n");
    assert!(puzzle(&full).clues().is_full());

    let zero_blank = only(&rows(&SIXTEEN.replace('0', "G"), "0", " ", "{}\n"));
    assert_eq!(zero_blank.puzzle.unwrap().clues().filled(), puzzle(SIXTEEN).clues().filled());
    assert!(zero_blank.notes.is_empty());
}

#[test]
fn sixteen_characters_are_a_small_puzzle_unless_their_run_needs_more_symbols() {
    let small = entries(&".4.22........231\n".repeat(16));
    assert_eq!(small.len(), 16);
    assert!(small.iter().all(|entry| entry.puzzle.as_ref().unwrap().shape().size() == 4));
    assert_eq!(puzzle(&(".4.22........231\n".repeat(15) + "...............9")).shape().size(), 16);
}

#[test]
fn the_box_shape_comes_from_the_flag_a_header_the_borders_or_a_stated_guess() {
    let shape = |entry: Entry| (entry.puzzle.unwrap().shape().to_string(), entry.notes.len());
    let grid = "1.....\n".repeat(6);
    assert_eq!(shape(only(&grid)), ("2x3".into(), 1));
    assert_eq!(shape(only(&format!("3\n2\n{grid}"))), ("3x2".into(), 0));
    assert_eq!(shape(only(&format!("3 2\n{grid}"))), ("3x2".into(), 0));
    assert_eq!(shape(only(&"1.|..|..\n".repeat(6))), ("3x2".into(), 0));
    assert_eq!(shape(only("3x2:1zi")), ("3x2".into(), 0));
    let options = Options { shape: "3x2".parse().ok(), ..Options::default() };
    assert_eq!(
        shape(read_puzzles(format!("2\n3\n{grid}").as_bytes(), &options).next().unwrap()),
        ("3x2".into(), 0)
    );
}

#[test]
fn dashes_are_a_row_only_if_there_is_one_for_each_cell() {
    assert_eq!(puzzle("- - - -\n1 . . .\n-------\n- - - -\n. . . 2\n").clues().values()[4], 1);
    assert_eq!(puzzle("----\n1...\n....\n----\n....\n...2\n----\n").clues().values()[0], 1);
}

#[test]
fn fixed_width_columns_may_glue_cells() {
    let text = " . . . . .10 . . . .\n 910 . . . . . . . .\n".to_owned()
        + &" 1 . . . . . . . . .\n".repeat(8);
    assert_eq!(puzzle(&text).clues().values()[4..13], [0, 10, 0, 0, 0, 0, 9, 10, 0]);
}

#[test]
fn pencil_marks_are_constraints() {
    let marked = puzzle("12 <4> 13 *2*\n2 13 14 34\n134 13 24 4\n4 2 3 1\n");
    assert_eq!(marked.marks(0).iter().collect::<Vec<_>>(), [1, 2]);
    assert_eq!(marked.clues().values()[..4], [0, 4, 0, 2]);
    let line = puzzle(&format!("1.3......{}", "123456789".repeat(80)));
    assert_eq!(line.marks(0).iter().collect::<Vec<_>>(), [1, 3]);
    assert!(write_puzzle(&line, Format::Sdk).unwrap_err().to_string().contains("pencil marks"));
}

#[test]
fn formulas_stay_text_in_a_spreadsheet() {
    let odd = puzzle("4\n= @ +1 d\n= @ +1 d\n- - - -\n- - - -\n- - - =\n");
    let csv = write_puzzle(&odd, Format::Csv).unwrap();
    assert!(csv.contains("\n'=,'@,'+1,d\n"), "{csv}");
    assert_eq!(puzzle(&csv), odd);
}

#[test]
fn faults_are_named_with_their_place() {
    let packed = rows(NINE, ".", "", "{}\n");
    let cases = [
        ("", "line 1: found no puzzle"),
        ("4\n1 2 3 4\n1 - - -\n- - 9 -\n", "line 4, cell 3: '9' is not one of the symbols 1 2 3 4"),
        ("4\n1 2 3 4\n1 . . .\n", "line 3, cell 2: '.' is not one of"),
        ("4\n1 2 3\n1 - - -\n- - - -\n- - - -\n- - - -\n", "line 2: expected 4 symbols, found 3"),
        (
            "4\n1 2 3 3\n1 - - -\n- - - -\n- - - -\n- - - -\n",
            "line 2, cell 4: the symbol '3' is listed twice",
        ),
        ("four\n1 2 3 4\n1 - - -\n- - - -\n- - - -\n- - - -\n", "line 6: expected 4 rows"),
        ("1...\n.#..\n....\n....\n", "line 2, cell 2: '#' is not one of"),
        ("1 0 0 0\n0 # 0 0\n0 0 0 0\n0 0 0 0\n", "line 2, cell 2: '#' is not one of"),
        ("1 0 0 0\n0 12 0 0\n0 0 0 0\n0 0 0 0\n", "line 2, cell 2: '12' is not one of"),
        ("1...\n.\x1b..\n....\n....\n", "line 2, cell 2: '\\u{1b}' is not one of"),
        (&packed[1..], "line 1: expected 9 cells in this row, found 8"),
        (&packed[10..], "line 8: the grid ends after 8 rows; expected 9"),
        (&format!("{packed}1........\n"), "line 10: expected 9 rows"),
        (&packed.replace('\n', "")[1..], "line 1: found 80 cells; expected 81"),
        (&"1....\n".repeat(5), "a 5×5 grid has no boxes"),
        (",,,\n1,,,\n,2,,\n,,3,\n,,,\n", "cannot tell which of the empty rows"),
        ("[[1,0,0,0],\n[0,0,0,0],\n[0,7,0,0],\n[0,0,0,0]]", "line 3, cell 2: '7' is not one of"),
        (
            "[[1,0,0,0],\n[0,0,0],\n[0,0,0,0],\n[0,0,0,0]]",
            "line 2: expected 4 cells in this row, found 3",
        ),
        ("{\"puzzle\":\n[1,,]}", "line 2: cannot read this JSON"),
        ("<opensudoku>\n<game/></opensudoku>", "line 2: cannot read this XML"),
        ("1,,,\nNotes,,,\n,,,\n,2,,\n,,3,\n,,,4\n", "line 5: expected 4 rows"),
        ("2x2x:1o", "diagonal rules"),
        ("{\"grid\":\"1...............\",\"cages\":[[0,1]]}", "killer rules"),
        (&format!("Jigsaw Sudoku 12\n{packed}"), "jigsaw rules"),
        (&"[".repeat(1000), "nested more than 32 deep"),
    ];
    let reason = |text| {
        entries(text)
            .iter()
            .map(|entry| {
                entry.puzzle.as_ref().map_or_else(|bad| bad.to_string(), |_| "sound".into())
            })
            .collect::<Vec<_>>()
    };
    let wrong: Vec<_> = cases
        .iter()
        .map(|(text, expected)| (reason(text), expected))
        .filter(|(found, expected)| found.len() != 1 || !found[0].contains(**expected))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn one_bad_record_does_not_hide_the_rest() {
    let sound =
        |text: &str| entries(text).iter().map(|entry| entry.puzzle.is_ok()).collect::<Vec<_>>();
    assert_eq!(
        sound(".4.22.......7231\n.4.22........231\n.4.22........231\n"),
        [false, true, true]
    );
    let line = rows(NINE, ".", "", "{}");
    for stump in (10..81).map(|length| &line[..length]) {
        assert_eq!(sound(&format!("{line}\n{stump}\n{line}\n")), [true, false, true], "{stump}");
        assert_eq!(sound(&format!("{stump}\n{line}\n{stump}")), [false, true, false], "{stump}");
    }
    assert_eq!(sound(&format!("{line}\n14.03.2026\n20260314120000\n{line}\n")), [true, true]);
    let record = write_puzzle(&puzzle(NINE), Format::Json).unwrap();
    assert_eq!(
        sound(&format!("{record}{}\n{record}", &record[..record.len() - 3])),
        [true, false, true]
    );
}

#[test]
fn endless_input_is_refused() {
    fn reason(input: impl Read + Send) -> String {
        let mut reader = Reader::new(input, Options::default());
        let mut entries =
            std::iter::from_fn(|| reader.next_piece(1).unwrap()).flat_map(Piece::into_entries);
        let reason = entries.next().unwrap().puzzle.unwrap_err().to_string();
        assert!(entries.next().is_none());
        reason
    }
    assert!(reason(io::repeat(0)).contains("not a text file"));
    assert!(reason(io::repeat(b'1')).contains("longer than 1 MiB"));
    assert!(reason(io::repeat(b'\n')).contains("no puzzle in 100000 lines"));
    assert!(reason(io::repeat(b'[')).contains("nested"));
    assert!(reason(b"{\"a\":\"".chain(io::repeat(b'a'))).contains("larger than 32 MiB"));
    assert!(reason(b"<?xml".chain(io::repeat(b' '))).contains("larger than 32 MiB"));
}
