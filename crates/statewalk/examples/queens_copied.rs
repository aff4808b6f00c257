//! Queens with a small state that is copied for each move. This is the fastest way to count.

use statewalk::{Bits, Error, Problem, Search};

/// A board of fewer than 32 rows.
struct Queens {
    size: u32,
}

/// The squares of the next row that are attacked from above, from the left and from the right.
#[derive(Clone, Default)]
struct Attacks {
    columns: u32,
    left: u32,
    right: u32,
}

impl Queens {
    fn whole_row(&self) -> u32 {
        (1 << self.size) - 1
    }
}

impl Problem for Queens {
    type State = Attacks;
    /// The column of the next queen.
    type Move = u32;

    fn start(&self) -> Attacks {
        Attacks::default()
    }

    fn moves<'p>(&'p self, attacks: &Attacks) -> impl Iterator<Item = u32> + use<'p> {
        let attacked = attacks.columns | attacks.left | attacks.right;
        Bits((self.whole_row() & !attacked).into())
    }

    fn apply(&self, attacks: &mut Attacks, column: &u32) -> bool {
        let queen = 1 << column;
        attacks.columns |= queen;
        attacks.left = (attacks.left | queen) << 1;
        attacks.right = (attacks.right | queen) >> 1;
        true
    }

    fn is_goal(&self, attacks: &Attacks) -> bool {
        attacks.columns == self.whole_row()
    }
}

fn main() -> Result<(), Error> {
    let count = Search::new(&Queens { size: 12 }).threads(0).count()?.proved()?;
    println!("12 queens can be placed in {count} ways.");
    Ok(())
}
