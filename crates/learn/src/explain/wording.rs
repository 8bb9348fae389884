//! An explanation in words.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Demand, Explanation, Weight};

impl Explanation {
    /// The explanation as lines of text, in which each item is called by its `name`.
    pub fn describe(&self, name: impl Fn(Demand) -> String) -> String {
        let names =
            |items: &[Demand]| Vec::from_iter(items.iter().map(|&item| name(item))).join(" ");
        match self {
            Self::Starved { item, options: 0, .. } => {
                format!("{} must be covered, but no option that may be used has it.\n", name(*item))
            }
            Self::Starved { item, needs, options } => format!(
                "{} must be covered {}, but its options can cover it only {}.\n",
                name(*item),
                times(*needs),
                times(*options)
            ),
            Self::Unbalanced { weights, needed, available } => {
                let mut classes = BTreeMap::<_, Vec<Demand>>::new();
                for &Weight { item, weight, times } in weights {
                    classes.entry((Reverse(weight), times)).or_default().push(item);
                }
                let mut text = String::from("Give these items weights, and all others 0:\n");
                for ((Reverse(weight), covered), items) in classes {
                    let bound = if weight > 0 { "at least" } else { "at most" };
                    let (count, covered) = (items.len(), times(covered));
                    text += &format!(
                        "  {weight:+} for {count} covered {bound} {covered}: {}\n",
                        names(&items)
                    );
                }
                text +=
                    &format!("The items that a solution covers would weigh at least {needed}. ");
                text + &match available {
                    0 => "But no option's items weigh more than 0.\n".to_owned(),
                    _ => format!(
                        "But all the options whose items weigh more than 0 bring only {available}.\n"
                    ),
                }
            }
            Self::Conflict { items, is_minimal } => {
                let verdict = match is_minimal {
                    true => "Without any one of them, the rest can be.",
                    false => "A limit was reached, so fewer of them may be enough to show it.",
                };
                format!(
                    "These items cannot all be covered at once:\n  {}\n{verdict}\n",
                    names(items)
                )
            }
        }
    }
}

fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}
