//! Two ways to store the cell of each tile.
//!
//! Tiles are stored by *slot*: the gap has slot 0, and the tiles of a pattern have slots in a row.

use std::hash::Hash;
use std::ops::Range;

use statewalk::keys::{self, Keys};

use super::Position;

/// The cell of each tile: [`Small`] or [`Large`].
pub trait Places: Copy + Eq + Hash + Send + Sync {
    /// The most cells that fit.
    const MAX_CELLS: usize;

    /// Stores the cell of each slot.
    fn new(cells: &[u8]) -> Self;

    /// Where the tile in `slot` is.
    fn cell(&self, slot: usize) -> usize;

    /// Moves the tile at `cell` into the gap, and returns its slot.
    fn slide(&mut self, cell: u8) -> usize;

    /// The cells of `slots` as one number, `bits` for each and the first lowest. Boards of up to
    /// 16 cells use 4 bits.
    fn entry(&self, slots: Range<usize>, bits: usize) -> usize;

    /// Keys that tell apart the boards of this many cells that can reach each other.
    fn keys(cells: usize) -> impl Keys<Position<Self>>;
}

/// Up to 16 cells, in one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Small(u64);

/// Up to 128 cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Large([u8; 128]);

const ONES: u64 = 0x1111_1111_1111_1111;

/// Beyond this, a bit for each board takes gigabytes, so ranking would be wasted work.
const MAX_RANKED_CELLS: usize = 12;

impl Small {
    /// A number below `cells! / 2`. Parity decides the last two tiles, so they are left out.
    #[inline(always)]
    fn rank(self, cells: usize) -> u64 {
        // For each cell, how many lower cells are not yet taken.
        let mut free_below = 0xfedc_ba98_7654_3210_u64;
        let mut rest = self.0;
        (3..cells.max(3) as u64 + 1).rev().fold(0, |rank, choices| {
            let shift = 4 * (rest & 15);
            let digit = free_below >> shift & 15;
            free_below -= ONES << 4 << shift;
            rest >>= 4;
            rank * choices + digit
        })
    }
}

impl Places for Small {
    const MAX_CELLS: usize = 16;

    fn new(cells: &[u8]) -> Self {
        Self(cells.iter().rfold(0, |word, &cell| word << 4 | u64::from(cell)))
    }

    #[inline(always)]
    fn cell(&self, slot: usize) -> usize {
        (self.0 >> (4 * slot) & 15) as usize
    }

    #[inline(always)]
    fn slide(&mut self, cell: u8) -> usize {
        // The lowest digit that is zero is the first to borrow.
        let differences = self.0 ^ (ONES * u64::from(cell));
        let slot = (differences.wrapping_sub(ONES) & !differences & ONES << 3).trailing_zeros() / 4;
        let change = differences & 15;
        self.0 ^= change | change << (4 * slot);
        slot as usize
    }

    #[inline(always)]
    fn entry(&self, slots: Range<usize>, _: usize) -> usize {
        (self.0 >> (4 * slots.start) & ((1 << (4 * (slots.end - slots.start))) - 1)) as usize
    }

    fn keys(cells: usize) -> impl Keys<Position<Self>> {
        let is_ranked = cells <= MAX_RANKED_CELLS;
        let range = if is_ranked { (3..=cells.max(3) as u64).product() } else { u64::MAX };
        keys::dense(
            range,
            move |position: &Position<Self>| {
                if is_ranked { position.places.rank(cells) } else { position.places.0 }
            },
        )
    }
}

impl Places for Large {
    const MAX_CELLS: usize = 128;

    fn new(cells: &[u8]) -> Self {
        Self(std::array::from_fn(|slot| cells.get(slot).copied().unwrap_or(0)))
    }

    #[inline(always)]
    fn cell(&self, slot: usize) -> usize {
        self.0[slot].into()
    }

    #[inline(always)]
    fn slide(&mut self, cell: u8) -> usize {
        let slot = self.0.iter().position(|&other| other == cell).expect("a tile is at each cell");
        self.0.swap(0, slot);
        slot
    }

    #[inline(always)]
    fn entry(&self, slots: Range<usize>, bits: usize) -> usize {
        self.0[slots].iter().rfold(0, |entry, &cell| entry << bits | usize::from(cell))
    }

    fn keys(_: usize) -> impl Keys<Position<Self>> {
        keys::by(|position: &Position<Self>| position.places)
    }
}
