//! Plays an animation, with keys to pause it, step through it and change its speed.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::trace::AnimationFrame;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::crossterm::terminal::{self, Clear, ClearType};
use ratatui::crossterm::{cursor, execute, queue};

/// How many frames can be stepped back through.
const MEMORY: usize = 1000;
/// How long a signal may go unnoticed.
const ALERTNESS: Duration = Duration::from_millis(50);
const SLOWEST: Duration = Duration::from_secs(10);

struct Player<I> {
    frames: I,
    seen: VecDeque<AnimationFrame>,
    /// The place in `seen` of the frame on the screen.
    at: usize,
    is_paused: bool,
    delay: Duration,
}

/// Shows the frames until they end or the viewer leaves, and leaves the last on the screen.
/// False if it was interrupted, by Ctrl-C or by `signalled`.
pub fn watch(
    mut frames: impl Iterator<Item = AnimationFrame>,
    delay: Duration,
    signalled: &AtomicBool,
) -> io::Result<bool> {
    // Where there is no keyboard, it simply plays.
    let has_keys = terminal::enable_raw_mode().is_ok();
    let _guard = Restore;
    execute!(io::stdout(), Clear(ClearType::All), terminal::DisableLineWrap, cursor::Hide)?;
    let seen = VecDeque::from_iter(frames.next());
    let mut player = Player { frames, seen, at: 0, is_paused: false, delay };
    let (mut shown, mut is_stale) = (Instant::now(), true);
    while let Some(frame) = player.seen.get(player.at) {
        let left = player.delay.saturating_mul(frame.beats).saturating_sub(shown.elapsed());
        if std::mem::take(&mut is_stale) {
            player.draw(frame)?;
        }
        let wait = if player.is_paused { ALERTNESS } else { left.min(ALERTNESS) };
        if signalled.load(Ordering::Relaxed) {
            return Ok(false);
        } else if !has_keys {
            std::thread::sleep(wait);
        } else if event::poll(wait)? {
            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                Event::Key(key) => match (key.code, key.modifiers == KeyModifiers::CONTROL) {
                    (KeyCode::Char('c'), true) => return Ok(false),
                    (KeyCode::Char('q') | KeyCode::Esc, _) => break,
                    (code, _) => player.press(code),
                },
                _ => {}
            }
            is_stale = true;
            continue;
        }
        if !player.is_paused && left <= ALERTNESS {
            if !player.advance() {
                break;
            }
            (shown, is_stale) = (Instant::now(), true);
        }
    }
    Ok(true)
}

impl<I: Iterator<Item = AnimationFrame>> Player<I> {
    /// Goes to the next frame, if there is one.
    fn advance(&mut self) -> bool {
        if self.at + 1 == self.seen.len() {
            let Some(frame) = self.frames.next() else { return false };
            self.seen.push_back(frame);
        }
        if self.seen.len() > MEMORY {
            self.seen.pop_front();
        } else {
            self.at += 1;
        }
        true
    }

    fn press(&mut self, code: KeyCode) {
        match code {
            KeyCode::Char(' ' | 'p') => self.is_paused = !self.is_paused,
            KeyCode::Right | KeyCode::Enter | KeyCode::Char('l' | 'n' | '.') => {
                self.is_paused = true;
                self.advance();
            }
            KeyCode::Left | KeyCode::Char('h' | ',') => {
                (self.is_paused, self.at) = (true, self.at.saturating_sub(1))
            }
            KeyCode::Up | KeyCode::Char('+' | '=') => self.delay /= 2,
            KeyCode::Down | KeyCode::Char('-') => {
                self.delay = self
                    .delay
                    .saturating_mul(2)
                    .clamp(Duration::from_millis(1), SLOWEST.max(self.delay));
            }
            _ => {}
        }
    }

    /// A picture that is too tall is shown around its focus, so that the words stay in sight.
    fn draw(&self, frame: &AnimationFrame) -> io::Result<()> {
        let rows = terminal::size()
            .ok()
            .filter(|size| size.1 > 0)
            .map_or(usize::MAX, |size| size.1.into());
        let room = rows.saturating_sub(frame.words.lines().count() + 1).max(1);
        let top = frame
            .focus
            .saturating_sub(room / 2)
            .min(frame.picture.lines().count().saturating_sub(room));
        let mut out = Vec::new();
        queue!(out, cursor::MoveTo(0, 0))?;
        for line in frame.picture.lines().skip(top).take(room).chain(frame.words.lines()) {
            write!(out, "{}{line}\r\n", Clear(ClearType::CurrentLine))?;
        }
        let (state, other) = if self.is_paused { ("Paused", "play") } else { ("Playing", "pause") };
        let (delay, clear) = (self.delay.as_millis(), Clear(ClearType::FromCursorDown));
        write!(
            out,
            "{clear}{state}, {delay} ms a move.  Space {other}  ← → step  + - speed  q quit"
        )?;
        io::stdout().write_all(&out).and_then(|()| io::stdout().flush())
    }
}

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        let (start, clear) = (cursor::MoveToColumn(0), Clear(ClearType::CurrentLine));
        let _ = execute!(io::stdout(), start, clear, terminal::EnableLineWrap, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
