//! Boards as people write them, and which of them can reach each other.

use std::fmt::Display;

use super::{Large, Places};
use crate::InputError;

/// A rectangle of tiles numbered from 1, and one gap, 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    pub(super) width: usize,
    pub(super) tiles: Vec<u8>,
}

impl Board {
    /// The most cells of a board.
    pub const MAX_CELLS: usize = Large::MAX_CELLS;

    /// Takes the tiles row by row. Without a `width`, the board must be square.
    pub fn new(tiles: &[usize], width: Option<usize>) -> Result<Self, InputError> {
        let refuse = |cause: &dyn Display| Err(InputError::new(cause));
        let (cells, limit) = (tiles.len(), Self::MAX_CELLS);
        if !(2..=limit).contains(&cells) {
            return refuse(&format_args!("a board has 2 to {limit} cells, but this has {cells}"));
        }
        let width = match width {
            Some(width) if cells.is_multiple_of(width) => width,
            Some(width) => {
                return refuse(&format_args!("{cells} cells do not fill rows of {width}"));
            }
            None if cells.isqrt().pow(2) == cells => cells.isqrt(),
            None => return refuse(&format_args!("{cells} cells make no square; give the width")),
        };
        let mut is_seen = vec![false; cells];
        for &tile in tiles {
            match is_seen.get_mut(tile).map(|is_seen| std::mem::replace(is_seen, true)) {
                Some(false) => {}
                Some(true) => return refuse(&format_args!("{tile} appears twice")),
                None => {
                    let last = cells - 1;
                    return refuse(&format_args!(
                        "{cells} cells hold 0 (the gap) to {last}, but not {tile}"
                    ));
                }
            }
        }
        Ok(Self { width, tiles: tiles.iter().map(|&tile| tile as u8).collect() })
    }

    /// The board of the same shape that reads 0, 1, 2, ...
    pub fn sorted(&self) -> Self {
        Self { width: self.width, tiles: (0..self.cells() as u8).collect() }
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.tiles.len()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells() / self.width
    }

    pub(super) fn cell_of(&self, tile: u8) -> usize {
        self.tiles.iter().position(|&other| other == tile).expect("a board has every tile")
    }

    /// The rows and columns between two cells.
    pub(super) fn distance(&self, one: usize, other: usize) -> usize {
        let width = self.width;
        (one / width).abs_diff(other / width) + (one % width).abs_diff(other % width)
    }

    /// Each slide swaps two cells and moves the gap by one, so the two parities change together.
    /// That is the only obstacle, except in a single line, where tiles cannot pass each other.
    pub(super) fn can_reach(&self, goal: &Self) -> bool {
        let homes: Vec<_> = self.tiles.iter().map(|&tile| goal.cell_of(tile)).collect();
        if self.width == 1 || self.height() == 1 {
            let gap = goal.cell_of(0);
            return homes.iter().filter(|&&home| home != gap).is_sorted();
        }
        let inversions = (homes.iter().enumerate())
            .map(|(cell, home)| homes[..cell].iter().filter(|&earlier| earlier > home).count());
        (inversions.sum::<usize>() + self.distance(self.cell_of(0), goal.cell_of(0)))
            .is_multiple_of(2)
    }
}
