//! A square with a different word in each row and column: colours.
//!
//! A cell is a secondary item whose colour is its letter, so the two words that cross there may
//! share it only if they agree.

use quadrille_dlx::{Colour, Error, Problem};

const WORDS: [&str; 18] = [
    "ace", "ago", "ape", "are", "bad", "bed", "car", "cat", "dew", "ear", "ore", "owe", "red",
    "tea", "ten", "toe", "wed", "cow",
];

#[derive(PartialEq, Eq, Hash)]
enum Item {
    /// Rows are 0 to 2, and columns 3 to 5.
    Slot(usize),
    Cell(usize, usize),
    Word(&'static str),
}

/// An option is a slot and its word.
fn word_square() -> Result<Problem<Item, (usize, &'static str)>, Error> {
    use Item::{Cell, Slot, Word};
    let mut builder = Problem::builder();
    builder.primary((0..6).map(Slot))?;
    builder.secondary((0..9).map(|at| Cell(at / 3, at % 3)))?.secondary(WORDS.map(Word))?;
    for slot in 0..6 {
        for word in WORDS {
            let cell =
                |place: usize| if slot < 3 { Cell(slot, place) } else { Cell(place, slot - 3) };
            let letters =
                word.char_indices().map(|(place, c)| (cell(place), Some(Colour::from(c))));
            builder.coloured_option(
                (slot, word),
                letters.chain([(Slot(slot), None), (Word(word), None)]),
            )?;
        }
    }
    Ok(builder.build())
}

fn main() -> Result<(), Error> {
    let problem = word_square()?;
    for solution in problem.solutions() {
        solution[..3].iter().for_each(|(_, word)| println!("{word}"));
        println!();
    }
    println!("{} squares", problem.count());
    Ok(())
}

#[test]
fn the_count_is_that_of_trying_every_three_rows() {
    let n = WORDS.len();
    let is_square = |&pick: &usize| {
        let rows = [pick % n, pick / n % n, pick / n / n].map(|at| WORDS[at].to_owned());
        let columns = [0, 1, 2].map(|at| rows.iter().map(|row| &row[at..=at]).collect::<String>());
        WORDS.iter().filter(|&word| rows.iter().chain(&columns).any(|line| line == word)).count()
            == 6
    };
    let expected = (0..n * n * n).filter(is_square).count() as u64;
    assert!(expected > 0);
    assert_eq!(word_square().unwrap().count(), expected);
}
