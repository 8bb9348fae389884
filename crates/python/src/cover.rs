//! Exact cover, over any hashable items.

use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyMapping, PyString, PyTuple};
use quadrille_dlx::{Colour, Error, ItemId, OptionId, Outcome, Rejected, Shard};
use quadrille_learn::Solver;

use crate::limits::{self, Budget, Given, POLL, invalid};
use crate::untracked::untrack;

/// The numbers of the options that are required, and of those that are forbidden.
type Assumptions = (Vec<usize>, Vec<usize>);

/// An option's items, each with its colour if it has one.
type Entries = Vec<(usize, Option<usize>)>;

/// A solution's cost, and its labels.
type Costed<'a> = (i128, Vec<&'a Py<PyAny>>);

/// Numbers values in the order in which they are first seen.
struct Numbering<'py>(Bound<'py, PyDict>);

impl<'py> Numbering<'py> {
    fn number(&self, value: &Bound<'py, PyAny>) -> PyResult<usize> {
        let unhashable = |_| {
            PyTypeError::new_err(format!(
                "{value:?} is not hashable, so it cannot be an item or a colour"
            ))
        };
        match self.0.get_item(value).map_err(unhashable)? {
            Some(number) => number.extract(),
            None => self.0.set_item(value, self.0.len()).map(|()| self.0.len() - 1),
        }
    }

    fn values(&self) -> Vec<Bound<'py, PyAny>> {
        self.0.keys().iter().collect()
    }
}

/// A matrix, and the values that its numbers stand for.
#[pyclass(frozen, module = "quadrille._native")]
pub(crate) struct Matrix {
    matrix: quadrille_dlx::Matrix,
    /// The primary items, then the secondary ones.
    #[pyo3(get)]
    items: Py<PyList>,
    #[pyo3(get)]
    colours: Py<PyList>,
    labels: Vec<Py<PyAny>>,
    /// Whether they are all numbers or strings.
    has_plain_labels: bool,
}

#[pymethods]
impl Matrix {
    #[new]
    fn new<'py>(
        py: Python<'py>,
        options: Vec<Bound<'py, PyAny>>,
        labels: Vec<Bound<'py, PyAny>>,
        primary: Option<Vec<Bound<'py, PyAny>>>,
        secondary: Vec<Bound<'py, PyAny>>,
        multiplicities: Vec<(Bound<'py, PyAny>, u32, u32)>,
        costs: Vec<u64>,
    ) -> PyResult<Self> {
        // Here the secondary items come first, since the primary ones may not be known yet.
        let (items, colours) = (Numbering(PyDict::new(py)), Numbering(PyDict::new(py)));
        for (expected, item) in secondary.iter().chain(primary.iter().flatten()).enumerate() {
            if items.number(item)? != expected {
                return Err(invalid(format!("the item {item:?} is declared twice")));
            }
        }
        let declared = primary.map(|_| items.0.len());
        let plain = |item: Bound<'py, PyAny>| Ok((items.number(&item)?, None));
        let coloured = |(item, colour): (Bound<'py, PyAny>, Bound<'py, PyAny>)| {
            let colour = (!colour.is_none()).then(|| colours.number(&colour));
            Ok((items.number(&item)?, colour.transpose()?))
        };
        let entries =
            |(option, label): (&Bound<'py, PyAny>, &Bound<'py, PyAny>)| -> PyResult<Entries> {
                let not_items = |help: &str| {
                    PyTypeError::new_err(format!(
                        "option {label:?}: {option:?} is not a collection of items{help}"
                    ))
                };
                // The usual types come first, since asking for any mapping calls into Python.
                if let Ok(option) = option.cast_exact::<PyList>() {
                    option.iter().map(plain).collect()
                } else if let Ok(option) = option.cast_exact::<PyTuple>() {
                    option.iter().map(plain).collect()
                } else if let Ok(option) = option.cast::<PyDict>() {
                    option.iter().map(coloured).collect()
                } else if let Ok(option) = option.cast::<PyMapping>() {
                    option.items()?.iter().map(|pair| coloured(pair.extract()?)).collect()
                } else if option.is_instance_of::<PyString>() || option.is_instance_of::<PyBytes>()
                {
                    Err(not_items("; write [text], text.split() or list(text)"))
                } else {
                    option.try_iter().map_err(|_| not_items(""))?.map(|item| plain(item?)).collect()
                }
            };
        let options: Vec<Entries> =
            options.iter().zip(&labels).map(entries).collect::<PyResult<_>>()?;
        let known = declared.unwrap_or(items.0.len());
        let limited = multiplicities
            .iter()
            .map(|(item, ..)| match items.number(item)? {
                number if number < known => Ok(number),
                _ => Err(invalid(format!(
                    "the item {item:?} has a multiplicity, but is unknown; if it is no mistake, \
                     list it in `primary`"
                ))),
            })
            .collect::<PyResult<Vec<_>>>()?;

        let mut names = items.values();
        let (count, shift) = (declared.unwrap_or(names.len()), secondary.len());
        let id = |number: usize| {
            ItemId::new(if number >= count { number } else { (number + count - shift) % count })
        };
        let reject = |error: Error, item: Option<usize>, option: Option<&Bound<'py, PyAny>>| {
            invalid(Rejected { error, item: item.map(|item| &names[item]), option })
        };
        let mut matrix = quadrille_dlx::Matrix::new(count - shift, shift).map_err(invalid)?;
        for (item, &(_, least, most)) in limited.into_iter().zip(&multiplicities) {
            matrix
                .set_multiplicity(id(item), least..=most)
                .map_err(|error| reject(error, Some(item), None))?;
        }
        for (number, (option, label)) in options.iter().zip(&labels).enumerate() {
            let entry = |&(item, colour): &(usize, Option<usize>)| {
                (id(item), colour.map(|colour| Colour(colour as u32)))
            };
            let pushed = matrix.push_coloured(&option.iter().map(entry).collect::<Vec<_>>());
            let costed = pushed.and_then(|option| {
                costs.get(number).map_or(Ok(()), |&cost| matrix.set_cost(option, cost))
            });
            costed.map_err(|error| {
                reject(error, error.position().map(|at| option[at].0), Some(label))
            })?;
        }
        names.rotate_left(shift);
        let (items, colours) = (PyList::new(py, names)?.unbind(), colours.0.keys().unbind());
        let has_plain_labels = labels
            .iter()
            .all(|it| it.is_exact_instance_of::<PyInt>() || it.is_exact_instance_of::<PyString>());
        let labels = labels.into_iter().map(Bound::unbind).collect();
        Ok(Self { matrix, items, colours, labels, has_plain_labels })
    }

    #[getter]
    fn primary_count(&self) -> usize {
        self.matrix.primary_count()
    }

    /// The numbers of the secondary items that no option has.
    fn unused_secondary_items(&self) -> Vec<usize> {
        let mut is_used = vec![false; self.matrix.item_count()];
        for item in self.matrix.options().flat_map(|option| self.matrix.items(option)) {
            is_used[item.index()] = true;
        }
        (self.matrix.primary_count()..is_used.len()).filter(|&item| !is_used[item]).collect()
    }

    /// Each option's items and colours, by number.
    fn options(&self) -> Vec<Entries> {
        let entry = |(item, colour): (ItemId, Option<Colour>)| {
            (item.index(), colour.map(|colour| colour.0 as usize))
        };
        self.matrix
            .options()
            .map(|option| self.matrix.coloured_items(option).map(entry).collect())
            .collect()
    }

    fn covers(this: Py<Self>, assumptions: Assumptions, limits: Given) -> PyResult<Covers> {
        let solver = assuming(Solver::new(this.get().matrix.clone()), &assumptions)?;
        Ok(Covers { solver: Mutex::new(solver), matrix: this, limits, budget: None })
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        assumptions: Assumptions,
        limits: Given,
        shard: Option<(u32, u32)>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut solver = assuming(Solver::new(&self.matrix), &assumptions)?.with_threads(threads);
        if let Some((number, of)) = shard {
            solver = Shard::new(number, of)
                .and_then(|shard| solver.with_shard(shard))
                .map_err(invalid)?;
        }
        let count = limits::run(py, limits, |limits| solver.count(limits))?;
        count.to_u64().map_or_else(
            || py.get_type::<PyInt>().call1((count.to_string(),)),
            |count| count.into_bound_py_any(py),
        )
    }

    fn cheapest(
        &self,
        py: Python<'_>,
        limit: usize,
        assumptions: Assumptions,
        limits: Given,
    ) -> PyResult<Vec<Costed<'_>>> {
        let problem =
            self.matrix.assuming(&ids(&assumptions.0), &ids(&assumptions.1)).map_err(invalid)?;
        let found = limits::run(py, limits, |limits| problem.matrix().cheapest(limit, limits))?;
        let labelled = |(cost, options)| {
            let mut options: Vec<_> = problem.labels(options);
            options.sort_unstable();
            (cost, options.into_iter().map(|option| &self.labels[option.index()]).collect())
        };
        Ok(found.into_iter().map(labelled).collect())
    }

    /// A picture of a problem in Knuth's format.
    #[staticmethod]
    fn draw(text: &str) -> PyResult<String> {
        let document = quadrille_dlx::text::read(text.as_bytes()).map_err(invalid)?;
        Ok(quadrille_teach::picture::matrix(&quadrille_teach::Labelled::from_document(&document)))
    }
}

fn ids(numbers: &[usize]) -> Vec<OptionId> {
    numbers.iter().map(|&number| OptionId::new(number)).collect()
}

fn assuming<'a>(solver: Solver<'a>, (required, forbidden): &Assumptions) -> PyResult<Solver<'a>> {
    solver.with_assumptions(&ids(required), &ids(forbidden)).map_err(invalid)
}

/// The solutions, each found when it is asked for.
#[pyclass(module = "quadrille._native")]
pub(crate) struct Covers {
    /// Python wants it `Sync`. The mutex is never locked, since only `&mut self` reaches it.
    solver: Mutex<Solver<'static>>,
    matrix: Py<Matrix>,
    limits: Given,
    /// The limits count from the first solution that is asked for.
    budget: Option<Budget>,
}

#[pymethods]
impl Covers {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        let budget = match &self.budget {
            Some(budget) => budget,
            None => self.budget.insert(Budget::start(self.limits)?),
        };
        let solver = self.solver.get_mut().map_err(invalid)?;
        loop {
            // `list(covers)` runs no Python between two solutions, so nothing else would ask.
            py.check_signals()?;
            let limits = budget.slice(POLL).after(solver.stats().steps);
            match py.detach(|| solver.advance(&limits)) {
                Outcome::Solution => break,
                Outcome::Exhausted => return Ok(None),
                Outcome::Paused(stop) => budget.go_on(stop)?,
            }
        }
        let Matrix { labels, has_plain_labels, .. } = self.matrix.get();
        let list = PyList::new(py, solver.solution().iter().map(|option| &labels[option.index()]))?;
        if *has_plain_labels {
            untrack(&list);
        }
        Ok(Some(list))
    }
}
