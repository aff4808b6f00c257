//! Dominosa: tile a grid of numbers so that each domino of a full set is used once.

mod cover;
mod drawing;
mod format;

use statewalk::Problem;

use crate::InputError;
pub use cover::Candidates;
use cover::Cover;

/// A grid that hides the dominoes from 0-0 to N-N.
///
/// A move lays a domino where there is a choice, and with it all that follow by deduction.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::dominosa::Dominosa;
///
/// let puzzle = Dominosa::new(3, vec![0, 0, 1, 0, 1, 1])?;
/// assert_eq!(Search::new(&puzzle).count()?.proved()?, 3u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Dominosa {
    width: usize,
    numbers: Vec<u32>,
    /// Each cell and each domino is an item, and a placement covers two cells and a domino.
    cover: Cover,
}

/// Two neighboring cells, where a domino may lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placement(u32);

impl Dominosa {
    /// The highest number that a domino may show.
    pub const MAX_NUMBER: u32 = 999;

    /// A grid of `numbers`, row by row. It may have any shape with two cells for each domino.
    pub fn new(width: usize, numbers: Vec<u32>) -> Result<Self, InputError> {
        check_grid(width, &numbers)?;
        let cells = numbers.len();
        let mut placements = Vec::new();
        for cell in 0..cells {
            let right = Some(cell + 1).filter(|right| right % width != 0);
            let below = Some(cell + width).filter(|&below| below < cells);
            for other in right.into_iter().chain(below) {
                let (a, b) = (numbers[cell], numbers[other]);
                let domino = a.max(b) * (a.max(b) + 1) / 2 + a.min(b);
                placements.push([cell as u32, other as u32, cells as u32 + domino]);
            }
        }
        Ok(Self { width, numbers, cover: Cover::new(cells + cells / 2, placements) })
    }

    /// The dominoes of a goal state in reading order, each as two `[row, column]` pairs from 0.
    pub fn tiling(&self, state: &Candidates) -> Vec<[[usize; 2]; 2]> {
        state.remaining().map(|placement| self.cells(placement)).collect()
    }

    fn cells(&self, placement: u32) -> [[usize; 2]; 2] {
        let [first, second, _] = self.cover.items_of(placement);
        [first, second].map(|cell| [cell as usize / self.width, cell as usize % self.width])
    }
}

fn check_grid(width: usize, numbers: &[u32]) -> Result<(), InputError> {
    let highest = numbers.iter().copied().max().unwrap_or(0);
    let (cells, limit) = (numbers.len(), Dominosa::MAX_NUMBER);
    if highest > limit {
        return Err(InputError::new(format!("the number {highest} is above the limit of {limit}")));
    }
    let needed = (highest as usize + 1) * (highest as usize + 2);
    if cells != needed {
        return Err(InputError::new(format!(
            "the dominoes up to {highest}-{highest} cover {needed} cells, but the grid has {cells}"
        )));
    }
    if !cells.is_multiple_of(width) {
        return Err(InputError::new(format!("{cells} cells do not make rows of {width}")));
    }
    Ok(())
}

impl Problem for Dominosa {
    type State = Candidates;
    type Move = Placement;

    const IN_PLACE: bool = true;

    fn start(&self) -> Candidates {
        Candidates::new(&self.cover)
    }

    fn moves<'p>(&'p self, state: &Candidates) -> impl Iterator<Item = Placement> + use<'p> {
        state.choices(&self.cover, |impact| impact).into_iter().map(Placement)
    }

    fn varied_moves<'p>(
        &'p self,
        state: &Candidates,
        seed: u64,
    ) -> impl Iterator<Item = Placement> + use<'p> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut choices = state.choices(&self.cover, |impact| impact + random.u64(..=impact / 2));
        random.shuffle(&mut choices);
        choices.into_iter().map(Placement)
    }

    fn apply(&self, state: &mut Candidates, placement: &Placement) -> bool {
        state.choose(&self.cover, placement.0)
    }

    fn undo(&self, state: &mut Candidates, _: &Placement) {
        state.take_back(&self.cover);
    }

    fn is_goal(&self, state: &Candidates) -> bool {
        state.is_exact(&self.cover)
    }
}
