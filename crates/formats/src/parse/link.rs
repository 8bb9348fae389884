//! Links that hold their puzzle, as a parameter or as a part of the path.

use percent_encoding::percent_decode_str;
use quadrille_sudoku::{Candidates, Rule};

use super::cells::Spelling;
use super::draft::Draft;
use super::{grid, iss, json};
use crate::alphabet::{is_blank_mark, size_of_grid};
use crate::fault::{Problem, Result};
use crate::foreign::Foreign;
use crate::lz_string::{self, MAX_UNPACKED, NotUnpacked};
use crate::options::Options;
use crate::passage::{Passage, Token};
use crate::remark::{self, Remark};
use crate::rule_names;

pub(super) fn draft(link: &Token, options: &Options) -> Result<Draft> {
    let text = percent_decode_str(link.text()).decode_utf8_lossy();
    let after = |mark: &str| text.split_once(mark).map(|(_, rest)| rest);
    if let Some(query) = after("?q=.").or(after("&q=.")) {
        let items = query.split(['&', '#']).next().unwrap_or(query).replace('+', " ");
        return iss::draft(&Passage::new(link.passage.line, format!(".{items}")));
    }
    let data = after("?puzzle=N4Ig")
        .and(after("?puzzle="))
        .or(after("fpuzzles"))
        .or(after("/fpuz"))
        .or(after("?load=").filter(|_| text.contains("f-puzzles")));
    if let Some(data) = data.or(text.starts_with("N4Ig").then_some(&text)) {
        return packed_json(link, data.split(['&', '?', '#']).next().unwrap_or(data), options);
    } else if ["/scl", "/ctc", "=scl", "=ctc"].iter().any(|mark| text.contains(mark)) {
        let reason = "this kind of link holds most rules only as drawings; export it as f-puzzles";
        return Err(link.fault(Problem::NoCells(reason)));
    } else if let Some(id) = after("solo.html#") {
        return super::solo::game_id(&link.spelled(id));
    }

    let parts: Vec<&str> = text.split(['/', '?', '&', '=', '#', ';']).collect();
    if let Some(packed) = parts.iter().find(|part| part.len() > 160 && part.get(1..3) == Some("9B"))
    {
        return sudoku_wiki(&link.spelled(*packed));
    }
    let is_cell = |c: char| c.is_ascii_digit() || is_blank_mark(c) || c.is_ascii_uppercase();
    let is_cells = |part: &&&str| {
        let is_long =
            part.len() > 60 || (size_of_grid(part.len()).is_some() && !part.contains(['-', 'x']));
        is_long && 10 * part.chars().filter(|&c| is_cell(c)).count() > 9 * part.len()
    };
    let has_blanks =
        |part: &&&str| part.contains(|c| c == '0' || is_blank_mark(c)) != options.answers;
    let mut grids = parts.iter().filter(is_cells);
    let cells = grids.clone().find(has_blanks).or(grids.next());
    let cells = cells.ok_or_else(|| link.fault(Problem::Seems(Foreign::of_link(&text))))?;

    // The other parts may name a rule, or hold its data.
    let words: Vec<_> =
        parts.iter().filter(|part| part.len() < 30).map(|part| format!("{part} sudoku")).collect();
    let naming = rule_names::in_title(&words.join(" , "));
    let mut remarks = Vec::from_iter(Remark::naming(naming, remark::lines(&text), link.clone()));
    for pair in parts.windows(2).filter(|pair| remark::is_about_rules(pair[0]) && pair[1] != *cells)
    {
        remarks.extend(Remark::of_rules(link.spelled(pair[1])));
    }
    let is_stage = |part: &str| {
        let is_kept = |(clue, cell)| clue == cell || clue == '0' || is_blank_mark(clue);
        let is_solution =
            !has_blanks(&&part) && part.as_bytes().chunks(3).all(|run| run.first() != run.get(1));
        part.len() == cells.len() && (is_solution || cells.chars().zip(part.chars()).all(is_kept))
    };
    for part in parts.iter().filter(|part| part.len() > 60 && !options.answers && !is_stage(part)) {
        remarks.push(Remark::opaque(remark::lines(part), link.clone()));
    }
    let field = link
        .text()
        .find(cells)
        .map_or_else(|| link.spelled(*cells), |at| link.part(&link.text()[at..at + cells.len()]));
    Ok(Draft { remarks, ..grid::one_line(field.unpacked().collect(), Spelling::Packed, &field)? })
}

/// The JSON of f-puzzles or SudokuMaker, packed by lz-string.
fn packed_json(link: &Token, data: &str, options: &Options) -> Result<Draft> {
    let json = match lz_string::unpack(data) {
        Ok(json) if json.starts_with('{') => json,
        Err(NotUnpacked::TooLarge) => {
            let (what, mebibytes) = ("link, once unpacked,", MAX_UNPACKED >> 20);
            return Err(link.fault(Problem::TooLarge { what, mebibytes }));
        }
        _ => return Err(link.fault(Problem::NoCells("this link's data is damaged or cut short"))),
    };
    json::of_link(&Passage::new(link.passage.line, json.replace('\n', " ")), options)
}

/// SudokuWiki's form: a letter for the rules, `9B`, and two base-36 digits for each cell. 1 to 9
/// is a clue, 10 to 18 a digit that has been placed, and the rest 18 more than the candidates' bits.
fn sudoku_wiki(text: &Token) -> Result<Draft> {
    let (head, body) = text.text().split_at(3);
    let rule = match head {
        "S9B" => None,
        "X9B" => Some(Rule::Diagonal),
        "W9B" => Some(Rule::Windoku),
        "C9B" => Some(Rule::DisjointGroups),
        _ => return Err(text.fault(Problem::UnknownRule(head.into()))),
    };
    let code = |pair: &[u8]| {
        usize::from_str_radix(str::from_utf8(pair).ok()?, 36).ok().filter(|&code| code < 530)
    };
    let codes: Option<Vec<_>> = body.as_bytes().chunks(2).map(code).collect();
    let codes = codes.filter(|_| body.len() == 162);
    let codes = codes
        .ok_or_else(|| text.fault(Problem::Expected("two base-36 digits for each of 81 cells")))?;
    let values: Vec<_> = codes
        .iter()
        .map(|&code| if (1..=18).contains(&code) { (code - 1) % 9 + 1 } else { 0 })
        .collect();
    let marks = codes.iter().enumerate().filter(|(_, code)| **code > 18);
    let marks =
        marks.map(|(cell, code)| (cell, Candidates::from_bits(*code as u64 - 18))).collect();
    let rules = rule.into_iter().map(|rule| (rule, text.clone())).collect();
    Ok(Draft { marks, rules, ..Draft::of_values(&values, text)? })
}
