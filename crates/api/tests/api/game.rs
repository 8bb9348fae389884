//! The rules of a game, with no screen.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrille_api::{Author, Game, Move, MoveError, PuzzleSpec, SaveError, Variety};
use quadrille_logic::Level;
use quadrille_sudoku::{Candidates, Grid, Limits, Puzzle, Shape};

const UNIQUE: &str = ".4.22........231";
const ANSWER: &str = "3412214313244231";
const MULTIPLE: &str = ".4.........44231";

fn grid(text: &str) -> Grid {
    let values = text.chars().map(|c| c.to_digit(10).unwrap_or(0) as u8).collect();
    Grid::from_values(Shape::new(2, 2).unwrap(), values).unwrap()
}

fn game(text: &str) -> Game {
    Game::new(Puzzle::new(grid(text)), "Test")
}

fn enter(game: &mut Game, cell: usize, value: u8) {
    game.play(Move::Enter { cell, value }).unwrap();
}

fn follow_hints(game: &mut Game) {
    for _ in 0..2 * game.shape().cell_count() {
        let Some(action) = game.hint(&Limits::new()).unwrap().action else { break };
        game.play(action).unwrap();
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = game(UNIQUE);
    enter(&mut game, 0, 3);
    let before = game.clone();
    for (action, error) in [
        (Move::Enter { cell: 1, value: 1 }, MoveError::Clue),
        (Move::Erase { cell: 1 }, MoveError::Clue),
        (Move::Enter { cell: 16, value: 1 }, MoveError::OutOfRange),
        (Move::Enter { cell: 2, value: 0 }, MoveError::OutOfRange),
        (Move::Mark { cell: 2, value: 5 }, MoveError::OutOfRange),
        (Move::Mark { cell: 0, value: 1 }, MoveError::Filled),
        (Move::Redo, MoveError::NothingToRedo),
    ] {
        assert_eq!((game.play(action), &game), (Err(error), &before));
    }
}

#[test]
fn an_entry_rubs_out_the_marks_that_it_sees_until_it_is_undone() {
    let mut game = game(UNIQUE);
    game.play(Move::MarkAll).unwrap();
    assert_eq!(game.marks(0), Candidates::from_iter([1, 3]));
    enter(&mut game, 5, 1);
    assert_eq!((game.marks(0), game.marks(2)), (Candidates::only(3), Candidates::only(1)));
    game.play(Move::Undo).unwrap();
    assert_eq!(game.marks(0), Candidates::from_iter([1, 3]));
}

#[test]
fn a_full_grid_is_complete_only_without_conflicts_and_then_the_timer_stops() {
    let mut game = game(".412214313244231");
    enter(&mut game, 0, 4);
    game.tick(5);
    assert_eq!(Vec::from_iter(game.conflicts()), [0, 1, 12]);
    assert_eq!(game.hint(&Limits::new()).unwrap().title, "Conflict");
    enter(&mut game, 0, 3);
    game.tick(5);
    assert_eq!((game.is_complete(), game.seconds()), (true, 5));
}

#[test]
fn marks_that_come_with_a_puzzle_bind_and_are_saved() {
    let mut puzzle = Puzzle::new(grid(MULTIPLE));
    puzzle.set_marks(0, Candidates::only(3));
    let mut game = Game::new(puzzle, "Marked");
    assert_eq!(game.marks(0), Candidates::only(3));
    enter(&mut game, 0, 1);
    let game = Game::from_json(&serde_json::to_vec(&game.saved()).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(game.conflicts()), [0]);
}

#[test]
fn a_hint_finds_a_mistake_that_breaks_no_rule() {
    let mut game = game(UNIQUE);
    enter(&mut game, 0, 1);
    assert!(game.conflicts().is_empty());
    assert_eq!(game.hint(&Limits::new()).unwrap().action, Some(Move::Erase { cell: 0 }));
    follow_hints(&mut game);
    assert_eq!(game.grid(), grid(ANSWER));
}

#[test]
fn hints_finish_hard_and_ambiguous_puzzles() {
    let spec = PuzzleSpec {
        shape: Shape::NINE,
        level: Some(Level::Extreme),
        variety: Variety::default(),
        seed: 1,
    };
    for mut game in [Game::new(spec.generate(&Limits::new()).unwrap(), ""), game(MULTIPLE)] {
        follow_hints(&mut game);
        assert!(game.is_complete());
    }
}

#[test]
fn the_solver_keeps_right_entries_and_shows_where_solutions_differ() {
    let mut unique = game(UNIQUE);
    enter(&mut unique, 0, 3);
    enter(&mut unique, 2, 4);
    assert!(unique.solve(&Limits::new()).unwrap().others.is_empty());
    let authors = [0, 1, 2].map(|cell| unique.value(cell).unwrap().1);
    assert_eq!(authors, [Author::Player, Author::Clue, Author::Solver]);
    assert_eq!(unique.grid(), grid(ANSWER));

    let mut multiple = game(MULTIPLE);
    let others = multiple.solve(&Limits::new()).unwrap().others;
    assert!(others.len() >= 4);
    for (cell, value) in others {
        assert_ne!(multiple.grid().get(cell), Some(value));
        enter(&mut multiple, cell, value);
    }
    assert!(multiple.is_complete());

    let mut unsolvable = game("14.22........231");
    assert_eq!(unsolvable.solve(&Limits::new()).unwrap().title, "Unsolvable");
    assert!(!unsolvable.can_undo());
}

#[test]
fn a_saved_game_stays_small_however_long_it_is_played() {
    let mut game = Game::new(Puzzle::new(Grid::empty(Shape::new(6, 6).unwrap())), "");
    for action in [Move::MarkAll, Move::Restart].repeat(30).into_iter().chain([Move::MarkAll]) {
        game.play(action).unwrap();
    }
    assert!(game.can_undo() && serde_json::to_vec(&game.saved()).unwrap().len() < 400_000);
}

#[test]
fn version_1_opens_and_a_damaged_save_does_not() {
    let json = r#"{"version":1,"title":"T","seconds":7,"box":[2,2],"symbols":["a","b","c","d"],
        "clues":[0,4,0,2,2,0,0,0,0,0,0,0,0,2,3,1],"allowed":[],
        "board":[[0,3,0,false]],"undo":[[[0,0,0,false]]],"redo":[]}"#;
    let open = |from, to| Game::from_json(json.replace(from, to).as_bytes());
    assert_eq!(open("T", "U").unwrap().value(0), Some((3, Author::Player)));
    assert!(matches!(open(r#":1,"title""#, r#":4,"name""#), Err(SaveError::Version(4))));
    assert!(matches!(open("[2,2]", "[2,3]"), Err(SaveError::Puzzle(_))));
    assert!(matches!(open("[]}", ""), Err(SaveError::Syntax(_))));
    for damage in ["[0,5,0,", "[1,3,0,", "[16,3,0,", "[0,3,16,"] {
        assert!(matches!(open("[0,3,0,", damage), Err(SaveError::Cell(_))), "{damage}");
        assert!(matches!(open("[0,0,0,", damage), Err(SaveError::Cell(_))), "{damage}");
    }
}

#[test]
fn a_file_of_every_version_opens_whole() {
    for file in [
        include_str!("../saved/1.json"),
        include_str!("../saved/2.json"),
        include_str!("../saved/3.json"),
    ] {
        let again = Game::from_json(file.as_bytes()).unwrap().saved();
        let again = serde_json::to_value(again).unwrap();
        let stored: serde_json::Map<_, _> = serde_json::from_str(file).unwrap();
        for (field, value) in stored.iter().filter(|(field, _)| *field != "version") {
            assert_eq!(&again[field], value, "{field}");
        }
    }
}

#[test]
fn a_game_with_unread_matter_gets_only_the_verdict_that_stands() {
    let mut saved: serde_json::Value =
        serde_json::from_str(include_str!("../saved/3.json")).unwrap();
    let solved = |saved: &serde_json::Value| {
        Game::from_json(saved.to_string().as_bytes()).unwrap().solve(&Limits::new()).unwrap()
    };
    assert_eq!(solved(&saved).lines, ["This is the only solution under the rules that were read."]);
    saved["clues"] = vec![0; 16].into();
    assert_eq!(solved(&saved).title, "No verdict");
}

fn moves() -> impl Strategy<Value = Move> {
    (0..10, 0..17usize, 0..6u8).prop_map(|(kind, cell, value)| match kind {
        0..3 => Move::Enter { cell, value },
        3..5 => Move::Mark { cell, value },
        5 => Move::Erase { cell },
        6 if value == 0 => Move::Restart,
        6 => Move::MarkAll,
        7 => Move::Redo,
        _ => Move::Undo,
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_game_can_be_saved_undone_redone_and_solved(
        clues in prop::sample::select(&[UNIQUE, MULTIPLE][..]),
        actions in prop::collection::vec(moves(), 0..40),
    ) {
        let mut played = game(clues);
        for action in actions {
            let _ = played.play(action);
        }
        let mut game = Game::from_json(&serde_json::to_vec(&played.saved()).unwrap()).unwrap();
        prop_assert_eq!(&game, &played);

        let undone = std::iter::from_fn(|| game.play(Move::Undo).ok()).count();
        prop_assert_eq!(game.grid(), grid(clues));
        prop_assert!((0..16).all(|cell| game.marks(cell).is_empty()));
        (0..undone).for_each(|_| game.play(Move::Redo).unwrap());
        prop_assert_eq!(&game, &played);

        // Mended, it keeps every entry that no clue has replaced, and can still be saved.
        let other = grid(if clues == UNIQUE { MULTIPLE } else { UNIQUE });
        let mended = played.clone().mended(Puzzle::new(other.clone()));
        for cell in (0..16).filter(|&cell| other.get(cell).or(grid(clues).get(cell)).is_none()) {
            prop_assert_eq!((mended.value(cell), mended.marks(cell)), (played.value(cell), played.marks(cell)));
        }
        prop_assert_eq!(Game::from_json(&serde_json::to_vec(&mended.saved()).unwrap()).unwrap(), mended);

        follow_hints(&mut game);
        prop_assert!(game.is_complete() || !game.conflicts().is_empty());
        played.solve(&Limits::new()).unwrap();
        prop_assert!(played.is_complete());
    }
}

#[test]
fn a_hint_that_was_followed_is_not_told_again() {
    use quadrille_logic::{Generator, Recipe};
    let recipe = Recipe::new(quadrille_sudoku::Shape::NINE).with_level(Level::Extreme);
    let (mut generator, mut spared) = (Generator::new(recipe).unwrap(), 0);
    for index in 0..10 {
        let mut game =
            Game::new(generator.generate(1, index, &Limits::new()).unwrap().puzzle(), "");
        let mut told = Vec::new();
        while !game.is_complete() {
            let (advice, before) = (game.hint(&Limits::new()).unwrap(), game.clone());
            for step in advice.steps.iter().filter(|step| step.placement.is_none()) {
                assert!(step.eliminations.iter().any(|lost| !told.contains(lost)), "{step:?}");
                told.extend(step.eliminations.clone());
            }
            spared += advice.known.len();
            game.follow(&advice).unwrap();
            let mut undone = game.clone();
            undone.play(Move::Undo).unwrap();
            assert!((0..81).all(|cell| undone.marks(cell) == before.marks(cell)));
        }
    }
    assert!(spared > 0);
}

#[test]
fn marking_all_respects_cages() {
    use quadrille_sudoku::{Cell, Grid, Puzzle, Rule, Shape};
    let cage = Rule::Cage { cells: vec![Cell::new(0, 0), Cell::new(0, 1)], sum: Some(4) };
    let mut game = Game::new(Puzzle::new(Grid::empty(Shape::NINE)).with_rules([cage]).unwrap(), "");
    game.play(Move::MarkAll).unwrap();
    assert_eq!((game.marks(0).iter().collect::<Vec<_>>(), game.marks(2).len()), (vec![1, 3], 9));
}

#[test]
fn help_is_counted_once_and_is_never_taken_back() {
    let (mut game, limits) = (game(UNIQUE), Limits::new());
    let advice = game.hint(&limits).unwrap();
    game.count_hint(&advice);
    game.follow(&advice).unwrap();
    game.count_hint(&game.hint(&limits).unwrap());
    assert_eq!((game.help().hints, game.help().solver), (2, false));
    game.solve(&limits).unwrap();
    game.count_hint(&game.hint(&limits).unwrap());
    for action in [Move::Undo, Move::Restart] {
        game.play(action).unwrap();
    }
    let game = Game::from_json(&serde_json::to_vec(&game.saved()).unwrap()).unwrap();
    assert_eq!((game.help().hints, game.help().solver), (2, true));
}

#[test]
fn a_game_of_version_2_shows_the_solver_by_its_history() {
    let json = include_str!("../saved/2.json");
    let is_helped = |json: &str| Game::from_json(json.as_bytes()).unwrap().help().solver;
    assert!(!is_helped(json) && is_helped(&json.replace("[4,2,0,false]", "[4,2,0,true]")));
}
