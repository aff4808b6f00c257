//! Large boards, searched outward from a good guess.

use statewalk::Problem;

use super::check_size;
use super::guess::{Diagonals, guess};
use super::symmetry::{is_least_image, least_image};
use crate::InputError;

const VACANT: u32 = u32::MAX;

/// The placements on a board of any size. Each row first tries the column that a quick guess
/// gives it, so the first placement takes time in proportion to the size.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::queens::GuidedQueens;
///
/// let queens = GuidedQueens::new(1000)?;
/// assert_eq!(Search::new(&queens).any()?.answer.unwrap().moves().len(), 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct GuidedQueens {
    /// A different column for each row. It only orders the moves, so it need not be a solution.
    guess: Vec<u32>,
    is_unique: bool,
}

/// The queens placed so far by [`GuidedQueens`].
#[derive(Debug, Clone)]
pub struct Placement {
    columns: Vec<u32>,
    /// The row of each column's queen, or `VACANT`.
    rows: Vec<u32>,
    diagonals: Diagonals,
    /// How many rows from the top follow the guess.
    as_guessed: usize,
}

impl GuidedQueens {
    /// The most queens.
    pub const MAX_SIZE: u32 = 1_000_000;

    /// The puzzle with `size` queens, rows and columns.
    pub fn new(size: u32) -> Result<Self, InputError> {
        check_size(size, Self::MAX_SIZE)?;
        Ok(Self { guess: guess(size), is_unique: false })
    }

    /// Keeps one placement of each class under rotation and reflection.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { guess: least_image(&self.guess), is_unique: true }
    }
}

impl Problem for GuidedQueens {
    type State = Placement;
    type Move = u32;

    const IN_PLACE: bool = true;

    fn start(&self) -> Placement {
        let size = self.guess.len();
        let (columns, rows) = (Vec::with_capacity(size), vec![VACANT; size]);
        Placement { columns, rows, diagonals: Diagonals::new(size), as_guessed: 0 }
    }

    /// Leaving out the columns of the rows that follow the guess keeps backtracking near the
    /// bottom of a huge board as cheap as on a small one.
    #[inline]
    fn moves<'p>(&'p self, placement: &Placement) -> impl Iterator<Item = u32> + use<'p> {
        let (above, below) = self.guess.split_at(placement.columns.len());
        below.iter().chain(&above[placement.as_guessed..]).copied()
    }

    #[inline]
    fn apply(&self, placement: &mut Placement, &column: &u32) -> bool {
        let row = placement.columns.len();
        if placement.rows[column as usize] != VACANT || placement.diagonals.crowd(row, column) > 0 {
            return false;
        }
        placement.columns.push(column);
        placement.rows[column as usize] = row as u32;
        placement.diagonals.add(row, column);
        if placement.as_guessed == row && self.guess[row] == column {
            placement.as_guessed += 1;
        }
        true
    }

    #[inline]
    fn undo(&self, placement: &mut Placement, &column: &u32) {
        placement.columns.pop();
        let row = placement.columns.len();
        placement.rows[column as usize] = VACANT;
        placement.diagonals.remove(row, column);
        placement.as_guessed = placement.as_guessed.min(row);
    }

    #[inline]
    fn is_goal(&self, placement: &Placement) -> bool {
        placement.columns.len() == self.guess.len()
            && (!self.is_unique || is_least_image(&placement.columns, &placement.rows))
    }

    fn has_fixed_length(&self) -> bool {
        true
    }
}
