//! From keys and clicks to moves.

use quadrille_logic::Level;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::app::{App, Notice, Overlay, Target};
use super::session::Ending;
use quadrille_api::{Move, PuzzleSpec, Variety};

impl App<'_> {
    pub(super) fn handle(&mut self, event: &Event) {
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(MouseEvent { kind: MouseEventKind::Down(_), .. })
                if matches!(self.overlay, Some(Overlay::Paused)) =>
            {
                self.overlay = None
            }
            Event::Mouse(mouse) if self.task.is_none() && self.overlay.is_none() => {
                self.point(mouse)
            }
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) {
        // AltGr arrives as Control and Alt together, and types a character like any other.
        let is_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        let code = match (is_control, key.code) {
            (true, KeyCode::Char('c')) => return self.ending = Some(Ending::Interrupted),
            (true, KeyCode::Char('j')) => KeyCode::Enter,
            (true, KeyCode::Char('h')) => KeyCode::Backspace,
            (true, KeyCode::Char('r')) if self.typed.is_none() => key.code,
            (true, _) => return,
            (false, code) => code,
        };
        if self.task.is_some() {
            if matches!(code, KeyCode::Esc | KeyCode::Char('q')) {
                self.task = None;
                self.ending = (!self.has_game).then_some(Ending::Interrupted);
            }
        } else if let Some(overlay) = self.overlay {
            self.answer(overlay, code);
        } else if !self.spell(code) {
            self.command(code);
        }
    }

    fn command(&mut self, code: KeyCode) {
        let (cell, shape) = (self.cursor, self.game.shape());
        if let Some((down, right)) = direction(code) {
            let step = |at: usize, by| (at + shape.size()).wrapping_add_signed(by) % shape.size();
            self.cursor =
                step(shape.row(cell), down) * shape.size() + step(shape.column(cell), right);
            return;
        }
        match code {
            KeyCode::Tab | KeyCode::BackTab => {
                let count = shape.cell_count();
                let step = if code == KeyCode::Tab { 1 } else { count - 1 };
                let mut cells = (1..count).map(|steps| (cell + steps * step) % count);
                self.cursor = cells.find(|&cell| self.game.value(cell).is_none()).unwrap_or(cell);
            }
            KeyCode::Home => self.cursor -= shape.column(cell),
            KeyCode::End => self.cursor += shape.size() - 1 - shape.column(cell),
            KeyCode::PageDown => self.page = self.page.saturating_add(3),
            KeyCode::PageUp => self.page = self.page.saturating_sub(3),
            KeyCode::Enter => self.typed = Some(String::new()),
            KeyCode::Esc => self.tell(Notice::None),
            KeyCode::Backspace | KeyCode::Delete | KeyCode::Char('x') => {
                self.play(Move::Erase { cell })
            }
            KeyCode::Char('p' | ' ') => self.pencil = !self.pencil,
            KeyCode::Char('m') => self.play(Move::MarkAll),
            KeyCode::Char('u') => self.play(Move::Undo),
            KeyCode::Char('r') => self.play(Move::Redo),
            KeyCode::Char('z') => self.play(Move::Restart),
            KeyCode::Char('i') => self.hint(),
            KeyCode::Char('>') if matches!(self.notice, Notice::Hint(..)) => self.skip_to_move(),
            KeyCode::Char('s') => self.solve(),
            KeyCode::Char('n') => {
                self.overlay = Some(Overlay::New(PuzzleSpec::new(
                    shape,
                    Some(Level::Easy),
                    Variety::of(self.game.puzzle()),
                )));
            }
            KeyCode::Char('w') => self.pause(),
            KeyCode::Char('o') if self.settings.collection.entries.len() > 1 => {
                self.overlay = Some(Overlay::Pick(0));
            }
            KeyCode::Char('?') => (self.overlay, self.page) = (Some(Overlay::Help), 0),
            KeyCode::Char('q') if self.game.is_complete() => self.ending = Some(Ending::Complete),
            KeyCode::Char('q') => self.ending = Some(Ending::Unfinished),
            // The guard types the letter, if it starts a symbol.
            KeyCode::Char(letter) if self.extend(letter.to_string()) => {}
            KeyCode::Char('0' | '.') => self.play(Move::Erase { cell }),
            KeyCode::Char(letter) => self.no_symbol(&letter.to_string()),
            _ => {}
        }
    }

    /// Takes a key as part of a symbol that has been begun, and says whether it was one. Any other
    /// key ends the symbol, and then does what it always does.
    fn spell(&mut self, code: KeyCode) -> bool {
        let Some(typed) = self.typed.take() else { return false };
        match code {
            KeyCode::Esc | KeyCode::Backspace => {}
            KeyCode::Enter | KeyCode::Char(' ') => self.finish(&typed),
            KeyCode::Char(letter) if self.extend(format!("{typed}{letter}")) => {}
            KeyCode::Char(letter) if typed.is_empty() || letter.is_ascii_digit() => {
                self.no_symbol(&format!("{typed}{letter}"));
            }
            _ => {
                self.finish(&typed);
                return false;
            }
        }
        true
    }

    /// The values whose names start with `text`, in its own case if there are any such.
    fn matches(&self, text: &str) -> Vec<(u8, &str)> {
        let all = (1..).zip(self.game.puzzle().symbols().iter());
        let exact: Vec<_> = all.clone().filter(|(_, name)| name.starts_with(text)).collect();
        let loose = all.filter(|(_, name)| name.to_lowercase().starts_with(&text.to_lowercase()));
        if exact.is_empty() { loose.collect() } else { exact }
    }

    /// Writes the symbol that `text` spells in full, or waits for more. False if none starts so.
    fn extend(&mut self, text: String) -> bool {
        match self.matches(&text)[..] {
            [] => return false,
            [(value, name)] if name.chars().count() == text.chars().count() => self.write(value),
            _ => self.typed = Some(text),
        }
        true
    }

    fn finish(&mut self, text: &str) {
        let matches = self.matches(text);
        let whole = matches.iter().find(|(_, name)| name.chars().count() == text.chars().count());
        match whole.or(matches.first().filter(|_| matches.len() == 1)) {
            Some(&(value, _)) => self.write(value),
            None if text.is_empty() => {}
            None => self.no_symbol(text),
        }
    }

    fn no_symbol(&mut self, text: &str) {
        self.tell(Notice::Text(format!("{text:?} is not a symbol here. Press ? for help.")));
    }

    fn write(&mut self, value: u8) {
        let cell = self.cursor;
        self.play(if self.pencil {
            Move::Mark { cell, value }
        } else {
            Move::Enter { cell, value }
        });
    }

    fn answer(&mut self, overlay: Overlay, code: KeyCode) {
        self.overlay = match (overlay, direction(code)) {
            (Overlay::Help, Some((down, _))) => {
                self.page = self.page.saturating_add_signed(down as i16);
                Some(overlay)
            }
            (Overlay::New(spec), Some((down, right))) => {
                let shapes: Vec<_> =
                    (4..=36).filter_map(|size| spec.variety.shape(size).ok()).collect();
                let size = shapes.iter().position(|shape| shape.size() == spec.shape.size());
                let level = Level::ALL.iter().position(|&level| Some(level) == spec.level);
                let (shape, level) = (pick(&shapes, size, right), pick(Level::ALL, level, down));
                Some(Overlay::New(PuzzleSpec { shape, level: Some(level), ..spec }))
            }
            (Overlay::New(spec), None) if code == KeyCode::Enter => {
                self.request(spec);
                None
            }
            (Overlay::Pick(number), way) => self.type_number(number, code, way).map(Overlay::Pick),
            _ => None,
        };
    }

    /// The number of a puzzle after one more key, unless that closes the dialog. 0 is none yet.
    fn type_number(
        &mut self,
        number: usize,
        code: KeyCode,
        way: Option<(isize, isize)>,
    ) -> Option<usize> {
        let collection = &self.settings.collection;
        let count = collection.entries.len();
        let current = collection.number_of(&self.game).unwrap_or(0);
        let chosen = if number == 0 { current % count + 1 } else { number };
        match (code, way) {
            (KeyCode::Char(digit @ '0'..='9'), _) => {
                Some(format!("{number}{digit}").parse().unwrap_or(number))
            }
            (KeyCode::Backspace, _) => Some(number / 10),
            (_, Some((down, right))) => {
                Some(chosen.saturating_add_signed(right - down).clamp(1, count))
            }
            (KeyCode::Enter, _) => {
                self.pick(chosen);
                None
            }
            _ => None,
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let (at, shape) = (Position::new(mouse.column, mouse.row), self.game.shape());
        let row = shape.row(self.cursor);
        let column = shape.column(self.cursor);
        let last = shape.size() - 1;
        let wheel = match mouse.kind {
            MouseEventKind::ScrollUp if row > 0 => KeyCode::Up,
            MouseEventKind::ScrollDown if row < last => KeyCode::Down,
            MouseEventKind::ScrollLeft if column > 0 => KeyCode::Left,
            MouseEventKind::ScrollRight if column < last => KeyCode::Right,
            MouseEventKind::Down(_) => {
                self.spell(KeyCode::Enter);
                return match self.targets.iter().find(|(area, _)| area.contains(at)) {
                    Some(&(_, Target::Cell(cell))) => self.cursor = cell,
                    Some(&(_, Target::Symbol(value))) => self.write(value),
                    Some(&(_, Target::Key(letter))) => self.command(KeyCode::Char(letter)),
                    None => {}
                };
            }
            _ => return,
        };
        self.press(wheel.into());
    }
}

/// How far a key moves: down, and right.
fn direction(code: KeyCode) -> Option<(isize, isize)> {
    match code {
        KeyCode::Up | KeyCode::Char('k') => Some((-1, 0)),
        KeyCode::Down | KeyCode::Char('j') => Some((1, 0)),
        KeyCode::Left | KeyCode::Char('h') => Some((0, -1)),
        KeyCode::Right | KeyCode::Char('l') => Some((0, 1)),
        _ => None,
    }
}

fn pick<T: Copy>(all: &[T], at: Option<usize>, step: isize) -> T {
    all[at.unwrap_or(0).saturating_add_signed(step).min(all.len() - 1)]
}
