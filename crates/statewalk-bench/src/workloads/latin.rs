//! Backtracking in place: Latin rectangles whose first row and column are in order.

use std::hint::black_box;

use statewalk::{Bits, Problem};

use super::{RECURSION, RECURSION_GOAL, count};
use crate::row::{Peer, Row, Statewalk};

const SIZE: [usize; 2] = [5, 7];
const MAX_SIDE: usize = 16;

pub const ROWS: &[Row] = &[Row {
    name: "latin",
    work: "Count reduced 5x7 Latin rectangles (in place)",
    peer: Peer::Rust(RECURSION, || {
        let latin = Latin::new(black_box(SIZE));
        recurse(&latin.open_cells, &mut latin.start())
    }),
    statewalk: Statewalk::Library(|threads| count(&Latin::new(black_box(SIZE)), threads)),
    goal: RECURSION_GOAL,
}];

struct Latin {
    symbols: usize,
    open_cells: Vec<[usize; 2]>,
}

/// The symbols that each row and column still lacks.
#[derive(Clone)]
struct Grid {
    rows: [u32; MAX_SIDE],
    columns: [u32; MAX_SIDE],
    filled: usize,
}

impl Latin {
    fn new([rows, columns]: [usize; 2]) -> Self {
        let cells = (1..rows).flat_map(|row| (1..columns).map(move |column| [row, column]));
        Self { symbols: columns, open_cells: cells.collect() }
    }
}

impl Grid {
    #[inline]
    fn candidates(&self, [row, column]: [usize; 2]) -> Bits {
        Bits((self.rows[row] & self.columns[column]).into())
    }

    #[inline]
    fn toggle(&mut self, [row, column]: [usize; 2], symbol: u32) {
        self.rows[row] ^= 1 << symbol;
        self.columns[column] ^= 1 << symbol;
    }
}

impl Problem for Latin {
    type State = Grid;
    type Move = u32;
    const IN_PLACE: bool = true;

    fn start(&self) -> Grid {
        let lacking = std::array::from_fn(|line| ((1 << self.symbols) - 1) & !(1 << line));
        Grid { rows: lacking, columns: lacking, filled: 0 }
    }

    #[inline]
    fn moves<'p>(&'p self, grid: &Grid) -> impl Iterator<Item = u32> + use<'p> {
        self.open_cells.get(grid.filled).map_or(Bits(0), |&cell| grid.candidates(cell))
    }

    #[inline]
    fn apply(&self, grid: &mut Grid, &symbol: &u32) -> bool {
        grid.toggle(self.open_cells[grid.filled], symbol);
        grid.filled += 1;
        true
    }

    #[inline]
    fn undo(&self, grid: &mut Grid, &symbol: &u32) {
        grid.filled -= 1;
        grid.toggle(self.open_cells[grid.filled], symbol);
    }

    #[inline]
    fn is_goal(&self, grid: &Grid) -> bool {
        grid.filled == self.open_cells.len()
    }
}

fn recurse(cells: &[[usize; 2]], grid: &mut Grid) -> u64 {
    let Some((&cell, rest)) = cells.split_first() else { return 1 };
    let mut total = 0;
    for symbol in grid.candidates(cell) {
        grid.toggle(cell, symbol);
        total += recurse(rest, grid);
        grid.toggle(cell, symbol);
    }
    total
}
