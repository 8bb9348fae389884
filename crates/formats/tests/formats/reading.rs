//! The forms that people bring, the rule for each ambiguity, and what is said about the rest.

use std::io::{self, Read};

use quadrille_formats::{
    Entry, Format, Note, Options, Reader, parse_symbols, read_puzzles, write_puzzle,
};
use quadrille_sudoku::Shape;

use crate::common::{NINE, SIXTEEN, entries, only, puzzle, rows};

/// The clues of the 9×9, each written from its row and column, counting from 0, and its value.
fn listed(clue: impl Fn(usize, usize, u8) -> String) -> String {
    let puzzle = puzzle(NINE);
    (0..81).filter_map(|cell| Some(clue(cell / 9, cell % 9, puzzle.clues().get(cell)?))).collect()
}

#[test]
fn one_puzzle_in_many_forms() {
    let form = |blank, separator, wrapping| rows(NINE, blank, separator, wrapping);
    let (line, packed, csv) = (form(".", "", "{}"), form(".", "", "{}\n"), form("", ",", "{}\n"));
    let list = format!("[{}]", form("0", ",", "[{}],").trim_end_matches(','));
    let solution = rows(include_str!("../../../../puzzles/answers/9x9-unique.txt"), "", "", "{}");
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
        form(":", "", "{}"),
        form("o", " ", "{}\n"),
        form("#", "", "{}\n"),
        form(" ", "", "{}"),
        format!("9 3 3\n{}", form("0", " ", "{}\n")),
        format!("\\begin{{sudoku}}\n{}\\end{{sudoku}}\n", form(" ", "|", "|{}|.\n")),
        format!("\\begin{{tabular}}{{|c|c|}}\n\\hline\n{}", form(" ", " & ", "{} \\\\ \\hline\n")),
        packed.replacen('\n', "\n   ^\n", 1),
        format!("{}\nI175\nI315\nI444\nE01002\nE05009\n", write_puzzle(&puzzle(NINE), Format::Ss).unwrap()),
        write_puzzle(&puzzle(NINE), Format::Ss).unwrap().replace('.', " "),
        format!("https://example.org/play/?s={}&d=2", form("0", "", "{}")),
        format!("See https://example.org/en/{line} for more"),
        format!("From https://example.org/daily/2026\n{packed}"),
        format!(":0000:x:{}:::", line.replace('2', "+2")),
        format!("{{\"question\":\"{}\",\"ideal\":\"{solution}\"}}", form("?", ",", "{}\\n")),
        format!("{{\"start\":\"{list}\",\"end\":\"{solution}\"}}"),
        format!("ipuz({})", write_puzzle(&puzzle(NINE), Format::Ipuz).unwrap().replace("[0,", "[{\"given\":0},").replace(",2,", ",{\"given\":\"2\"},")),
        format!("Hard, with diagonal symmetry and an X-Wing\n{line}"),
        format!("{{\"rules\":\"classic, no diagonal\",\"puzzle\":\"{line}\"}}"),
        listed(|r, c, v| format!("{} {} {v}\n", r + 1, c + 1)),
        listed(|r, c, v| format!("{r}{c}{v} ")),
        listed(|r, c, v| format!("{r}{c}{v}\n")),
        listed(|r, c, v| format!("initial({},{},{v}).\n", r + 1, c + 1)),
        format!("[{}]", listed(|r, c, v| format!("{{\"x\":{c},\"y\":{r},\"value\":{v}}},")).trim_end_matches(',')),
        format!("[{}]", listed(|r, c, v| format!("[{r},{c},{v}],")).trim_end_matches(',')),
        format!(
            "SAVEFILE:41:A game\nVERSION :1:1\nPARAMS  :3:3x3\nSEED    :15:123456789012345\nDESC    :57:{}NSTATES :1:1\n",
            &write_puzzle(&puzzle(NINE), Format::Solo).unwrap()[4..]
        ),
        format!(
            "<opensudoku><game data=\"version: 3&#10;{}\"/></opensudoku>",
            line.chars().map(|c| if c == '.' { "5|0|1|".into() } else { format!("{c}|0|0|") }).collect::<String>()
        ),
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
    assert_eq!(sizes(&format!("A{}\n", &line[1..27]).repeat(27)), [27]);
    let marks = format!("{}\n", ["123456789"; 9].join(","));
    assert!(!sizes(&marks).contains(&9));
}

#[test]
fn zero_is_a_symbol_only_in_a_large_grid_with_another_blank_or_none() {
    let hexadoku = only(&rows(SIXTEEN, ".", "", "{}\n"));
    assert_eq!(hexadoku.puzzle.unwrap(), puzzle(SIXTEEN));
    assert_eq!(hexadoku.notes, [Note::ZeroIsSymbol]);

    let full = rows(include_str!("../../../../puzzles/answers/16x16-unique.txt"), ".", " ", "{}\n");
    assert!(puzzle(&full).clues().is_full());

    let zero_blank = only(&rows(&SIXTEEN.replace('0', "G"), "0", " ", "{}\n"));
    assert_eq!(zero_blank.puzzle.unwrap().clues().filled(), puzzle(SIXTEEN).clues().filled());
    assert!(zero_blank.notes.is_empty());
}

#[test]
fn sixteen_characters_are_a_small_puzzle_unless_their_run_needs_more_symbols() {
    let as_text: fn(&[&str]) -> String = |lines| lines.join("\n");
    for write in [as_text, |lines| format!("{lines:?}")] {
        let sizes = |lines: &[&str]| -> Vec<_> {
            let size = |entry: Entry| entry.puzzle.unwrap().shape().size();
            entries(&write(lines)).into_iter().map(size).collect()
        };
        let (four, six) = (".4.22........231", format!("12.4..2{}65", ".".repeat(27)));
        for more in [0, 1, 2] {
            assert_eq!(sizes(&vec![four; 15 + more]), vec![4; 15 + more]);
            assert_eq!(sizes(&vec![&*six; 35 + more]), vec![6; 35 + more]);
        }
        let mut large = ["1..............."; 16];
        large[15] = "...............G";
        assert_eq!(sizes(&large), [16]);
    }
    assert_eq!(puzzle(&(".4.22........231\n".repeat(15) + "...............G")).shape().size(), 16);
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
    let mut options = Options::default();
    options.shape = "3x2".parse().ok();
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
        (
            "1 1 1\n2 2 2\n3 3\n4 4 4\n1 2 3\n2 1 4\n",
            "line 3: expected a row, a column and a value",
        ),
        ("1 1 1\n2 2 2\n3 3 3\n1 1 4\n", "line 4: the cell 1, 1 is given twice"),
        (&"1...\n".repeat(5), "line 5: expected 4 rows"),
        ("https://sudokupad.app/abc123xyz", "a short link"),
        ("PK\x03\x04 and no more", "cannot read this file as a workbook"),
        ("1,,,\nNotes,,,\n,,,\n,2,,\n,,3,\n,,,4\n", "line 5: expected 4 rows"),
        ("{\"grid\":\"1...............\",\"cages\":[[0,1]]}", "killer rules"),
        (&format!("Jigsaw Sudoku 12\n{packed}"), "jigsaw rules"),
        (&("[".repeat(1000) + &"]".repeat(1000)), "nested more than 32 deep"),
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
        let mut entries = Reader::new(input, Options::default()).map(Result::unwrap);
        let reason = entries.next().unwrap().puzzle.unwrap_err().to_string();
        assert!(entries.next().is_none());
        reason
    }
    assert!(reason(io::repeat(0)).contains("not a text file"));
    assert!(reason(io::repeat(b'1')).contains("line is larger than 32 MiB"));
    assert!(reason(io::repeat(b'\n')).contains("no puzzle in 100000 lines"));
    assert!(reason(io::repeat(b'[')).contains("larger than 32 MiB"));
    assert!(reason(b"{\"a\":\"".chain(io::repeat(b'a'))).contains("larger than 32 MiB"));
    assert!(reason(b"<?xml".chain(io::repeat(b' '))).contains("larger than 32 MiB"));
}

#[test]
fn a_declaration_holds_for_the_puzzles_below_it_unless_it_was_written_for_one() {
    let shapes = |text: &str| -> Vec<_> {
        entries(text).into_iter().map(|entry| entry.puzzle.unwrap().shape().to_string()).collect()
    };
    let (line, grid) = (format!("1{}\n", ".".repeat(35)), "1 . . . . .\n".repeat(6));
    assert_eq!(
        shapes(&format!("# box: 3x2\n{line}{line}\n{grid}\n{NINE}")),
        ["3x2", "3x2", "3x2", "3x3"]
    );
    assert_eq!(shapes(&format!("# box: 3x2\n# symbols: 1-6\n{grid}\n{grid}")), ["3x2", "2x3"]);
    let sized = format!("# box: 2x8\n{SIXTEEN}\n{SIXTEEN}");
    assert_eq!(shapes(&sized), ["2x8", "4x4"]);
    assert!(matches!(entries(&sized)[1].notes[..], [Note::LapsedBox(_)]));
    assert_eq!(
        shapes(&format!("{{\"box\":[3,2],\"all\":[{0:?},{0:?}]}}", line.trim())),
        ["3x2", "3x2"]
    );
}

#[test]
fn constraints_beside_the_cells_bind() {
    let line = rows(NINE, ".", "", "{}");
    let marks = |text: &str| puzzle(text).marks(0).iter().collect::<Vec<_>>();
    assert_eq!(marks(&format!(":0000:x:{line}:411 911::")), [1, 2, 3, 5, 6, 7, 8]);
    assert_eq!(marks(&format!("https://example.org/?bd=S9B0n{}", "ep".repeat(80))), [1, 3]);
    assert_eq!(marks("12* 4 a13 2\n2 13# 14 34\n134 -13 24 4\n4 2 3 1\n"), [1, 2]);
}

#[test]
fn unusual_alphabets_are_found() {
    let symbols = |text: &str| puzzle(text).symbols().iter().collect::<String>();
    assert_eq!(symbols("W * * O\n* * R *\n* D * *\n* * * *\n"), "DORW");
    assert_eq!(symbols("W..O\n..R.\n.D..\n....\n"), "DORW");
    assert_eq!(symbols(&format!("[0,3,{}null]", "null,".repeat(13))), "0123");
}

#[test]
fn every_puzzle_of_an_object_or_a_line_is_read() {
    let line = rows(NINE, ".", "", "{}");
    let other = line.replace('2', "x").replace('8', "2").replace('x', "8");
    for text in [format!("{{\"a\":\"{line}\",\"b\":\"{other}\"}}"), format!("{line} {other}\n")] {
        let read: Vec<_> = entries(&text).into_iter().map(|entry| entry.puzzle.unwrap()).collect();
        assert_eq!(read, [puzzle(&line), puzzle(&other)]);
    }
}

#[test]
fn pencil_marks_keep_their_names_under_other_symbols() {
    let marks = |text: &str, symbols: Option<&str>| {
        let mut options = Options::default();
        options.symbols = symbols.map(|names| parse_symbols(names).unwrap());
        let puzzle = read_puzzles(text.as_bytes(), &options).next().unwrap().puzzle.ok()?;
        Some(String::from_iter(puzzle.marks(1).iter().map(|value| puzzle.symbols().name(value))))
    };
    let rest = ",[null,null,null,null]".repeat(3);
    let json = |fields: &str, mark: &str| {
        let marks = format!(r#"[[null,["{mark}"],null,null]{rest}]"#);
        format!(r#"{{{fields}"puzzle":[["A",null,null,null]{rest}],"marks":{marks}}}"#)
    };
    assert_eq!(marks(&json(r#""symbols":"ABCD","#, "B"), Some("DCBA")).unwrap(), "B");
    assert_eq!(marks(&json("", "2"), None), None);
    let line = format!("1.........23......{}", "123456789".repeat(79));
    assert_eq!(marks(&line, Some("987654321")).unwrap(), "32");
}

#[test]
fn a_line_is_a_grid_of_prime_size_if_that_is_expected() {
    for size in [5, 7] {
        let (mut options, count) = (Options::default(), size * size);
        options.shape = Shape::for_any_size(size).ok();
        let line = format!("12{}\n", ".".repeat(count - 2)).repeat(2);
        let read = read_puzzles(line.as_bytes(), &options).map(|entry| entry.puzzle.unwrap());
        let cells: Vec<_> = read.map(|it| (it.shape().cell_count(), it.clues().filled())).collect();
        assert_eq!(cells, [(count, 2); 2]);
    }
}

#[test]
fn a_table_with_nothing_but_labels_is_bad() {
    assert!(entries("\n1,,\n4,,,\n,\n,\n5").iter().all(|entry| entry.puzzle.is_err()));
}

#[test]
fn a_grid_with_spaces_for_blanks_is_told_what_to_type() {
    use quadrille_formats::{Options, read_puzzles};
    for cells in [
        "53  7    6  195    98    6 8   6   34  8 3  17   2   6 6    28    419  5    8  79",
        "  3 2 6  9  3 5  1  18 64    81 29  7       8  67 82    26 95  8  2 3  9  5 1 3  ",
        "8          36      7  9 2   5   7       457     1   3   1    68  85   1  9    4  ",
    ] {
        for (gap, is_trimmed) in [("", false), ("", true), (" ", false), (" ", true)] {
            let row = |row: usize| {
                let cells: Vec<_> = cells[9 * row..][..9].chars().map(String::from).collect();
                let line = cells.join(gap);
                format!("{}\n", if is_trimmed { line.trim_end() } else { &line })
            };
            let text: String = (0..9).map(row).collect();
            let first = read_puzzles(text.as_bytes(), &Options::default()).next().unwrap();
            let fault = first.puzzle.unwrap_err().to_string();
            assert!(fault.contains("type . or 0 in each blank cell"), "{text}{fault}");
        }
    }
}
