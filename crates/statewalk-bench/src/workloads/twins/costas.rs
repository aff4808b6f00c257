//! `models/costas.walk` in Rust.

use statewalk::Problem;

const ORDER: usize = 11;

pub struct Costas;

#[derive(Clone, Default)]
pub struct Board {
    row: usize,
    dots: [u8; ORDER],
    taken: [bool; ORDER],
    /// By rows apart, and columns apart plus the order.
    seen: [[bool; 2 * ORDER]; ORDER],
}

impl Board {
    /// Where `seen` records the pair of the dot in the row `earlier` and a new one in `column`.
    #[inline]
    fn offsets(&self, earlier: usize, column: usize) -> (usize, usize) {
        (self.row - earlier, ORDER + column - usize::from(self.dots[earlier]))
    }

    #[inline]
    fn mark(&mut self, column: usize, is_placed: bool) {
        for earlier in 0..self.row {
            let (rows, columns) = self.offsets(earlier, column);
            self.seen[rows][columns] = is_placed;
        }
        self.taken[column] = is_placed;
    }
}

impl Problem for Costas {
    type State = Board;
    type Move = usize;

    const IN_PLACE: bool = true;

    fn start(&self) -> Board {
        Board::default()
    }

    #[inline]
    fn moves<'p>(&'p self, _: &Board) -> impl Iterator<Item = usize> + use<'p> {
        0..ORDER
    }

    #[inline]
    fn apply(&self, board: &mut Board, &column: &usize) -> bool {
        let mut pairs = (0..board.row).map(|earlier| board.offsets(earlier, column));
        if board.taken[column] || pairs.any(|(rows, columns)| board.seen[rows][columns]) {
            return false;
        }
        board.mark(column, true);
        board.dots[board.row] = column as u8;
        board.row += 1;
        true
    }

    #[inline]
    fn undo(&self, board: &mut Board, &column: &usize) {
        board.row -= 1;
        board.mark(column, false);
    }

    #[inline]
    fn is_goal(&self, board: &Board) -> bool {
        board.row == ORDER
    }
}
