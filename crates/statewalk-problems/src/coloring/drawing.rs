//! A coloring as one line for each color.

use std::fmt::{self, Write};

use serde::Serialize;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::{Coloring, Paint};

impl Describe for Coloring {
    fn write_move(&self, paint: &Paint, out: &mut String) -> fmt::Result {
        let name = self.graph.name(self.by_rank[paint.rank as usize]);
        write!(out, "paint({name}, {})", paint.color + 1)
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        self.colors(solution.end())
    }

    fn picture(&self) -> Option<Picture> {
        Some(
            self.graph
                .picture(concat!(include_str!("../graph/layout.js"), include_str!("picture.js"))),
        )
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let mut painted: Vec<_> = self.colors(solution.end()).into_iter().zip(0..).collect();
        painted.sort_unstable();
        let width = solution.end().ceiling().max(1).ilog10() as usize + 1;
        for class in painted.chunk_by(|a, b| a.0 == b.0) {
            write!(out, "color {:width$}:", class[0].0)?;
            for (position, &(_, vertex)) in class.iter().enumerate() {
                let separator = if position == 0 { " " } else { ", " };
                write!(out, "{separator}{}", self.graph.name(vertex))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
