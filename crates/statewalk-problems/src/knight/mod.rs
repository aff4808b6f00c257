//! Tours of a board by a knight, or by a piece with any other table of moves.

mod drawing;

use crate::InputError;
use crate::graph::Adjacency;
use crate::hamilton::{Itinerary, Kind, Tours};

/// The tours of a piece that visits every square of a [`Board`] once.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::knight::{Board, Knight};
///
/// let knight = Knight::new(Board::new(5, 5)?.open_tours(Some([0, 0]))?);
/// assert_eq!(Search::new(&knight).count()?.proved()?, 304u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Knight = Tours<Board>;

/// A rectangle of squares, numbered row by row from 0, and how a piece moves on it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    rows: u32,
    columns: u32,
    /// In ascending order.
    steps: Vec<[i64; 2]>,
}

impl Board {
    /// The most squares.
    pub const MAX_SQUARES: u64 = 4_000_000;
    /// The greatest product of the numbers of squares and of steps in the table.
    pub const MAX_MOVES: u64 = 64_000_000;

    /// A board with a knight. Fails if it has no squares or too many.
    pub fn new(rows: u32, columns: u32) -> Result<Self, InputError> {
        if !(1..=Self::MAX_SQUARES).contains(&(u64::from(rows) * u64::from(columns))) {
            let limit = Self::MAX_SQUARES;
            return Err(InputError::new(format!("a board must have from 1 to {limit} squares")));
        }
        Self { rows, columns, steps: Vec::new() }.with_leaps([[1, 2]])
    }

    /// The piece leaps so many squares one way and so many across, in all eight directions.
    pub fn with_leaps(self, leaps: impl IntoIterator<Item = [i32; 2]>) -> Result<Self, InputError> {
        self.with_table(leaps.into_iter().flat_map(|leap| turns_and_mirrors(leap.map(i64::from))))
    }

    /// The piece moves by exactly these changes of `[row, column]`, which need not be reversible.
    pub fn with_steps(self, steps: impl IntoIterator<Item = [i32; 2]>) -> Result<Self, InputError> {
        self.with_table(steps.into_iter().map(|step| step.map(i64::from)))
    }

    /// Directed tours from the square `[row, column]`, or from every square.
    pub fn open_tours(self, from: Option<[u32; 2]>) -> Result<Itinerary<Self>, InputError> {
        let Some([row, column]) = from else { return Ok(self.itinerary(Kind::Path)) };
        let start = self.number([row.into(), column.into()]).ok_or_else(|| {
            let (rows, columns) = (self.rows, self.columns);
            InputError::new(format!(
                "the square {row},{column} is not on a {rows}x{columns} board; squares count from 0"
            ))
        })?;
        Ok(self.itinerary(Kind::PathFrom(start)))
    }

    /// Tours that end one move from their start, each once whatever its start or direction.
    pub fn closed_tours(self) -> Itinerary<Self> {
        self.itinerary(Kind::Cycle)
    }

    /// The `[row, column]` of the square with this number.
    pub fn square(&self, number: u32) -> [u32; 2] {
        [number / self.columns, number % self.columns]
    }

    fn with_table(self, steps: impl Iterator<Item = [i64; 2]>) -> Result<Self, InputError> {
        let mut steps: Vec<_> = steps.collect();
        steps.sort_unstable();
        steps.dedup();
        if steps.contains(&[0, 0]) {
            return Err(InputError::new("a move of 0,0 goes nowhere"));
        }
        let limit = Self::MAX_MOVES / u64::from(self.rows * self.columns);
        if steps.len() as u64 > limit {
            return Err(InputError::new(format!("too many moves: this board's limit is {limit}")));
        }
        Ok(Self { steps, ..self })
    }

    fn number(&self, [row, column]: [i64; 2]) -> Option<u32> {
        let is_on_board =
            (0..self.rows.into()).contains(&row) && (0..self.columns.into()).contains(&column);
        is_on_board.then(|| row as u32 * self.columns + column as u32)
    }

    fn has_step(&self, step: [i64; 2]) -> bool {
        self.steps.binary_search(&step).is_ok()
    }

    fn itinerary(self, kind: Kind) -> Itinerary<Self> {
        let (squares, mut arcs) = (self.rows * self.columns, Vec::new());
        for from in 0..squares {
            let [row, column] = self.square(from).map(i64::from);
            let targets = self.steps.iter().map(|[down, right]| [row + down, column + right]);
            arcs.extend(targets.filter_map(|to| Some([from, self.number(to)?])));
        }
        let is_directed = !self.steps.iter().all(|&[down, right]| self.has_step([-down, -right]));
        Itinerary::new(self, Adjacency::new(squares as usize, arcs), is_directed, kind)
    }

    /// The squares that `number` goes to under the symmetries of both the board and the piece.
    fn images(&self, number: u32) -> Vec<u32> {
        // Doubled coordinates put the board's center on a whole number.
        let corner = [self.rows, self.columns].map(|size| i64::from(size) - 1);
        let [row, column] = self.square(number).map(i64::from);
        let centered = turns_and_mirrors([2 * row - corner[0], 2 * column - corner[1]]);
        let is_symmetry = |&which: &usize| {
            turns_and_mirrors(corner)[which].map(i64::abs) == corner
                && self.steps.iter().all(|&step| self.has_step(turns_and_mirrors(step)[which]))
        };
        let image = |[y, x]: [i64; 2]| self.number([(y + corner[0]) / 2, (x + corner[1]) / 2]);
        let mut images: Vec<_> =
            (0..8).filter(is_symmetry).filter_map(|which| image(centered[which])).collect();
        images.sort_unstable();
        images.dedup();
        images
    }
}

fn turns_and_mirrors([a, b]: [i64; 2]) -> [[i64; 2]; 8] {
    [[a, b], [a, -b], [-a, b], [-a, -b], [b, a], [b, -a], [-b, a], [-b, -a]]
}
