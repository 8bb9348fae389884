//! Size and depth.

use quadrille_dlx::{Bump, Error, Limits, Method, Outcome, Solver, Uniqueness};

use crate::model::{plain, queens};

#[test]
fn a_solution_can_be_100_000_options_deep() {
    let matrix = plain(200_000, 0, (1..200_000).map(|cell| [cell - 1, cell]));
    let Uniqueness::Unique(dominoes) = matrix.uniqueness() else {
        panic!("a strip has one tiling")
    };
    assert_eq!(dominoes.len(), 100_000);
    assert_eq!(matrix.count(), 1);
    assert_eq!(matrix.cheapest(2, &Limits::new()).unwrap().len(), 1);
    assert!(matches!(matrix.census().with_method(Method::Bits), Err(Error::Unsupported(_))));
}

#[test]
fn ten_million_nodes_take_about_twenty_bytes_each() {
    // Runs of ten cells round a ring.
    let cells = 1_000_000;
    let matrix =
        plain(cells, 0, (0..cells).map(|at| std::array::from_fn::<_, 10, _>(|k| (at + k) % cells)));
    assert!(matrix.node_count() > 10_000_000 && matrix.arena_bytes() < 25 * matrix.node_count());
    let arena = Bump::with_capacity(matrix.arena_bytes());
    arena.set_allocation_limit(Some(0));
    let mut search = matrix.search_in(arena);
    assert_eq!(search.advance(&Limits::new(), &mut ()), Outcome::Solution);
    assert_eq!(search.solution().count(), cells / 10);
}

#[test]
fn a_million_small_problems_use_the_same_memory() {
    let (matrix, mut solver) = (queens(1), Solver::new());
    let mut place = || match solver.uniqueness(&matrix, &Limits::new()) {
        Ok(Uniqueness::Unique(solution)) => solution.as_ptr(),
        other => panic!("{other:?}"),
    };
    let first = place();
    assert!((0..1_000_000).all(|_| place() == first));
}

#[test]
fn symmetries_spare_steps() {
    let latin = |at: usize| [at / 6, 36 + at / 36 * 6 + at % 6, 72 + at % 36];
    for (matrix, count, most_steps) in
        [(plain(108, 0, (0..216).map(latin)), 812_851_200, 100_000), (queens(10), 724, 9000)]
    {
        let mut census = matrix.census().with_symmetry();
        assert_eq!(census.count(&Limits::new().with_max_steps(most_steps)).unwrap(), count);
    }
}
