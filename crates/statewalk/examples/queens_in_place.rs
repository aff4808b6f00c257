//! Queens on a board of any size, which is changed in place and never copied.

use statewalk::{Error, Problem, Search};

struct Queens {
    size: usize,
}

#[derive(Clone)]
struct Board {
    next_row: usize,
    /// Whether each column, rising diagonal and falling diagonal has a queen.
    is_taken: Vec<bool>,
}

impl Queens {
    /// The three lines through a square, as positions in `is_taken`.
    fn lines(&self, row: usize, column: usize) -> [usize; 3] {
        [column, self.size + row + column, 4 * self.size + row - column]
    }
}

impl Problem for Queens {
    type State = Board;
    /// The column of the next queen.
    type Move = usize;
    const IN_PLACE: bool = true;

    fn start(&self) -> Board {
        Board { next_row: 0, is_taken: vec![false; 5 * self.size] }
    }

    fn moves<'p>(&'p self, board: &Board) -> impl Iterator<Item = usize> + use<'p> {
        if self.is_goal(board) { 0..0 } else { 0..self.size }
    }

    fn apply(&self, board: &mut Board, &column: &usize) -> bool {
        let lines = self.lines(board.next_row, column);
        if lines.iter().any(|&line| board.is_taken[line]) {
            return false;
        }
        lines.iter().for_each(|&line| board.is_taken[line] = true);
        board.next_row += 1;
        true
    }

    fn undo(&self, board: &mut Board, &column: &usize) {
        board.next_row -= 1;
        self.lines(board.next_row, column).iter().for_each(|&line| board.is_taken[line] = false);
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.next_row == self.size
    }
}

fn main() -> Result<(), Error> {
    let queens = Queens { size: 16 };
    match Search::new(&queens).first()?.proved()? {
        Some(solution) => {
            for &column in solution.moves() {
                println!("{}Q{}", ". ".repeat(column), " .".repeat(queens.size - 1 - column));
            }
        }
        None => println!("There is no solution."),
    }
    Ok(())
}
