//! What all puzzles with the same goal share: the moves, the distances and the tables.

use std::sync::Arc;

use super::estimator::Estimator;
use super::{Board, Direction, Places, Slide};

/// A goal board, prepared for any number of [`Tiles`](super::Tiles). Clones share its pattern
/// databases, which are the larger the more work all the puzzles made from it promise to be.
#[derive(Debug, Clone)]
pub struct Goal(pub(super) Arc<Frame>);

impl Goal {
    /// Prepares `board` as a goal. No pattern database is built until a search needs it.
    pub fn new(board: Board) -> Self {
        let homes = homes_by_slot(&board);
        let cells = 0..board.cells();
        let distances = (homes.iter())
            .map(|&home| std::array::from_fn(|cell| board.distance(cell, home.into()) as u8))
            .collect();
        let exits = cells.map(|gap| std::array::from_fn(|last| Exits::new(&board, gap, last)));
        let (exits, estimator) = (exits.collect(), Estimator::new(&board, &homes));
        Self(Arc::new(Frame { board, homes, distances, exits, estimator }))
    }
}

#[derive(Debug)]
pub(super) struct Frame {
    pub board: Board,
    /// The goal's cell for each slot.
    pub homes: Vec<u8>,
    /// For each slot, how far each cell is from its home.
    pub distances: Vec<[u8; Board::MAX_CELLS]>,
    /// For each cell of the gap and each direction of the last slide, or [`NO_SLIDE`].
    exits: Vec<[Exits; 5]>,
    pub estimator: Estimator,
}

/// Stands for the last direction at the start.
pub(super) const NO_SLIDE: u8 = 4;

impl Frame {
    #[inline(always)]
    pub fn slides(&self, gap: usize, last_direction: u8) -> &[Slide] {
        let exits = &self.exits[gap][usize::from(last_direction)];
        &exits.slides[..exits.count.into()]
    }

    pub fn places<P: Places>(&self, board: &Board) -> P {
        let tiles = self.homes.iter().map(|&home| self.board.tiles[usize::from(home)]);
        P::new(&tiles.map(|tile| board.cell_of(tile) as u8).collect::<Vec<_>>())
    }

    /// The Manhattan distance: the rows and columns between each tile and its home.
    pub fn distance(&self, places: &impl Places) -> u16 {
        (1..self.homes.len()).map(|slot| u16::from(self.distances[slot][places.cell(slot)])).sum()
    }
}

/// The slides into one gap, but for the one that takes back the last.
#[derive(Debug)]
struct Exits {
    slides: [Slide; 4],
    count: u8,
}

impl Exits {
    fn new(board: &Board, gap: usize, last_direction: usize) -> Self {
        use Direction::*;
        let (width, column) = (board.width, gap % board.width);
        let neighbors = [
            (Down, Up, gap.checked_sub(width)),
            (Right, Left, (column > 0).then(|| gap - 1)),
            (Left, Right, (column + 1 < width).then_some(gap + 1)),
            (Up, Down, (gap + width < board.cells()).then_some(gap + width)),
        ];
        let mut exits = Self { slides: [Slide { cell: 0, direction: Up }; 4], count: 0 };
        for (direction, opposite, cell) in neighbors {
            if let Some(cell) = cell.filter(|_| opposite as usize != last_direction) {
                exits.slides[usize::from(exits.count)] = Slide { cell: cell as u8, direction };
                exits.count += 1;
            }
        }
        exits
    }
}

/// Orders the cells so that any run of them is compact, which makes a strong pattern: the gap, the
/// edge row nearer to it, and then the other rows in strips two columns wide, down and up in turn.
fn homes_by_slot(goal: &Board) -> Vec<u8> {
    let (width, height, gap) = (goal.width, goal.height(), goal.cell_of(0));
    let from_gap_side = |line: usize, gap_line: usize, lines: usize| {
        if 2 * gap_line < lines { line } else { lines - 1 - line }
    };
    let mut homes: Vec<_> = (0..goal.cells()).collect();
    homes.sort_by_key(|&cell| {
        let row = from_gap_side(cell / width, gap / width, height);
        let column = from_gap_side(cell % width, gap % width, width);
        let along_strip = if column / 2 % 2 == 0 { row } else { height - row };
        match row {
            _ if cell == gap => (0, 0, 0),
            0 => (1, width - column, 0),
            _ => (2 + column / 2, along_strip, column),
        }
    });
    homes.into_iter().map(|cell| cell as u8).collect()
}
