//! An exact-cover matrix, over any hashable items.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyMapping, PyString, PyTuple};
use quadrille_dlx::{Colour, Error, ItemId, Rejected, text};

use crate::limits::invalid;

/// An option's items, each with its colour if it has one.
type Entries = Vec<(usize, Option<usize>)>;

/// A text in parts: the primary items with their multiplicities, the secondary items, the colours,
/// each option's place from 0 with its items and cost, and the lines that were left out.
type Parts =
    (Vec<(String, u32, u32)>, Vec<String>, Vec<String>, Vec<(usize, Entries, i128)>, Vec<usize>);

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
    pub(crate) matrix: quadrille_dlx::Matrix,
    /// The primary items, then the secondary ones.
    #[pyo3(get)]
    pub(crate) items: Py<PyList>,
    #[pyo3(get)]
    colours: Py<PyList>,
    pub(crate) labels: Vec<Py<PyAny>>,
    /// Whether they are all numbers or strings.
    pub(crate) has_plain_labels: bool,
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
        costs: Vec<i128>,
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
        self.matrix.options().map(|option| entries(&self.matrix, option)).collect()
    }

    /// The problem in Knuth's format, with these names for its items.
    fn write(&self, names: Vec<String>) -> PyResult<String> {
        // "Any number of times" is too long a number for the format, and this means the same.
        let mut matrix = self.matrix.clone();
        for item in matrix.primary_items() {
            let (least, most) = matrix.multiplicity(item).into_inner();
            let most = most.min(matrix.option_count().max(1) as u32).max(least);
            matrix.set_multiplicity(item, least..=most).map_err(invalid)?;
        }
        let mut written = Vec::new();
        text::write(&mut written, &matrix, |item| &names[item.index()]).map_err(invalid)?;
        String::from_utf8(written).map_err(invalid)
    }

    /// Reads a problem in Knuth's format, or a table of 0s and 1s.
    #[staticmethod]
    fn read(text: &[u8]) -> PyResult<Parts> {
        let document = text::read(text).map_err(invalid)?;
        let (problem, matrix) = (&document.problem, document.problem.matrix());
        let with_times = |item: ItemId| {
            let (least, most) = matrix.multiplicity(item).into_inner();
            (problem.item(item).clone(), least, most)
        };
        let secondary = problem.items().skip(matrix.primary_count()).map(|(name, _)| name.clone());
        let option =
            |option| (document.place(option) - 1, entries(matrix, option), matrix.cost(option));
        Ok((
            matrix.primary_items().map(with_times).collect(),
            secondary.collect(),
            document.colours.clone(),
            matrix.options().map(option).collect(),
            document.dropped_lines.clone(),
        ))
    }

    /// A picture of a problem in Knuth's format.
    #[staticmethod]
    fn draw(text: &str) -> PyResult<String> {
        let document = text::read(text.as_bytes()).map_err(invalid)?;
        let labelled = quadrille_teach::Labelled::from_document(&document);
        Ok(quadrille_teach::picture::matrix(&labelled).into_svg())
    }
}

fn entries(matrix: &quadrille_dlx::Matrix, option: quadrille_dlx::OptionId) -> Entries {
    let entry = |(item, colour): (ItemId, Option<Colour>)| {
        (item.index(), colour.map(|colour| colour.0 as usize))
    };
    matrix.coloured_items(option).map(entry).collect()
}
