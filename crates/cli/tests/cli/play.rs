//! `quadrille play` and `trace --watch`, through the real program in a pseudo-terminal.
#![cfg(all(unix, feature = "play"))]

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pty_process::Size;
use pty_process::blocking::Pty;
use quadrille_api::Game;
use quadrille_terminal::play::SaveFile;

const PROGRAM: &str = env!("CARGO_BIN_EXE_quadrille");
const FOUR: &str = ".4.22........231";

/// Only a test that has failed waits this long.
const HUNG: Duration = Duration::from_secs(60);

struct Player {
    child: Child,
    pty: Arc<Pty>,
    output: mpsc::Receiver<Vec<u8>>,
    terminal: vt100::Parser,
}

impl Player {
    fn start(save: &Path, args: &[&str]) -> Self {
        Self::run(&[&["play", "--save", save.to_str().unwrap()], args].concat())
    }

    fn run(args: &[&str]) -> Self {
        Self::run_with(args, &[])
    }

    fn run_with(args: &[&str], variables: &[(&str, &str)]) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let command = pty_process::blocking::Command::new(PROGRAM).env("TERM", "xterm");
        let command = command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../puzzles"));
        let child = command.args(args).envs(variables.iter().copied()).spawn(pts).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = (&*reader).read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Self { child, pty, output, terminal: vt100::Parser::new(24, 80, 0) }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until a text is on the screen.
    fn see(&mut self, text: &str) -> &mut Self {
        let deadline = std::time::Instant::now() + HUNG;
        while !self.terminal.screen().contents().contains(text) {
            match self.output.recv_timeout(deadline - std::time::Instant::now()) {
                Ok(bytes) => self.terminal.process(&bytes),
                Err(_) => panic!("no {text:?} in\n{}", self.terminal.screen().contents()),
            }
        }
        self
    }

    /// Clicks on the first character of a text.
    fn click(&mut self, text: &str) -> &mut Self {
        let mut rows = self.see(text).terminal.screen().rows(0, 80).enumerate();
        let at = rows.find_map(|(y, row)| Some((row[..row.find(text)?].chars().count(), y)));
        drop(rows);
        let (x, y) = at.unwrap();
        self.press(&format!("\x1b[<0;{};{}M", x + 1, y + 1))
    }

    /// Waits for the exit code, and checks that the terminal is as it was.
    fn end(&mut self) -> Option<i32> {
        while let Ok(bytes) = self.output.recv_timeout(HUNG) {
            self.terminal.process(&bytes);
        }
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self.child.wait().unwrap().code()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn load(save: &Path) -> Game {
    SaveFile::at(save.into()).load().unwrap().unwrap()
}

#[test]
fn a_whole_game_over_two_sittings() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let mut player = Player::start(save, &[FOUR]);
    player.see("10 to go").press("?").see("switch between pen and pencil").press(" ");
    player.press("4").see("4!").see("2 cells conflict").click("u undo").see("10 to go");
    player.press("p13").see("[1] 2 [3]").press("p");
    player.press("i").see("Press i to do it").press("i").see("9 to go");
    player.press("u").see("10 to go").press("r").see("9 to go").press("q");
    assert_eq!(player.end(), Some(0));

    let mut player = Player::start(save, &[]);
    player.see("9 to go").press("z").see("10 to go");
    player.click("2   ┃").see("r1c4").press("1").see("A clue cannot be changed");
    player.press("l3ll1j4\x1b[D1l\x1b[C3\t1\t3\t2\t4\t4").see("with 1 hint").press("q");
    assert_eq!(player.end(), Some(0));
    assert_eq!(load(save).grid().values(), [3, 4, 1, 2, 2, 1, 4, 3, 1, 3, 2, 4, 4, 2, 3, 1]);
}

#[test]
fn a_large_grid_scrolls_and_takes_two_digit_symbols_in_any_window() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let mut player = Player::start(save, &[&vec!["0"; 36 * 36].join(" "), "--box", "6x6"]);
    player.see("1296 to go").press("12l1\rl3l5").see("1292 to go");
    player.press("hhhhk").see("r36c36").see("36 ").press("36").see("1291 to go");
    for (rows, columns) in [(1, 1), (3, 9), (9, 4), (8, 30), (70, 250)] {
        player.pty.resize(Size::new(rows, columns)).unwrap();
        std::thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(player.press("q").end(), Some(0));
    let grid = load(save).grid();
    assert_eq!((&grid.values()[..4], grid.get(1295)), (&[12, 1, 3, 5][..], Some(36)));
}

#[test]
fn a_symbol_may_be_markup_or_a_command() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let puzzle = format!("4\n<script> q r s\n{}", "- - - -\n".repeat(4));
    let mut player = Player::start(save, &["--puzzle", &puzzle]);
    player.see("<script>").press("\rql<\r").see("14 to go").press("\x03");
    assert_eq!(player.end(), Some(130));
    assert_eq!(load(save).grid().values()[..2], [2, 1]);
}

#[test]
fn a_kill_at_any_moment_leaves_a_game_that_opens() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    Player::start(save, &["36x36-unique.txt"]).see("547 to go").press("7").see("546 to go");
    assert!(load(save).can_undo());
    for round in 0..12 {
        // Dropping a player kills it.
        let mut player = Player::start(save, &["--resume"]);
        player.see("to go").press(&"m7\tzu".repeat(40));
        // What is on disk at any moment is what a kill at that moment would leave.
        (0..20 + 7 * round).for_each(|_| assert_eq!(load(save).shape().size(), 36));
    }
    assert_eq!(load(save).title(), "36x36-unique.txt");
}

#[test]
fn a_signal_restores_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::start(&folder.path().join("game.json"), &["--size", "6"]);
    let kill = format!("kill -TERM {}", player.see("6×6").child.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(player.end(), Some(130));
}

#[test]
fn a_file_that_is_not_a_saved_game_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("thesis.txt");
    for text in ["{", "Chapter 1"] {
        std::fs::write(save, text).unwrap();
        for args in [&[][..], &["--new"], &[FOUR]] {
            assert_eq!(Player::start(save, args).see("cannot use").end(), Some(1));
        }
        assert_eq!(std::fs::read_to_string(save).unwrap(), text);
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn every_unfinished_game_is_kept_however_many_others_begin() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let first_cell = |name: &str| load(&folder.path().join(name)).grid().get(0);
    for key in ["1", "3"] {
        let mut player = Player::start(save, &["--new", FOUR]);
        assert_eq!(player.see("10 to go").press(key).see("9 to go").press("q").end(), Some(0));
        for _ in 0..2 {
            let mut player = Player::start(save, &["--new", "...............1"]);
            assert_eq!(player.see("15 to go").press("q").end(), Some(0));
        }
    }
    assert_eq!(["game.json.previous", "game.json.previous.1"].map(first_cell), [Some(3), Some(1)]);
    assert!(!folder.path().join("game.json.previous.2").exists());
}

#[cfg(feature = "serve")]
#[test]
fn a_puzzle_comes_from_a_server() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    struct Server(Child);
    impl Drop for Server {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
    let mut command = Command::new(PROGRAM);
    command.args(["serve", "--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = Server(command.spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let url = line.rsplit(' ').next().unwrap();

    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let mut player = Player::start(save, &["--server", url, "--box", "3x2", "--seed", "1"]);
    let (shape, variety) = ("3x2".parse().unwrap(), Default::default());
    let spec = quadrille_api::PuzzleSpec { shape, level: None, variety, seed: 1 };
    let puzzle = spec.generate(&quadrille_sudoku::Limits::new()).unwrap();
    player.see(&format!("{} to go", 36 - puzzle.clues().filled())).press("q");
    assert_eq!((player.end(), load(save).puzzle()), (Some(0), &puzzle));

    let mut player = Player::start(save, &["--server", url, "--size=4", "--difficulty=expert"]);
    assert_eq!(player.see("the server answered 422").end(), Some(1));
}

#[test]
fn a_second_sitting_on_one_saved_game_is_refused_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let mut first = Player::start(save, &[FOUR]);
    first.see("10 to go").press("3").see("9 to go");
    let mut second = Player::start(save, &["--new"]);
    assert_eq!(second.see("another window").end(), Some(1));
    assert_eq!(first.press("q").end(), Some(0));
    assert_eq!(load(save).grid().values()[0], 3);
}

#[test]
fn a_killer_is_drawn_played_and_saved_with_its_cages() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let mut player = Player::start(save, &["variants/killer-unique.txt"]);
    player.see("In the cage of 3 at r1c1").press("4").see("1 cell conflicts").press("q");
    assert_eq!(player.end(), Some(0));
    let mut player = Player::start(save, &[]);
    player.see("1 cell conflicts").press("ss").see("One solution").press("q");
    assert_eq!(player.end(), Some(0));
    assert!(load(save).is_complete() && load(save).puzzle().has_rules());
}

#[test]
fn a_puzzle_is_picked_from_a_collection_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let (save, file) = (&folder.path().join("game.json"), "9x9-collection-unique.txt");
    let mut player = Player::start(save, &[file, "--number", "3"]);
    player.see("3 of 20").press("o21\r").see("no puzzle 21").press("o12\r").see("12 of 20:");
    player.press("o\r").see("13 of 20:").press("mq");
    assert_eq!(player.end(), Some(0));
    let lines = std::fs::read_to_string(crate::common::path("puzzles").join(file)).unwrap();
    assert_eq!(load(save).puzzle(), &lines.lines().nth(12).unwrap().parse().unwrap());
    assert_eq!(Player::start(save, &[file]).see("13 of 20:").press("q").end(), Some(0));
    assert!(load(save).can_undo());
    assert_eq!(Player::start(save, &[file, "--number", "0"]).see("no puzzle 0").end(), Some(2));
}

#[test]
fn a_pause_hides_the_grid_and_stops_the_clock() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let mut player = Player::start(save, &[FOUR]);
    player.see("10 to go").press("w").see("Any key goes on.");
    let seconds = load(save).seconds();
    std::thread::sleep(Duration::from_millis(2200));
    assert_eq!(player.press("\x03").end(), Some(130));
    assert_eq!(load(save).seconds(), seconds);
}

#[test]
fn a_long_hint_comes_a_step_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let (shape, level) = (quadrille_sudoku::Shape::NINE, Some(quadrille_logic::Level::Expert));
    let spec = quadrille_api::PuzzleSpec { shape, level, variety: Default::default(), seed: 1 };
    let limits = quadrille_sudoku::Limits::new();
    let mut game = Game::new(spec.generate(&limits).unwrap(), "");
    let hint = loop {
        match game.hint(&limits).unwrap() {
            hint if hint.lines.len() > 1 => break hint,
            hint => game.play(hint.action.unwrap()).unwrap(),
        }
    };
    std::fs::write(save, serde_json::to_vec(&game.saved()).unwrap()).unwrap();
    let mut player = Player::start(save, &[]);
    for step in 1..=hint.lines.len() {
        player.see("to go").press("i").see(&format!("Step {step} of {}", hint.lines.len()));
        assert_eq!(load(save).grid(), game.grid());
    }
    assert_eq!(player.press("iq").end(), Some(0));
    game.play(hint.action.unwrap()).unwrap();
    assert_eq!(load(save).grid(), game.grid());
}

#[test]
fn a_search_can_be_paused_stepped_and_hurried() {
    let mut viewer = Player::run(&["trace", "cover/seven.dlx", "--watch", "--delay", "65536"]);
    viewer
        .see("› a   2 {a b c} {a e}")
        .press(" ")
        .see("Paused")
        .press("\x1b[C")
        .see("Step 1. Try {a b c}");
    viewer.press("\x1b[C").see("› d   1 {d e}").press("\x1b[D\x1b[D").see("Step 0. Choose a");
    viewer.press("+").see("32768 ms").press(&"+".repeat(15)).press(" ").see("Unique:");
    assert_eq!(viewer.end(), Some(0));
    for (key, code) in [("q", 6), ("\x03", 130)] {
        let mut viewer = Player::run(&["trace", "36x36-unique.txt", "--watch", "--delay", "65536"]);
        assert_eq!(viewer.see("Step 0.").see("q quit").press(key).end(), Some(code));
    }
}

#[test]
fn symbols_that_reorder_text_are_spelled_out_only_on_a_terminal() {
    let puzzle = "4\na\u{202e} b c d\n- d - b\nb - - -\n- - - -\n- b c a\u{202e}\n";
    for command in ["convert --to sized", "solve --to csv", "minimise", "matrix --to csv"] {
        let args: Vec<_> = command.split(' ').chain(["-p", puzzle]).collect();
        assert_eq!(Player::run(&args).see("a\\u{202e}").end(), Some(0), "{command}");
        let piped = std::process::Command::new(PROGRAM).args(&args).output().unwrap();
        assert!(String::from_utf8(piped.stdout).unwrap().contains("a\u{202e}"), "{command}");
    }
}

#[test]
fn help_is_counted_however_it_is_used_and_solving_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let save = &folder.path().join("game.json");
    let mut player = Player::start(save, &[".412214313244231"]);
    player.see("1 to go").press("3").see("Solved in").press("u").see("1 to go");
    player.press("i").see("Press i to do it").press("3").see("with 1 hint");
    player.press("4s").see("Show the solution?");
    assert!(!load(save).help().solver);
    player.press("s").see("One solution").press("u3").see("solver's").press("q");
    assert_eq!((player.end(), load(save).help().solver), (Some(0), true));
}

#[test]
fn the_flag_for_colour_outranks_no_color() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("game.json");
    for (when, is_coloured) in [("always", true), ("auto", false)] {
        let args = ["play", FOUR, "--save", save.to_str().unwrap(), "--color", when];
        let mut player = Player::run_with(&args, &[("NO_COLOR", "1")]);
        let name = player.see("10 to go").terminal.screen().cell(0, 1).unwrap();
        assert_eq!(name.fgcolor() != vt100::Color::Default, is_coloured, "{when}");
    }
}

#[test]
fn on_a_terminal_two_solutions_come_with_a_word_that_there_may_be_more() {
    Player::run(&["solve", "4x4-multiple.txt"]).see("there may be more than two; --all");
    let mut all = Player::run(&["solve", "4x4-multiple.txt", "--all"]);
    assert_eq!(all.end(), Some(3));
    assert!(!all.terminal.screen().contents().contains("may be more"));
}
