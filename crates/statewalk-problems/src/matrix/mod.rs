//! Matrices of zeros and ones with given row and column sums.

mod drawing;
mod margins;

use std::cmp::Reverse;

use margins::Rows;
use statewalk::keys::{self, Keys};
use statewalk::{Problem, Shape};

use crate::InputError;

/// Each cell gets a 0 or a 1, so that every row and column has its sum.
///
/// Rows are filled from the fullest down, each from the column that lacks the most ones. A move
/// is refused unless the matrix can still be completed, so the search meets no dead end.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::matrix::Matrix;
///
/// let matrix = Matrix::new(vec![2; 4], vec![2; 4])?;
/// assert_eq!(Search::new(&matrix).count()?.proved()?, 90u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Matrix {
    row_sums: Vec<u16>,
    column_sums: Vec<u16>,
    rows: Rows,
    is_possible: bool,
}

/// The decision about one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// The row, from 0.
    pub row: u16,
    /// The column, from 0.
    pub column: u16,
    /// Whether the cell holds a 1.
    pub is_one: bool,
}

/// A matrix that is partly filled.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Filling {
    filled_rows: usize,
    /// The number of decided cells in the current row.
    position: usize,
    /// What the current row still lacks.
    ones_left: usize,
    /// The columns in visiting order, once for each row so far, which is what undoing needs.
    columns: Vec<Column>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Column {
    index: u16,
    lacking: u16,
}

impl Matrix {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 10_000;

    /// The puzzle with these sums. Sums that no matrix has make a puzzle without solutions.
    pub fn new(row_sums: Vec<u16>, column_sums: Vec<u16>) -> Result<Self, InputError> {
        if [&row_sums, &column_sums].iter().any(|sums| !(1..=Self::MAX_SIDE).contains(&sums.len()))
        {
            let limit = Self::MAX_SIDE;
            return Err(InputError::new(format!("a matrix has 1 to {limit} rows and columns")));
        }
        let rows = Rows::new(&row_sums);
        let is_possible = rows.go_with(&column_sums);
        Ok(Self { row_sums, column_sums, rows, is_possible })
    }

    fn width(&self) -> usize {
        self.column_sums.len()
    }

    #[inline]
    fn current_columns<'f>(&self, filling: &'f Filling) -> &'f [Column] {
        &filling.columns[filling.filled_rows * self.width()..]
    }

    fn begin_row(&self, filling: &mut Filling) {
        filling.position = 0;
        filling.ones_left = self.rows.ones(filling.filled_rows, 1);
        filling.columns[filling.filled_rows * self.width()..]
            .sort_unstable_by_key(|column| (Reverse(column.lacking), column.index));
    }

    /// Whether a matrix that can be completed still can with a 0 in the next cell.
    ///
    /// The safest place for a row's ones is always the very next columns. A 0 passes one of them
    /// on to the column after those, which costs room only for the counts of rows between what
    /// these two columns lack.
    fn allows_zero(&self, filling: &Filling) -> bool {
        if filling.ones_left == 0 {
            return true;
        }
        let columns = self.current_columns(filling);
        let last = filling.position + filling.ones_left;
        let Some(receiver) = columns.get(last).filter(|column| column.lacking > 0) else {
            return false;
        };
        let ones = filling.position + 1..last + 1;
        (receiver.lacking..columns[filling.position].lacking).all(|count| {
            let after_row = (columns.iter().enumerate())
                .map(|(position, column)| column.lacking - u16::from(ones.contains(&position)));
            self.rows.fit(filling.filled_rows + 1, count.into(), after_row)
        })
    }

    /// The row, the position and what the columns lack, whichever columns they are. The undecided
    /// ones are in order already, and the total tells how many ones the row has left.
    pub(crate) fn canonical_key(&self, filling: &Filling) -> Box<[u16]> {
        let lacking = self.current_columns(filling).iter().map(|column| column.lacking);
        let cell = [filling.filled_rows as u16, filling.position as u16];
        let mut key: Box<[u16]> = lacking.chain(cell).collect();
        key[..filling.position].sort_unstable_by_key(|&lacking| Reverse(lacking));
        key
    }
}

impl Problem for Matrix {
    type State = Filling;
    type Move = Entry;

    const IN_PLACE: bool = true;

    fn start(&self) -> Filling {
        let columns = (0..).zip(&self.column_sums);
        let columns = columns.map(|(index, &lacking)| Column { index, lacking }).collect();
        let mut filling = Filling { filled_rows: 0, position: 0, ones_left: 0, columns };
        self.begin_row(&mut filling);
        filling
    }

    #[inline]
    fn moves<'p>(&'p self, filling: &Filling) -> impl Iterator<Item = Entry> + use<'p> {
        let next = self.rows.after(filling.filled_rows).filter(|_| self.is_possible);
        let (row, digits) = next.map_or((0, 0), |row| (row, 1 + u8::from(filling.ones_left > 0)));
        let column = self.current_columns(filling)[filling.position].index;
        (0..digits).rev().map(move |digit| Entry { row, column, is_one: digit == 1 })
    }

    #[inline]
    fn apply(&self, filling: &mut Filling, entry: &Entry) -> bool {
        let row_start = filling.filled_rows * self.width();
        if entry.is_one {
            filling.columns[row_start + filling.position].lacking -= 1;
            filling.ones_left -= 1;
        } else if !self.allows_zero(filling) {
            return false;
        }
        filling.position += 1;
        if filling.position == self.width() {
            filling.columns.extend_from_within(row_start..);
            filling.filled_rows += 1;
            self.begin_row(filling);
        }
        true
    }

    #[inline]
    fn undo(&self, filling: &mut Filling, entry: &Entry) {
        if filling.position == 0 {
            filling.columns.truncate(filling.filled_rows * self.width());
            filling.filled_rows -= 1;
            filling.position = self.width();
            filling.ones_left = 0;
        }
        filling.position -= 1;
        let cell = filling.filled_rows * self.width() + filling.position;
        filling.columns[cell].lacking += u16::from(entry.is_one);
        filling.ones_left += usize::from(entry.is_one);
    }

    #[inline]
    fn is_goal(&self, filling: &Filling) -> bool {
        filling.filled_rows == self.row_sums.len()
    }

    fn keys(&self) -> impl Keys<Filling> {
        keys::by(|filling: &Filling| {
            let columns: Box<[Column]> = self.current_columns(filling).into();
            (filling.filled_rows as u16, filling.position as u16, columns)
        })
    }

    fn canonical_keys(&self) -> impl Keys<Filling> {
        keys::by(|state| self.canonical_key(state))
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }

    fn has_fixed_length(&self) -> bool {
        true
    }

    fn is_hopeless(&self) -> bool {
        !self.is_possible
    }
}
