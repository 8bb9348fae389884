//! The state of the screen. Undo restores the game, and none of this.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use quadrille_formats::escape;
use quadrille_sudoku::{Grid, Limits, Puzzle};
use ratatui::layout::{Position, Rect};

use super::collection::Collection;
use super::file::SaveFile;
use super::session::{Ending, Start};
use super::source::Source;
use quadrille_api::{Advice, Game, Move, MoveError, PuzzleSpec, Solved};

/// How long a hint, a solution or a new puzzle may take.
const PATIENCE: Duration = Duration::from_secs(60);

/// How to play.
#[derive(Debug)]
pub struct PlaySettings {
    /// Where the game is saved.
    pub file: SaveFile,
    /// Where new puzzles come from.
    pub source: Source,
    /// The puzzles that the player can pick from.
    pub collection: Collection,
    /// Whether to use colour.
    pub color: bool,
}

/// What the panel has to say.
pub(super) enum Notice {
    None,
    Text(String),
    /// A hint, and which of its lines has been reached.
    Hint(Advice, usize),
    /// The player has asked for the solution, and must ask once more.
    ConfirmSolve,
    Solved(Solved),
}

impl Notice {
    /// Says where the game before this one went, if it was kept.
    fn kept(path: Option<PathBuf>) -> Self {
        let Some(path) = path else { return Self::None };
        let path = path.display().to_string();
        Self::Text(format!("Your last game is kept. To go back: play --save {}", escape(&path)))
    }
}

/// What lies over the grid.
#[derive(Clone, Copy)]
pub(super) enum Overlay {
    Help,
    New(PuzzleSpec),
    /// The number of a puzzle of the collection, as far as it has been typed.
    Pick(usize),
    /// The grid is hidden, so that the stopped clock is fair.
    Paused,
}

/// What a click can land on.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Cell(usize),
    Symbol(u8),
    Key(char),
}

enum Done {
    Hint(Advice),
    Solved(Game, Solved),
    New(Game),
}

/// Work on another thread, which stops when this is dropped.
pub(super) struct Task {
    pub doing: &'static str,
    thread: Option<JoinHandle<Result<Done, String>>>,
    cancel: Arc<AtomicBool>,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

pub(super) struct App<'a> {
    pub settings: &'a PlaySettings,
    pub game: Game,
    /// False while the first puzzle is being made, and the grid is only a blank.
    pub has_game: bool,
    pub cursor: usize,
    pub pencil: bool,
    /// The start of a symbol. While there is one, even if empty, letters are not commands.
    pub typed: Option<String>,
    pub notice: Notice,
    /// How many lines of the notice, or of the help, have been paged past.
    pub page: u16,
    pub overlay: Option<Overlay>,
    pub task: Option<Task>,
    /// Why the last save failed.
    pub trouble: Option<String>,
    pub ending: Option<Ending>,
    /// The part of the grid at the top left of its window.
    pub scroll: Position,
    /// What was drawn where.
    pub targets: Vec<(Rect, Target)>,
}

impl<'a> App<'a> {
    pub(super) fn new(start: Start, settings: &'a PlaySettings) -> io::Result<Self> {
        let mut kept = None;
        let (game, spec) = match start {
            Start::Resume(game) => (game, None),
            Start::Fresh(game) => {
                kept = settings.file.begin(&game)?;
                (game, None)
            }
            Start::Generate(spec) => {
                (Game::new(Puzzle::new(Grid::empty(spec.shape)), &spec.title()), Some(spec))
            }
        };
        let mut app = Self {
            settings,
            cursor: first_blank(&game),
            game,
            has_game: spec.is_none(),
            pencil: false,
            typed: None,
            notice: Notice::kept(kept),
            page: 0,
            overlay: None,
            task: None,
            trouble: None,
            ending: None,
            scroll: Position::ORIGIN,
            targets: Vec::new(),
        };
        if let Some(spec) = spec {
            app.request(spec);
        }
        Ok(app)
    }

    pub(super) fn save(&self) -> io::Result<()> {
        if self.has_game { self.settings.file.store(&self.game) } else { Ok(()) }
    }

    /// Saves; a failure is shown, and play goes on.
    fn keep(&mut self) {
        self.trouble = self.save().err().map(|error| error.to_string());
    }

    pub(super) fn tick(&mut self) {
        if self.has_game && self.overlay.is_none() && !self.game.is_complete() {
            self.game.tick(1);
            if self.game.seconds().is_multiple_of(10) {
                self.keep();
            }
        }
    }

    pub(super) fn tell(&mut self, notice: Notice) {
        (self.notice, self.page) = (notice, 0);
    }

    pub(super) fn play(&mut self, action: Move) {
        let played = self.game.play(action);
        self.report_move(played);
    }

    fn report_move(&mut self, played: Result<(), MoveError>) {
        match played {
            Ok(()) => {
                self.tell(Notice::None);
                self.keep();
            }
            Err(error) => self.tell(Notice::Text(error.to_string())),
        }
    }

    pub(super) fn pause(&mut self) {
        self.overlay = Some(Overlay::Paused);
        self.keep();
    }

    /// Asks for a hint; or goes on to the next step of the one that is shown; or follows it.
    pub(super) fn hint(&mut self) {
        match &self.notice {
            Notice::Hint(hint, at) if at + 1 < hint.lines.len() => {
                return self.explain(hint.clone(), at + 1);
            }
            Notice::Hint(hint, _) if hint.action.is_some() => {
                let followed = self.game.follow(hint);
                return self.report_move(followed);
            }
            _ => {}
        }
        let game = self.game.clone();
        self.start("Thinking", move |limits| game.hint(limits).map(Done::Hint));
    }

    /// Goes to the last step of the hint that is shown.
    pub(super) fn skip_to_move(&mut self) {
        if let Notice::Hint(hint, _) = &self.notice {
            self.explain(hint.clone(), hint.lines.len() - 1);
        }
    }

    /// Shows a step of a hint. Only the last gives away the cell.
    fn explain(&mut self, hint: Advice, at: usize) {
        match hint.action {
            _ if at + 1 < hint.lines.len() => {
                self.cursor = hint
                    .steps
                    .get(at)
                    .and_then(|step| step.cells().into_iter().next())
                    .unwrap_or(self.cursor);
            }
            Some(Move::Enter { cell, .. } | Move::Erase { cell }) => self.cursor = cell,
            _ => {}
        }
        self.tell(Notice::Hint(hint, at));
    }

    /// Goes to a puzzle of the collection, unless it is the one in play.
    pub(super) fn pick(&mut self, number: usize) {
        let picked = self.settings.collection.game(number).map_err(|error| error.to_string());
        let begun = picked.and_then(|game| match game.puzzle() == self.game.puzzle() {
            true => Ok(()),
            false => self.begin(game).map_err(|error| error.to_string()),
        });
        if let Err(reason) = begun {
            self.tell(Notice::Text(format!("Not opened: {reason}.")));
        }
    }

    fn begin(&mut self, game: Game) -> io::Result<()> {
        self.save()?;
        let kept = self.settings.file.begin(&game)?;
        (self.cursor, self.game, self.has_game) = (first_blank(&game), game, true);
        self.tell(Notice::kept(kept));
        Ok(())
    }

    /// Solves; but where that would spoil a game that is under way, it asks first.
    pub(super) fn solve(&mut self) {
        let is_under_way = self.game.has_writing() && !self.game.is_complete();
        if is_under_way && !matches!(self.notice, Notice::ConfirmSolve) {
            return self.tell(Notice::ConfirmSolve);
        }
        let mut game = self.game.clone();
        self.start("Solving", move |limits| {
            game.solve(limits).map(|solved| Done::Solved(game, solved))
        });
    }

    pub(super) fn request(&mut self, spec: PuzzleSpec) {
        let source = self.settings.source.clone();
        self.start("Getting a puzzle", move |limits| {
            source.get(&spec, limits).map(|puzzle| Done::New(Game::new(puzzle, &spec.title())))
        });
    }

    fn start<E: ToString>(
        &mut self,
        doing: &'static str,
        job: impl FnOnce(&Limits) -> Result<Done, E> + Send + 'static,
    ) {
        let cancel = Arc::default();
        let limits =
            Limits::new().with_cancel(Arc::clone(&cancel)).with_deadline(Instant::now() + PATIENCE);
        let thread = std::thread::spawn(move || job(&limits).map_err(|error| error.to_string()));
        self.task = Some(Task { doing, thread: Some(thread), cancel });
    }

    /// Takes in the task's result, and says whether there was one.
    pub(super) fn collect(&mut self) -> io::Result<bool> {
        let thread = self.task.as_mut().and_then(|task| task.thread.take_if(|it| it.is_finished()));
        let Some(thread) = thread else { return Ok(false) };
        self.task = None;
        match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            Ok(Done::Hint(hint)) => {
                self.game.count_hint(&hint);
                self.explain(hint, 0);
                self.keep();
            }
            Ok(Done::Solved(game, solved)) => {
                self.game = game;
                self.tell(Notice::Solved(solved));
                self.keep();
            }
            Ok(Done::New(game)) => self.begin(game)?,
            Err(reason) if self.has_game => self.tell(Notice::Text(format!("Stopped: {reason}."))),
            Err(reason) => return Err(io::Error::other(reason)),
        }
        Ok(true)
    }
}

fn first_blank(game: &Game) -> usize {
    (0..game.shape().cell_count()).find(|&cell| game.value(cell).is_none()).unwrap_or(0)
}
