//! Queens on a square board, one in each row, none attacking another.
//!
//! A move is the column of the next row's queen. [`Queens`] and [`UniqueQueens`] are the fastest
//! to count and list; [`GuidedQueens`] finds placements on boards of any size at once.

mod drawing;
mod guess;
mod guided;
mod symmetry;
mod unique;

use statewalk::{Bits, Problem};

use crate::InputError;
pub use guided::{GuidedQueens, Placement};
pub use unique::{SmallPlacement, UniqueQueens};

/// The placements on a board whose rows fit in a word, in lexicographic order.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::queens::Queens;
///
/// let queens = Queens::new(8)?;
/// assert_eq!(Search::new(&queens).count()?.proved()?, 92u32.into());
/// assert_eq!(Search::new(&queens.unique()).count()?.proved()?, 12u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Queens {
    size: u32,
    whole_row: u32,
    /// The column that is its own mirror image, as a bit; 0 on an even board.
    middle: u32,
}

/// The squares of the next row that are attacked from above, from the left and from the right.
#[derive(Debug, Clone, Copy, Default)]
pub struct Attacks {
    columns: u32,
    left: u32,
    right: u32,
}

impl Queens {
    /// The most queens; [`GuidedQueens`] takes more.
    pub const MAX_SIZE: u32 = u32::BITS;

    /// The puzzle with `size` queens, rows and columns.
    pub fn new(size: u32) -> Result<Self, InputError> {
        check_size(size, Self::MAX_SIZE)?;
        let whole_row = u32::MAX >> (u32::BITS - size);
        Ok(Self { size, whole_row, middle: (size % 2) << (size / 2) })
    }

    /// Keeps one placement of each class under rotation and reflection.
    pub fn unique(self) -> UniqueQueens {
        UniqueQueens::new(self)
    }

    #[inline]
    fn safe_squares(&self, attacks: &Attacks) -> u32 {
        self.whole_row & !(attacks.columns | attacks.left | attacks.right)
    }
}

impl Problem for Queens {
    type State = Attacks;
    type Move = u32;

    fn start(&self) -> Attacks {
        Attacks::default()
    }

    #[inline]
    fn moves<'p>(&'p self, attacks: &Attacks) -> impl Iterator<Item = u32> + use<'p> {
        Bits(self.safe_squares(attacks).into())
    }

    #[inline]
    fn apply(&self, attacks: &mut Attacks, column: &u32) -> bool {
        let queen = 1 << column;
        attacks.columns |= queen;
        attacks.left = (attacks.left | queen) << 1;
        attacks.right = (attacks.right | queen) >> 1;
        true
    }

    #[inline]
    fn is_goal(&self, attacks: &Attacks) -> bool {
        attacks.columns == self.whole_row
    }

    fn has_fixed_length(&self) -> bool {
        true
    }

    /// While the board is its own mirror image, a queen on the left stands for one on the right.
    #[inline]
    fn multiplicity(&self, attacks: &Attacks, column: &u32) -> u32 {
        if attacks.columns & !self.middle != 0 {
            return 1;
        }
        let mirrored = self.size - 1 - column;
        u32::from(*column <= mirrored) + u32::from(*column < mirrored)
    }
}

fn check_size(size: u32, limit: u32) -> Result<(), InputError> {
    match size {
        0 => Err(InputError::new("the board needs at least one queen")),
        _ if size > limit => Err(InputError::new(format!("the limit is {limit} queens"))),
        _ => Ok(()),
    }
}
