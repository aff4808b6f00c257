//! A tiling as the grid with a border around each domino.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::{Dominosa, Placement};

impl Describe for Dominosa {
    fn write_move(&self, placement: &Placement, out: &mut String) -> fmt::Result {
        let [[row, column], [other_row, other_column]] = self.cells(placement.0);
        write!(out, "lay({row}, {column}, {other_row}, {other_column})")
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        self.tiling(solution.end())
    }

    fn picture(&self) -> Option<Picture> {
        let setting = json!({ "width": self.width, "numbers": self.numbers });
        Some(Picture { script: include_str!("picture.js"), setting })
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let mut joins_right = vec![false; self.numbers.len()];
        let mut joins_below = joins_right.clone();
        for [[row, column], [other_row, _]] in self.tiling(solution.end()) {
            let joins = if row == other_row { &mut joins_right } else { &mut joins_below };
            joins[row * self.width + column] = true;
        }
        let digits = self.numbers.iter().max().map_or(1, |highest| highest.to_string().len());
        let (wall, gap) = ("-".repeat(digits + 2), " ".repeat(digits + 2));
        writeln!(out, "+{}", format!("{wall}+").repeat(self.width))?;
        for start in (0..self.numbers.len()).step_by(self.width) {
            let row = start..start + self.width;
            out.push('|');
            for (number, &joins) in self.numbers[row.clone()].iter().zip(&joins_right[start..]) {
                write!(out, " {number:digits$} {}", if joins { ' ' } else { '|' })?;
            }
            out.push_str("\n+");
            for &joins in &joins_below[row] {
                write!(out, "{}+", if joins { &gap } else { &wall })?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
