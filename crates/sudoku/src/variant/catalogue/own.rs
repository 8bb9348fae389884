//! Rules of one's own: tables, sums, patterns, automata, and groups of other rules.

use std::collections::{BTreeSet, HashMap};
use std::error::Error;

use regex_automata::hybrid::dfa::DFA;
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::{Definition, each_once, kind, spaced};
use crate::variant::look::parse_colour;
use crate::variant::translate::{Done, Translator, all_pairs};
use crate::variant::validate::{Flaw, require};
use crate::words::joined;
use crate::{Candidates, Cell, Decoration, Drawing, Label, Relation, Rgb, Rule, Spot};

const ORANGE: Rgb = [0.98, 0.75, 0.45];

/// How a pattern spells each value, from 1.
const SPELLING: &[u8; 36] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0";

/// The most bytes that a compiled pattern may take.
const MAX_PATTERN_BYTES: usize = 4 << 20;

/// The most rows of a table that a statement lists.
const MAX_ROWS_STATED: usize = 40;

pub(super) fn define(rule: &Rule) -> Option<Definition<'_>> {
    use Rule::*;
    Some(match rule {
        Table { cells, allowed, label } => kind("table", "table")
            .on(cells)
            .means(|to, cells| table(to, cells, allowed))
            .labelled(label, Drawing::Shading),
        Pairs { line, allowed, label } => kind("pairs", "line of pairs")
            .on(line)
            .means(|to, cells| {
                let holds = relation(to, allowed)?;
                to.line(cells, holds)
            })
            .labelled(label, Drawing::Line),
        AllPairs { cells, allowed, label } => kind("all-pairs", "set of pairs")
            .on(cells)
            .means(|to, cells| {
                let holds = relation(to, allowed)?;
                all_pairs(cells).try_for_each(|pair| to.line(&pair, &holds))
            })
            .labelled(label, Drawing::Line),
        Sum { cells, weights, relation, sum, label } => kind("sum", "sum")
            .on(cells)
            .means(|to, cells| weighted_sum(to, cells, weights, *relation, (*sum).into()))
            .labelled(label, Drawing::Cage),
        EqualSums { lists, label } => kind("equal-sums", "set of equal sums")
            .on(&lists.concat())
            .means(|to, _| {
                require(lists.iter().all(|list| !list.is_empty()), "a cell in each list")?;
                to.equal_sums(lists.iter().map(|list| to.numbers(list)).collect())
            })
            .labelled_in_parts(label, Drawing::Cage, lists),
        Regex { line, pattern, label } => kind("regex", "pattern line")
            .on(line)
            .means(|to, cells| regex(to, cells, pattern))
            .labelled(label, Drawing::Line),
        Nfa { line, start, transitions, accept, label } => kind("automaton", "automaton line")
            .on(line)
            .means(|to, cells| automaton(to, cells, start, transitions, accept))
            .labelled(label, Drawing::Line),
        AnyOf { rules, label } => group(kind("any-of", "choice of rules"), rules)
            .means(|to, _| {
                require(!rules.is_empty(), "a rule")?;
                to.any_of(rules.len(), |to, at| to.nested(&rules[at]))
            })
            .labelled(label, Drawing::Shading),
        AllOf { rules, label } => group(kind("all-of", "group of rules"), rules)
            .means(|to, _| rules.iter().try_for_each(|rule| to.nested(rule)))
            .labelled(label, Drawing::Shading),
        _ => return None,
    })
}

/// A group has the cells of its rules, each once, in the order in which they first come.
fn group<'a>(definition: Definition<'a>, rules: &[Rule]) -> Definition<'a> {
    let mut seen = BTreeSet::new();
    let cells = Vec::from_iter(rules.iter().flat_map(Rule::cells).filter(|&c| seen.insert(c)));
    if cells.is_empty() { definition } else { definition.on(&cells) }
}

impl<'a> Definition<'a> {
    fn labelled(self, label: &'a Label, usual: Drawing) -> Self {
        let cells = Vec::from_iter(self.cells.clone());
        self.labelled_in_parts(label, usual, &cells)
    }

    /// Takes the setter's words, and draws each part as they ask, or else in the `usual` way.
    fn labelled_in_parts(mut self, label: &'a Label, usual: Drawing, parts: &[Vec<Cell>]) -> Self {
        let Some(colour) = label.colour.as_deref().map_or(Some(ORANGE), parse_colour) else {
            return self.means(|_, _| Err(Flaw::Needs("a colour such as #ff8800")));
        };
        for cells in parts {
            self = match label.drawing.unwrap_or(usual) {
                Drawing::Line => self.drawn([Decoration::Line(cells.clone(), 0.14, colour)]),
                Drawing::Cage => self.drawn([Decoration::Cage(each_once(cells), String::new())]),
                Drawing::Circles => self.spots(cells, Spot::Ring, colour),
                Drawing::Shading => self.spots(cells, Spot::Shade, colour.map(|c| 0.6 + 0.4 * c)),
                Drawing::None => self,
            };
        }
        self.sentence = label.sentence.as_deref();
        self.noun = label.name.as_deref().unwrap_or(self.noun);
        self
    }
}

/// The setter's sentence for a rule of their own, or else its data in words.
pub(super) fn statement(rule: &Rule) -> Option<String> {
    use Rule::*;
    let (label, asks) = match rule {
        Table { cells, allowed, label } => {
            (label, format!("{} must be {}", spaced(cells), rows_in_words(allowed)))
        }
        Pairs { allowed, label, .. } => {
            (label, format!("each value and the next must be {}", rows_in_words(allowed)))
        }
        AllPairs { allowed, label, .. } => {
            (label, format!("each value and any later one must be {}", rows_in_words(allowed)))
        }
        Sum { cells, weights, relation, sum, label } => {
            let sign = match relation {
                Relation::Equal => '=',
                Relation::Below => '<',
                Relation::Above => '>',
            };
            (label, format!("{} {sign} {sum}", sum_in_words(cells, weights)))
        }
        EqualSums { lists, label } => {
            (label, Vec::from_iter(lists.iter().map(|list| sum_in_words(list, &[]))).join(" = "))
        }
        Regex { pattern, label, .. } => (label, format!("the values must match {pattern}")),
        Nfa { label, .. } => (label, "its automaton must accept the values".into()),
        AnyOf { rules, label } => (label, parts_in_words(rules, "or")),
        AllOf { rules, label } => (label, parts_in_words(rules, "and")),
        _ => return None,
    };
    Some(match &label.sentence {
        Some(sentence) => crate::words::escape(sentence.trim()).into_owned(),
        None => format!("For {rule}, {}.", crate::words::escape(&asks)),
    })
}

fn rows_in_words<Row: AsRef<[u8]>>(rows: &[Row]) -> String {
    if !(1..=MAX_ROWS_STATED).contains(&rows.len()) {
        return format!("one of the {} rows of its table", rows.len());
    }
    joined(&Vec::from_iter(rows.iter().map(|row| spaced(row.as_ref()))), "or")
}

fn sum_in_words(cells: &[Cell], weights: &[i32]) -> String {
    let term = |(at, cell): (usize, _)| match weights.get(at).copied().unwrap_or(1) {
        1 => format!("+ {cell}"),
        -1 => format!("- {cell}"),
        weight @ 0.. => format!("+ {weight}×{cell}"),
        weight => format!("- {}×{cell}", weight.unsigned_abs()),
    };
    spaced(&Vec::from_iter(cells.iter().enumerate().map(term))).trim_start_matches("+ ").into()
}

fn parts_in_words(rules: &[Rule], conjunction: &str) -> String {
    let part = |rule: &Rule| match statement(rule) {
        Some(statement) => format!("({})", statement.trim_end_matches('.')),
        None => format!("{rule} holds"),
    };
    joined(&Vec::from_iter(rules.iter().map(part)), conjunction)
}

/// Whether two values are one of these pairs.
fn relation(to: &Translator, pairs: &[[u8; 2]]) -> Result<impl Fn(u8, u8) -> bool + use<>, Flaw> {
    to.require_values(pairs.as_flattened())?;
    let mut partners = vec![Candidates::NONE; to.size() + 1];
    for &[first, second] in pairs {
        partners[usize::from(first)].insert(second);
    }
    Ok(move |first: u8, second| partners[usize::from(first)].contains(second))
}

fn table(to: &mut Translator, cells: &[usize], rows: &[Vec<u8>]) -> Done {
    require(rows.iter().all(|row| row.len() == cells.len()), "a value for each cell in every row")?;
    to.require_values(rows.iter().flatten())?;
    if let [cell] = *cells {
        return to.among(cell, |value| rows.iter().any(|row| row[0] == value));
    }
    let mut rows: Vec<&Vec<u8>> = rows.iter().collect();
    rows.sort_unstable();
    // The state is the range of the sorted rows that start with the values so far.
    to.read(cells, 0..rows.len(), |range, place, value| {
        let left = &rows[range.clone()];
        let start = range.start + left.partition_point(|row| row[place] < value);
        let end = range.start + left.partition_point(|row| row[place] <= value);
        (start < end).then_some(start..end)
    })
}

fn weighted_sum(
    to: &mut Translator,
    cells: &[usize],
    weights: &[i32],
    relation: Relation,
    total: i64,
) -> Done {
    require([0, cells.len()].contains(&weights.len()), "a weight for each cell")?;
    require(weights.iter().all(|w| w.unsigned_abs() <= 1_000_000), "weights of at most a million")?;
    let weight = |place: usize| i64::from(weights.get(place).copied().unwrap_or(1));
    // A sum is above a number if its negative is below that number's.
    let sign = if relation == Relation::Below { 1 } else { -1 };
    if relation == Relation::Equal {
        // These stand on the other side of the equation.
        let terms = cells.iter().enumerate().map(|(place, &cell)| (cell, -weight(place)));
        return to.sum(&[], &Vec::from_iter(terms), total);
    }
    to.read(cells, 0, |&sum, place, value| {
        let sum = sum + sign * weight(place) * i64::from(value);
        (place + 1 < cells.len() || sum < sign * total).then_some(sum)
    })
}

fn regex(to: &mut Translator, cells: &[usize], pattern: &str) -> Done {
    let syntax = syntax::Config::new().unicode(false).utf8(false);
    // The states are kept as numbers, so the cache that gives them meaning must never be cleared.
    let config = DFA::config().match_kind(MatchKind::All).minimum_cache_clear_count(Some(0));
    let dfa = DFA::builder()
        .syntax(syntax.case_insensitive(true).ignore_whitespace(true))
        .thompson(thompson::Config::new().utf8(false).nfa_size_limit(Some(MAX_PATTERN_BYTES)))
        .configure(config.cache_capacity(4 * MAX_PATTERN_BYTES))
        .build(pattern)
        .map_err(|error| Flaw::Pattern(cause(&error)))?;
    let mut cache = dfa.create_cache();
    let start = dfa.start_state(&mut cache, &start::Config::new().anchored(Anchored::Yes));
    let mut is_full = false;
    to.read(cells, start.map_err(|_| Flaw::TooLarge)?, |&state, place, value| {
        let is_last = place + 1 == cells.len();
        let mut next = dfa.next_state(&mut cache, state, SPELLING[usize::from(value) - 1]);
        if is_last {
            next = next.and_then(|state| dfa.next_eoi_state(&mut cache, state));
        }
        is_full |= next.is_err();
        next.ok().filter(|next| !is_full && if is_last { next.is_match() } else { !next.is_dead() })
    })?;
    // Compiling takes time too, in proportion to the memory that it fills.
    let work = dfa.get_nfa().memory_usage() + cache.memory_usage();
    to.edges_left =
        to.edges_left.checked_sub(work / 8).filter(|_| !is_full).ok_or(Flaw::TooLarge)?;
    Ok(())
}

/// The last line of the innermost error, which says what is wrong without quoting the pattern.
fn cause(error: &dyn Error) -> String {
    match error.source() {
        Some(source) => cause(source),
        None => error.to_string().lines().last().unwrap_or_default().replace("error: ", ""),
    }
}

/// The subset construction: a state of ours is the set of states that the automaton can be in.
fn automaton(
    to: &mut Translator,
    cells: &[usize],
    start: &[u32],
    transitions: &[(u32, u8, u32)],
    accept: &[u32],
) -> Done {
    to.require_values(transitions.iter().map(|(_, value, _)| value))?;
    let mut targets: HashMap<(u32, u8), Vec<u32>> = HashMap::new();
    for &(from, value, target) in transitions {
        targets.entry((from, value)).or_default().push(target);
    }
    let accept: BTreeSet<_> = accept.iter().collect();
    // Large sets take long to follow, so each of their members counts as an edge that was tried.
    let (most, mut work) = (to.edges_left, 0);
    to.read(cells, each_once(start), |states, place, value| {
        if work > most {
            return None;
        }
        let next = states.iter().filter_map(|&state| targets.get(&(state, value))).flatten();
        let next: Vec<u32> = next.copied().collect();
        work += states.len() + next.len();
        let may_stop_here = |state| place + 1 < cells.len() || accept.contains(state);
        next.iter().any(may_stop_here).then(|| each_once(&next))
    })?;
    to.edges_left = to.edges_left.checked_sub(work).ok_or(Flaw::TooLarge)?;
    Ok(())
}
