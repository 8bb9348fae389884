//! The solvers and the reasoner, which keep their memory from one puzzle to the next.

use quadrille_logic::Reasoner;
use quadrille_sudoku::{Engine, Solver};

/// How to search, and the memory to do it in. The default suits a puzzle that comes alone, on one
/// thread.
#[derive(Debug)]
pub struct Workspace {
    engine: Engine,
    seed: u64,
    /// The threads for a puzzle that is alone, or `None` for one of a collection.
    alone_with: Option<usize>,
    solver: Option<Solver>,
    reasoner: Option<Reasoner>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self::new(Engine::Auto, 0)
    }
}

impl Workspace {
    /// A workspace that searches with this engine and seed.
    pub fn new(engine: Engine, seed: u64) -> Self {
        Self { engine, seed, alone_with: Some(1), solver: None, reasoner: None }
    }

    /// Says what comes next: `Some(threads)` for a lone puzzle that may use so many threads, or
    /// `None` for a collection, whose puzzles get one thread each.
    pub fn expect(&mut self, alone_with: Option<usize>) {
        if alone_with != self.alone_with {
            (self.alone_with, self.solver) = (alone_with, None);
        }
    }

    /// The solver, which is set up for what is expected.
    pub fn solver(&mut self) -> &mut Solver {
        self.solver.get_or_insert_with(|| {
            let solver = Solver::new(self.engine).with_seed(self.seed);
            match self.alone_with {
                Some(threads) => solver.with_threads(threads),
                None => solver.for_collection(),
            }
        })
    }

    pub(crate) fn reasoner(&mut self) -> &mut Reasoner {
        self.reasoner.get_or_insert_with(Reasoner::new)
    }
}
