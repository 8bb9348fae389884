//! A shift roster: multiplicities and costs.
//!
//! Each of six days needs two people, and each of six people works two days. Everyone has a day
//! that they would like best, and a shift costs more the further it is from that day.

use std::ops::RangeInclusive;

use quadrille_dlx::{Error, Problem};

const DAYS: [&str; 6] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
const FAVOURITE_DAYS: [usize; 6] = [0, 0, 2, 3, 3, 5];

#[derive(PartialEq, Eq, Hash)]
enum Item {
    Day(usize),
    Person(usize),
}

/// An option is a day and someone who works on it. Everyone works some number of `shifts`.
fn roster(shifts: RangeInclusive<u32>) -> Result<Problem<Item, (usize, usize)>, Error> {
    use Item::{Day, Person};
    let mut builder = Problem::builder();
    builder.primary_times((0..DAYS.len()).map(Day), 2..=2)?;
    builder.primary_times((0..FAVOURITE_DAYS.len()).map(Person), shifts)?;
    for day in 0..DAYS.len() {
        for (person, favourite) in FAVOURITE_DAYS.into_iter().enumerate() {
            let shift = builder.option((day, person), [Day(day), Person(person)])?;
            builder.cost(shift, day.abs_diff(favourite) as u64)?;
        }
    }
    Ok(builder.build())
}

fn main() -> Result<(), Error> {
    let problem = roster(2..=2)?;
    for (cost, shifts) in problem.cheapest(1) {
        println!("The best of {} rosters costs {cost}:", problem.count());
        for pair in shifts.chunks(2) {
            println!("{}: persons {} and {}", DAYS[pair[0].0], pair[0].1 + 1, pair[1].1 + 1);
        }
    }
    Ok(())
}

#[test]
fn the_counts_are_the_known_ones() {
    // 6×6 matrices of 0 and 1 with two 1s in each row and column: OEIS A001499.
    assert_eq!(roster(2..=2).unwrap().count(), 67_950);
    // With no limit on shifts, each day has any of the 15 pairs.
    assert_eq!(roster(0..=6).unwrap().count(), 15u64.pow(6));
}
