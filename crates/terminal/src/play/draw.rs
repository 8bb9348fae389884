//! The screen: a heading, the grid, a panel beside or below it, and a row of keys.

use quadrille_logic::Level;
use quadrille_sudoku::Cell;
use quadrille_sudoku::words::counted;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};

use super::app::{App, Notice, Overlay, Target};
use super::grid::{self, CONFLICT, FAINT, Scale, ink};
use quadrille_api::{Author, Help, PuzzleSpec};

/// The least width of the panel beside the grid, and its height below it.
const PANEL: Size = Size::new(21, 5);

const KEYS: [(char, &str); 9] = [
    ('?', "help"),
    ('p', "pencil"),
    ('x', "erase"),
    ('u', "undo"),
    ('r', "redo"),
    ('i', "hint"),
    ('w', "pause"),
    ('n', "new"),
    ('q', "quit"),
];

const HELP: [(&str, &str); 17] = [
    ("arrows, h j k l", "move; or click, or use the wheel"),
    ("Tab", "go to the next blank"),
    ("a symbol", "write it; type capitals for letters"),
    ("1 2, 1 Enter", "write 12; write 1, where there is a 12"),
    ("Enter, a symbol", "write a symbol that is also a command"),
    ("x, Backspace", "erase"),
    ("p, Space", "switch between pen and pencil"),
    ("m", "pencil in every candidate"),
    ("u, r", "undo, redo"),
    ("i", "a hint; again, its next step or its move"),
    ("PgDn, PgUp", "read on in a long hint"),
    ("s", "solve"),
    ("z", "start over"),
    ("w", "pause the clock"),
    ("n", "new puzzle"),
    ("o", "open puzzle N of the collection"),
    ("q", "quit; the game is saved"),
];

pub(super) fn draw(app: &mut App<'_>, frame: &mut Frame<'_>) {
    let (area, screen) = (frame.area(), frame.buffer_mut());
    app.targets.clear();
    let [top, body, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    let beside = Size::new(body.width.saturating_sub(PANEL.width + 1), body.height);
    let mut scale = Scale::within(&app.game, beside);
    let (board, panel) = if scale.size().width <= beside.width {
        let size = scale.size();
        let height = Length(size.height.max(18));
        let [rows] = Layout::vertical([height]).flex(Flex::Center).areas(body);
        let panel = (body.width - size.width - 1).min(40);
        let columns = Layout::horizontal([Length(size.width), Length(panel)]).flex(Flex::Center);
        let [board, panel] = columns.spacing(1).areas(rows);
        (board, Block::new().padding(Padding::new(1, 0, 1, 0)).inner(panel))
    } else {
        let [rows, panel] = Layout::vertical([Fill(1), Length(PANEL.height)]).areas(body);
        scale = Scale::within(&app.game, rows.as_size());
        let board = rows.centered(Length(scale.size().width), Length(scale.size().height));
        (board, Block::new().padding(Padding::horizontal(1)).inner(panel))
    };
    heading(app, top, screen);
    if !matches!(app.overlay, Some(Overlay::Paused)) {
        grid::draw(app, scale, board, screen);
        draw_panel(app, panel, screen);
    }
    let key = |&(key, name)| {
        let label =
            Line::from(vec![format!(" {key}").bold(), Span::styled(format!(" {name} "), FAINT)]);
        (label, Target::Key(key))
    };
    buttons(app, KEYS.iter().map(key).collect(), bottom, screen);
    match app.overlay {
        Some(Overlay::Help) => {
            let lines = help();
            app.page = app.page.min((lines.len() as u16 + 2).saturating_sub(area.height));
            dialog("Keys", lines, app.page, area, screen);
        }
        Some(Overlay::New(spec)) => dialog("New puzzle", menu(spec), 0, area, screen),
        Some(Overlay::Pick(number)) => dialog("Open", picker(app, number), 0, area, screen),
        Some(Overlay::Paused) => dialog("Paused", vec!["Any key goes on.".into()], 0, area, screen),
        None => {}
    }
    if !app.settings.color {
        screen.content.iter_mut().for_each(|cell| cell.fg = Color::Reset);
    }
}

fn clock(seconds: u32) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

fn heading(app: &App<'_>, area: Rect, screen: &mut Buffer) {
    let (game, size) = (&app.game, app.game.shape().size());
    let blanks = size * size - game.grid().filled();
    let state = Line::raw(format!("  {blanks} to go   {} ", clock(game.seconds())));
    let [left, right] = Layout::horizontal([Fill(1), Length(state.width() as u16)]).areas(area);
    let title = format!("  {}  {size}×{size}", game.title());
    Line::from(vec![" Quadrille".bold().cyan(), title.into()]).render(left, screen);
    state.render(right, screen);
}

/// Lays out things to click, in as many rows as they need, and returns how many that is.
fn buttons(
    app: &mut App<'_>,
    all: Vec<(Line<'_>, Target)>,
    area: Rect,
    screen: &mut Buffer,
) -> u16 {
    let (mut x, mut y) = (0, 0);
    for (label, target) in all {
        let width = label.width().min(area.width.into()) as u16;
        if x + width > area.width {
            (x, y) = (0, y + 1);
        }
        if y < area.height {
            let place = Rect::new(area.x + x, area.y + y, width, 1);
            label.render(place, screen);
            app.targets.push((place, target));
        }
        x += width;
    }
    y + 1
}

fn draw_panel(app: &mut App<'_>, area: Rect, screen: &mut Buffer) {
    let (symbols, marks) = (app.game.puzzle().symbols().clone(), app.game.marks(app.cursor));
    let gap = u16::from(area.height > PANEL.height);
    let [state, mut rest] = Layout::vertical([Length(1), Fill(1)]).spacing(gap).areas(area);
    let tool = if app.pencil { " Pencil ".yellow() } else { " Pen ".cyan() };
    let name = format!(" {}", app.game.shape().cell_name(app.cursor));
    Line::from(vec![tool.reversed(), name.into()]).render(state, screen);

    // The symbols give way to anything long that there is to read.
    if matches!(app.notice, Notice::None | Notice::Text(_)) {
        let (grid, width) = (app.game.grid(), usize::from(grid::symbol_width(&symbols)));
        let button = |(value, name): (u8, &str)| {
            let placed = grid.values().iter().filter(|&&each| each == value).count();
            let style = if placed >= symbols.size() { FAINT } else { ink(Author::Player) };
            let (open, close) = if marks.contains(value) { ('[', ']') } else { (' ', ' ') };
            (Line::styled(format!("{open}{name:>width$}{close}"), style), Target::Symbol(value))
        };
        let rows = buttons(app, (1..).zip(symbols.iter()).map(button).collect(), rest, screen);
        [_, rest] = Layout::vertical([Length(rows + gap), Fill(1)]).areas(rest);
    }

    let lines = message(app);
    let length: usize =
        lines.iter().map(|line| line.width() / usize::from(rest.width.max(1)) + 1).sum();
    app.page = if app.overlay.is_some() {
        app.page
    } else {
        app.page.min(length.saturating_sub(1) as u16)
    };
    if length > rest.height.into() {
        Line::styled("PgDn ↓", FAINT).right_aligned().render(state, screen);
    }
    let page = if app.overlay.is_some() { 0 } else { app.page };
    Paragraph::new(lines).wrap(Wrap { trim: true }).scroll((page, 0)).render(rest, screen);
}

fn message(app: &App<'_>) -> Vec<Line<'static>> {
    let (game, mut lines) = (&app.game, Vec::<Line<'_>>::new());
    lines.extend(app.trouble.clone().map(|trouble| trouble.red().into()));
    if let Some(task) = &app.task {
        return vec![format!("{}…", task.doing).into(), Line::styled("Esc cancels.", FAINT)];
    }
    let mut say = |title: &str, body: &[String]| {
        lines.push(title.to_owned().bold().yellow().into());
        lines.extend(body.iter().cloned().map(Line::from));
    };
    match &app.notice {
        Notice::Text(text) => lines.push(text.clone().into()),
        Notice::Hint(hint, at) if hint.steps.len() > 1 => {
            let (step, count) = (&hint.steps[*at], hint.steps.len());
            say(&format!("Step {} of {count}: {}", at + 1, step.title()), &hint.lines[*at..=*at]);
            let eureka = step.eureka(game.shape(), game.puzzle().symbols());
            lines.extend(eureka.map(|notation| Line::styled(notation, FAINT)));
            let next = if at + 1 < count {
                "Press i for the next step. > skips to the move."
            } else {
                "Press i to do it."
            };
            lines.push(Line::styled(next, FAINT));
            // A step may rest on what the earlier ones ruled out, so they stay within reach.
            for (earlier, line) in hint.lines[..*at].iter().enumerate().rev() {
                lines.extend([
                    Line::default(),
                    Line::styled(format!("{}. {line}", earlier + 1), FAINT),
                ]);
            }
        }
        Notice::Hint(hint, _) => {
            say(&hint.title, &hint.lines);
            if hint.action.is_some() {
                lines.push(Line::styled("Press i to do it.", FAINT));
            }
        }
        Notice::ConfirmSolve => {
            say("Show the solution?", &["Press s again to see it, or Esc to play on.".into()]);
        }
        Notice::Solved(solved) => {
            say(&solved.title, &solved.lines);
            if let Some(&(_, value)) = solved.others.iter().find(|(cell, _)| *cell == app.cursor) {
                lines.push(format!("Here it has {}.", game.puzzle().symbols().name(value)).into());
            }
        }
        Notice::None if game.is_complete() => {
            let words = match game.help() {
                Help { solver: true, .. } => "Finished, with the solver's help".into(),
                Help { hints: 0, .. } => format!("Solved in {}!", clock(game.seconds())),
                Help { hints, .. } => format!("Finished, with {}", counted(hints as usize, "hint")),
            };
            let key = if app.settings.collection.entries.len() > 1 { 'o' } else { 'n' };
            lines.extend([words.bold().green().into(), format!("Press {key} for another.").into()]);
            if !game.puzzle().unread().is_empty() {
                lines.push("Only the rules that were read have been checked.".into());
            }
        }
        Notice::None => match game.conflicts().len() {
            0 => lines.extend(rules(app).into_iter().map(|line| Line::styled(line, FAINT))),
            1 => lines.push("! 1 cell conflicts".red().into()),
            count => lines.push(format!("! {count} cells conflict").red().into()),
        },
    }
    lines
}

/// The cages that hold the cursor, and what each kind of rule asks.
fn rules(app: &App<'_>) -> Vec<String> {
    let (rules, cursor) = (app.game.puzzle().rules(), Cell::at(app.game.shape(), app.cursor));
    let here = rules.iter().filter(|rule| rule.cells().contains(&cursor));
    let mut lines: Vec<_> = here.map(|rule| format!("In {rule}.")).collect();
    let prose = app.game.puzzle().extras().prose();
    lines.extend(prose.map(|line| quadrille_formats::escape(line).into_owned()));
    for statement in rules.iter().map(|rule| rule.statement()) {
        if !lines.contains(&statement) {
            lines.push(statement);
        }
    }
    lines
}

fn help() -> Vec<Line<'static>> {
    let key = |&(keys, what): &(&str, &'static str)| {
        Line::from(vec![format!("{keys:17}").bold(), what.into()])
    };
    let legend = [
        ("clue", ink(Author::Clue)),
        ("yours", ink(Author::Player)),
        ("solver's", ink(Author::Solver)),
        ("conflict!", CONFLICT),
        ("¹² ∴ marks", FAINT),
        ("›look here", Style::new().yellow()),
    ];
    let legend =
        legend.into_iter().flat_map(|(text, style)| [Span::styled(text, style), "  ".into()]);
    HELP.iter().map(key).chain([Line::default(), legend.collect()]).collect()
}

fn menu(spec: PuzzleSpec) -> Vec<Line<'static>> {
    let size = spec.shape.size();
    let level = |&level: &Level| match format!("{level:8}") {
        name if Some(level) == spec.level => Line::from(format!("↑ ↓   › {name}").bold()),
        name => Line::from(format!("        {name}")),
    };
    let mut lines =
        vec![format!("← →   › {size}×{size} {}", spec.variety).bold().into(), Line::default()];
    lines.extend(Level::ALL.iter().map(level));
    lines.extend([Line::default(), Line::styled("Enter starts; Esc goes back.", FAINT)]);
    lines
}

fn picker(app: &App<'_>, number: usize) -> Vec<Line<'static>> {
    let typed = if number == 0 { String::new() } else { number.to_string() };
    let keys = if number == 0 {
        "Type a number, or Enter for the next."
    } else {
        "Enter opens it; Esc goes back.       "
    };
    let count = app.settings.collection.entries.len();
    vec![
        format!("Puzzle {typed}_ of {count}").bold().into(),
        Line::default(),
        Line::styled(keys, FAINT),
    ]
}

fn dialog(title: &str, lines: Vec<Line<'_>>, page: u16, area: Rect, screen: &mut Buffer) {
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 4;
    let place = area.centered(Length(width), Length(lines.len() as u16 + 2));
    let frame = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    Clear.render(place, screen);
    let frame = frame.title(format!(" {title} ").bold());
    Paragraph::new(lines).block(frame).scroll((page, 0)).render(place, screen);
}
