//! The grid. It is drawn whole on a sheet of its own, and a window on that follows the cursor.

use quadrille_sudoku::{Candidates, Puzzle, Shape, Symbols};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::app::{App, Notice, Target};
use super::lines;
use quadrille_api::{Author, Game};

/// Room for the numbers of the rows, and of the columns.
const MARGIN: Size = Size::new(3, 1);

pub(super) const FAINT: Style = Style::new().dim();
pub(super) const CONFLICT: Style = Style::new().fg(Color::Red).underlined();

pub(super) fn ink(author: Author) -> Style {
    match author {
        Author::Clue => Style::new().bold(),
        Author::Player => Style::new().fg(Color::Cyan),
        Author::Solver => Style::new().fg(Color::Green).italic(),
    }
}

/// The columns that a symbol is given. Longer ones are cut short in the grid.
pub(super) fn symbol_width(symbols: &Symbols) -> u16 {
    symbols.iter().map(UnicodeWidthStr::width).max().unwrap_or(1).clamp(1, 8) as u16
}

/// How many pencil marks stand side by side: as in a box, where there are boxes.
fn marks_across(shape: Shape) -> u16 {
    if shape.box_height() > 1 { shape.box_width() as u16 } else { shape.size().isqrt() as u16 + 1 }
}

/// How large the cells are drawn.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    shape: Shape,
    cell: Size,
    /// Whether there are lines between all cells, and not only between boxes.
    ruled: bool,
}

impl Scale {
    /// The largest scale that fits, or else the smallest.
    pub(super) fn within(game: &Game, room: Size) -> Self {
        let (shape, symbol) = (game.shape(), symbol_width(game.puzzle().symbols()));
        let scale = |width, height, ruled| Self { shape, cell: Size::new(width, height), ruled };
        let across = marks_across(shape);
        let for_marks = (across * (symbol + 1) + 1).max(7);
        let scales = [
            scale(for_marks, (shape.size() as u16).div_ceil(across).max(3), true),
            scale(symbol + 4, 1, true),
            scale(symbol + 2, 1, true),
        ];
        let fits = |size: Size| size.width <= room.width && size.height <= room.height;
        scales.into_iter().find(|scale| fits(scale.size())).unwrap_or(scale(
            symbol + 2,
            1,
            lines::needs_ruling(game.puzzle()),
        ))
    }

    /// The room that the whole grid takes, with its numbers.
    pub(super) fn size(self) -> Size {
        let last = self.place(self.shape.cell_count() - 1);
        Size::new(MARGIN.width + last.right() + 1, MARGIN.height + last.bottom() + 1)
    }

    /// Where a cell is on the sheet.
    fn place(self, cell: usize) -> Rect {
        let start = |at: usize, length: u16, per_box: usize| {
            1 + at as u16 * length + (if self.ruled { at } else { at / per_box }) as u16
        };
        let x = start(self.shape.column(cell), self.cell.width, self.shape.box_width());
        let y = start(self.shape.row(cell), self.cell.height, self.shape.box_height());
        Rect::new(x, y, self.cell.width, self.cell.height)
    }

    /// A sheet with the lines drawn on it.
    fn sheet(self, puzzle: &Puzzle) -> Buffer {
        let size = self.size();
        let area = Rect::new(0, 0, size.width - MARGIN.width, size.height - MARGIN.height);
        let mut sheet = Buffer::empty(area);
        lines::draw(puzzle, |cell| self.place(cell), self.ruled, &mut sheet);
        sheet
    }
}

pub(super) fn draw(app: &mut App<'_>, scale: Scale, area: Rect, screen: &mut Buffer) {
    if area.width <= MARGIN.width || area.height <= MARGIN.height {
        return;
    }
    let shape = scale.shape;
    let conflicts = app.game.conflicts();
    let mut sheet = scale.sheet(app.game.puzzle());
    for cell in 0..shape.cell_count() {
        draw_cell(app, cell, conflicts.contains(&cell), scale, &mut sheet);
    }

    let (width, height) = (area.width - MARGIN.width, area.height - MARGIN.height);
    let cursor = scale.place(app.cursor);
    let follow = |scroll: u16, (start, end): (u16, u16), window: u16, whole: u16| {
        let scroll = scroll.max((end + 1).saturating_sub(window)).min(start - 1);
        scroll.min(whole.saturating_sub(window))
    };
    app.scroll = Position::new(
        follow(app.scroll.x, (cursor.x, cursor.right()), width, sheet.area.width),
        follow(app.scroll.y, (cursor.y, cursor.bottom()), height, sheet.area.height),
    );
    let window = Rect::new(app.scroll.x, app.scroll.y, width, height).intersection(sheet.area);
    let (left, top) = (area.x + MARGIN.width, area.y + MARGIN.height);
    let shown = |at: Position| Position::new(left + at.x - window.x, top + at.y - window.y);
    window.positions().for_each(|at| screen[shown(at)] = sheet[at].clone());

    for cell in (0..shape.cell_count()).filter(|&cell| scale.place(cell).intersects(window)) {
        let part = scale.place(cell).intersection(window);
        let place = Rect::from((shown(part.as_position()), part.as_size()));
        app.targets.push((place, Target::Cell(cell)));
        let (row, column) = (shape.row(cell), shape.column(cell));
        let number = |at: usize, current: usize| {
            Line::styled(
                (at + 1).to_string(),
                if at == current { Style::new().bold() } else { FAINT },
            )
        };
        if column == shape.column(app.cursor) {
            let margin = Rect::new(area.x, place.y + place.height / 2, 2, 1);
            number(row, shape.row(app.cursor)).right_aligned().render(margin, screen);
        }
        if row == shape.row(app.cursor) && part.width == scale.cell.width {
            let margin = Rect { y: area.y, height: 1, ..place };
            number(column, shape.column(app.cursor)).centered().render(margin, screen);
        }
    }
}

fn draw_cell(app: &App<'_>, cell: usize, conflicts: bool, scale: Scale, sheet: &mut Buffer) {
    let (game, symbols, place) = (&app.game, app.game.puzzle().symbols(), scale.place(cell));
    let middle = Rect { y: place.y + place.height / 2, height: 1, ..place };
    let width = symbol_width(symbols);
    let slot = Rect { x: place.x + (place.width - width) / 2, width, ..middle };
    match (app.typed.as_ref().filter(|_| cell == app.cursor), game.value(cell)) {
        (Some(typed), _) => Line::raw(format!("{typed}_")).centered().render(middle, sheet),
        (None, Some((value, author))) => {
            let style = if conflicts { ink(author).patch(CONFLICT) } else { ink(author) };
            let name = Line::styled(symbols.name(value), style);
            let is_long = name.width() > width.into();
            (if is_long { name } else { name.right_aligned() }).render(slot, sheet);
            if conflicts {
                sheet[(slot.right(), slot.y)].set_char('!').set_style(CONFLICT.not_underlined());
            }
        }
        (None, None) if !game.marks(cell).is_empty() => {
            draw_marks(game, game.marks(cell), place, sheet)
        }
        (None, None) if !scale.ruled => {
            Line::styled("·", FAINT).right_aligned().render(slot, sheet)
        }
        (None, None) => {}
    }
    let is_pointed_at = match &app.notice {
        Notice::Hint(hint, at) => match hint.steps.get(*at) {
            Some(step) => step.cells().into_iter().any(|other| other == cell),
            None => hint.cells.contains(&cell),
        },
        Notice::Solved(solved) => solved.others.iter().any(|&(other, _)| other == cell),
        _ => false,
    };
    if is_pointed_at {
        if !sheet[(place.x, middle.y)].symbol().starts_with(char::is_alphanumeric) {
            sheet[(place.x, middle.y)].set_char('›');
        }
        sheet.set_style(place, Style::new().fg(Color::Yellow).not_dim());
    }
    if cell == app.cursor {
        let color = if conflicts { Color::Red } else { Color::Cyan };
        sheet.set_style(place, Style::new().fg(color).reversed().not_dim());
    }
}

/// Draws marks each in its place if there is room, or else in a row, or else as one sign.
fn draw_marks(game: &Game, marks: Candidates, place: Rect, sheet: &mut Buffer) {
    let (symbols, across) = (game.puzzle().symbols(), marks_across(game.shape()));
    let small = |value| symbols.name(value).chars().map(raised).collect::<Option<String>>();
    let width = symbol_width(symbols);
    if place.height > 1 {
        let left = place.x + (place.width + 1 - across * (width + 1)) / 2;
        for value in marks.iter() {
            let (row, column) = ((u16::from(value) - 1) / across, (u16::from(value) - 1) % across);
            let slot = Rect::new(left + column * (width + 1), place.y + row, width, 1);
            let name = small(value).unwrap_or_else(|| symbols.name(value).into());
            Line::styled(name, FAINT).render(slot, sheet);
        }
    } else {
        // In a single row, only small type tells a mark from an entry.
        let names = marks.iter().map(small).collect::<Option<Vec<_>>>();
        let row = names.map(|names| names.join(if width == 1 { "" } else { " " }));
        let row = row.filter(|row| row.width() <= place.width.into());
        Line::styled(row.as_deref().unwrap_or("∴"), FAINT).centered().render(place, sheet);
    }
}

/// A digit or a letter as a superscript, if there is one. There is none for q.
fn raised(letter: char) -> Option<char> {
    let all = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ ʳˢᵗᵘᵛʷˣʸᶻ";
    all.chars().nth(letter.to_digit(36)? as usize).filter(|&raised| raised != ' ')
}
