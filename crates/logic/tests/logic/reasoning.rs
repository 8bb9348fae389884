//! Hints, paths and grades, as a caller sees them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quadrille_logic::{
    Board, Deduction, End, Finding, Generator, GradeError, Level, Reasoner, Recipe, Technique,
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
fn every_puzzle_gets_a_whole_path_and_the_rating_of_its_hardest_step() {
    let mut generator = Generator::new(Recipe::new(Shape::NINE).minimal()).unwrap();
    let (mut reasoner, mut forced) = (Reasoner::new(), 0);
    for index in 0..300 {
        let made = generator.generate(3, index, &FREE).unwrap();
        let path = reasoner.path(&made.puzzle(), &FREE).unwrap();
        assert_eq!((path.end, path.board.grid()), (End::Solved, &made.solution));
        let hardest = path.steps.iter().map(|step| step.rating).max();
        assert_eq!(reasoner.grade(&made.puzzle(), &FREE).unwrap().rating(), hardest);
        forced += usize::from(path.steps.iter().any(|step| step.technique >= Technique::Nishio));
    }
    assert!(forced >= 3, "{forced}");
}

#[test]
fn a_hint_keeps_only_steps_that_its_move_needs() {
    let mut generator =
        Generator::new(Recipe::new(Shape::NINE).with_level(Level::Extreme)).unwrap();
    let (mut reasoner, mut spared) = (Reasoner::new(), 0);
    for index in 0..10 {
        let mut puzzle = generator.generate(4, index, &FREE).unwrap().puzzle();
        while !puzzle.clues().is_full() {
            let whole = reasoner.path(&puzzle, &FREE).unwrap().steps;
            let count = whole.iter().position(|step| step.placement.is_some()).unwrap() + 1;
            let hint = reasoner.next_placement(&puzzle, &FREE).unwrap();
            spared += count - hint.steps.len();
            // Each step is there to be found once those before it are taken.
            let mut marked = puzzle.clone();
            for step in &hint.steps {
                let now = reasoner.available(&marked, &FREE).unwrap().steps;
                let is_same = |it: &Deduction| it.placement == step.placement;
                assert!(step.placement.is_none() || now.iter().any(is_same), "{step:?}");
                for lost in &step.eliminations {
                    marked.set_marks(
                        lost.cell,
                        marked.marks(lost.cell) - Candidates::only(lost.value),
                    );
                }
            }
            puzzle = Puzzle::new(hint.board.grid().clone());
        }
    }
    assert!(spared > 10, "{spared}");
}

#[test]
fn players_names_can_be_required() {
    use Technique::{Skyscraper, TwoStringKite, WWing, XyChain};
    for (name, nodes) in [(Skyscraper, 4), (TwoStringKite, 4), (WWing, 6), (XyChain, 0)] {
        let puzzle = needing(name);
        let path = Reasoner::new().path(&puzzle, &FREE).unwrap();
        let step = path.steps.iter().find(|step| step.alias == Some(name)).unwrap();
        assert_eq!(step.technique, name.general());
        assert!(nodes == 0 || step.links().len() == nodes - 1, "{step:?}");
        let eureka = step.eureka(puzzle.shape(), puzzle.symbols()).unwrap();
        assert_eq!(eureka.matches('-').count(), step.links().len() / 2, "{eureka}");
    }
}

#[test]
fn the_available_steps_begin_with_the_hint() {
    let (puzzle, mut reasoner) = (needing(Technique::XyWing), Reasoner::new());
    let all = reasoner.available(&puzzle, &FREE).unwrap().steps;
    assert_eq!(all[..1], reasoner.hint(&puzzle, &FREE).unwrap().steps);
    assert!(all.len() > 2 && all.is_sorted_by_key(|step| step.rating));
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
