//! What `read` and `damage` ask of the reader.

use quadrille_formats::{Format, Options, escape, parse_symbols, read_puzzles, write_puzzle};
use quadrille_sudoku::{Rule, Shape};

/// Mostly no options at all; now and then a format, a box shape, symbols or a rule.
pub fn options(choice: u8) -> Options {
    let mut options = Options::default();
    options.from = Format::ALL.get(usize::from(choice % 64)).copied();
    options.shape = Shape::new(2, 3).ok().filter(|_| choice % 29 == 0);
    options.symbols = parse_symbols("= é | 10").ok().filter(|_| choice % 31 == 0);
    options.answers = choice % 37 == 0;
    options.rules = if choice % 41 == 0 { vec![Rule::Windoku] } else { Vec::new() };
    options
}

/// Any bytes give at least one entry, every fault can be shown, and every puzzle can be written.
pub fn read(bytes: &[u8], options: &Options) {
    let mut count = 0;
    for entry in read_puzzles(bytes, options) {
        count += 1;
        assert!(count <= bytes.len() + 1, "the reader is not moving on");
        match &entry.puzzle {
            Ok(puzzle) => {
                entry.place(puzzle.shape().cell_count() - 1);
                let mut text = String::new();
                entry.style.push_puzzle(&mut text, puzzle);
                entry.tags.attach(&mut text, 0, entry.style.format);
                if count == 1 {
                    let json = write_puzzle(puzzle, Format::Json).unwrap();
                    let copy = read_puzzles(json.as_bytes(), &Options::default()).next().unwrap();
                    assert_eq!(copy.puzzle.as_ref().unwrap(), puzzle);
                }
            }
            Err(bad) => {
                assert!(bad.line > 0 && bad.excerpt.get(bad.span.clone()).is_some());
                assert_eq!(escape(&bad.to_string()), bad.to_string());
            }
        }
    }
    assert!(count > 0);
}
