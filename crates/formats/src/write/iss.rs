//! The Interactive Sudoku Solver's notation, and the link that holds it.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use quadrille_sudoku::{Candidates, Cell, Direction, Label, Puzzle, Relation, Rule, Shape};

use crate::format::Format;
use crate::iss::{DIGITS, are_neighbours, cell_name, diagonal_from, line_name};

const LINK: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=";

pub(super) fn push(out: &mut String, puzzle: &Puzzle, format: Format) {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let mut lines = vec![format!(".Shape~{size}x{size}")];
    let is_jigsaw = puzzle.rules().iter().any(|rule| matches!(rule, Rule::Jigsaw { .. }));
    if is_jigsaw || Shape::for_any_size(size).ok() != Some(shape) {
        let layout = (0..size * size).map(|cell| puzzle.region(cell).map_or('0', line_name));
        lines.push(format!(".NoBoxes.Jigsaw~{}", String::from_iter(layout)));
    }
    // One item there stands for both negative rules of dots.
    let is_strict = puzzle.rules().contains(&Rule::NegativeRatio);
    let rules = puzzle.rules().iter().filter(|&rule| !(is_strict && *rule == Rule::NonConsecutive));
    lines.extend(rules.filter_map(|rule| items(rule, size)));
    let mut clues = String::new();
    for cell in 0..size * size {
        let marks = Some(puzzle.marks(cell)).filter(|&marks| marks != Candidates::all(size));
        for values in puzzle.clues().get(cell).map(Candidates::only).into_iter().chain(marks) {
            clues += &given(Cell::at(shape, cell), values.iter());
        }
    }
    lines.push(clues);
    lines.retain(|line| !line.is_empty());
    match format {
        Format::IssLink => out.extend([LINK, &lines.concat().replace('%', "%25"), "\n"]),
        _ => out.extend([&lines.join("\n"), "\n"]),
    }
}

/// The items that say the same as a rule, if there are any.
pub(super) fn items(rule: &Rule, size: usize) -> Option<String> {
    use Rule::*;
    let item = |head: &str, cells: &[Cell]| format!(".{head}{}", list(cells));
    let dot = |name: &str, cells: &[Cell; 2]| are_neighbours(*cells).then(|| item(name, cells));
    let is_loop = |line: &[Cell]| line.len() > 1 && line.first() == line.last();
    Some(match rule {
        // Regions are written with the grid.
        Jigsaw { .. } => String::new(),
        Diagonal => ".Diagonal~1.Diagonal~-1".into(),
        RisingDiagonal => ".Diagonal~1".into(),
        FallingDiagonal => ".Diagonal~-1".into(),
        Windoku => ".Windoku".into(),
        DisjointGroups => ".DisjointSets".into(),
        AntiKnight => ".AntiKnight".into(),
        AntiKing => ".AntiKing".into(),
        NonConsecutive => ".AntiConsecutive".into(),
        NegativeRatio => ".StrictKropki".into(),
        NegativeXv => ".StrictXV".into(),
        GlobalEntropy { groups } if groups.is_empty() && size == 9 => ".GlobalEntropy".into(),
        GlobalModular if size == 9 => ".GlobalMod".into(),

        Thermometer { line } => item("Thermo", line),
        Whispers { line, difference } => item(&format!("Whisper~{difference}"), line),
        Renban { line } if !is_loop(line) => item("Renban", line),
        ModularLine { line, modulus } => item(&format!("Modular~{modulus}"), line),
        EntropicLine { line, groups } if groups.is_empty() && size == 9 => item("Entropic", line),
        RegionSumLine { line } if !is_loop(line) => item("RegionSumLine", line),
        BetweenLine { line } => item("Between", line),
        Lockout { line, difference } => item(&format!("Lockout~{difference}"), line),
        Palindrome { line } => item("Palindrome", line),
        Zipper { line } => item("Zipper", line),
        DoubleArrow { line } => item("DoubleArrow", line),
        SumLine { line, sum } if is_loop(line) => {
            item(&format!("SumLine~{sum}"), &line[..line.len() - 1]) + "~LOOP"
        }
        SumLine { line, sum } => item(&format!("SumLine~{sum}"), line),
        Arrow { bulb, line } if bulb.len() == 1 => item("Arrow", line),
        Arrow { bulb, line } if bulb.len() < 4 && bulb.is_sorted() => {
            let others = bulb.iter().filter(|&cell| Some(cell) != line.first());
            let cells: Vec<_> = others.chain(line).copied().collect();
            item(&format!("PillArrow~{}", bulb.len()), &cells)
        }

        ExtraRegion { cells } => item("AllDifferent", cells),
        Cage { cells, sum } => item(&format!("Cage~{}", sum.unwrap_or(0)), cells),
        SameValues { lists } => item(&format!("SameValues~{}", lists.len()), &lists.concat()),
        LookAndSay { cells, counts } if counts.as_flattened().iter().all(|&digit| digit < 10) => {
            item(&format!("LookAndSay~{}", each(counts.as_flattened(), "")), cells)
        }
        Quadruple { cells, values } => item("Quad", cells.get(..1)?) + &each(values, "~"),
        Difference { cells, difference: 1 } => dot("WhiteDot", cells)?,
        Ratio { cells, ratio: 2 } => dot("BlackDot", cells)?,
        Xv { cells, sum } => dot(if *sum == 5 { "V" } else { "X" }, cells)?,
        GreaterThan { cells } => dot("GreaterThan", cells)?,
        RowIndexer { cell } => item("Indexing~R", &[*cell]),
        ColumnIndexer { cell } => item("Indexing~C", &[*cell]),

        LittleKiller { first, direction, sum }
            if diagonal_from(*first, size) == Some(*direction) =>
        {
            item(&format!("LittleKiller~{sum}"), &[*first])
        }
        Sandwich { first, direction: direction @ (Direction::Right | Direction::Down), sum } => {
            format!(".Sandwich~{sum}~{}", line_of(*first, *direction))
        }
        XSum { first, direction, sum } => beside("XSum", *first, *direction, *sum),
        Skyscraper { first, direction, count } => {
            beside("Skyscraper", *first, *direction, (*count).into())
        }
        NumberedRoom { first, direction, value } => {
            beside("NumberedRoom", *first, *direction, (*value).into())
        }

        Table { cells, allowed, .. } if cells.len() == 1 => given(cells[0], allowed.concat()),
        Pairs { line, allowed, label } => {
            item(&format!("Pair~{}", table(allowed, size, label)), line)
        }
        AllPairs { cells, allowed, label }
            if allowed.iter().all(|&[a, b]| allowed.contains(&[b, a])) =>
        {
            item(&format!("PairX~{}", table(allowed, size, label)), cells)
        }
        Sum { cells, weights, relation: Relation::Equal, sum, .. } => match weights.is_empty() {
            true => item(&format!("Sum~{sum}"), cells),
            false => item(&format!("Sum~{sum}_={}", each(weights, "_")), cells),
        },
        EqualSums { lists, .. } => {
            format!(".EqualSum{}", Vec::from_iter(lists.iter().map(|it| list(it))).join("~-"))
        }
        // That program has no escapes, anchors or flags.
        Regex { line, pattern, .. }
            if !pattern.contains(['\\', '$']) && !pattern.contains("(?") =>
        {
            item(&format!("Regex~{}", URL_SAFE_NO_PAD.encode(pattern)), line)
        }
        AnyOf { rules, .. } => group("Or", rules, size)?,
        AllOf { rules, .. } => group("And", rules, size)?,
        _ => return None,
    })
}

fn each<T: ToString>(numbers: &[T], before: &str) -> String {
    numbers.iter().map(|number| before.to_owned() + &number.to_string()).collect()
}

fn list(cells: &[Cell]) -> String {
    each(&Vec::from_iter(cells.iter().map(|&cell| cell_name(cell))), "~")
}

fn given(cell: Cell, values: impl IntoIterator<Item = u8>) -> String {
    format!(".~{}{}", cell_name(cell), each(&Vec::from_iter(values), "_"))
}

fn group(name: &str, rules: &[Rule], size: usize) -> Option<String> {
    let members: String = rules.iter().map(|rule| items(rule, size)).collect::<Option<_>>()?;
    Some(format!(".{name}{members}.End"))
}

/// The row or column that a clue looks along.
fn line_of(first: Cell, direction: Direction) -> String {
    match direction {
        Direction::Right | Direction::Left => format!("R{}", line_name(first.row)),
        _ => format!("C{}", line_name(first.column)),
    }
}

fn beside(name: &str, first: Cell, direction: Direction, clue: u32) -> String {
    let line = line_of(first, direction);
    match direction {
        Direction::Right | Direction::Down => format!(".{name}~{line}~{clue}~"),
        _ => format!(".{name}~{line}~~{clue}"),
    }
}

/// A table of pairs, six bits to a digit, and its name.
fn table(pairs: &[[u8; 2]], size: usize, label: &Label) -> String {
    let mut digits = vec![0; (size * size).div_ceil(6)];
    for &[first, second] in pairs {
        let bit = usize::from(first - 1) * size + usize::from(second - 1);
        digits[bit / 6] |= 1 << (bit % 6);
    }
    let table: String = digits.into_iter().map(|digit: usize| char::from(DIGITS[digit])).collect();
    let name = utf8_percent_encode(label.name.as_deref().unwrap_or_default(), NON_ALPHANUMERIC);
    format!("{}~_{name}", table.trim_end_matches('A'))
}
