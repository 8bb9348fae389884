//! Eight queens, none attacking another: primary and secondary items.

use quadrille_dlx::{Error, Problem};

#[derive(PartialEq, Eq, Hash)]
enum Line {
    Rank(i32),
    File(i32),
    Up(i32),
    Down(i32),
}

/// An option is a queen's rank and file.
fn queens(n: i32) -> Result<Problem<Line, (i32, i32)>, Error> {
    use Line::{Down, File, Rank, Up};
    let mut builder = Problem::builder();
    builder.primary((0..n).flat_map(|i| [Rank(i), File(i)]))?;
    // A diagonal may stay empty, so it is secondary.
    builder.secondary((0..2 * n - 1).flat_map(|i| [Up(i), Down(i - (n - 1))]))?;
    for rank in 0..n {
        for file in 0..n {
            builder.option(
                (rank, file),
                [Rank(rank), File(file), Up(rank + file), Down(rank - file)],
            )?;
        }
    }
    Ok(builder.build())
}

fn main() -> Result<(), Error> {
    let problem = queens(8)?;
    for &(_, file) in problem.solutions().next().unwrap_or_default() {
        println!("{}", (0..8).map(|f| if f == file { " Q" } else { " ." }).collect::<String>());
    }
    println!("{} solutions", problem.count());
    Ok(())
}

#[test]
fn the_counts_are_those_of_oeis_a000170() {
    assert_eq!([3, 4, 8, 10].map(|n| queens(n).unwrap().count()), [0, 2, 92, 724]);
}
