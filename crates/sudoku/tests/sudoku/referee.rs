//! Each rule read straight off a full grid, with none of the product's translation or search.

use quadrille_sudoku::{Candidates, Cell, Grid, Puzzle, Relation, Rule};

struct Sheet<'a> {
    n: usize,
    values: &'a [u8],
    rules: &'a [Rule],
    regions: Vec<Option<u8>>,
}

pub(crate) fn regions(puzzle: &Puzzle) -> Vec<Option<u8>> {
    let (high, wide) = (puzzle.shape().box_height(), puzzle.shape().box_width());
    let n = high * wide;
    let given = puzzle.rules().iter().find_map(|rule| match rule {
        Rule::Jigsaw { regions } => Some(regions.clone()),
        _ => None,
    });
    given.unwrap_or((0..n * n).map(|c| Some((c % n / wide * wide + c / n / high) as u8)).collect())
}

/// Whether a Latin square keeps the puzzle's regions and rules.
pub(crate) fn keeps_rules(puzzle: &Puzzle, values: &[u8]) -> bool {
    let (n, rules) = (puzzle.shape().size(), puzzle.rules());
    let sheet = Sheet { n, values, rules, regions: regions(puzzle) };
    sheet.all_regions().all(|cells| sheet.differ(cells)) && rules.iter().all(|r| sheet.keeps(r))
}

/// Every solution, in order: all ways to fill rows, columns and regions, less those that break
/// a rule.
pub(crate) fn solutions(puzzle: &Puzzle) -> Vec<Grid> {
    fn fill(puzzle: &Puzzle, regions: &[Option<u8>], values: &mut [u8], found: &mut Vec<Grid>) {
        let n = puzzle.shape().size();
        let blanks = (0..n * n).filter(|&cell| values[cell] == 0);
        let left = |cell| (cell, puzzle.marks(cell) - seen_from(cell, n, regions, values));
        let Some((cell, left)) = blanks.map(left).min_by_key(|(_, left)| left.len()) else {
            if keeps_rules(puzzle, values) {
                found.push(Grid::from_values(puzzle.shape(), values.to_vec()).unwrap());
            }
            return;
        };
        for value in left.iter() {
            values[cell] = value;
            fill(puzzle, regions, values, found);
        }
        values[cell] = 0;
    }
    let (n, regions, clues) = (puzzle.shape().size(), regions(puzzle), puzzle.clues().values());
    let fits = |c: usize| clues[c] == 0 || !seen_from(c, n, &regions, clues).contains(clues[c]);
    let mut found = Vec::new();
    if (0..n * n).all(fits) {
        fill(puzzle, &regions, &mut clues.to_vec(), &mut found);
    }
    found.sort_by(|a, b| a.values().cmp(b.values()));
    found
}

fn seen_from(cell: usize, n: usize, regions: &[Option<u8>], values: &[u8]) -> Candidates {
    let shares = |c: usize| regions[c].is_some() && regions[c] == regions[cell];
    let sees = |&c: &usize| c != cell && (c / n == cell / n || c % n == cell % n || shares(c));
    (0..n * n).filter(sees).map(|c| values[c]).collect()
}

impl Sheet<'_> {
    fn at(&self, cell: Cell) -> i64 {
        self.values[cell.row * self.n + cell.column].into()
    }

    fn read(&self, cells: &[Cell]) -> Vec<i64> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let n = self.n;
        (0..n * n).map(move |c| Cell::new(c / n, c % n))
    }

    fn region(&self, cell: Cell) -> Option<u8> {
        self.regions[cell.row * self.n + cell.column]
    }

    fn all_regions(&self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.n as u8).map(|k| self.cells().filter(|&c| self.region(c) == Some(k)).collect())
    }

    fn differ(&self, cells: impl IntoIterator<Item = Cell>) -> bool {
        let mut seen = [false; 37];
        cells.into_iter().all(|cell| !std::mem::replace(&mut seen[self.at(cell) as usize], true))
    }

    /// Whether `test` holds of all cells whose squared distance is one of these.
    fn near(&self, squares: &[usize], test: impl Fn(Cell, Cell, i64, i64) -> bool) -> bool {
        let far =
            |a: Cell, b: Cell| a.row.abs_diff(b.row).pow(2) + a.column.abs_diff(b.column).pow(2);
        self.cells().all(|a| {
            self.cells()
                .all(|b| !squares.contains(&far(a, b)) || test(a, b, self.at(a), self.at(b)))
        })
    }

    fn marked(&self, names: &[&str], a: Cell, b: Cell) -> bool {
        let mut marks = self.rules.iter().filter(|rule| names.contains(&rule.name()));
        marks.any(|mark| mark.cells().contains(&a) && mark.cells().contains(&b))
    }

    fn ray(&self, first: Cell, (down, right): (isize, isize)) -> Vec<i64> {
        let (n, row, column) = (self.n as isize, first.row as isize, first.column as isize);
        let places = (0..n).map(|k| (row + k * down, column + k * right));
        let inside = places.filter(|(r, c)| (0..n).contains(r) && (0..n).contains(c));
        inside.map(|(r, c)| self.values[(r * n + c) as usize].into()).collect()
    }

    fn keeps(&self, rule: &Rule) -> bool {
        use Rule::*;
        let (n, v, dots) = (self.n, self.read(&rule.cells()), ["difference", "ratio"]);
        let total: i64 = v.iter().sum();
        let bytes: Vec<u8> = v.iter().map(|&x| x as u8).collect();
        match rule {
            Jigsaw { .. } => true,
            Diagonal => self.keeps(&FallingDiagonal) && self.keeps(&RisingDiagonal),
            FallingDiagonal => self.differ(self.cells().filter(|c| c.row == c.column)),
            RisingDiagonal => self.differ(self.cells().filter(|c| c.row + c.column == n - 1)),
            Windoku => self.cells().all(|corner| {
                let (side, step) = (n.isqrt(), n.isqrt() + 1);
                let starts = |k: usize| k % step == 1 && k + side <= n;
                let within = |k: usize, start: usize| (start..start + side).contains(&k);
                let window = self
                    .cells()
                    .filter(|c| within(c.row, corner.row) && within(c.column, corner.column));
                !(starts(corner.row) && starts(corner.column)) || self.differ(window)
            }),
            DisjointGroups => {
                (0..n).all(|k| self.differ(self.all_regions().filter_map(|r| r.get(k).copied())))
            }
            AntiKnight => self.near(&[5], |_, _, x, y| x != y),
            AntiKing => self.near(&[1, 2], |_, _, x, y| x != y),
            NonConsecutive => self.near(&[1], |a, b, x, y| x != y + 1 || self.marked(&dots, a, b)),
            NegativeRatio => {
                let used = |k: i64| {
                    self.rules
                        .iter()
                        .any(|r| matches!(r, Ratio { ratio, .. } if i64::from(*ratio) == k))
                };
                let barred =
                    |k| used(k) || (k == 2 && self.rules.iter().all(|r| r.name() != "ratio"));
                self.near(&[1], |a, b, x, y| {
                    x % y != 0 || !barred(x / y) || self.marked(&dots, a, b)
                })
            }
            NegativeXv => self
                .near(&[1], |a, b, x, y| ![5, 10].contains(&(x + y)) || self.marked(&["xv"], a, b)),
            ExtraRegion { cells } => self.differ(cells.clone()),
            Cage { cells, sum } => {
                self.differ(cells.clone()) && sum.is_none_or(|s| total == s.into())
            }
            Arrow { bulb, line } => {
                let number = self.read(bulb).iter().fold(0, |number, digit| 10 * number + digit);
                number == self.read(&line[1..]).iter().sum()
            }
            Difference { difference, .. } => (v[0] - v[1]).abs() == (*difference).into(),
            Ratio { ratio, .. } => {
                v[0] * i64::from(*ratio) == v[1] || v[1] * i64::from(*ratio) == v[0]
            }
            Xv { sum, .. } => total == (*sum).into(),
            LittleKiller { first, direction, sum } => {
                self.ray(*first, direction.step()).iter().sum::<i64>() == (*sum).into()
            }
            Sandwich { first, direction, sum } => {
                let line = self.ray(*first, direction.step());
                let filling = line.split(|&x| x == 1 || x == n as i64).nth(1).unwrap();
                filling.iter().sum::<i64>() == (*sum).into()
            }
            Quadruple { values, .. } => values.iter().all(|&x| {
                v.iter().filter(|&&y| y == x.into()).count()
                    >= values.iter().filter(|&&y| y == x).count()
            }),
            Odd { .. } => total % 2 == 1,
            Even { .. } => total % 2 == 0,
            Maximum { cell } => {
                self.near(&[1], |a, b, x, y| a != *cell || x > y || self.marked(&["maximum"], b, b))
            }
            Minimum { cell } => {
                self.near(&[1], |a, b, x, y| a != *cell || x < y || self.marked(&["minimum"], b, b))
            }
            Thermometer { .. } => v.is_sorted_by(|x, y| x < y),
            Palindrome { .. } => v.iter().eq(v.iter().rev()),
            BetweenLine { .. } => {
                v.len() < 3
                    || v[1..v.len() - 1].iter().all(|x| (x - v[0]) * (x - v[v.len() - 1]) < 0)
            }
            Renban { line } => {
                let mut run = self.read(&Vec::from_iter(self.cells().filter(|c| line.contains(c))));
                run.sort_unstable();
                run.is_sorted_by(|&x, &y| x + 1 == y)
            }
            Whispers { difference, .. } => {
                v.is_sorted_by(|&x, &y| (x - y).abs() >= (*difference).into())
            }
            RegionSumLine { line } => {
                let mut sums = vec![v[0]];
                for k in 1..line.len() {
                    sums.extend((self.region(line[k]) != self.region(line[k - 1])).then_some(0));
                    *sums.last_mut().unwrap() += v[k];
                }
                if sums.len() > 1 && line[0] == line[line.len() - 1] {
                    let rest = sums.pop().unwrap() - v[0];
                    sums[0] += rest;
                }
                sums.iter().all(|&sum| sum == sums[0])
            }
            SlowThermometer { .. } => v.is_sorted(),
            Nabner { line } => {
                let mut run = self.read(&Vec::from_iter(self.cells().filter(|c| line.contains(c))));
                run.sort_unstable();
                run.is_sorted_by(|&x, &y| x + 1 < y)
            }
            EntropicLine { groups, .. } => {
                let count = if groups.is_empty() { 3 } else { groups.len() };
                let classes: Option<Vec<_>> = v.iter().map(|&x| self.group(groups, x)).collect();
                classes.is_some_and(|classes| runs_differ(&classes, count))
            }
            ModularLine { modulus, .. } => runs_differ(
                &Vec::from_iter(v.iter().map(|x| x % i64::from(*modulus))),
                (*modulus).into(),
            ),
            Zipper { .. } => {
                let sum =
                    |k: usize| if 2 * k + 1 == v.len() { v[k] } else { v[k] + v[v.len() - 1 - k] };
                (0..v.len()).all(|k| sum(k) == sum(0))
            }
            Lockout { difference, .. } => {
                let (a, b) = (v[0], v[v.len() - 1]);
                (a - b).abs() >= (*difference).into()
                    && v[1..v.len() - 1].iter().all(|x| (x - a) * (x - b) > 0)
            }
            Sequence { .. } => v.windows(3).all(|w| w[0] + w[2] == 2 * w[1]),
            SumLine { line, sum } => {
                let is_loop = line.len() > 1 && line[0] == line[line.len() - 1];
                let v = &v[usize::from(is_loop)..];
                (0..if is_loop { v.len() } else { 1 }).any(|start| {
                    let add = |piece, x| if piece + x == i64::from(*sum) { 0 } else { piece + x };
                    v[start..].iter().chain(&v[..start]).fold(0, add) == 0
                })
            }
            DoubleArrow { .. } => total == 2 * (v[0] + v[v.len() - 1]),
            GreaterThan { .. } => v[0] > v[1],
            Clones { cells, copy } => self.read(cells) == self.read(copy),
            SameValues { lists } => {
                let sorted = |list: &[Cell]| {
                    let mut values = self.read(list);
                    values.sort_unstable();
                    values
                };
                lists.iter().all(|list| sorted(list) == sorted(&lists[0]))
            }
            LookAndSay { counts, .. } => counts.iter().all(|&[count, value]| {
                v.iter().filter(|&&x| x == i64::from(value)).count() == usize::from(count)
            }),
            XSum { first, direction, sum } => {
                self.ray(*first, direction.step())[..v[0] as usize].iter().sum::<i64>()
                    == (*sum).into()
            }
            Skyscraper { first, direction, count } => {
                let line = self.ray(*first, direction.step());
                (0..n).filter(|&k| line[..k].iter().all(|&x| x < line[k])).count()
                    == usize::from(*count)
            }
            NumberedRoom { first, direction, value } => {
                self.ray(*first, direction.step())[v[0] as usize - 1] == (*value).into()
            }
            RowIndexer { cell } => {
                self.at(Cell::new(v[0] as usize - 1, cell.column)) == cell.row as i64 + 1
            }
            ColumnIndexer { cell } => {
                self.at(Cell::new(cell.row, v[0] as usize - 1)) == cell.column as i64 + 1
            }
            BoxIndexer { cell } => {
                let own = self.all_regions().find(|cells| cells.contains(cell)).unwrap();
                own[self.at(own[v[0] as usize - 1]) as usize - 1] == *cell
            }
            GlobalEntropy { groups } => self.squares().all(|square| {
                let mut wanted = 0..if groups.is_empty() { 3 } else { groups.len() as i64 };
                wanted.all(|k| square.iter().any(|&x| self.group(groups, x) == Some(k)))
            }),
            GlobalModular => {
                self.squares().all(|square| (0..3).all(|k| square.iter().any(|x| x % 3 == k)))
            }
            Table { allowed, .. } => allowed.contains(&bytes),
            Pairs { allowed, .. } => bytes.is_sorted_by(|&x, &y| allowed.contains(&[x, y])),
            AllPairs { allowed, .. } => {
                (0..v.len()).all(|k| bytes[..k].iter().all(|&x| allowed.contains(&[x, bytes[k]])))
            }
            Sum { weights, relation, sum, .. } => {
                let weighted =
                    v.iter().zip(weights).map(|(x, &weight)| x * i64::from(weight)).sum();
                let excess = if weights.is_empty() { total } else { weighted } - i64::from(*sum);
                match relation {
                    Relation::Equal => excess == 0,
                    Relation::Below => excess < 0,
                    Relation::Above => excess > 0,
                }
            }
            EqualSums { lists, .. } => lists
                .iter()
                .all(|list| self.read(list).iter().sum::<i64>() * lists.len() as i64 == total),
            Regex { pattern, .. } => pattern.split('|').any(|it| is_match(it.as_bytes(), &bytes)),
            Nfa { start, transitions, accept, .. } => {
                start.iter().any(|&state| is_accepted(transitions, accept, state, &bytes))
            }
            AnyOf { rules, .. } => rules.iter().any(|rule| self.keeps(rule)),
            AllOf { rules, .. } => rules.iter().all(|rule| self.keeps(rule)),
            _ => panic!("the referee does not know {rule}"),
        }
    }

    /// The number of the group that a value is in.
    fn group(&self, groups: &[Vec<u8>], value: i64) -> Option<i64> {
        let outer = (self.n as f64 / 3.0).round() as i64;
        match groups {
            [] => Some(i64::from(value > outer) + i64::from(value > self.n as i64 - outer)),
            _ => groups.iter().position(|group| group.contains(&(value as u8))).map(|k| k as i64),
        }
    }

    /// The values of each 2×2 square.
    fn squares(&self) -> impl Iterator<Item = [i64; 4]> {
        self.cells().filter(|c| c.row > 0 && c.column > 0).map(|c| {
            [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(up, left)| self.at(Cell::new(c.row - up, c.column - left)))
        })
    }
}

/// Whether no run of so many has a repeat.
fn runs_differ(classes: &[i64], length: usize) -> bool {
    (0..classes.len()).all(|k| !classes[(k + 1).saturating_sub(length)..k].contains(&classes[k]))
}

/// Matches a pattern of digits, dots and stars.
fn is_match(pattern: &[u8], values: &[u8]) -> bool {
    let starts_with = |digit: u8| {
        values
            .first()
            .is_some_and(|&x| digit == b'.' || char::from(digit).to_digit(36) == Some(x.into()))
    };
    match *pattern {
        [] => values.is_empty(),
        [digit, b'*', ref rest @ ..] => {
            is_match(rest, values) || (starts_with(digit) && is_match(pattern, &values[1..]))
        }
        [digit, ref rest @ ..] => starts_with(digit) && is_match(rest, &values[1..]),
    }
}

fn is_accepted(transitions: &[(u32, u8, u32)], accept: &[u32], state: u32, values: &[u8]) -> bool {
    let Some((&value, rest)) = values.split_first() else { return accept.contains(&state) };
    let mut onward = transitions.iter().filter(|&&(from, on, _)| (from, on) == (state, value));
    onward.any(|&(.., next)| is_accepted(transitions, accept, next, rest))
}
