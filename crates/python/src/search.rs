//! One question about a matrix, put to the solver.

use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList};
use quadrille_learn::{
    Count, Demand, Explanation, OptionId, Outcome, ProofError, Ranked, Shard, Solver, Stop,
};

use crate::cover::Matrix;
use crate::limits::{self, Budget, Given, LimitReached, POLL, invalid};
use crate::untracked::untrack;

/// The numbers of the options that are required, and of those that are forbidden.
type Assumptions = (Vec<usize>, Vec<usize>);

/// The engine, the seed, the threads, the shard, and whether to go up to symmetry.
type Settings = (String, u64, usize, Option<(u32, u32)>, bool);

/// Solutions with their costs.
type Priced<'py> = Vec<(i128, Bound<'py, PyList>)>;

/// A solver with its settings and limits. As an iterator it gives the solutions, each found when
/// it is asked for.
#[pyclass(module = "quadrille._native")]
pub(crate) struct Search {
    /// Python wants it `Sync`. The mutex is never locked, since only `&mut self` reaches it.
    solver: Mutex<Solver<'static>>,
    matrix: Py<Matrix>,
    limits: Given,
    /// The limits of a listing, which count from the first solution that is asked for.
    budget: Option<Budget>,
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (matrix, limits, assumptions = None, settings = None))]
    fn new(
        matrix: Py<Matrix>,
        limits: Given,
        assumptions: Option<Assumptions>,
        settings: Option<Settings>,
    ) -> PyResult<Self> {
        let mut solver = Solver::new(matrix.get().matrix.clone());
        if let Some((required, forbidden)) = assumptions {
            let [required, forbidden] =
                [required, forbidden].map(|it| Vec::from_iter(it.into_iter().map(OptionId::new)));
            solver = solver.with_assumptions(&required, &forbidden).map_err(invalid)?;
        }
        if let Some((engine, seed, threads, shard, is_up_to_symmetry)) = settings {
            let engine = engine.parse().map_err(|error| invalid(format!("engine: {error}")))?;
            solver = solver
                .with_seed(seed)
                .with_threads(threads)
                .with_engine(engine)
                .map_err(invalid)?;
            if let Some((number, of)) = shard {
                solver =
                    Shard::new(number, of).and_then(|it| solver.with_shard(it)).map_err(invalid)?;
            }
            if is_up_to_symmetry {
                solver = solver.up_to_symmetry();
            }
        }
        Ok(Self { solver: Mutex::new(solver), matrix, limits, budget: None })
    }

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
                Outcome::Solution => return labels(py, &self.matrix, solver.solution()).map(Some),
                Outcome::Exhausted => return Ok(None),
                Outcome::Paused(stop) => budget.go_on(stop)?,
            }
        }
    }

    fn count<'py>(&mut self, py: Python<'py>, most: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
        let solver = self.solver.get_mut().map_err(invalid)?;
        match limits::run(py, self.limits, |limits| solver.count_up_to(most, limits)) {
            Ok(count) => integer(py, &count),
            Err(error) => Err(carrying(py, error, "count", integer(py, solver.counted())?)),
        }
    }

    /// The `k` cheapest solutions, or the dearest.
    fn best<'py>(&mut self, py: Python<'py>, k: usize, is_dearest: bool) -> PyResult<Priced<'py>> {
        let (solver, mut known) = (self.solver.get_mut().map_err(invalid)?, None);
        let search = if is_dearest { Solver::dearest } else { Solver::cheapest };
        let result = limits::run(py, self.limits, |limits| {
            search(solver, k, limits).map_err(|unproved| known.insert(unproved).stop)
        });
        let priced = |best: Ranked| -> PyResult<Priced<'py>> {
            best.iter()
                .map(|(cost, options)| Ok((*cost, labels(py, &self.matrix, options)?)))
                .collect()
        };
        match (result, known) {
            (Err(error), Some(unproved)) => {
                let error = carrying(py, error, "bound", unproved.bound.into_bound_py_any(py)?);
                Err(carrying(py, error, "best", priced(unproved.best)?.into_bound_py_any(py)?))
            }
            (result, _) => priced(result?),
        }
    }

    /// The samples, and whether they are uniform.
    fn sample<'py>(
        &mut self,
        py: Python<'py>,
        samples: usize,
    ) -> PyResult<(Vec<Bound<'py, PyList>>, bool)> {
        let solver = self.solver.get_mut().map_err(invalid)?;
        let drawn = limits::run(py, self.limits, |limits| solver.sample(samples, limits))?;
        let solutions = drawn.solutions.iter().map(|options| labels(py, &self.matrix, options));
        Ok((solutions.collect::<PyResult<_>>()?, drawn.is_uniform))
    }

    /// The logarithms of the steps and of the solutions, the probes that met one, and the sentence.
    fn estimate(
        &mut self,
        py: Python<'_>,
        probes: u32,
    ) -> PyResult<(f64, Option<f64>, u32, String)> {
        let solver = self.solver.get_mut().map_err(invalid)?;
        let estimate = limits::run(py, self.limits, move |limits| solver.estimate(probes, limits))?;
        Ok((estimate.log_steps, estimate.log_solutions, estimate.hits, estimate.to_string()))
    }

    /// The fields of an `Explanation`, unless there is a solution.
    fn explain<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let (solver, mut rough) = (self.solver.get_mut().map_err(invalid)?, None);
        let result = limits::run(py, self.limits, |limits| match solver.explain(limits)? {
            // A limit cut it short, but that may be only the end of the first brief try.
            cut_short @ Some(Explanation::Conflict { is_minimal: false, .. }) => {
                rough = cut_short;
                Err(limits.check(0).err().unwrap_or(Stop::Steps))
            }
            whole => Ok(whole),
        });
        let explanation = match result {
            Err(error) if rough.is_some() && error.is_instance_of::<LimitReached>(py) => rough,
            result => result?,
        };
        explanation.map(|explanation| fields(py, self.matrix.get(), &explanation)).transpose()
    }

    /// Writes the two files, and gives up to two solutions.
    fn prove<'py>(
        &mut self,
        py: Python<'py>,
        formula: PathBuf,
        proof: PathBuf,
    ) -> PyResult<Vec<Bound<'py, PyList>>> {
        let solver = self.solver.get_mut().map_err(invalid)?;
        let result = limits::run(py, self.limits, |limits| {
            let mut prove = || {
                solver.prove(limits, File::create(&formula)?, BufWriter::new(File::create(&proof)?))
            };
            match prove() {
                Err(ProofError::Stopped(stop)) => Err(stop),
                other => Ok(other),
            }
        });
        let verdict = result?.map_err(|error| match error {
            ProofError::Io(error) => error.into(),
            other => invalid(other),
        })?;
        let mut solutions = Vec::new();
        verdict.map(|options| solutions.push(labels(py, &self.matrix, &options)));
        solutions.into_iter().collect()
    }

    /// The engine, why it was that one, the steps, and the solutions found.
    fn stats(&mut self) -> PyResult<(&'static str, String, u64, u64)> {
        let stats = self.solver.get_mut().map_err(invalid)?.stats();
        Ok((stats.engine.name(), stats.reason.to_string(), stats.steps, stats.solutions))
    }
}

fn labels<'py>(
    py: Python<'py>,
    matrix: &Py<Matrix>,
    options: &[OptionId],
) -> PyResult<Bound<'py, PyList>> {
    let Matrix { labels, has_plain_labels, .. } = matrix.get();
    let list = PyList::new(py, options.iter().map(|option| &labels[option.index()]))?;
    if *has_plain_labels {
        untrack(&list);
    }
    Ok(list)
}

fn integer<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    match count.to_u64() {
        Some(count) => count.into_bound_py_any(py),
        None => py.get_type::<PyInt>().call1((count.to_string(),)),
    }
}

/// Gives a `LimitReached` an attribute. Any other error stays as it is.
fn carrying(py: Python<'_>, error: PyErr, name: &str, value: Bound<'_, PyAny>) -> PyErr {
    if !error.is_instance_of::<LimitReached>(py) {
        return error;
    }
    error.value(py).setattr(name, value).err().unwrap_or(error)
}

fn fields<'py>(
    py: Python<'py>,
    matrix: &Matrix,
    explanation: &Explanation,
) -> PyResult<Bound<'py, PyDict>> {
    let value = |demand: Demand| match demand {
        Demand::Item(item) => matrix.items.bind(py).get_item(item.index()),
        Demand::Required(option) => {
            ("required", &matrix.labels[option.index()]).into_bound_py_any(py)
        }
    };
    let (fields, weights) = (PyDict::new(py), PyDict::new(py));
    let (kind, demands) = match explanation {
        Explanation::Starved { item, .. } => ("starved", vec![*item]),
        Explanation::Unbalanced { weights: all, .. } => {
            all.iter().try_for_each(|it| weights.set_item(value(it.item)?, it.weight))?;
            ("unbalanced", all.iter().map(|it| it.item).collect())
        }
        Explanation::Conflict { items, is_minimal } => {
            fields.set_item("minimal", is_minimal)?;
            ("conflict", items.clone())
        }
    };
    fields.set_item("kind", kind)?;
    fields.set_item("items", demands.into_iter().map(value).collect::<PyResult<Vec<_>>>()?)?;
    fields.set_item("weights", weights)?;
    fields.set_item(
        "text",
        explanation
            .describe(|demand| value(demand).map(|it| format!("{it:?}")).unwrap_or_default()),
    )?;
    Ok(fields)
}
