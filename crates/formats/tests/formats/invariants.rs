//! The reader's three invariants, over every format and mixtures of them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quadrille_formats::{Format, Problem, write_puzzle};
use quadrille_sudoku::{Grid, Puzzle, Rule, Shape, Symbols};

use crate::common::{config, entries};

/// Puzzles whose clues come from a solution, as real ones do, with a clue in every row.
fn puzzles(sizes: &[usize]) -> impl Strategy<Value = Puzzle> + use<> {
    select(sizes.to_vec()).prop_flat_map(|size| {
        let names = Just((1..=size as u8).collect::<Vec<_>>()).prop_shuffle();
        (names, proptest::collection::vec(0..5_u8, size * size)).prop_map(move |(names, dice)| {
            let shape = Shape::for_size(size).unwrap();
            let (height, width) = (shape.box_height(), shape.box_width());
            let value = |cell: usize| {
                let (row, column) = (cell / size, cell % size);
                let is_clue = dice[cell] < 2 || column == (row * 3 + 1) % size;
                names[(row % height * width + row / height + column) % size] * u8::from(is_clue)
            };
            let puzzle = Puzzle::new(
                Grid::from_values(shape, (0..size * size).map(value).collect()).unwrap(),
            );
            let letters = "123456789ABCDEFG"[..size].chars().map(String::from);
            puzzle.with_symbols(Symbols::new(letters).unwrap()).unwrap()
        })
    })
}

/// A puzzle and its text, in some format that holds it.
fn written(sizes: &[usize], formats: &[Format]) -> impl Strategy<Value = (Puzzle, String)> + use<> {
    (puzzles(sizes), select(formats.to_vec())).prop_map(|(puzzle, format)| {
        let text = write_puzzle(&puzzle, format).or_else(|_| write_puzzle(&puzzle, Format::Json));
        (puzzle, text.unwrap())
    })
}

/// Two to five entries, all of one format and size, or each of its own.
fn collections() -> impl Strategy<Value = Vec<(Puzzle, String)>> {
    let alike =
        (select(vec![4, 6, 9, 9, 16]), select(Format::ALL)).prop_flat_map(|(size, format)| {
            proptest::collection::vec(written(&[size], &[format]), 2..6)
        });
    prop_oneof![alike, proptest::collection::vec(written(&[4, 6, 9, 9, 16], Format::ALL), 2..6)]
}

/// Entries one after another. Those of several lines have an empty line or a title after them.
fn joined<'a>(texts: impl Iterator<Item = &'a String>, has_titles: bool) -> String {
    let part = |(number, text): (usize, &String)| match (has_titles, text.lines().count()) {
        (true, _) => format!("Puzzle number {number}\n{text}\n"),
        (false, 1) => text.clone(),
        (false, _) => format!("\n{text}\n"),
    };
    (1..).zip(texts).map(part).collect()
}

fn read(text: &str) -> Vec<Option<Puzzle>> {
    entries(text).into_iter().map(|entry| entry.puzzle.ok()).collect()
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    /// A clue becomes a slash.
    Slip,
    /// A line loses its second half.
    Tear,
    /// A row is lost.
    Loss,
}

/// The text with one line of its clues damaged, if it has a line that suits.
fn damaged(text: &str, damage: Damage, place: Index) -> Option<String> {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let first = lines
        .iter()
        .position(|line| line.starts_with("1 2 3 4") && text.contains('-') && !text.contains('+'))
        .map_or(0, |at| at + 1);
    let has_clues = |line: &str| {
        !line.starts_with(['#', '"'])
            && (!line.contains('<') || line.contains("<game"))
            && line.contains(char::is_alphanumeric)
    };
    let rows: Vec<_> = (first..lines.len()).filter(|&at| has_clues(&lines[at])).collect();
    let (at, is_document) = (*place.get(&rows), text.starts_with(['{', '<', 'h']));
    let line = &mut lines[at];
    match damage {
        Damage::Slip if !is_document => {
            let start = line.find(':').unwrap_or(0);
            let clue = start + line[start..].find(char::is_alphanumeric)?;
            line.replace_range(clue..=clue, "/");
        }
        // Bare commas are an empty row, and a few digits on a line of their own are only a number.
        Damage::Tear if line[..line.len() * 3 / 5].trim_matches(',').is_empty() => return None,
        Damage::Tear
            if line.len() > 5
                && (rows.len() > 1
                    || line[..line.len() * 3 / 5].matches(|c: char| !c.is_numeric()).count()
                        > 1) =>
        {
            line.truncate(line.len() * 3 / 5);
        }
        Damage::Loss if rows.len() > 1 => drop(lines.remove(at)),
        _ => return None,
    }
    Some(lines.join("\n") + "\n")
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn everything_is_accounted_for(all in collections(), has_titles: bool) {
        let text = joined(all.iter().map(|(_, text)| text), has_titles);
        prop_assert!(read(&text).into_iter().eq(all.into_iter().map(|(puzzle, _)| Some(puzzle))), "\n{}\n{:?}", text, faults(&text));
    }

    #[test]
    fn damage_stays_put(
        mut all in collections(),
        victim: Index,
        damage in select(vec![Damage::Slip, Damage::Tear, Damage::Loss]),
        place: Index,
        has_titles: bool,
    ) {
        let victim = victim.index(all.len());
        let Some(text) = damaged(&all[victim].1, damage, place) else { return Ok(()) };
        // The Interactive Sudoku Solver's notation has no end mark, so a part of it may be sound.
        let may_be_sound = all[victim].1.contains(".Shape~") && !matches!(damage, Damage::Slip);
        let left = if may_be_sound { read(&text).remove(0) } else { None };
        all[victim].1 = text;
        let text = joined(all.iter().map(|(_, text)| text), has_titles);
        let expected = all.into_iter().enumerate().map(|(at, (puzzle, _))| if at == victim { left.clone() } else { Some(puzzle) });
        prop_assert!(read(&text).into_iter().eq(expected), "\n{}\n{:?}", text, faults(&text));
    }

    /// A title that names rules refuses every puzzle under it that does not hold its own.
    #[test]
    fn named_rules_are_never_dropped(
        all in collections(),
        title in select(vec!["Windoku", "Killer Sudoku #3", "Sudoku X", "# anti-knight", "Rules: diagonal"]),
        has_titles: bool,
    ) {
        let holds_rules = |text: &str| text.contains("ipuz") || text.contains("\"size\"") || text.starts_with('h') || text.starts_with(".Shape") || text.get(1..2) == Some("x");
        let text = format!("{title}\n{}", joined(all.iter().map(|(_, text)| text), has_titles));
        let is_refused = |entry: quadrille_formats::Entry| entry.puzzle.is_err_and(|fault| matches!(fault.problem, Problem::NamedRules(_)));
        prop_assert!(entries(&text).into_iter().map(is_refused).eq(all.iter().map(|(_, text)| !holds_rules(text))), "\n{}", text);
    }

    #[test]
    fn declared_rules_reach_every_puzzle(all in collections(), has_titles: bool) {
        let text = format!("# rules: anti-king\n{}", joined(all.iter().map(|(_, text)| text), has_titles));
        let expected = all.into_iter().map(|(puzzle, _)| puzzle.with_rules([Rule::AntiKing]).ok());
        prop_assert!(read(&text).into_iter().eq(expected), "\n{}", text);
    }

    /// One empty row parts the grids of a sheet, and is not mistaken for one of their own.
    #[test]
    fn a_sheet_is_divided_by_its_stride(all in proptest::collection::vec(puzzles(&[9]), 3..8), row in 0..9_usize) {
        let mut clues = all[0].clues().clone();
        (0..9).for_each(|column| clues.set(9 * row + column, None));
        let all = [&all[1..], &[Puzzle::new(clues)]].concat();
        let text: String = all.iter().map(|puzzle| write_puzzle(puzzle, Format::Csv).unwrap() + ",,,,,,,,\n").collect();
        prop_assert!(read(&text).into_iter().eq(all.into_iter().map(Some)), "\n{}", text);
    }
}

fn faults(text: &str) -> Vec<String> {
    let said = |entry: quadrille_formats::Entry| {
        entry.puzzle.map_or_else(
            |fault| fault.to_string(),
            |puzzle| format!("{} at {}", puzzle.shape(), entry.line),
        )
    };
    entries(text).into_iter().map(said).collect()
}

#[test]
fn grids_with_nothing_between_them_are_all_refused_if_a_row_is_missing() {
    let grid = "1...\n..2.\n.3..\n...4\n";
    assert_eq!(read(&grid.repeat(3)).iter().flatten().count(), 3);
    assert_eq!(read(&grid.repeat(3)[5..]), [None, None, None]);
}
