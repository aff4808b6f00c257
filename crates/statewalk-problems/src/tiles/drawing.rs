//! A solution as its first and last boards and the tiles that move.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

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

    fn state(&self, position: &Self::State) -> Option<impl Serialize> {
        Some(self.board(&position.places))
    }

    fn picture(&self) -> Option<Picture> {
        let setting =
            json!({ "width": self.frame.board.width, "goal": self.board(&self.end.places) });
        Some(Picture { script: include_str!("picture.js"), setting })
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
    /// The tile on each cell, row by row. The gap is 0.
    fn board(&self, places: &P) -> Vec<u8> {
        let mut tiles = vec![0; self.frame.board.cells()];
        (1..tiles.len()).for_each(|slot| tiles[places.cell(slot)] = self.tile(slot));
        tiles
    }

    fn rows(&self, places: &P) -> Vec<String> {
        let digits = (self.frame.board.cells() - 1).to_string().len();
        let label =
            |tile| if tile == 0 { format!("{:>digits$}", ".") } else { format!("{tile:digits$}") };
        let labels: Vec<_> = self.board(places).into_iter().map(label).collect();
        labels.chunks(self.frame.board.width).map(|row| row.join(" ")).collect()
    }
}
