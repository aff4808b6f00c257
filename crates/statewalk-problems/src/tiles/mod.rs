//! Sliding tiles, such as the 15-puzzle: slide a tile into the gap until the board shows the goal.

mod board;
mod drawing;
mod estimator;
mod format;
mod frame;
mod pattern;
mod places;

use std::sync::Arc;

use statewalk::keys::Keys;
use statewalk::{Estimate, Patience, Problem, Weighted};

pub use board::Board;
pub use frame::Goal;
use frame::{Frame, NO_SLIDE};
pub use places::{Large, Places, Small};

use crate::InputError;

/// One board to solve. `P` is [`Small`], which is faster, or [`Large`] for more than 16 cells.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::tiles::{Board, Goal, Tiles};
///
/// let start = Board::parse("1 4 2 / 3 0 5 / 6 7 8", None)?;
/// let puzzle: Tiles = Tiles::new(&start, &Goal::new(start.sorted()))?;
/// let best = Search::new(&puzzle).best()?.proved()?.expect("the parity is right");
/// assert_eq!(puzzle.tiles_moved(best.moves()).collect::<Vec<_>>(), [4, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tiles<P = Small> {
    frame: Arc<Frame>,
    start: Position<P>,
    end: Position<P>,
    is_solvable: bool,
}

/// A board during the search.
#[derive(Debug, Clone, Copy)]
pub struct Position<P> {
    places: P,
    /// The Manhattan distance from the [`Goal`].
    distance: u16,
    /// No solution takes back a slide, since that would repeat a board.
    last_direction: u8,
}

/// The tile at one cell slides into the gap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slide {
    /// Where the tile was, counting row by row from 0.
    pub cell: u8,
    /// The way that the tile goes.
    pub direction: Direction,
}

/// A way to slide.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

impl<P: Places> Tiles<P> {
    /// Fails if the boards differ in shape, or have more cells than `P` holds.
    pub fn new(start: &Board, goal: &Goal) -> Result<Self, InputError> {
        let frame = Arc::clone(&goal.0);
        let shape = |board: &Board| format!("{} rows of {}", board.height(), board.width);
        if (start.width, start.cells()) != (frame.board.width, frame.board.cells()) {
            let (start, goal) = (shape(start), shape(&frame.board));
            return Err(InputError::new(format!("the board has {start}, but the goal has {goal}")));
        }
        if start.cells() > P::MAX_CELLS {
            let (start, limit) = (shape(start), P::MAX_CELLS);
            return Err(InputError::new(format!("{start} are more than {limit} cells")));
        }
        let is_solvable = start.can_reach(&frame.board);
        let [start, end] = [start, &frame.board].map(|board| {
            let places = frame.places(board);
            Position { places, distance: frame.distance(&places), last_direction: NO_SLIDE }
        });
        if is_solvable {
            frame.estimator.expect(start.distance, frame.board.cells());
        }
        Ok(Self { frame, start, end, is_solvable })
    }

    /// The number on the tile that each of `slides` moves, from the start.
    pub fn tiles_moved(&self, slides: &[Slide]) -> impl Iterator<Item = u8> {
        let mut places = self.start.places;
        slides.iter().map(move |slide| self.tile(places.slide(slide.cell)))
    }

    fn tile(&self, slot: usize) -> u8 {
        self.frame.board.tiles[usize::from(self.frame.homes[slot])]
    }
}

impl<P: Places> Problem for Tiles<P> {
    type State = Position<P>;
    type Move = Slide;

    fn start(&self) -> Position<P> {
        self.start
    }

    #[inline(always)]
    fn moves<'p>(&'p self, position: &Position<P>) -> impl Iterator<Item = Slide> + use<'p, P> {
        self.frame.slides(position.places.cell(0), position.last_direction).iter().copied()
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position<P>, slide: &Slide) -> bool {
        let gap = position.places.cell(0);
        let distances = &self.frame.distances[position.places.slide(slide.cell)];
        position.distance += u16::from(distances[gap]);
        position.distance -= u16::from(distances[usize::from(slide.cell)]);
        position.last_direction = slide.direction as u8;
        true
    }

    #[inline(always)]
    fn is_goal(&self, position: &Position<P>) -> bool {
        position.places == self.end.places
    }

    fn keys(&self) -> impl Keys<Position<P>> {
        P::keys(self.frame.board.cells())
    }

    /// Keys tell apart only boards that can reach each other, so both ends must be among those.
    fn reversed(&self) -> Option<Self> {
        self.is_solvable.then(|| Self { start: self.end, end: self.start, ..self.clone() })
    }

    fn is_hopeless(&self) -> bool {
        !self.is_solvable
    }
}

impl<P: Places> Weighted for Tiles<P> {
    type Cost = u32;

    #[inline(always)]
    fn cost(&self, _: &Position<P>, _: &Slide) -> u32 {
        1
    }

    #[inline(always)]
    fn estimate(&self, position: &Position<P>) -> Estimate<u32> {
        // Run backward, the tables do not apply, but each slide still changes the distance by one.
        Estimate::Bound(match self.end.distance {
            0 => {
                self.frame.estimator.estimate(&position.places).unwrap_or(position.distance.into())
            }
            at_end => position.distance.abs_diff(at_end).into(),
        })
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    /// On a narrow board the estimates are weak and the boards few, so storing them wins.
    fn repeats_are_rare(&self) -> bool {
        let board = &self.frame.board;
        board.width.min(board.height()) > 2 || board.cells() > 10
    }

    fn prepare(&self, patience: &Patience<'_>) {
        self.frame.estimator.prepare(&self.frame.board, &self.frame.homes, patience);
    }
}
