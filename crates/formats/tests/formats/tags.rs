//! The IDs, names and ratings that come with puzzles, and their original text.

use quadrille_formats::{Entry, Format, Options, Style, read_puzzles};

const NINE: &str =
    "12345678945678912378912345623456789156789123489123456734567891267891234591234567.";
const ROWS: &str = ".4.2\n2...\n....\n.231\n";

fn read(text: &str) -> Vec<Entry> {
    read_puzzles(text.as_bytes(), &Options::default()).collect()
}

fn tags(text: &str) -> Vec<String> {
    let shown = |entry: Entry| {
        assert!(entry.puzzle.is_ok(), "{text}");
        entry.tags.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join("|")
    };
    read(text).into_iter().map(shown).collect()
}

#[test]
fn each_format_gives_up_its_tags() {
    let full = NINE.replace('.', "8");
    for (text, expected) in [
        (format!("00ab12 {NINE}  7.2\n{NINE}\n"), vec!["id=00ab12|rating=7.2", ""]),
        (
            format!("{NINE} ED=11.9/1.2/1.2 Żółty nugget\n"),
            vec!["name=Żółty nugget|rating=ED=11.9/1.2/1.2"],
        ),
        (format!("{NINE} # 12\n{NINE}\thard\n"), vec!["id=12", "rating=hard"]),
        (
            format!(
                "id,puzzle,solution,clues,difficulty\n7,{NINE},{full},80,0.5\n8,{NINE},{full},80,1.5\n"
            ),
            vec!["id=7|rating=0.5", "id=8|rating=1.5"],
        ),
        (
            format!("Puzzle;Level;Title\n{NINE};3;1984\n{NINE};4;\n{NINE};5;7.5\n"),
            vec!["name=1984|rating=3", "rating=4", "name=7.5|rating=5"],
        ),
        (format!("{NINE},{full},80\n"), vec!["comment=80"]),
        (format!("# My collection\n{NINE}\n{NINE}\n"), vec!["", ""]),
        (format!("Monday\n{NINE}\nTuesday\n{NINE}\n"), vec!["name=Monday", "name=Tuesday"]),
        (format!("Grid 01\n{ROWS}Grid 02\n{ROWS}"), vec!["name=Grid 01", "name=Grid 02"]),
        (format!("{ROWS}Unsolvable\n\n{ROWS}"), vec!["", ""]),
        (format!("# box: 2x2\n# ID: 4\n# Difficulty: easy\n{ROWS}"), vec!["id=4|rating=easy"]),
        (
            format!("#AA setter\n#DFirst try\n#LEasy\n{ROWS}"),
            vec!["name=First try|author=A setter|rating=Easy"],
        ),
        (
            format!(r#"[{{"ID":5,"title":"a\nb","difficulty":2.5,"puzzle":"{NINE}"}}]"#),
            vec!["id=5|name=a b|rating=2.5"],
        ),
        (format!(r#"{{"First":"{NINE}","Second":"{NINE}"}}"#), vec!["name=First", "name=Second"]),
        (
            format!("<opensudoku>\n<game id=\"a&amp;b\" data=\"{NINE}\"/>\n</opensudoku>"),
            vec!["id=a&b"],
        ),
    ] {
        assert_eq!(tags(&text), expected, "{text}");
    }
}

#[test]
fn tags_that_are_written_are_read_back_with_the_same_puzzle() {
    let entry =
        read(&format!("# id: a7\n# name: The \"best\" <one> & only\n# rating: 3.4\n{NINE}\n"))
            .remove(0);
    let puzzle = entry.puzzle.as_ref().unwrap();
    for &format in Format::ALL {
        let (head, foot) = format.envelope().unwrap_or_default();
        let mut text = head.to_owned();
        Style::from(format).push_puzzle(&mut text, puzzle);
        entry.tags.attach(&mut text, head.len(), format);
        let copies = read(&(text.clone() + foot));
        assert_eq!((copies.len(), copies[0].puzzle.as_ref().ok()), (1, Some(puzzle)), "{text}");
        match format {
            Format::FPuzzles | Format::Link | Format::SudokuPad => {
                assert_eq!(copies[0].tags.to_string(), "The \"best\" <one> & only")
            }
            _ => assert_eq!(copies[0].tags, entry.tags, "{text}"),
        }
    }
}

#[test]
fn a_tag_cannot_steer_a_terminal() {
    let entry = read(&format!(r#"{{"name":"a\u001b[2J\u202eb","puzzle":"{NINE}"}}"#)).remove(0);
    for &format in Format::ALL {
        let mut text = String::new();
        Style::from(format).push_puzzle(&mut text, entry.puzzle.as_ref().unwrap());
        entry.tags.attach(&mut text, 0, format);
        assert!(
            (text.contains("[2J") || matches!(format, Format::Link | Format::SudokuPad))
                && !text.contains(['\u{1b}', '\u{202e}']),
            "{text}"
        );
    }
}

#[test]
fn a_tag_is_no_formula_in_a_spreadsheet() {
    for name in ["=1+1", "+A1", "-A1", "@SUM(A1)"] {
        let entry =
            read(&format!(r#"{{"id":"{name}","name":"{name} a","puzzle":"{NINE}"}}"#)).remove(0);
        let mut text = format!("{NINE}\n");
        entry.tags.attach(&mut text, 0, Format::Line);
        assert_eq!(text, format!("'{name}\t{NINE}\t'{name} a\n"));
        assert_eq!(read(&text)[0].tags, entry.tags);
    }
}

#[test]
fn an_entry_has_its_text_only_if_that_stands_by_itself() {
    let texts = |text: &str| read(text).iter().map(Entry::text).collect::<Vec<_>>();
    let (titled, line) = (format!("Grid 01\n{ROWS}"), format!("3;{NINE};note\n"));
    assert_eq!(texts(&format!("{titled}\n{line}")), [Some(titled), Some(line)]);
    assert_eq!(texts(&format!("# rules: diagonal\n{ROWS}\n{ROWS}")), [None, None]);
}
