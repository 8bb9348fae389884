//! Lists of cells: a row, a column and a value for each clue.

use std::collections::HashSet;

use super::chunk::{Body, Found};
use super::window::Window;
use crate::classify::{Class, Line};
use crate::format::Format;
use crate::passage::Token;

/// Fewer triples than this are a header, or chance.
const FEWEST: usize = 4;

/// The cells on a line: `1 2 5`, `125 136 147 158`, or facts such as `initial(1,2,5).`
fn triples(line: &Line) -> Option<Vec<[Token; 3]>> {
    let (passage, text) = (&line.row.line, line.text());
    let triple = |text: &str| -> Option<[Token; 3]> {
        let parts = text.split([' ', '\t', ',']).filter(|part| !part.is_empty()).take(4);
        let number = |part| Some(Token::new(passage, part)).filter(|_| part.parse::<u8>().is_ok());
        parts.map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let packed =
        |word: &str| Token::new(passage, word).unpacked().collect::<Vec<_>>().try_into().ok();
    match &line.class {
        Class::Numbers(numbers) if numbers.len() == 3 => Some(vec![triple(text)?]),
        Class::Numbers(_) | Class::Cells if text.len() == 3 && text.parse::<u16>().is_ok() => {
            Some(vec![packed(text)?])
        }
        Class::Cells if line.row.is_list_of_cells() => {
            text.split([' ', ',']).filter(|word| !word.is_empty()).map(packed).collect()
        }
        Class::Cells | Class::Prose | Class::Puzzles(_)
            if text.contains('(') && !line.is_comment() =>
        {
            text.split('(').skip(1).map(|fact| triple(fact.split_once(')')?.0)).collect()
        }
        _ => None,
    }
}

/// Splits off the list that starts the window. A gap ends it only if a cell then comes again.
pub(super) fn split(window: &mut Window) -> Option<Found> {
    if !window.options.allows(&[Format::Spaced]) {
        return None;
    }
    triples(&*window.get(0)?)?;
    let (mut cells, mut strays, mut end) = (Vec::new(), Vec::new(), 0);
    let mut seen = HashSet::new();
    while let Some((start, _)) = window.next_filled(end) {
        // One group of lines, up to a gap.
        let (mut group, mut odd, mut pending, mut group_end) = (vec![], vec![], None, start);
        for index in start.. {
            let Some(line) = window.get(index) else { break };
            match triples(&line) {
                Some(found) => {
                    group.extend(found);
                    odd.extend(pending.take());
                    group_end = index + 1;
                }
                None if line.is_comment() => {}
                None if matches!(line.class, Class::Numbers(_) | Class::Cells | Class::Prose)
                    && pending.is_none()
                    && !group.is_empty() =>
                {
                    pending = Some(line.raw.clone());
                }
                None => break,
            }
        }
        let place =
            |[row, column, _]: &[Token; 3]| (row.text().to_owned(), column.text().to_owned());
        let goes_back =
            group.first().map(place).zip(cells.last().map(place)).is_some_and(|(next, last)| {
                next.0.parse::<u8>().ok() < last.0.parse().ok() && group.len() > 9
            });
        if group.is_empty() || goes_back || group.iter().any(|cell| seen.contains(&place(cell))) {
            break;
        }
        // What is left of a last line, before a gap.
        let is_last =
            window.get(group_end + 1).is_none_or(|line| matches!(line.class, Class::Blank));
        let is_torn = window.get(group_end).is_some_and(
            |line| matches!(&line.class, Class::Numbers(numbers) if numbers.len() == 2),
        );
        if is_last && is_torn {
            odd.extend(pending);
            group_end += 1;
        }
        seen.extend(group.iter().map(place));
        cells.extend(group);
        strays.extend(odd);
        end = group_end;
    }
    (cells.len() >= FEWEST && 4 * strays.len() < cells.len())
        .then(|| Found::one(Body::List(cells, strays), end))
}
