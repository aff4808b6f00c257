//! The jugs as gauges, one line for each move.

use std::fmt::{self, Write};
use std::iter::repeat_n;

use serde::Serialize;
use serde_json::json;
use statewalk::erased::{Describe, Picture};
use statewalk::{Problem, Solution};

use super::{Action, Jugs, Levels};
use crate::sequence::Sequence;

/// The width of the largest jug. Smaller puzzles get a character for each unit of water.
const MAX_GAUGE: u64 = 12;

impl<const WORDS: usize> Describe for Jugs<WORDS> {
    fn write_move(&self, &action: &Action, out: &mut String) -> fmt::Result {
        match action {
            Action::Fill(jug) => write!(out, "fill({})", jug + 1),
            Action::Empty(jug) => write!(out, "empty({})", jug + 1),
            Action::Pour(from, to) => write!(out, "pour({}, {})", from + 1, to + 1),
        }
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        Sequence(move || {
            solution.states().map(move |levels| Sequence(move || self.amounts(levels)))
        })
    }

    fn state(&self, &levels: &Levels<WORDS>) -> Option<impl Serialize> {
        Some(Sequence(move || self.amounts(levels)))
    }

    fn picture(&self) -> Option<Picture> {
        let setting = json!(self.puzzle.capacities);
        Some(Picture { script: include_str!("picture.js"), setting })
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let width = digits(solution.moves().len() as u64);
        write!(out, "{:width$}", "")?;
        self.draw_gauges(self.start(), out)?;
        writeln!(out, "   start")?;
        for (number, (levels, &action)) in
            (1..).zip(solution.states().skip(1).zip(solution.moves()))
        {
            write!(out, "{number:width$}")?;
            self.draw_gauges(levels, out)?;
            match action {
                Action::Fill(jug) => writeln!(out, "   fill jug {}", jug + 1),
                Action::Empty(jug) => writeln!(out, "   empty jug {}", jug + 1),
                Action::Pour(from, to) => {
                    writeln!(out, "   pour jug {} into jug {}", from + 1, to + 1)
                }
            }?;
        }
        Ok(())
    }
}

impl<const WORDS: usize> Jugs<WORDS> {
    fn draw_gauges(&self, levels: Levels<WORDS>, out: &mut String) -> fmt::Result {
        let largest = self.puzzle.capacities.iter().max();
        let unit = largest.map_or(1, |capacity| capacity.div_ceil(MAX_GAUGE));
        for jug in &self.jugs {
            let amount = levels.of(jug);
            let [wet, whole] = [amount, jug.capacity].map(|units| units.div_ceil(unit) as usize);
            out.push_str("  [");
            out.extend(repeat_n('#', wet).chain(repeat_n('.', whole - wet)));
            write!(out, "] {amount:0$}", digits(jug.capacity))?;
        }
        Ok(())
    }
}

fn digits(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}
