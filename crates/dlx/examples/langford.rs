//! Langford pairs: two each of 1 to n in a row, with k places between the two ks.

use quadrille_dlx::{Error, Problem};

#[derive(PartialEq, Eq, Hash)]
enum Item {
    Number(usize),
    Place(usize),
}

/// An option is a number and its two places.
fn langford(n: usize) -> Result<Problem<Item, (usize, [usize; 2])>, Error> {
    use Item::{Number, Place};
    let mut builder = Problem::builder();
    builder.primary((1..=n).map(Number))?.primary((0..2 * n).map(Place))?;
    for k in 1..=n {
        for (left, right) in (0..).zip(k + 1..2 * n) {
            builder.option((k, [left, right]), [Number(k), Place(left), Place(right)])?;
        }
    }
    Ok(builder.build())
}

fn main() -> Result<(), Error> {
    let problem = langford(8)?;
    for solution in problem.solutions().take(3) {
        let mut row = [0; 16];
        for &(k, [left, right]) in solution {
            (row[left], row[right]) = (k, k);
        }
        println!("{row:?}");
    }
    println!("{} rows, counting reversals", problem.count());
    Ok(())
}

#[test]
fn the_counts_are_twice_those_of_oeis_a014552() {
    assert_eq!([3, 5, 7, 8].map(|n| langford(n).unwrap().count()), [2, 0, 52, 300]);
}
