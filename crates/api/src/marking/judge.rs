//! Whether a claim about a puzzle is true. Solutions are checked against the rules, and never
//! against our own, so any valid solution is right.

use std::collections::HashMap;

use quadrille_formats::{Entry, Fault, Problem};
use quadrille_sudoku::Puzzle;
use quadrille_sudoku::words::joined;

use super::mark::Mark;
use super::script::{Said, Statement, Submission};
use super::{echo, parts};
use crate::Outcome::{self, Bad, Multiple, Undecided, Unique, Unsolvable};
use crate::flaws::flaws;
use crate::unread::scope;

pub(crate) fn judge(entry: &Entry, truth: Outcome, claim: &Submission) -> Mark {
    let stated: Vec<_> = claim.0.iter().filter_map(Statement::verdict).collect();
    // The text of a bad puzzle may itself hold such words, and be written back.
    let echoed = entry.puzzle.as_ref().err().map(|fault| parts::verdicts(&fault.text));
    let own = stated.strip_prefix(&echoed.unwrap_or_default()[..]).filter(|own| !own.is_empty());
    let mut verdicts = Vec::new();
    for &verdict in own.unwrap_or(&stated) {
        if !verdicts.contains(&verdict) {
            verdicts.push(verdict);
        }
    }
    let has_grid = claim.0.iter().any(Statement::is_full);
    let claimed = match verdicts[..] {
        [] => has_grid.then_some(Unique),
        [only] => Some(only),
        _ => None,
    };
    let judged = match &entry.puzzle {
        _ if verdicts.len() > 1 => {
            let words: Vec<_> = verdicts.iter().map(|it| it.words().to_owned()).collect();
            Err(format!("it says {} at once", joined(&words, "and")))
        }
        Ok(puzzle) => {
            of_puzzle(puzzle, truth, claimed, claim).map(|why| Some(why? + scope(puzzle)))
        }
        // Whoever wrote the output may have read what we could not.
        Err(fault) if matches!(fault.problem, Problem::Unread { .. }) && claimed != Some(Bad) => {
            Ok(None)
        }
        Err(fault) => of_bad_puzzle(fault, claimed, claim),
    };
    let judged = judged.and_then(|why| match echo::other_puzzle(entry, claim) {
        Some(line) => Err(format!("it repeats a different puzzle, at line {line}")),
        None => Ok(why),
    });
    let (correct, reason) = match judged {
        Ok(Some(reason)) => (Some(true), reason),
        Ok(None) => match &entry.puzzle {
            Ok(_) => (None, "the search for the true verdict reached its limit".into()),
            Err(fault) => (None, fault.to_string()),
        },
        Err(reason) => (Some(false), reason),
    };
    let is_silent = verdicts.is_empty() && !has_grid;
    Mark { correct, claimed, reason, lapses: Vec::new(), is_silent }
}

/// Why a claim is right; nothing, if that cannot be told; or why it is wrong.
type Judged = Result<Option<String>, String>;

fn of_bad_puzzle(fault: &Fault, claimed: Option<Outcome>, claim: &Submission) -> Judged {
    // What comes before the words may be the bad text, written back.
    let mut after = claim.0.iter().skip_while(|it| it.verdict().is_none());
    match claimed {
        Some(Bad) if after.any(Statement::is_full) => {
            Err("it says Bad Puzzle, but shows a solution".into())
        }
        Some(Bad) => Ok(Some("it says Bad Puzzle".into())),
        _ => Err(format!("{}, but this is a Bad Puzzle ({fault})", says(claimed))),
    }
}

fn of_puzzle(
    puzzle: &Puzzle,
    truth: Outcome,
    claimed: Option<Outcome>,
    claim: &Submission,
) -> Judged {
    let fact = match truth {
        Unique => "the puzzle has exactly one solution",
        Multiple => "the puzzle has several solutions",
        Unsolvable => "the puzzle has no solution",
        _ => "the puzzle can be read",
    };
    let Some(claimed) = claimed else {
        let last = claim.0.iter().rev().find(|it| it.is_attempt(puzzle) && !it.is_echo(puzzle));
        return Err(last.and_then(|it| fault(puzzle, it)).unwrap_or_else(|| says(None)));
    };
    let opening = says(Some(claimed));
    if claimed == Undecided {
        return Err(opening);
    } else if claimed == Bad
        || (truth != Undecided && claimed != truth && (claimed, truth) != (Unique, Multiple))
    {
        return Err(format!("{opening}, but {fact}"));
    }

    // Until the verdict or a full grid, there may be the puzzle and any steps towards a solution.
    let is_working = |it: &&Statement| {
        it.verdict().is_none() && (!it.is_full() || claimed != Unique && it.is_echo(puzzle))
    };
    let shown = claim.0.iter().skip_while(is_working).filter(|it| match claimed {
        Multiple => it.is_attempt(puzzle) && !it.is_echo(puzzle),
        Unique => it.is_full(),
        _ => it.is_full() && !it.is_echo(puzzle),
    });
    let mut lines = HashMap::new();
    for statement in shown {
        if claimed == Unsolvable {
            return Err(format!("{opening}, but shows a solution at line {}", statement.line));
        }
        if let Some(why) = fault(puzzle, statement) {
            return Err(why);
        }
        if let Some(first) = lines.insert(statement.grid(puzzle), statement.line)
            && claimed == Multiple
        {
            return Err(format!(
                "the solution at line {} repeats that at line {first}",
                statement.line
            ));
        }
    }
    match (claimed, if lines.len() > 1 { Multiple } else { truth }, lines.len()) {
        (Unique, Multiple, _) => {
            Err("the puzzle has several solutions, and it does not say Multiple Solutions".into())
        }
        (_, Undecided, _) => Ok(None),
        (Unique, ..) => Ok(Some("it shows the solution".into())),
        (.., 0) => Ok(Some(opening)),
        (.., count) => Ok(Some(format!("{opening}, and shows {count} of them"))),
    }
}

fn says(claimed: Option<Outcome>) -> String {
    match claimed {
        None => "it gives no verdict and no solution".into(),
        Some(Unique) => "it shows a solution".into(),
        Some(verdict) => format!("it says {}", verdict.words()),
    }
}

/// Why a grid is no solution.
fn fault(puzzle: &Puzzle, statement: &Statement) -> Option<String> {
    let why = match (&statement.said, statement.grid(puzzle)) {
        (Said::Unreadable(fault), _) => return Some(format!("a grid cannot be read: {fault}")),
        (_, None) => "it has another size or other symbols".into(),
        (_, Some(grid)) => flaws(puzzle, &grid).into_iter().next()?.words,
    };
    Some(format!("the grid at line {} is no solution: {why}", statement.line))
}
