//! The routes that the page uses: a name and JSON in, JSON out. The server answers them over HTTP,
//! and the static site in a worker. They keep no state, and may change with the page.
//!
//! | Route | Takes | Gives |
//! |---|---|---|
//! | `new` | a size, rules, a level and a seed | a game |
//! | `open` | a file | a game |
//! | `move` | a game, and perhaps a move | the game after it |
//! | `hint`, `solve` | a game | the steps of a hint; the game, solved |
//! | `follow` | a game | the game after its hint has been followed |
//! | `draft` | a size and rules, or a game | a draft: a game whose entries are to be clues |
//! | `check` | a draft | its verdict |
//! | `finish` | a draft, and any game that it mends | the game that it makes |
//! | `matrix`, `compare` | a puzzle or a problem | its labelled matrix; the work of each rule |
//! | `trace` | the same, a rule and a step | the stretch of the search that has that step |
//! | `solutions`, `colouring` | a puzzle or a problem | its first solutions; weights that show it has none |

mod draft;
mod hint;
mod refusal;
mod search;
mod source;
mod view;

use quadrille_sudoku::{Limits, Shape};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub use self::refusal::Refusal;
pub use self::source::read_first;
use self::source::{Source, Subject, check_unread, resume};
use self::view::view;
use quadrille_api::{Game, Move, PuzzleSpec, Saved, Variety};

/// A request that has been read, and found sound. What is left to do may take long.
pub struct PageRequest {
    effort: Effort,
    work: Work,
}

type Work = Box<dyn FnOnce(&Limits) -> Result<String, Refusal> + Send>;

/// How long a [`PageRequest`] may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// It makes no search.
    Quick,
    /// It searches a grid of this shape.
    Grid(Shape),
    /// It searches some other problem.
    Problem,
}

impl PageRequest {
    /// Reads a request.
    ///
    /// # Errors
    /// There is no such route, or the body is not what it takes.
    pub fn read(route: &str, body: &[u8]) -> Result<Self, Refusal> {
        Ok(match route {
            "new" => {
                let spec = parse::<Wanted>(body)?.spec()?;
                Self::new(Effort::Grid(spec.shape), move |limits| {
                    Ok(view(&Game::new(spec.generate(limits)?, &spec.title())))
                })
            }
            "open" => {
                let source: Source = parse(body)?;
                let (game, notes) = source.game()?;
                let must_search = !game.puzzle().unread().is_empty() && !source.is_game();
                let effort = if must_search { Effort::Grid(game.shape()) } else { Effort::Quick };
                Self::new(effort, move |limits| {
                    if must_search {
                        check_unread(game.puzzle(), limits)?;
                    }
                    Ok(with(view(&game), "notes", json!(notes)))
                })
            }
            "move" => {
                let Turn { game, action, .. } = parse(body)?;
                let mut game = resume(game)?;
                Self::new(Effort::Quick, move |_| {
                    let refused = action.and_then(|action| game.play(action).err());
                    Ok(with(view(&game), "refused", json!(refused.map(|it| it.to_string()))))
                })
            }
            "hint" => Self::on_game(body, hint::hint)?,
            "follow" => Self::on_game(body, |mut game, limits| {
                game.follow(&game.hint(limits)?).map_err(Refusal::request)?;
                Ok(view(&game))
            })?,
            "solve" => Self::on_game(body, |mut game, limits| {
                let solved = game.solve(limits)?;
                Ok(with(view(&game), "solved", json!(solved)))
            })?,
            "draft" => {
                let game = parse::<draft::Start>(body)?.draft()?;
                Self::new(Effort::Quick, move |_| Ok(view(&game)))
            }
            "check" => Self::on_game(body, |game, limits| Ok(draft::check(&game, limits)))?,
            "finish" => {
                let Turn { game, mends, .. } = parse(body)?;
                let game = draft::finish(&resume(game)?, mends.map(resume).transpose()?);
                Self::new(Effort::Quick, move |_| Ok(view(&game)))
            }
            "matrix" => Self::on_subject(body, search::matrix)?,
            "compare" => Self::on_subject(body, search::compare)?,
            "trace" => Self::on_subject(body, search::trace)?,
            "solutions" => Self::on_subject(body, search::solutions)?,
            "colouring" => Self::on_subject(body, search::colouring)?,
            _ => return Err(Refusal::NoRoute),
        })
    }

    /// How long it may take.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Does the work, and gives the reply as JSON.
    ///
    /// # Errors
    /// A limit came first, or what was asked for cannot be made.
    pub fn run(self, limits: &Limits) -> Result<String, Refusal> {
        (self.work)(limits)
    }

    fn new<T: ToString>(
        effort: Effort,
        work: impl FnOnce(&Limits) -> Result<T, Refusal> + Send + 'static,
    ) -> Self {
        Self { effort, work: Box::new(|limits| Ok(work(limits)?.to_string())) }
    }

    fn on_game(
        body: &[u8],
        work: fn(Game, &Limits) -> Result<Value, Refusal>,
    ) -> Result<Self, Refusal> {
        let game = resume(parse::<Turn>(body)?.game)?;
        Ok(Self::new(Effort::Grid(game.shape()), move |limits| work(game, limits)))
    }

    fn on_subject(
        body: &[u8],
        work: fn(&Subject, search::Query, &Limits) -> Result<String, Refusal>,
    ) -> Result<Self, Refusal> {
        let (subject, query) = (Subject::read(parse(body)?)?, parse(body)?);
        let effort = subject.puzzle().map_or(Effort::Problem, |it| Effort::Grid(it.shape()));
        Ok(Self::new(effort, move |limits| {
            if let Some(puzzle) = subject.puzzle() {
                check_unread(puzzle, limits)?;
            }
            work(&subject, query, limits)
        }))
    }
}

impl std::fmt::Debug for PageRequest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Job").field("effort", &self.effort).finish_non_exhaustive()
    }
}

#[derive(Deserialize)]
struct Turn {
    game: Saved,
    /// The move to make. Without one, the game is only shown.
    #[serde(rename = "move")]
    action: Option<Move>,
    /// The game that a draft was started from.
    mends: Option<Saved>,
}

#[derive(Deserialize)]
struct Wanted {
    size: usize,
    rules: String,
    difficulty: String,
    /// The page picks it, since WebAssembly has no randomness of its own.
    seed: u64,
}

impl Wanted {
    fn spec(self) -> Result<PuzzleSpec, Refusal> {
        let variety: Variety = self.rules.parse().map_err(Refusal::request)?;
        let shape = variety.shape(self.size).map_err(Refusal::request)?;
        let level = Some(self.difficulty.parse().map_err(Refusal::request)?);
        Ok(PuzzleSpec { seed: self.seed, ..PuzzleSpec::new(shape, level, variety) })
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(Refusal::request)
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}
