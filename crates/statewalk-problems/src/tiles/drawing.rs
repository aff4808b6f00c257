//! A solution as its first and last boards and the tiles that move.

use std::fmt::{self, Write};

use serde::Serialize;
use statewalk::Solution;
use statewalk::erased::Describe;

use super::{Direction, Places, Slide, Tiles};
use crate::sequence::Sequence;

const TILES_PER_LINE: usize = 25;

impl<P: Places> Describe for Tiles<P> {
    fn write_move(&self, slide: &Slide, out: &mut String) -> fmt::Result {
        out.write_str(match slide.direction {
            Direction::Up => "up",
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
        })
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        Sequence(|| self.tiles_moved(solution.moves()))
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let [first, last] = [&self.start, &self.end].map(|position| self.rows(&position.places));
        for (row, (before, after)) in first.iter().zip(&last).enumerate() {
            let arrow = if row == (first.len() - 1) / 2 { "->" } else { "  " };
            writeln!(out, "{before}  {arrow}  {after}")?;
        }
        let moved: Vec<_> =
            self.tiles_moved(solution.moves()).map(|tile| tile.to_string()).collect();
        for (line, tiles) in moved.chunks(TILES_PER_LINE).enumerate() {
            writeln!(out, "{:6} {}", if line == 0 { "slide:" } else { "" }, tiles.join(" "))?;
        }
        Ok(())
    }
}

impl<P: Places> Tiles<P> {
    fn rows(&self, places: &P) -> Vec<String> {
        let board = &self.frame.board;
        let digits = (board.cells() - 1).to_string().len();
        let mut labels = vec![format!("{:>digits$}", "."); board.cells()];
        for slot in 1..board.cells() {
            labels[places.cell(slot)] = format!("{:digits$}", self.tile(slot));
        }
        labels.chunks(board.width).map(|row| row.join(" ")).collect()
    }
}
