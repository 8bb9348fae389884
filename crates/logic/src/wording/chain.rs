//! Chains in plain words, with a reason for each link, and in Eureka notation.

use quadrille_sudoku::{Shape, Symbols};

use super::{Words, list};
use crate::{Branch, Cause, Contradiction, Deduction, ExactlyOne, Inference, Placement};
use crate::{Reason, Requirement};

impl Deduction {
    /// A chain that does not branch, in Eureka notation: `=` is a strong link and `-` a weak one,
    /// as in `(1)r1c2=(1)r1c7-(1=4)r3c9 => r3c2<>4`.
    ///
    /// # Panics
    /// May panic if the shape and the symbols are not those of the step's puzzle.
    pub fn eureka(&self, shape: Shape, symbols: &Symbols) -> Option<String> {
        let Reason::Chain { nodes, closed, .. } = &self.reason else { return None };
        let words = Words { shape, symbols, step: self };
        let links = nodes.chunks_exact(2).map(|link| {
            let (a, b) = (words.symbol(link[0].value), words.symbol(link[1].value));
            let (here, there) = (words.cell(link[0].cell), words.cell(link[1].cell));
            if here == there {
                format!("({a}={b}){here}")
            } else {
                format!("({a}){here}=({b}){there}")
            }
        });
        let removed = self.eliminations.iter();
        let removed =
            removed.map(|it| format!("{}<>{}", words.cell(it.cell), words.symbol(it.value)));
        Some(format!(
            "{}{} => {}",
            links.collect::<Vec<_>>().join("-"),
            if *closed { "-loop" } else { "" },
            removed.collect::<Vec<_>>().join(", ")
        ))
    }
}

impl Words<'_> {
    pub(super) fn chain(&self, nodes: &[Placement], strong: &[ExactlyOne], closed: bool) -> String {
        let mut text = String::new();
        for (index, (link, &choice)) in nodes.chunks_exact(2).zip(strong).enumerate() {
            let (lost, held) = (self.claim(link[0], false), self.claim(link[1], true));
            let why = self.last_of(choice);
            text += &match index {
                0 => format!("If {lost}, then {held} ({why})"),
                _ => format!(
                    "; so {lost} ({}), and {held} ({why})",
                    self.excluded(link[0], nodes[2 * index - 1])
                ),
            };
        }
        if closed {
            return text
                + ". The ends exclude each other, so this is a loop in which every second \
                   candidate is true, one way round or the other. Whatever conflicts with two \
                   neighbours in it is ruled out.";
        }
        let (start, end) = (self.claim(nodes[0], true), self.claim(nodes[nodes.len() - 1], true));
        format!("{text}. So {start} or {end}, and whatever conflicts with both is ruled out.")
    }

    pub(super) fn forcing(&self, cases: Option<ExactlyOne>, branches: &[Branch]) -> String {
        let sentences = branches.iter().map(|branch| format!("If {}.", self.branch(branch)));
        let sentences = sentences.collect::<Vec<_>>().join(" ");
        match cases {
            None => sentences,
            Some(ExactlyOne::Cell(cell)) => {
                format!("Try each candidate of {}. {sentences} All cases agree.", self.cell(cell))
            }
            Some(ExactlyOne::Places(unit, value)) => {
                let value = self.symbol(value);
                format!("Try each place for {value} in {unit}. {sentences} All cases agree.")
            }
        }
    }

    /// The words that follow "if".
    fn branch(&self, branch: &Branch) -> String {
        // All that one rule or one pattern removes is said together.
        let is_joint = |a: &Inference, b: &Inference| {
            a.cause == b.cause
                && match a.cause {
                    Cause::Excluded => a.from == b.from && a.candidate.value == b.candidate.value,
                    Cause::Against(_) | Cause::Confined(_) => true,
                    _ => false,
                }
        };
        let clauses = branch.inferences[1..].chunk_by(is_joint).map(|same| self.clause(same));
        let mut clauses: Vec<String> = clauses.collect();
        let supposed = self.claim(branch.inferences[0].candidate, true);
        let contradiction = branch.contradiction.as_ref().map(|it| self.contradiction(it));
        let so = if clauses.is_empty() { "" } else { "so " };
        clauses.extend(contradiction.map(|words| format!("{so}{words}")));
        format!("{supposed}, then {}", clauses.join("; "))
    }

    /// Inferences with one cause.
    fn clause(&self, same: &[Inference]) -> String {
        let Inference { candidate, holds, ref cause, from } = same[0];
        let claims = same.chunk_by(|a, b| a.candidate.cell == b.candidate.cell).map(|in_cell| {
            let values = self.values(in_cell.iter().map(|it| it.candidate.value), "or");
            let not = if holds { "" } else { "not " };
            format!("{} is {not}{values}", self.cell(in_cell[0].candidate.cell))
        });
        let claims = list(claims, "and");
        let why = match cause {
            Cause::Supposed => "supposed".to_owned(),
            Cause::Excluded => self.excluded(candidate, from.unwrap_or(candidate)),
            Cause::Last(choice) => self.last_of(*choice),
            Cause::Confined(choices) => {
                let choices = list(choices.iter().map(|&choice| self.choice(choice)), "and");
                format!("given what is left of {choices}")
            }
            Cause::Against(requirement) => format!("to keep {}", self.requirement(requirement)),
            Cause::Nested(branch) => return format!("{claims} [for if {}]", self.branch(branch)),
        };
        format!("{claims} ({why})")
    }

    fn contradiction(&self, contradiction: &Contradiction) -> String {
        match contradiction {
            Contradiction::Clash(candidate) => {
                let (cell, value) = (self.cell(candidate.cell), self.symbol(candidate.value));
                format!("{cell} would be both {value} and not {value}")
            }
            Contradiction::Empty(ExactlyOne::Cell(cell)) => {
                format!("{} has no candidate", self.cell(*cell))
            }
            Contradiction::Empty(ExactlyOne::Places(unit, value)) => {
                format!("{unit} has no place for {}", self.symbol(*value))
            }
            Contradiction::Broken(requirement) => {
                format!("there is no way to keep {}", self.requirement(requirement))
            }
        }
    }

    fn claim(&self, Placement { cell, value }: Placement, holds: bool) -> String {
        format!("{} is {}{}", self.cell(cell), if holds { "" } else { "not " }, self.symbol(value))
    }

    /// Why a true candidate makes another false.
    fn excluded(&self, lost: Placement, held: Placement) -> String {
        if lost.cell == held.cell {
            format!("it is {}", self.symbol(held.value))
        } else {
            format!("seen by {}", self.cell(held.cell))
        }
    }

    fn last_of(&self, choice: ExactlyOne) -> String {
        match choice {
            ExactlyOne::Cell(_) => "its last candidate".to_owned(),
            ExactlyOne::Places(unit, _) => format!("the last place in {unit}"),
        }
    }

    fn choice(&self, choice: ExactlyOne) -> String {
        match choice {
            ExactlyOne::Cell(cell) => format!("the candidates of {}", self.cell(cell)),
            ExactlyOne::Places(unit, value) => {
                format!("the places for {} in {unit}", self.symbol(value))
            }
        }
    }

    fn requirement(&self, requirement: &Requirement) -> String {
        match requirement {
            Requirement::Rule(rule, _) => rule.description(),
            Requirement::Sum(sum, cells) => {
                format!("the sum of {sum} that the cages leave for {}", self.cells(cells, "and"))
            }
        }
    }
}
