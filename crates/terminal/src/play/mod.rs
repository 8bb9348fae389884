//! The game in a terminal.
//!
//! | Module | Its job |
//! |---|---|
//! | `session` | How play starts and ends |
//! | `app` | What is on the screen beside the game, and the work going on behind it |
//! | `input` | From keys and clicks to moves |
//! | `draw`, `grid`, `lines` | The screen, the grid on it, and the lines and rules of the grid |
//! | `file`, `collection`, `source` | The saved game; a file's puzzles; new puzzles, made here or by a server |
//! | `watch` | No game, but a search played back under the same terminal |

mod app;
mod collection;
mod draw;
mod file;
mod grid;
mod input;
mod lines;
mod session;
mod source;
mod watch;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ratatui::crossterm::{cursor, event, execute, style};

use self::app::App;
pub use self::app::PlaySettings;
pub use self::collection::{Collection, NotPlayable};
pub use self::file::SaveFile;
pub use self::session::{Ending, Start};
pub use self::source::Source;
pub use self::watch::watch;

/// Takes over the terminal, and plays until the player leaves or `signalled` is set.
pub fn run(start: Start, settings: &PlaySettings, signalled: &AtomicBool) -> io::Result<Ending> {
    let mut app = App::new(start, settings)?;
    let shown = show(&mut app, signalled);
    let saved = app.save();
    shown.and_then(|ending| saved.map(|()| ending))
}

fn show(app: &mut App<'_>, signalled: &AtomicBool) -> io::Result<Ending> {
    // Ratatui's panic hook leaves the screen before the message is printed; the guard does the
    // rest, on every way out.
    let _guard = Restore;
    let mut terminal = ratatui::try_init()?;
    // Crossterm obeys NO_COLOR by itself, but the settings have already weighed that.
    style::force_color_output(true);
    // The game can be played without either, and some terminals have neither.
    let _ = execute!(io::stdout(), event::EnableMouseCapture);
    let _ = execute!(io::stdout(), event::EnableBracketedPaste);
    let (second, mut ticked, mut is_stale) = (Duration::from_secs(1), Instant::now(), true);
    loop {
        if signalled.load(Ordering::Relaxed) {
            return Ok(Ending::Interrupted);
        } else if let Some(ending) = app.ending {
            return Ok(ending);
        }
        if ticked.elapsed() >= second {
            // A longer gap means that the machine slept, which is not play.
            ticked = if ticked.elapsed() < 2 * second { ticked + second } else { Instant::now() };
            app.tick();
            is_stale = true;
        }
        if app.collect()? || is_stale {
            terminal.draw(|frame| draw::draw(app, frame))?;
        }
        is_stale = event::poll(Duration::from_millis(if app.task.is_some() { 10 } else { 100 }))?;
        if is_stale {
            app.handle(&event::read()?);
        }
    }
}

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), event::DisableMouseCapture);
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(io::stdout(), cursor::Show);
        // Leaving the screen twice would put the cursor back above a panic's message.
        if !std::thread::panicking() {
            let _ = ratatui::try_restore();
        }
    }
}
