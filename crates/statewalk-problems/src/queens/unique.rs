//! One placement of each symmetry class, on a board whose rows fit in a word.

use statewalk::{Bits, Problem};

use super::symmetry::is_least_image;
use super::{Attacks, Queens};

const MAX_SIZE: usize = Queens::MAX_SIZE as usize;

/// The placements that come first among their rotations and reflections; see [`Queens::unique`].
#[derive(Debug, Clone)]
pub struct UniqueQueens {
    queens: Queens,
    /// By the first queen's column, the squares of each row that may hold a queen.
    allowed: Vec<[u32; MAX_SIZE + 1]>,
}

/// The queens placed so far by [`UniqueQueens`].
#[derive(Debug, Clone, Copy, Default)]
pub struct SmallPlacement {
    attacks: Attacks,
    placed: u32,
    columns: [u8; MAX_SIZE],
}

impl UniqueQueens {
    /// Some symmetry brings any queen on an edge to the first row. So in a least image none of
    /// them is nearer to a corner than the first queen is to the top left one.
    pub(super) fn new(queens: Queens) -> Self {
        let last = queens.size - 1;
        let sides = 1 | 1 << last;
        let allowed_after = |first: u32| {
            let away_from_corners = (queens.whole_row >> first) & (queens.whole_row << first);
            std::array::from_fn(|row| match row as u32 {
                0 => queens.whole_row >> (queens.size / 2),
                row if row == last => away_from_corners,
                row if row < first || row > last - first => !sides,
                _ => queens.whole_row,
            })
        };
        Self { queens, allowed: (0..=last / 2).map(allowed_after).collect() }
    }

    /// Takes the columns by value so that the search can keep its states in registers.
    #[cold]
    fn is_least(&self, columns: [u8; MAX_SIZE]) -> bool {
        let columns = &columns[..self.queens.size as usize];
        let mut rows = [0; MAX_SIZE];
        (0..).zip(columns).for_each(|(row, &column)| rows[usize::from(column)] = row);
        is_least_image(columns, &rows[..columns.len()])
    }
}

impl Problem for UniqueQueens {
    type State = SmallPlacement;
    type Move = u32;

    fn start(&self) -> SmallPlacement {
        SmallPlacement::default()
    }

    #[inline]
    fn moves<'p>(&'p self, placement: &SmallPlacement) -> impl Iterator<Item = u32> + use<'p> {
        let allowed = self.allowed[usize::from(placement.columns[0])][placement.placed as usize];
        Bits((self.queens.safe_squares(&placement.attacks) & allowed).into())
    }

    #[inline]
    fn apply(&self, placement: &mut SmallPlacement, column: &u32) -> bool {
        placement.columns[placement.placed as usize] = *column as u8;
        placement.placed += 1;
        self.queens.apply(&mut placement.attacks, column)
    }

    #[inline]
    fn is_goal(&self, placement: &SmallPlacement) -> bool {
        self.queens.is_goal(&placement.attacks) && self.is_least(placement.columns)
    }

    fn has_fixed_length(&self) -> bool {
        true
    }
}
