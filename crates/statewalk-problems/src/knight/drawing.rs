//! A tour as a board of numbered squares.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;
use statewalk::erased::Picture;

use super::Board;
use crate::hamilton::{Kind, Venue};

#[derive(Serialize)]
struct Square(u32, u32);

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.0, self.1)
    }
}

impl Venue for Board {
    fn label(&self, number: u32) -> impl fmt::Display + Serialize {
        let [row, column] = self.square(number);
        Square(row, column)
    }

    fn draw(&self, order: &[u32], _: Kind, out: &mut String) -> fmt::Result {
        let mut visits = vec![0; order.len()];
        order.iter().zip(1..).for_each(|(&square, visit)| visits[square as usize] = visit);
        let width = order.len().ilog10() as usize + 1;
        let rule = "─".repeat(self.columns as usize * (width + 1) + 1);
        writeln!(out, "┌{rule}┐")?;
        for row in visits.chunks(self.columns as usize) {
            out.push('│');
            row.iter().try_for_each(|visit| write!(out, " {visit:width$}"))?;
            out.push_str(" │\n");
        }
        writeln!(out, "└{rule}┘")
    }

    fn picture(&self, kind: Kind) -> Picture {
        let setting =
            json!({ "rows": self.rows, "columns": self.columns, "isClosed": kind == Kind::Cycle });
        Picture { script: include_str!("picture.js"), setting }
    }

    fn symmetric_starts(&self, number: u32) -> u32 {
        let images = self.images(number);
        if images[0] == number { images.len() as u32 } else { 0 }
    }
}
