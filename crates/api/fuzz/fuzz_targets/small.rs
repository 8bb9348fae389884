//! Any bytes at all, as a saved game, a pattern of clues, the value of a flag or of a key in a
//! book file, or the name of a student's file.

#![no_main]

use quadrille_api::{Game, Move, PuzzleNames, Variety, read_pattern};
use quadrille_dlx::{Count, Shard};
use quadrille_formats::{Options, parse_symbols};
use quadrille_print::{Length, Paper, PerPage};
use quadrille_sudoku::{Cell, Puzzle, Rule, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut game) = Game::from_json(bytes) {
        let _ = (game.play(Move::Undo), game.play(Move::Redo), game.conflicts());
        assert_eq!(Game::try_from(game.saved()).unwrap().grid(), game.grid());
    }
    if bytes.len() < 200 {
        let _ = read_pattern(bytes, &Options::default());
    }
    let Ok(text) = str::from_utf8(bytes) else { return };
    let _ = (text.parse::<Cell>(), text.parse::<Rule>(), text.parse::<Shape>());
    let _ = (text.parse::<Paper>(), text.parse::<Shard>(), text.parse::<Variety>());
    let _ = (text.parse::<Puzzle>(), parse_symbols(text), Count::from_decimal(text));
    let _ = (text.parse::<Length>(), text.parse::<PerPage>());
    if let Some((puzzle, output)) = text.split_once('\n') {
        let names = PuzzleNames::new(&["p1.txt", "p10.txt", puzzle]);
        let _ = (names.find(output.as_ref()), names.owner(output.as_ref()));
    }
});
