//! The sum written out, with each number's position under it.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::{Choice, SubsetSum};

impl Describe for SubsetSum {
    fn write_move(&self, choice: &Choice, out: &mut String) -> fmt::Result {
        let verb = if choice.is_taken { "take" } else { "skip" };
        write!(out, "{verb}({})", choice.position + 1)
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        taken_positions(solution)
    }

    fn picture(&self) -> Option<Picture> {
        let setting = json!({ "numbers": self.numbers, "target": self.target });
        let script = concat!(include_str!("../choices.js"), include_str!("picture.js"));
        Some(Picture { script, setting })
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let positions = taken_positions(solution);
        if positions.is_empty() {
            return writeln!(out, "0, the sum of no numbers");
        }
        let mut labels = String::new();
        for (term, position) in positions.into_iter().enumerate() {
            let number = self.numbers[position as usize - 1];
            let width = number.ilog10().max(position.ilog10() + 1) as usize + 1;
            let plus = if term == 0 { "" } else { " + " };
            write!(out, "{plus}{number:width$}")?;
            let indent = plus.len() + width - position.ilog10() as usize - 1;
            write!(labels, "{:>indent$}{position}", '#')?;
        }
        writeln!(out, " = {}\n{labels}", self.target)
    }
}

/// In rising order, from 1.
fn taken_positions(solution: &Solution<'_, SubsetSum>) -> Vec<u32> {
    let taken = solution.moves().iter().filter(|choice| choice.is_taken);
    let mut positions: Vec<u32> = taken.map(|choice| choice.position + 1).collect();
    positions.sort_unstable();
    positions
}
