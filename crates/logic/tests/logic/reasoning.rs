//! Hints, paths and grades, as a caller sees them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quadrille_logic::{
    Board, End, Finding, Generator, GradeError, Level, Reasoner, Recipe, Technique,
};
use quadrille_sudoku::{Candidates, Grid, Limits, Puzzle, Shape, Stop, Symbols};

const FREE: Limits = Limits::new();

fn four(text: &str) -> Puzzle {
    let values = text.chars().filter(|&c| c != ' ').map(|c| c.to_digit(10).unwrap_or(0) as u8);
    Puzzle::new(Grid::from_values(Shape::for_size(4).unwrap(), values.collect()).unwrap())
}

fn needing(technique: Technique) -> Puzzle {
    let mut generator = Generator::new(Recipe::new(Shape::NINE).require(technique)).unwrap();
    Puzzle::new(generator.generate(2, 0, &FREE).unwrap().clues)
}

#[test]
fn a_hint_is_the_easiest_step_in_the_puzzles_own_symbols() {
    let symbols = Symbols::new(["A", "B", "C", "D"]).unwrap();
    let puzzle = four("42.1 ...2 3.2. .4.3").with_symbols(symbols).unwrap();
    let hint = Reasoner::new().hint(&puzzle, &FREE).unwrap();
    let [step] = &hint.steps[..] else { panic!("{hint:?}") };
    assert_eq!(
        (step.technique, step.cells(), hint.end),
        (Technique::LastCell, vec![2], End::Unfinished)
    );
    assert_eq!(
        step.explain(puzzle.shape(), puzzle.symbols()),
        "The last blank in row 1 is r1c3, and only C is missing. Put C in r1c3."
    );
}

#[test]
fn broken_puzzles_get_no_steps_and_no_grade() {
    // A repeat, a full grid with repeats, and a cell with no candidate.
    for text in ["11.. .... .... ....", "1234 1234 1234 1234", "12.. ...3 ...4 ...."] {
        let path = Reasoner::new().path(&four(text), &FREE).unwrap();
        assert_eq!(
            (path.steps.len(), path.end, path.solutions),
            (0, End::Stuck, Finding::Unsolvable)
        );
        assert_eq!(Reasoner::new().grade(&four(text), &FREE), Err(GradeError::Unsolvable));
    }
}

#[test]
fn a_clue_that_its_own_marks_forbid_is_unsolvable() {
    let mut puzzle = four("42.1 ...2 3.2. .4.3");
    puzzle.set_marks(0, Candidates::only(1));
    assert_eq!(Reasoner::new().grade(&puzzle, &FREE), Err(GradeError::Unsolvable));
}

#[test]
fn an_ambiguous_puzzle_gets_only_the_steps_that_all_solutions_share() {
    let puzzle = four("..34 3412 ..43 432.");
    let path = Reasoner::new().path(&puzzle, &FREE).unwrap();
    assert_eq!((path.steps.len(), path.end, path.solutions), (1, End::Stuck, Finding::Multiple));
    assert_eq!(Reasoner::new().grade(&puzzle, &FREE), Err(GradeError::Multiple));
}

#[test]
fn a_finished_grid_needs_no_steps() {
    let puzzle = four("1234 3412 2143 4321");
    let hint = Reasoner::new().hint(&puzzle, &FREE).unwrap();
    assert_eq!((hint.steps.len(), hint.end), (0, End::Solved));
    assert_eq!(Reasoner::new().grade(&puzzle, &FREE).unwrap().rating().unwrap().tenths(), 0);
}

#[test]
fn a_grade_sums_up_the_path() {
    for technique in [Technique::Pointing, Technique::UniqueRectangle, Technique::Aic] {
        let (puzzle, mut reasoner) = (needing(technique), Reasoner::new());
        let (path, grade) =
            (reasoner.path(&puzzle, &FREE).unwrap(), reasoner.grade(&puzzle, &FREE).unwrap());
        assert_eq!(grade.rating(), path.steps.iter().map(|step| step.rating).max());
        assert_eq!(grade.techniques().map(|(_, uses)| uses).sum::<usize>(), path.steps.len());
        let mut replayed = Board::new(&puzzle);
        path.steps.iter().for_each(|step| replayed.apply(step));
        assert!(path.end == End::Solved && replayed.grid().is_full());
    }
}

#[test]
fn a_game_without_pencil_marks_can_be_finished_by_hints() {
    let mut puzzle = needing(Technique::XyWing);
    for _ in puzzle.clues().filled()..81 {
        let path = Reasoner::new().next_placement(&puzzle, &FREE).unwrap();
        assert_eq!(path.board.grid().filled(), puzzle.clues().filled() + 1);
        puzzle = Puzzle::new(path.board.grid().clone());
    }
}

#[test]
fn pruning_fills_nothing_and_keeps_the_solution() {
    let (puzzle, mut reasoner) = (needing(Technique::NakedPair), Reasoner::new());
    let solved = reasoner.path(&puzzle, &FREE).unwrap().board;
    for up_to in [Technique::Claiming, Technique::Aic] {
        let pruned = reasoner.prune(&puzzle, up_to, &FREE).unwrap();
        assert!(
            !pruned.steps.is_empty() && pruned.steps.iter().all(|step| step.technique <= up_to)
        );
        assert_eq!(pruned.board.grid(), puzzle.clues());
        for cell in (0..81).filter(|&cell| puzzle.clues().get(cell).is_none()) {
            assert!(pruned.board.candidates(cell).contains(solved.grid().get(cell).unwrap()));
        }
    }
}

#[test]
fn a_puzzle_beyond_the_techniques_is_extreme_and_has_no_rating() {
    let mut generator = Generator::new(Recipe::new(Shape::NINE).minimal()).unwrap();
    let mut reasoner = Reasoner::new();
    let mut puzzles =
        (0..300).map(|index| Puzzle::new(generator.generate(3, index, &FREE).unwrap().clues));
    let puzzle =
        puzzles.find(|each| reasoner.path(each, &FREE).unwrap().end == End::Stuck).unwrap();
    let grade = reasoner.grade(&puzzle, &FREE).unwrap();
    assert_eq!((grade.rating(), grade.level()), (None, Level::Extreme));
}

#[test]
fn limits_are_kept() {
    let (puzzle, mut reasoner) = (needing(Technique::Pointing), Reasoner::new());
    let cancelled = Limits::new().with_cancel(Arc::new(AtomicBool::new(true)));
    assert_eq!(reasoner.hint(&puzzle, &cancelled).unwrap_err(), Stop::Cancelled);
    assert_eq!(reasoner.grade(&puzzle, &cancelled), Err(Stop::Cancelled.into()));
    assert_eq!(reasoner.grade(&puzzle, &Limits::new().with_max_steps(10)), Err(Stop::Steps.into()));
}

#[test]
fn names_are_read_back() {
    for &technique in Technique::ALL {
        assert_eq!(technique.name().parse(), Ok(technique));
    }
    assert_eq!("XY Wing".parse(), Ok(Technique::XyWing));
    assert!("tricky".parse::<Level>().unwrap_err().to_string().contains("easy, medium"));
}
