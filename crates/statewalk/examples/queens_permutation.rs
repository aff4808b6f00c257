//! Queens as a permutation of the columns, which leaves only the diagonals to check.

use statewalk::{Error, Permutations, Search};

fn main() -> Result<(), Error> {
    let queens = Permutations::new(8, |placed, column| {
        let mut rows_above = (1..).zip(placed.iter().rev());
        rows_above.all(|(distance, other)| other.abs_diff(column) != distance)
    });
    let search = Search::new(&queens);
    println!("The first of {} placements:", search.count()?.proved()?);
    if let Some(solution) = search.first()?.proved()? {
        println!("{:?}", solution.moves());
    }
    Ok(())
}
