//! From a model to a network of clauses and filters.
//!
//! A filter for a sum does not know that cells differ. So a group of cells that do gets a
//! *summary*: a variable for its combination of values, or for its sum where that is not known.
//! Clauses tie the summary to what the group may and must hold. The cells decide every summary,
//! so no solution comes twice.

use std::collections::BTreeMap;

use super::filter::Filter;
use super::implied::{Differ, implied_sums};
use super::model::{Equation, Model};
use super::network::Network;
use super::trail::{Conflict, Literal, Reason, bits};

/// The most values that a variable can have.
const MOST_VALUES: usize = 64;

/// One value of a summary: what the group may hold then, and what it must.
#[derive(Clone, Copy)]
struct Case {
    may: u64,
    must: u64,
}

type Done = Result<(), Conflict>;

struct Compiler<'m, 'a> {
    model: &'m Model<'a>,
    network: Network<'a>,
    differ: Differ,
    /// The variables for the sums of groups. Bit 0 stands for the least sum.
    sums: BTreeMap<Vec<usize>, usize>,
    clause: Vec<Literal>,
}

/// Fails if the model plainly has no solution.
pub(super) fn compile<'a>(model: &Model<'a>) -> Result<Network<'a>, Conflict> {
    let (cells, mut network) = (model.domains.len(), Network::default());
    for &domain in &model.domains {
        let cell = network.add_variable(model.size);
        network.trail.restrict(cell, domain, Reason::Decision)?;
    }
    let differ = Differ::new(model);
    for cell in 0..cells {
        (0..cells)
            .filter(|&other| differ.holds(cell, other))
            .for_each(|peer| network.add_peer(cell, peer));
    }
    model.units().for_each(|cells| network.add_unit(cells));
    // What the clues settle at once needs no clauses.
    network.propagate()?;

    let mut compiler =
        Compiler { model, network, differ, sums: BTreeMap::new(), clause: Vec::new() };
    for (cells, partners) in &model.pairs {
        compiler.pair(*cells, partners)?;
    }
    for &cells in &model.runs {
        let runs = (0..=model.size - cells.len()).map(|start| ((1 << cells.len()) - 1) << start);
        compiler
            .summary(cells, &runs.map(|run| Case { may: run, must: run }).collect::<Vec<_>>())?;
    }
    let mut graphs = model.graphs.clone();
    for (equation, graph) in &model.sums {
        if !compiler.sum(equation)? {
            graphs.push(*graph);
        }
    }
    for equation in implied_sums(model, &compiler.differ) {
        compiler.sum(&equation)?;
    }
    graphs
        .iter()
        .for_each(|(cells, layers)| compiler.network.add_filter(Filter::graph(cells, layers)));
    Ok(compiler.network)
}

impl Compiler<'_, '_> {
    /// Adds a clause whose variables differ.
    fn clause(&mut self, literals: impl IntoIterator<Item = (usize, u64)>) -> Done {
        self.clause.clear();
        for (variable, set) in literals {
            match self.network.trail.domains[variable] {
                domain if domain & !set == 0 => return Ok(()),
                domain if domain & set == 0 => {}
                domain => self.clause.push(Literal { variable, set: set & domain }),
            }
        }
        match self.clause[..] {
            [] => return Err(Conflict),
            [only] => self.network.trail.restrict(only.variable, only.set, Reason::Decision)?,
            _ => _ = self.network.clauses.add(&self.clause, 0, &self.network.trail),
        }
        Ok(())
    }

    /// Ties two variables so that each value that is left of one has a partner left in the other.
    fn pair(&mut self, [a, b]: [usize; 2], partners: &[u64]) -> Done {
        let those = |test: &dyn Fn(u64) -> bool| {
            (0..).zip(partners).fold(0, |set, (bit, &some)| set | u64::from(test(some)) << bit)
        };
        // Each clause is as strong as it can be: `a` lies outside the values that need this set.
        let forward = bits(self.network.trail.domains[a]).map(|bit| partners[bit]);
        let backward = bits(self.network.trail.domains[b]).map(|bit| {
            partners.iter().filter(|&some| some >> bit & 1 == 0).fold(0, |set, some| set | some)
        });
        let mut sets: Vec<u64> = forward.chain(backward).collect();
        sets.sort_unstable();
        sets.dedup();
        sets.into_iter()
            .try_for_each(|set| self.clause([(a, those(&|some| some & !set != 0)), (b, set)]))
    }

    /// Adds a variable that says which of some cases holds of cells that differ.
    fn summary(&mut self, cells: &[usize], cases: &[Case]) -> Result<usize, Conflict> {
        if cases.is_empty() {
            return Err(Conflict);
        }
        let (model, summary) = (self.model, self.network.add_variable(cases.len()));
        let mays: Vec<u64> = cases.iter().map(|case| case.may).collect();
        cells.iter().try_for_each(|&cell| self.pair([summary, cell], &mays))?;
        // Clauses that tie a summary to the neighbouring cells help when its cases are
        // combinations. When they are sums, those cost more than they save.
        let is_exact = cases.iter().all(|case| case.may == case.must);
        let sees_all =
            |&other: &usize| is_exact && cells.iter().all(|&cell| self.differ.holds(cell, other));
        let onlookers: Vec<usize> = (0..model.domains.len()).filter(sees_all).collect();
        let homes: Vec<_> = model
            .units()
            .filter(|unit| is_exact && cells.iter().all(|c| unit.contains(c)))
            .collect();
        for value in (0..model.size).map(|bit| 1 << bit) {
            let those = |part: fn(&Case) -> u64| {
                (0..)
                    .zip(cases)
                    .fold(0, |set, (bit, case)| set | u64::from(part(case) & value != 0) << bit)
            };
            let (may, must) = (those(|case| case.may), those(|case| case.must));
            self.clause(
                [(summary, !must)].into_iter().chain(cells.iter().map(|&cell| (cell, value))),
            )?;
            onlookers
                .iter()
                .try_for_each(|&other| self.clause([(summary, !must), (other, !value)]))?;
            for unit in &homes {
                let rest = unit.iter().filter(|cell| !cells.contains(cell));
                self.clause([(summary, may)].into_iter().chain(rest.map(|&cell| (cell, value))))?;
            }
        }
        Ok(summary)
    }

    /// Adds a sum, and says whether it could.
    fn sum(&mut self, equation: &Equation) -> Result<bool, Conflict> {
        let groups = self.differ.groups(equation);
        match &groups[..] {
            [] => return if equation.total == 0 { Ok(true) } else { Err(Conflict) },
            [(cells, weight)] => {
                if let Some(sets) =
                    combinations(self.model.size, cells.len(), equation.total / weight)
                {
                    let cases: Vec<_> =
                        sets.iter().map(|&set| Case { may: set, must: set }).collect();
                    self.summary(cells, &cases)?;
                }
                let total = equation.total - weight * cells.len() as i64;
                return Ok(self.filter(&equation.terms, total));
            }
            _ => {}
        }
        let (mut terms, mut total) = (Vec::new(), equation.total);
        for (cells, weight) in groups {
            let count = cells.len() as i64;
            if let Some(variable) = self.sum_of(&cells)? {
                terms.push((variable, weight));
                total -= weight * count * (count + 1) / 2;
            } else {
                terms.extend(cells.iter().map(|&cell| (cell, weight)));
                total -= weight * count;
            }
        }
        Ok(self.filter(&terms, total))
    }

    /// The variable for the sum of cells that differ, if it is worth having.
    fn sum_of(&mut self, cells: &[usize]) -> Result<Option<usize>, Conflict> {
        let (size, count) = (self.model.size, cells.len());
        let (least, span) = ((count * (count + 1) / 2) as i64, count * (size - count));
        if let Some(&known) = self.sums.get(cells) {
            return Ok(Some(known));
        } else if count < 2 || span >= MOST_VALUES {
            return Ok(None);
        }
        let case = |extra: usize| {
            let open = Case { may: u64::MAX, must: 0 };
            combinations(size, count, least + extra as i64).map_or(open, |sets| Case {
                may: sets.iter().fold(0, |all, set| all | set),
                must: sets.iter().fold(u64::MAX, |all, set| all & set),
            })
        };
        let variable = self.summary(cells, &(0..=span).map(case).collect::<Vec<_>>())?;
        let terms: Vec<_> = cells.iter().map(|&cell| (cell, 1)).chain([(variable, -1)]).collect();
        let filter = Filter::sum(&terms, least - count as i64, &self.network.trail);
        self.network.add_filter(filter.ok_or(Conflict)?);
        self.sums.insert(cells.to_vec(), variable);
        Ok(Some(variable))
    }

    fn filter(&mut self, terms: &[(usize, i64)], total: i64) -> bool {
        let filter = Filter::sum(terms, total, &self.network.trail);
        filter.map(|filter| self.network.add_filter(filter)).is_some()
    }
}

/// The sets of `count` values up to `size` that have this sum, unless a variable cannot hold them.
fn combinations(size: usize, count: usize, sum: i64) -> Option<Vec<u64>> {
    fn extend(set: u64, top: i64, count: i64, sum: i64, found: &mut Vec<u64>) {
        let (least, most) = (count * (count + 1) / 2, count * (2 * top - count + 1) / 2);
        if count > top || !(least..=most).contains(&sum) || found.len() > MOST_VALUES {
        } else if count == 0 {
            found.push(set);
        } else {
            extend(set | 1 << (top - 1), top - 1, count - 1, sum - top, found);
            extend(set, top - 1, count, sum, found);
        }
    }
    let mut found = Vec::new();
    extend(0, size as i64, count as i64, sum, &mut found);
    Some(found).filter(|found| found.len() <= MOST_VALUES)
}
