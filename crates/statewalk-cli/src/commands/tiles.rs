//! `statewalk tiles`

use std::path::PathBuf;

use statewalk::erased::weighted_solver;
use statewalk_problems::tiles::{Board, Goal, Large, Places, Small, Tiles};
use statewalk_problems::{InputError, Source};

use crate::instances::{Instance, Instances};
use crate::request::Request;

/// Solve a sliding puzzle, such as the 15-puzzle
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk tiles '8 0 6 5 4 7 2 3 1'
  statewalk tiles '4 1 3 / 0 2 5' --goal '1 2 3 / 4 5 0'
  statewalk tiles --file boards.txt --quiet")]
pub struct Arguments {
    /// The tiles row by row, with 0 for the gap; / may end a row
    #[arg(required_unless_present = "file")]
    board: Vec<String>,
    /// Solve the board on each line, which may begin with a serial number; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    file: Option<PathBuf>,
    /// The number of columns [default: that of a row, or of a square]
    #[arg(long, value_name = "W")]
    width: Option<usize>,
    /// The board to reach [default: 0 1 2 ...]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,
}

impl Arguments {
    pub fn instances(self, _: &Request) -> Result<Instances, InputError> {
        let boards = match &self.file {
            Some(file) => Board::parse_file(&Source::read(file)?, self.width)?,
            None => vec![(1, Board::parse(&self.board.join(" "), self.width)?)],
        };
        let (_, first) = &boards[0];
        let goal = Goal::new(match &self.goal {
            Some(text) => Board::parse(text, Some(first.width()))
                .map_err(|cause| InputError::new(format_args!("--goal: {cause}")))?,
            None => first.sorted(),
        });
        if first.cells() <= Small::MAX_CELLS {
            puzzles::<Small>(&boards, &goal)
        } else {
            puzzles::<Large>(&boards, &goal)
        }
    }
}

/// All are made before any is solved, so that their tables are sized for the whole file.
fn puzzles<P: Places + 'static>(
    boards: &[(usize, Board)],
    goal: &Goal,
) -> Result<Instances, InputError> {
    let puzzles = boards.iter().map(|(line, board)| Ok((*line, Tiles::<P>::new(board, goal)?)));
    let puzzles = puzzles.collect::<Result<Vec<_>, InputError>>()?;
    Ok(Instances::many(puzzles.len(), move |index| {
        let (line, puzzle) = &puzzles[index];
        let label = (puzzles.len() > 1).then(|| format!("line {line}"));
        Ok(Instance { solver: weighted_solver(puzzle.clone()), label })
    }))
}
