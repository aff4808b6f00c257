//! A guess at a placement, by swapping queens' columns so that fewer share a diagonal.

use fastrand::Rng;

/// Small boards have few placements and many dead ends, so they may need many fresh starts.
const ATTEMPTS: usize = 200;
/// How many random columns a row tries before it settles for an attacked one.
const TRIES_FOR_A_ROW: usize = 64;
/// How many swaps an attempt may try for each queen.
const SWAPS_FOR_A_QUEEN: usize = 100;

/// How many queens stand on each diagonal.
#[derive(Debug, Clone)]
pub(super) struct Diagonals {
    size: usize,
    queens: Vec<u32>,
}

impl Diagonals {
    pub fn new(size: usize) -> Self {
        Self { size, queens: vec![0; 4 * size] }
    }

    #[inline]
    fn through(&self, row: usize, column: u32) -> [usize; 2] {
        [row + column as usize, 3 * self.size + row - column as usize]
    }

    /// The queens on both diagonals through a square. One on the square itself counts twice.
    #[inline]
    pub fn crowd(&self, row: usize, column: u32) -> u32 {
        self.through(row, column).iter().map(|&diagonal| self.queens[diagonal]).sum()
    }

    #[inline]
    pub fn add(&mut self, row: usize, column: u32) {
        self.through(row, column).iter().for_each(|&diagonal| self.queens[diagonal] += 1);
    }

    #[inline]
    pub fn remove(&mut self, row: usize, column: u32) {
        self.through(row, column).iter().for_each(|&diagonal| self.queens[diagonal] -= 1);
    }
}

/// A different column for each row, nearly always with no attack if that is possible.
pub(super) fn guess(size: u32) -> Vec<u32> {
    let mut random = Rng::with_seed(0);
    let mut columns: Vec<u32> = (0..size).collect();
    for _ in 0..ATTEMPTS {
        let mut diagonals = scatter(&mut columns, &mut random);
        if repair(&mut columns, &mut diagonals, &mut random) {
            break;
        }
    }
    columns
}

/// Gives each row a random column, a safe one if it finds one. Few rows do not, on any board.
fn scatter(columns: &mut [u32], random: &mut Rng) -> Diagonals {
    let mut diagonals = Diagonals::new(columns.len());
    for row in 0..columns.len() {
        for _ in 0..TRIES_FOR_A_ROW {
            columns.swap(row, pick(row, columns.len(), random));
            if diagonals.crowd(row, columns[row]) == 0 {
                break;
            }
        }
        diagonals.add(row, columns[row]);
    }
    diagonals
}

/// Swaps each attacked queen with a random other until both are safe, which never puts a third
/// under attack. Returns whether all ended safe.
fn repair(columns: &mut [u32], diagonals: &mut Diagonals, random: &mut Rng) -> bool {
    let mut swaps = 0..SWAPS_FOR_A_QUEEN * columns.len();
    let is_safe =
        |columns: &[u32], diagonals: &Diagonals, row| diagonals.crowd(row, columns[row]) == 2;
    for row in 0..columns.len() {
        while !is_safe(columns, diagonals, row) {
            if swaps.next().is_none() {
                return false;
            }
            let pair = [row, (row + pick(1, columns.len(), random)) % columns.len()];
            swap(columns, diagonals, pair);
            if !pair.iter().all(|&row| is_safe(columns, diagonals, row)) {
                swap(columns, diagonals, pair);
            }
        }
    }
    true
}

fn swap(columns: &mut [u32], diagonals: &mut Diagonals, pair: [usize; 2]) {
    pair.iter().for_each(|&row| diagonals.remove(row, columns[row]));
    columns.swap(pair[0], pair[1]);
    pair.iter().for_each(|&row| diagonals.add(row, columns[row]));
}

/// Draws 32 bits whatever the width of `usize`, so that the guess is the same on every machine.
fn pick(from: usize, below: usize, random: &mut Rng) -> usize {
    random.u32(from as u32..below as u32) as usize
}
