//! The compiled half of the Python package. It converts values and releases the GIL; the package's
//! own modules give it names, defaults and documentation.

mod cover;
mod limits;
mod search;
mod sudoku;
mod untracked;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::cover::Matrix;
    #[pymodule_export]
    use crate::limits::LimitReached;
    #[pymodule_export]
    use crate::search::Search;
    #[pymodule_export]
    use crate::sudoku::{BadPuzzle, Entry, generate, read, solve_many};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
