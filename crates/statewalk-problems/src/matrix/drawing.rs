//! The matrix with its sums in the margins.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::{Entry, Matrix};

impl Describe for Matrix {
    fn write_move(&self, entry: &Entry, out: &mut String) -> fmt::Result {
        write!(out, "set({}, {}, {})", entry.row + 1, entry.column + 1, u8::from(entry.is_one))
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        self.digits(solution)
    }

    fn picture(&self) -> Option<Picture> {
        let setting = json!({ "rows": self.row_sums, "columns": self.column_sums });
        Some(Picture { script: include_str!("picture.js"), setting })
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let width = self.column_sums.iter().max().map_or(1, |sum| sum.to_string().len()) + 1;
        for (digits, sum) in self.digits(solution).iter().zip(&self.row_sums) {
            digits.iter().try_for_each(|digit| write!(out, "{digit:width$}"))?;
            writeln!(out, " | {sum}")?;
        }
        writeln!(out, " {:-<1$}+", "", width * self.width())?;
        self.column_sums.iter().try_for_each(|sum| write!(out, "{sum:width$}"))?;
        writeln!(out)
    }
}

impl Matrix {
    fn digits(&self, solution: &Solution<'_, Self>) -> Vec<Vec<u8>> {
        let mut rows = vec![vec![0; self.width()]; self.row_sums.len()];
        for entry in solution.moves() {
            rows[usize::from(entry.row)][usize::from(entry.column)] = entry.is_one.into();
        }
        rows
    }
}
