//! The puzzle with only a few tiles told apart, where only their slides are paid for.

use statewalk::{Abstraction, Bits};

use super::Board;

/// An entry holds the cells of the pattern's tiles, and its variant is the cell of the gap.
pub(super) struct Pattern<'a> {
    homes: &'a [u8],
    gap_home: usize,
    width: usize,
    cells: usize,
    bits: usize,
    /// Sets of cells.
    all: u64,
    first_column: u64,
    last_column: u64,
}

/// The bits that an entry spends on each tile.
pub(super) fn bits_per_cell(board: &Board) -> usize {
    board.cells().next_power_of_two().ilog2().max(4) as usize
}

impl<'a> Pattern<'a> {
    /// The most cells of a board that has patterns.
    pub const MAX_CELLS: usize = 64;

    pub fn new(goal: &Board, homes: &'a [u8]) -> Self {
        let (width, cells) = (goal.width, goal.cells());
        let first_column = (0..cells).step_by(width).map(|cell| 1u64 << cell).sum();
        Self {
            homes,
            gap_home: goal.cell_of(0),
            width,
            cells,
            bits: bits_per_cell(goal),
            all: u64::MAX >> (64 - cells),
            first_column,
            last_column: first_column << (width - 1),
        }
    }

    /// Each tile's shift within `entry`, and its cell.
    #[inline(always)]
    fn tiles(&self, entry: usize) -> impl Iterator<Item = (usize, usize)> {
        let shifts = (0..self.homes.len()).map(|tile| tile * self.bits);
        shifts.map(move |shift| (shift, entry >> shift & ((1 << self.bits) - 1)))
    }

    /// The cells above, below, left of and right of `cells`; the second set may overrun the board.
    #[inline(always)]
    fn neighbors(&self, cells: u64) -> [u64; 4] {
        let (left, right) = ((cells & !self.first_column) >> 1, (cells & !self.last_column) << 1);
        [cells >> self.width, cells << self.width, left, right]
    }
}

impl Abstraction for Pattern<'_> {
    fn entries(&self) -> usize {
        1 << (self.bits * self.homes.len())
    }

    fn variants(&self) -> usize {
        self.cells
    }

    fn goals(&self) -> impl Iterator<Item = (usize, usize)> {
        let entry =
            self.homes.iter().rfold(0, |entry, &home| entry << self.bits | usize::from(home));
        std::iter::once((entry, self.gap_home))
    }

    /// The gap roams for free among the other tiles.
    #[inline(always)]
    fn free_variants(&self, entry: usize, gap: usize) -> u64 {
        let open = self.tiles(entry).fold(self.all, |open, (_, cell)| open & !(1 << cell));
        let mut region = 1 << gap;
        loop {
            let grown = self.neighbors(region).iter().fold(region, |all, side| all | side) & open;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    #[inline(always)]
    fn predecessors(&self, entry: usize, gaps: u64, mut visit: impl FnMut(usize, usize, u8)) {
        let (mut taken, mut shifts) = (0, [0u8; Self::MAX_CELLS]);
        for (shift, cell) in self.tiles(entry) {
            taken |= 1 << cell;
            shifts[cell % Self::MAX_CELLS] = shift as u8;
        }
        let strides = [self.width as isize, -(self.width as isize), 1, -1];
        for (beside_gap, stride) in self.neighbors(gaps).into_iter().zip(strides) {
            for cell in Bits(beside_gap & taken) {
                let cell = cell as usize;
                visit(entry.wrapping_add_signed(stride << shifts[cell]), cell, 1);
            }
        }
    }
}
