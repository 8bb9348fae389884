//! Why a problem has no solution, with the names that its file gives the items.

use quadrille_dlx::text::Document;
use quadrille_learn::{Demand, Explanation, Weight};
use serde_json::{Value, json};

use crate::terminal::escape;

fn name(document: &Document, demand: Demand) -> &str {
    match demand {
        Demand::Item(item) => document.problem.item(item),
        Demand::Required(option) => document.problem.option(option),
    }
}

pub(super) fn text(explanation: &Explanation, document: &Document) -> String {
    explanation.describe(|demand| escape(name(document, demand)).to_string())
}

pub(super) fn record(explanation: &Explanation, document: &Document) -> Value {
    let name = |demand: &Demand| name(document, *demand);
    let mut record = match explanation {
        Explanation::Starved { item, needs, options } => {
            json!({"kind": "starved", "item": name(item), "needs": needs, "options": options})
        }
        Explanation::Unbalanced { weights, .. } => {
            let entry = |it: &Weight| (name(&it.item).to_owned(), json!(it.weight));
            json!({"kind": "unbalanced", "weights": Value::Object(weights.iter().map(entry).collect())})
        }
        Explanation::Conflict { items, is_minimal } => {
            json!({"kind": "conflict", "items": Vec::from_iter(items.iter().map(name)), "minimal": is_minimal})
        }
    };
    record["text"] = explanation.describe(|demand| name(&demand).to_owned()).into();
    record
}
