//! Each notation means what its own program means by it, cell for cell.

use quadrille_formats::{Format, Note, Options, read_puzzles, write_puzzle};
use quadrille_sudoku::{Puzzle, Rule};
use serde_json::{Value, json};

use crate::common::{
    NINE, SIXTEEN, assert_none, assert_refused, entries, misreading, only, puzzle, rows,
};

const FOUR: &str = "4\n1 2 3 4\n- 4 - 2\n2 - - -\n1 - 2 -\n- 2 3 1\n";

fn marks(puzzle: &Puzzle, cell: usize) -> Vec<u8> {
    puzzle.marks(cell).iter().collect()
}

/// The rows of a sized puzzle in a frame, with a bar after every so many cells.
fn barred(sized: &str, across: usize, [blank, gap, bar]: [&str; 3], wrapping: &str) -> String {
    let row = |row: &str| {
        let cells = Vec::from_iter(row.split(' ').map(|it| if it == "-" { blank } else { it }));
        let boxes = Vec::from_iter(cells.chunks(across).map(|cells| cells.join(gap)));
        wrapping.replace("{}", &boxes.join(bar))
    };
    sized.lines().skip(2).map(row).collect()
}

#[test]
fn the_common_forms_hold_at_other_sizes() {
    let numbered =
        write_puzzle(&Puzzle::new(puzzle(SIXTEEN).clues().clone()), Format::Sized).unwrap();
    for (sized, across) in [(FOUR, 2), (NINE, 3), (SIXTEEN, 4), (&numbered, 4)] {
        let form = |blank, gap, wrapping| rows(sized, blank, gap, wrapping);
        let list = |blank, gap, wrapping| {
            format!("[{}]", form(blank, gap, wrapping).trim_end_matches(','))
        };
        let mut forms = vec![
            form(".", " ", "{}\n"),
            form("_", "  ", " {}\n"),
            form(".", " ", "{} "),
            form(".", ",", "{},").trim_end_matches(',').into(),
            barred(sized, across, [".", " ", " | "], "| {} | 1\n"),
            form("", ",", "{}\n"),
            form("", "\t", "{}\n"),
            form("", "\";\"", "\"{}\"\n"),
            form(" ", " | ", "| {} |\n"),
            form(" ", " & ", "{} \\\\\n"),
            form(".", ", ", "({}),\n"),
            format!("{across}\n{}", form(".", "\n", "{}\n")),
            list("", "\",\"", "[\"{}\"],"),
            list(".", "\",\"", "\"{}\","),
            list(".", " ", "\"{}\","),
            list("", "\"},{\"value\":\"", "[{\"value\":\"{}\"}],"),
            json!({"board": form(".", " ", "{}\n")}).to_string(),
            json!({"board": write_puzzle(&puzzle(&form(".", " ", "{}\n")), Format::Grid).unwrap()})
                .to_string(),
            barred(sized, across, [".", " ", " | "], "{}\n"),
            barred(sized, across, [".", " ", " ! "], "! {} !\n"),
            barred(sized, across, [".", " ", "   "], "{}\n"),
        ];
        if sized != numbered {
            forms.extend([
                form(".", "", "{}"),
                list(".", "", "\"{}\","),
                format!("https://example.org/play?id=7&grid={}", form(".", "", "{}")),
                barred(sized, across, [".", "", "|"], "{}\n"),
                barred(sized, across, [".", "", "|"], "|{}|\n"),
            ]);
        }
        assert_none(forms.iter().filter_map(|text| misreading(text, &[Some(puzzle(sized))])));
    }
}

#[test]
fn blanks_that_are_spaces_are_found_by_their_place() {
    let forms = [
        barred(NINE, 3, [" ", "", "|"], "|{}|\n"),
        barred(NINE, 3, [" ", "", "|"], "{}\n"),
        barred(NINE, 3, [" ", " ", "|"], "{}\n"),
        barred(NINE, 3, [" ", " ", " | "], " {}\n"),
        barred(NINE, 3, [" ", " ", " | "], "{}\n"),
        barred(NINE, 3, [" ", " ", " | "], "| {} |\n"),
        barred(NINE, 3, [" ", "  ", " | "], "| {} |\n"),
        barred(NINE, 3, [" ", "   ", " | "], "| {} |\n"),
    ];
    let trimmed =
        |text: &String| String::from_iter(text.lines().flat_map(|it| [it.trim_end(), "\n"]));
    let all = forms.iter().cloned().chain(forms.iter().map(trimmed));
    assert_none(all.filter_map(|text| misreading(&text, &[Some(puzzle(NINE))])));
}

#[test]
fn boxes_are_read_from_frames_and_fields() {
    let (row, line) = ("1 . . . . .\n", format!("1{}", ".".repeat(35)));
    let labelled = |row| format!("{row} | 1 . | . . | . . |\n");
    let tall = |cell: usize| json!({"region": cell / 18 * 3 + cell % 6 / 2});
    let regions =
        Vec::from_iter((0..6).map(|row| Vec::from_iter((6 * row..6 * row + 6).map(tall))));
    for text in [
        format!("{0}-----------\n{0}", row.repeat(3)),
        "1 . | . . | . .\n----+-----+----\n".repeat(6),
        (1..=6).map(labelled).collect(),
        json!({"puzzle": line, "box": "3x2"}).to_string(),
        json!({"puzzle": line, "box": {"height": 3, "width": 2}}).to_string(),
        json!({"puzzle": line, "boxRows": 3, "boxCols": 2}).to_string(),
        json!({"size": 6, "grid": regions}).to_string(),
    ] {
        let read = puzzle(&text);
        assert!(read.shape().to_string() == "3x2" && !read.has_rules(), "{text}");
    }
}

#[test]
fn sudoku_wiki_gives_clues_candidates_and_rules() {
    // A clue of 7, a placed 1, a placed 9, the candidate 1, and the candidates 2 and 9.
    let cells = format!("070a0i0j7o{}", "ep".repeat(76));
    for (letter, rule) in [
        ('S', None),
        ('X', Some(Rule::Diagonal)),
        ('W', Some(Rule::Windoku)),
        ('C', Some(Rule::DisjointGroups)),
    ] {
        for start in ["", "https://example.org/sudoku.htm?bd="] {
            let read = puzzle(&format!("{start}{letter}9B{cells}"));
            assert_eq!(read.clues().values()[..6], [7, 1, 9, 0, 0, 0]);
            assert_eq!((marks(&read, 3), marks(&read, 4)), (vec![1], vec![2, 9]));
            assert_eq!(read.rules(), rule.as_slice());
        }
    }
    assert_refused(&[
        (format!("K9B{cells}"), "the rule 'K9B'"),
        (format!("S9B{cells}00"), "two base-36 digits"),
        (format!("S9Beq{}", &cells[2..]), "two base-36 digits"),
    ]);
}

#[test]
fn hodoku_deletes_a_digit_from_a_row_and_a_column() {
    let text = |deleted| format!(":0000:x:{}:{deleted}::", ".".repeat(81));
    let read = puzzle(&text("538 738 192"));
    let narrowed = Vec::from_iter((0..81).filter(|&cell| read.marks(cell).len() < 9));
    assert_eq!(narrowed, [25, 73]);
    assert_eq!(marks(&read, 25), [1, 2, 3, 4, 6, 8, 9]);
    assert_refused(&["508", "53", "5381"].map(|word| (text(word), "a digit, a row and a column")));
}

#[test]
fn a_players_entries_are_left_out_with_a_note() {
    let export =
        |first: &str| format!("<game data=\"version: 1&#10;{first}{}\"/>", "0|-|1|".repeat(79));
    let cells = |first: Value| {
        let mut cells = vec![json!({"value": 0, "given": false}); 16];
        cells[..2].clone_from_slice(&[json!({"value": 3, "given": true}), first]);
        cells
    };
    let rows = |first| json!(Vec::from_iter(cells(first).chunks(4)));
    let f_puzzles = |first| {
        let grid = rows(first).to_string().replace(r#"{"given":false,"value":0}"#, "{}");
        format!(r#"{{"size":4,"grid":{grid}}}"#)
    };
    let entered = json!({"value": 2, "given": false});
    for (text, has_entry) in [
        (export("3|-|0|2|-|1|"), true),
        (export("3|-|0|0|-|1|"), false),
        (rows(entered.clone()).to_string(), true),
        (json!({"cells": cells(entered)}).to_string(), true),
        (rows(json!({"value": null, "given": false})).to_string(), false),
        (f_puzzles(json!({"value": 2})), true),
        (f_puzzles(json!({})), false),
    ] {
        let entry = only(&text);
        assert_eq!(entry.notes, Vec::from_iter(has_entry.then_some(Note::PlayerEntries)), "{text}");
        let read = entry.puzzle.unwrap();
        assert_eq!((read.clues().values()[0], read.clues().filled()), (3, 1), "{text}");
    }
    assert_refused(&[(export("3|-|0|"), "for each of 81 cells")]);
}

#[test]
fn a_list_of_cells_takes_its_size_and_origin_from_the_text_or_says_what_it_guessed() {
    let list = "1 2 4\n1 4 2\n2 1 2\n3 3 1\n3 4 3\n";
    let guessed = |size, origin| vec![Note::ListedCells { size, origin }];
    for (text, size, first_clue, notes) in [
        (list.into(), 4, 1, vec![]),
        (format!("2\n{list}"), 4, 1, vec![]),
        (format!("3\n1 1 5\n{list}"), 9, 0, guessed(9, 1)),
        (format!("9\n{list}"), 9, 1, guessed(9, 1)),
        (format!("9 5\n{list}"), 9, 1, guessed(9, 1)),
        (format!("9 9\n{list}"), 9, 1, guessed(9, 1)),
        (format!("5\n{list}"), 4, 1, vec![]),
        (format!("{list}\n4 1 1\n"), 4, 1, vec![]),
        (format!("{list}# the last\n9 9 7\n"), 9, 1, vec![]),
        (format!("{list}4 1 7\n"), 9, 1, guessed(9, 1)),
        (format!("0 3 1\n{list}8 8 9\n"), 9, 3, vec![]),
        (format!("0 3 1\n{list}7 7 7\n"), 9, 3, guessed(9, 0)),
    ] {
        let entry = only(&text);
        let read = entry.puzzle.unwrap_or_else(|fault| panic!("{fault} in {text}"));
        let first = read.clues().values().iter().position(|&value| value > 0).unwrap();
        assert_eq!((read.shape().size(), first, entry.notes), (size, first_clue, notes), "{text}");
    }
    assert_eq!(entries(&format!("{list}\n{list}")).len(), 2);
    assert_refused(&[
        (format!("9 6\n{list}"), "line 6: expected as many cells as the number above"),
        (format!("2\n{list}5 1 1\n"), "line 7: expected a cell within the grid"),
        (format!("{list}4 1\n"), "line 6: expected a row, a column and a value"),
    ]);
}

#[test]
fn several_digits_in_a_cell_are_marks_only_in_a_grid_of_marks() {
    let grid = |first: &str| format!("{first}\n2 1 4 3\n1 3 2 4\n4 2 3 1\n");
    for text in [
        grid("13 34 1 2"),
        grid("13 <4> 1 2"),
        grid("1/3 3/4 1 2"),
        "13 14 . 2\n2 14 34 13\n1 3 2 4\n4 2 3 1\n".into(),
    ] {
        let entry = only(&text);
        assert_eq!(entry.notes, [Note::PencilMarks], "{text}");
        assert_eq!(marks(&entry.puzzle.unwrap(), 0), [1, 3], "{text}");
    }
    assert_refused(&[
        (grid("13 4 1 2"), "line 1, cell 1: '13' is not one"),
        (grid("13 34 . 2"), "line 1, cell 1: '13' is not one"),
        (grid("13 34 11 2"), "line 1, cell 3: '11' is not one"),
        (grid("13 34 15 2"), "line 1, cell 3: '5' is not one"),
    ]);
}

#[test]
fn the_cells_of_f_puzzles_hold_rules_too() {
    let text = |first: Value, keys: &str| {
        let mut grid = vec![vec![json!({}); 4]; 4];
        grid[1][2] = first;
        format!(r#"{{"size":4,"grid":{}{keys}}}"#, json!(grid))
    };
    let xv = |letter| {
        text(json!({}), &format!(r#","xv":[{{"cells":["R1C1","R1C2"],"value":"{letter}"}}]"#))
    };
    let sandwich =
        |cell| text(json!({}), &format!(r#","sandwichsum":[{{"cell":"{cell}","value":2}}]"#));
    for (text, rules) in [
        (text(json!({"parity": "Odd"}), ""), json!([{"rule": "odd", "cell": "r2c3"}])),
        (text(json!({"parity": "Even"}), ""), json!([{"rule": "even", "cell": "r2c3"}])),
        (xv("x"), json!([{"rule": "xv", "cells": ["r1c1", "r1c2"], "sum": 10}])),
        (xv(""), json!([])),
        (
            sandwich("R0C2"),
            json!([{"rule": "sandwich", "first": "r1c2", "direction": "down", "sum": 2}]),
        ),
    ] {
        assert_eq!(json!(puzzle(&text).rules()), rules, "{text}");
    }
    assert_eq!(marks(&puzzle(&text(json!({"givenPencilMarks": [1, 4]}), "")), 6), [1, 4]);
    assert_refused(&[
        (xv("L"), "expected X or V"),
        (sandwich("R2C2"), "expected"),
        (text(json!({"mystery": 1}), ""), "the rule 'mystery'"),
        (text(json!({}), r#","antiking":"yes""#), "expected true or false"),
        (text(json!({}), "").replacen("[{},{},{},{}],", "", 1), "ends after 3 rows"),
    ]);

    let solved = text(json!({}), &format!(r#","solution":{}"#, json!([1, 2, 3, 4].repeat(4))));
    let mut options = Options::default();
    options.answers = true;
    let answer = read_puzzles(solved.as_bytes(), &options).next().unwrap().puzzle.unwrap();
    assert_eq!((puzzle(&solved).clues().filled(), answer.clues().filled()), (0, 16));
}

#[test]
fn ipuz_zones_are_regions_or_extra_regions() {
    let text = |kind: &str, fields: Value| {
        let mut whole =
            json!({"kind": [format!("http://ipuz.org/sudoku{kind}#1")], "puzzle": vec![[0; 4]; 4]});
        whole.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        whole.to_string()
    };
    let names = |text: &str| Vec::from_iter(puzzle(text).rules().iter().map(Rule::name));
    let columns = (1..=4).map(|column| json!({"rect": [column, 1, column, 4]}));
    let rising = json!({"cells": [[4, 1], [3, 2], [2, 3], [1, 4]]});
    let middle = json!({"rect": [2, 2, 3, 3]});
    let zones = Vec::from_iter([rising].into_iter().chain(columns).chain([middle.clone()]));
    let mixed = ["jigsaw", "extra-region", "extra-region"];
    assert_eq!(names(&text("/jigsawsudoku", json!({"zones": zones}))), mixed);
    assert_eq!(names(&text("", json!({"zones": zones, "boxes": false}))), mixed);
    assert_eq!(names(&text("/hypersudoku", json!({}))), ["windoku"]);
    assert_eq!(names(&text("/hypersudoku", json!({"zones": [middle]}))), ["extra-region"]);
    assert_eq!(names(&text("/diagonalsudoku", json!({}))), ["diagonal"]);

    // Only a 0, or a cell in the last line, shows where the counting starts.
    for (rect, first, is_guess) in
        [([0, 1, 1, 1], "r2c1", false), ([3, 1, 4, 1], "r1c3", false), ([2, 1, 3, 1], "r1c2", true)]
    {
        let entry = only(&text("", json!({"zones": [{"rect": rect}]})));
        assert_eq!(entry.notes.len(), usize::from(is_guess), "{rect:?}");
        assert_eq!(entry.puzzle.unwrap().rules()[0].cells()[0].to_string(), first);
    }
    assert_refused(&[
        (text("/jigsawsudoku", json!({})), "expected zones"),
        (text("/killersudoku", json!({})), "expected cages"),
        (text("/calcudoku", json!({})), "the rule 'calcudoku'"),
        (text("", json!({"kind": "http://ipuz.org/crossword#1"})), "not a Sudoku"),
    ]);
}

#[test]
fn rules_that_json_or_a_line_only_names_are_not_dropped() {
    let line = rows(NINE, ".", "", "{}");
    let beside = |fields: &str| format!(r#"{{{fields},"puzzle":"{line}"}}"#);
    let in_cells =
        |key: &str| json!({"puzzle": vec![vec![json!({"value": 0, key: 1}); 4]; 4]}).to_string();
    assert_refused(&[
        (beside(r#""rules":{"diagonal":true}"#), "diagonal rules"),
        (beside(r#""title":"Windoku 3","variant":"classic""#), "windoku rules"),
        (beside(r#""mode":"classic","variant":"killer""#), "killer rules"),
        (beside(r#""boxes":false"#), "Latin square rules"),
        (in_cells("region"), "jigsaw rules"),
        (in_cells("cage"), "killer rules"),
        (format!("{line} Windoku"), "windoku rules"),
        (format!("https://example.org/killer/{line}"), "killer rules"),
    ]);
    for fields in
        [r#""rules":{"diagonal":false}"#, r#""boxes":true"#, r#""author":"Killer Sudoku Ltd""#]
    {
        assert_eq!(puzzle(&beside(fields)), puzzle(NINE));
    }
    let prose = beside(r#""rules":"Fill each row, column and box with the digits from 1 to 9.""#);
    assert_eq!(puzzle(&prose), puzzle(NINE));
    assert_eq!(puzzle(&beside(r#""constraints":[[1,2]]"#)).unread().len(), 1);
}

#[test]
fn maps_and_sums_are_read_however_they_are_typed() {
    let (grid, map) = ("1...\n....\n....\n....\n", "aaab\nacbb\nccdb\ncddd\n");
    let jigsaw = puzzle(&format!("{grid}# regions:\n{map}"));
    let regions = [0, 0, 0, 1, 0, 2, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3].map(Some).into();
    assert_eq!(jigsaw.rules(), [Rule::Jigsaw { regions }]);
    let digits = "1112\n1322\n3342\n3444\n";
    let forms = [
        format!("{grid}{map}"),
        format!("{grid}\n{digits}"),
        format!("{grid}\n1 1 1 2\n1 3 2 2\n3 3 4 2\n3 4 4 4\n"),
        format!("{grid}Regions:\n+-----+\n|aa|ab|\n|ac|bb|\n+-----+\n|cc|db|\n|cd|dd|\n+-----+\n"),
        "1,,,\n,,,\n,,,\n,,,\n1,1,1,2\n1,3,2,2\n3,3,4,2\n3,4,4,4\n".into(),
    ];
    let twice = [Some(jigsaw.clone()), Some(jigsaw)];
    assert_none(forms.iter().filter_map(|text| misreading(&format!("{text}\n{text}"), &twice)));

    let cages = format!("{grid}Cages:\naab.\n..b.\n....\n....\n");
    let killer = puzzle(&format!("{cages}a=3 b=7\n"));
    let sums = ["a: 3, b: 7\n", "a 3 b 7\n", "Sums:\na 3\nb 7\n", "\"a=3 b=7\"\n"];
    let expected = [Some(killer), Some(puzzle(grid))];
    assert_none(
        sums.iter().filter_map(|sums| misreading(&format!("{cages}{sums}\n{grid}"), &expected)),
    );
    assert_eq!(json!(puzzle(&format!("{cages}a=0 b=7\n")).rules())[0]["sum"], Value::Null);
    assert_refused(&[
        (format!("{cages}a=3 b=7 c=2\n"), "line 10: the cage 'c' has a sum but no cells"),
        (format!("{cages}a=3 b=7 a=4\n"), "line 10: the cage 'a' has a sum but no cells"),
        (format!("{grid}Regions:\n{}", &map[5..]), "line 8: the grid ends after 3 rows"),
        (format!("Regions:\n{map}"), "line 1: expected a grid of clues above this map"),
    ]);
}

#[test]
fn the_sized_format_is_strict() {
    let six = format!("6\n1 2 3 4 5 6\n{}", "1 - - - - -\n".repeat(6));
    assert_refused(&[
        (FOUR.replace("2 - - -", "2 - -"), "line 4: expected 4 cells in this row, found 3"),
        (FOUR.replace("2 - - -", "2 - - - -"), "line 4, cell 5: expected 4 cells"),
        (format!("{FOUR}- - - -\n"), "line 7: expected 4 rows"),
        (FOUR.replace("2 - - -", "2 - 0 -"), "line 4, cell 3: '0' is not one"),
        (six, "line 1: the size is 6"),
    ]);
}

#[test]
fn a_cell_is_found_again_in_its_text() {
    let place = |text: &str| only(text).place(13);
    assert_eq!(place(&format!("Title\n{NINE}")), (5, 5));
    assert_eq!(place(&rows(NINE, ".", "", "{}\n\n")), (3, 5));
    assert_eq!(place(&rows(NINE, ".", " ", "{} ")), (1, 14));
    let line = rows(NINE, ".", "", "{}").replacen('6', "/", 1);
    assert_refused(&[(line, "line 1, cell 12: '/' is not one")]);
}

#[test]
fn solo_has_a_letter_for_a_long_run_of_open_edges() {
    let rows = Rule::Jigsaw { regions: (0..36).map(|cell| Some(cell / 6)).collect() };
    // The 30 edges within rows are open, and the 30 between them are walls.
    for text in ["6j:zj,ze", "6j:zj,zd", "3x2j:zj,ze"] {
        assert_eq!(
            puzzle(&(text.to_owned() + &"_".repeat(30))).rules(),
            std::slice::from_ref(&rows)
        );
    }
}

#[test]
fn a_line_of_marks_has_clues_where_one_is_left() {
    let read = puzzle(&format!("....5....1.3......{}", "123456789".repeat(79)));
    assert_eq!(read.clues().values()[..3], [5, 0, 0]);
}

#[test]
fn a_line_may_have_its_regions_or_its_solution_beside_it() {
    let entry = only("1............... 1112132233423444");
    assert_eq!((entry.puzzle.unwrap().rules()[0].name(), entry.notes), ("jigsaw", vec![Note::Map]));
    let (line, solution) = (rows(NINE, "0", "", "{}"), "123456789".repeat(9));
    assert_eq!(puzzle(&format!("https://example.org/?s={solution}&p={line}")), puzzle(NINE));
}

#[test]
fn answers_are_written_in_the_style_of_their_puzzle() {
    use Format::{Csv, Grid, Json, Line, Sdk, Sized, Solo, Spaced, Ss};
    for format in [Sized, Line, Sdk, Spaced, Ss, Grid, Csv, Json, Solo] {
        assert_eq!(only(&write_puzzle(&puzzle(NINE), format).unwrap()).style.format, format);
    }
}
