//! A square of cells and all that the text said about it, to a puzzle. Every format ends here.

use quadrille_sudoku::{Candidates, Extras, Grid, Matter, Puzzle, Rule, Shape, Symbols};

use super::cells::{self, Spelling};
use super::map;
use crate::alphabet::{is_any_blank, size_of_grid, value_of};
use crate::declarations::Declarations;
use crate::entry::{Entry, Note};
use crate::fault::{Fault, Problem, Result};
use crate::foreign::Foreign;
use crate::format::{Format, Style};
use crate::options::Options;
use crate::passage::Token;
use crate::remark::{Bearing, Remark};
use crate::tags::Tags;
use crate::text::shortened;

#[derive(Debug)]
pub(super) struct Draft {
    /// Row by row; there are `size * size` of them, and at least one.
    pub cells: Vec<Token>,
    pub size: usize,
    pub spelling: Spelling,
    /// The line that the entry starts on, if that is before its first cell's.
    pub line: Option<usize>,
    /// The format, if it is not the one that the splitter took it for.
    pub format: Option<Format>,
    /// The shape that the entry states. It outranks declarations above it.
    pub shape: Option<Shape>,
    /// The shape that its borders show, which does not.
    pub framed: Option<Shape>,
    pub symbols: Option<Symbols>,
    /// Cells that may hold only these values.
    pub marks: Vec<(usize, Candidates)>,
    /// The symbols that those values stand for, if not the numbers.
    pub mark_symbols: Option<Symbols>,
    /// Each rule, and where it stands.
    pub rules: Vec<(Rule, Token)>,
    /// Whether the format holds rules as data, so that a title that names another is only unread.
    pub holds_rules: bool,
    /// What the entry itself has that may bear on its rules.
    pub remarks: Vec<Remark>,
    pub harmless: Vec<Matter>,
    /// The cells of a solution that came with it.
    pub solution: Vec<Token>,
    pub notes: Vec<Note>,
    pub tags: Tags,
}

impl Draft {
    /// A draft of these cells, if they make a square. `whole` is where they stand.
    pub(super) fn new(cells: Vec<Token>, spelling: Spelling, whole: &Token) -> Result<Self> {
        let (found, size) = (cells.len(), cells.len().isqrt());
        if size * size != found || size == 0 {
            let counts = (16..=1296).filter(|&count| size_of_grid(count).is_some());
            let size =
                counts.min_by_key(|count: &usize| count.abs_diff(found)).map_or(9, usize::isqrt);
            return Err(whole.fault(Problem::CellCount { size, found }));
        }
        Ok(Self {
            cells,
            size,
            spelling,
            line: None,
            format: None,
            shape: None,
            framed: None,
            symbols: None,
            marks: Vec::new(),
            mark_symbols: None,
            rules: Vec::new(),
            holds_rules: false,
            remarks: Vec::new(),
            harmless: Vec::new(),
            solution: Vec::new(),
            notes: Vec::new(),
            tags: Tags::default(),
        })
    }

    /// A draft of a grid of numbers, with 0 for a blank, that were all decoded from one text.
    pub(super) fn of_values(values: &[usize], text: &Token) -> Result<Self> {
        let cell = |&value: &usize| {
            text.spelled(if value == 0 { String::new() } else { value.to_string() })
        };
        let draft = Self::new(values.iter().map(cell).collect(), Spelling::Plain, text)?;
        Ok(Self { symbols: Some(Symbols::numbers(draft.size)), ..draft })
    }

    /// Puts these groups of cells in the place of the boxes. If they are the boxes of some shape,
    /// they are no jigsaw.
    pub(super) fn set_regions(&mut self, groups: &[Vec<usize>], place: Token) {
        let size = self.size;
        let boxes =
            |shape: Shape| map::groups((0..size * size).map(|cell| Some(shape.units_of(cell)[2])));
        let mut shapes = (2..size).filter_map(|height| Shape::new(height, size / height).ok());
        match shapes.find(|shape| shape.size() == size && boxes(*shape) == groups) {
            Some(shape) => self.shape = Some(shape),
            None => self.rules.insert(0, (map::jigsaw(groups, size), place)),
        }
    }

    /// Makes one rule of the two diagonals, for formats that hold them apart.
    pub(super) fn join_diagonals(&mut self) {
        let at = |wanted: Rule| self.rules.iter().position(|(rule, _)| *rule == wanted);
        if let Some((rising, falling)) = at(Rule::RisingDiagonal).zip(at(Rule::FallingDiagonal)) {
            self.rules[rising.min(falling)].0 = Rule::Diagonal;
            self.rules.remove(rising.max(falling));
        }
    }

    /// Adds the rules named in a list such as `diagonal, anti-knight`.
    pub(super) fn add_named_rules(&mut self, list: &Token) -> Result<()> {
        let has_commas = list.text().contains(',') || list.text().parse::<Rule>().is_ok();
        let names = list.text().split(if has_commas { ',' } else { ' ' }).map(str::trim);
        for name in names.filter(|name| !name.is_empty()) {
            let place = list.part(name);
            if name.parse::<Rule>().is_err() && Remark::of_rules(place.clone()).is_none() {
                continue; // It says "classic", in some way.
            }
            let unknown = |_| place.fault(Problem::UnknownRule(shortened(name, 40)));
            self.rules.push((name.parse().map_err(unknown)?, place));
        }
        Ok(())
    }

    fn fault(&self, problem: Problem) -> Box<Fault> {
        let first = &self.cells[0];
        match first.passage.text.contains('\n') {
            true => first.fault(problem),
            false => first.passage.fault(problem),
        }
    }

    /// The caller decides, then the text, then the squarest wide shape.
    fn settle_shape(&mut self, declarations: &Declarations, options: &Options) -> Result<Shape> {
        let size = self.size;
        if let Some(fault) = declarations.shape_fault.as_ref()
            && options.shape.is_none()
        {
            return Err(fault.clone());
        }
        let stated = options.shape.or(self.shape).or(declarations.shape_for(size)).or(self.framed);
        if let Some(shape) = stated {
            let misfit = || self.fault(Problem::BoxMisfit { size, shape });
            return Some(shape).filter(|shape| shape.size() == size).ok_or_else(misfit);
        }
        let has_regions = self.rules.iter().any(|(rule, _)| matches!(rule, Rule::Jigsaw { .. }));
        let shape = if has_regions { Shape::for_any_size(size) } else { Shape::for_size(size) };
        let shape = shape.map_err(|_| self.fault(Problem::NoBoxes(size)))?;
        match declarations.lapsed.filter(|lapsed| lapsed.size() == size && *lapsed != shape) {
            _ if has_regions => {}
            Some(lapsed) => self.notes.push(Note::LapsedBox(lapsed)),
            None if shape.box_height() != shape.box_width() => {
                self.notes.push(Note::GuessedBox { shape })
            }
            None => {}
        }
        Ok(shape)
    }

    /// The entry's own rules, then those declared above it, then the caller's.
    fn settle_rules(&mut self, declarations: &Declarations, options: &Options) -> Result<()> {
        self.rules.extend(declarations.listed.iter().cloned());
        self.holds_rules |= !declarations.listed.is_empty();
        if options.answers {
            self.rules.retain(|(rule, _)| matches!(rule, Rule::Jigsaw { .. }));
            return Ok(());
        }
        if let Some(fault) = &declarations.rule_fault {
            return Err(fault.clone());
        }
        let own = self.rules.len();
        declarations.rules.iter().try_for_each(|names| self.add_named_rules(names))?;
        self.rules.extend(options.rules.iter().map(|rule| (rule.clone(), self.cells[0].clone())));
        for at in (own..self.rules.len()).rev() {
            if self.rules[..at].iter().any(|(rule, _)| *rule == self.rules[at].0) {
                self.rules.remove(at);
            }
        }
        Ok(())
    }

    /// What the puzzle carries besides its rules, and where the first unread matter is. A rule that
    /// is plainly named and not given is a fault.
    fn settle_extras(
        &self,
        puzzle: &Puzzle,
        declarations: &Declarations,
        options: &Options,
    ) -> Result<(Extras, Option<Box<Fault>>)> {
        let solution = self.solution.iter().map(|cell| value_of(cell.text(), puzzle.symbols()));
        let solution = solution.collect::<Option<Vec<u8>>>();
        let solution = solution.and_then(|values| Grid::from_values(puzzle.shape(), values).ok());
        let mut extras = Extras { unread: Vec::new(), harmless: self.harmless.clone(), solution };
        let mut place = None;
        for remark in declarations.remarks.iter().chain(&self.remarks) {
            match remark.bearing(puzzle.rules(), puzzle.shape()) {
                Bearing::None => {}
                _ if options.as_read || options.answers => {
                    if remark.is_statement {
                        extras.harmless.extend_from_slice(&remark.matter);
                    }
                }
                Bearing::Missing(name) if !self.holds_rules => {
                    return Err(remark.place.fault(Problem::NamedRules(shortened(name, 40))));
                }
                _ => {
                    // A title that we also wrote as unread matter is found twice. Keep it once.
                    if !remark.matter.iter().take(3).all(|it| extras.unread.contains(it))
                        || remark.is_statement
                    {
                        extras.unread.extend_from_slice(&remark.matter);
                    }
                    place.get_or_insert_with(|| remark.place.fault(Problem::NoPuzzle));
                }
            }
        }
        // Sort it so that it reads back the same from any format: they store text apart from
        // fields, and fields by name.
        extras.unread.sort_by_key(|matter| match matter {
            Matter::Text(_) => None,
            Matter::Field { field, .. } => Some(field.clone()),
        });
        Ok((extras, place))
    }

    /// The marks as values of the clues' symbols, which the caller or a guess may have ordered otherwise.
    fn marks_in(&self, symbols: &Symbols) -> Result<Vec<(usize, Candidates)>> {
        let own = self.mark_symbols.clone().unwrap_or(Symbols::numbers(self.size));
        let value = |mark| {
            let (name, listed_on) = (own.name(mark), None);
            value_of(name, symbols).ok_or_else(|| {
                let (token, symbols) = (shortened(name, 20), symbols.clone());
                self.fault(Problem::NotASymbol { token, symbols, listed_on })
            })
        };
        let translate = |&(cell, marks): &(usize, Candidates)| {
            Ok((cell, marks.iter().map(value).collect::<Result<_>>()?))
        };
        self.marks.iter().map(translate).collect()
    }

    fn into_entry(
        mut self,
        format: Format,
        declarations: &Declarations,
        options: &Options,
    ) -> Result<Entry> {
        self.settle_rules(declarations, options)?;
        let (size, shape) = (self.size, self.settle_shape(declarations, options)?);
        let format = self.format.unwrap_or(format);
        let declared = match self.spelling {
            Spelling::Strict { .. } => self.symbols.as_ref(),
            _ => options
                .symbols
                .as_ref()
                .or(self.symbols.as_ref())
                .or(declarations.symbols_for(size)),
        };
        if let Some(fault) = declarations.symbols_fault.as_ref()
            && options.symbols.is_none()
        {
            return Err(fault.clone());
        } else if let Some(found) = declared.map(Symbols::size).filter(|&found| found != size) {
            return Err(self.fault(Problem::SymbolsMisfit { size, found }));
        }
        let row = if format == Format::Line { size * size } else { size };
        let has_marks = options.from == Some(Format::Marks);
        let read = cells::read(&self.cells, row, self.spelling, declared, has_marks)?;
        if declared.is_none() && options.shape.is_none() && is_several_grids(&self.cells, size) {
            return Err(self.fault(Problem::Seems(Foreign::Samurai)));
        }

        let mut style = Style::from(format);
        style = read.blank.map_or(style, |blank| style.with_blank(blank));
        self.notes.extend(read.notes);
        if !read.marks.is_empty() && !matches!(format, Format::Line | Format::Json) {
            style = Format::Marks.into();
            self.notes.push(Note::PencilMarks);
        }
        let listed = self.marks_in(&read.symbols)?;
        let puzzle = Grid::from_values(shape, read.values)
            .and_then(|grid| Puzzle::new(grid).with_symbols(read.symbols));
        let mut puzzle = puzzle.map_err(|error| self.fault(error.into()))?;
        for &(cell, marks) in read.marks.iter().chain(&listed) {
            puzzle.set_marks(cell, puzzle.marks(cell) & marks);
        }
        let (rules, places): (Vec<_>, Vec<_>) = self.rules.drain(..).unzip();
        let puzzle = puzzle
            .with_rules(rules)
            .map_err(|error| places[error.index].fault(Problem::Rule(error)))?;
        let (extras, unread_at) = self.settle_extras(&puzzle, declarations, options)?;

        let line = self.line.unwrap_or(self.cells[0].passage.line);
        let mut row_lines: Vec<_> =
            self.cells.chunks(size).map(|row| row[0].passage.line).collect();
        if !row_lines.is_sorted_by(|above, below| above < below) {
            row_lines.clear();
        }
        Ok(Entry {
            notes: self.notes,
            tags: self.tags,
            row_lines,
            unread_at,
            ..Entry::new(puzzle.with_extras(extras), style, line)
        })
    }
}

/// Whether a large square is 9×9 grids that overlap: it has many clues, and none above 9.
fn is_several_grids(cells: &[Token], size: usize) -> bool {
    let clues = || cells.iter().map(Token::text).filter(|text| !is_any_blank(text));
    size >= 12
        && clues().count() >= 2 * size
        && clues().all(|text| matches!(text.as_bytes(), [b'1'..=b'9']))
}

/// The entry for a draft, or for the fault in its place.
pub(super) fn finish(
    draft: Result<Draft>,
    format: Format,
    declarations: &Declarations,
    options: &Options,
) -> Entry {
    let (line, format) = match &draft {
        Ok(draft) => {
            (draft.line.unwrap_or(draft.cells[0].passage.line), draft.format.unwrap_or(format))
        }
        Err(fault) => (fault.line, format),
    };
    let entry = draft.and_then(|draft| draft.into_entry(format, declarations, options));
    entry.unwrap_or_else(|fault| Entry { line, ..Entry::bad(fault, format) })
}
