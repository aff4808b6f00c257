//! The banks and the boat, one line for each crossing.

use std::fmt::{self, Write};
use std::iter::repeat_n;

use serde::Serialize;
use serde_json::json;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::{Banks, Party, River, Side};
use crate::sequence::Sequence;

/// A larger crowd is written as a number, not as a letter for each member.
const MAX_LETTERS: u32 = 12;

impl Describe for River {
    fn write_move(&self, aboard: &Party, out: &mut String) -> fmt::Result {
        write!(out, "cross({}, {})", aboard.monks, aboard.monsters)
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        Sequence(|| solution.states())
    }

    fn state(&self, banks: &Banks) -> Option<impl Serialize> {
        Some(banks)
    }

    fn picture(&self) -> Option<Picture> {
        let setting = json!(self.everyone);
        Some(Picture { script: include_str!("picture.js"), setting })
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let scene = Scene::new(self, solution.moves().len());
        scene.draw_line(None, self.everyone, Party::NOBODY, Side::Left, out)?;
        out.push_str("   M is a monk, X a monster\n");
        for (number, (banks, &aboard)) in (1..).zip(solution.states().zip(solution.moves())) {
            let left =
                if banks.boat == Side::Left { banks.left.without(aboard) } else { banks.left };
            scene.draw_line(Some(number), left, aboard, banks.boat, out)?;
            end_line(out);
        }
        if !solution.moves().is_empty() {
            scene.draw_line(None, Party::NOBODY, Party::NOBODY, Side::Right, out)?;
            end_line(out);
        }
        Ok(())
    }
}

/// The widths of the columns.
struct Scene {
    everyone: Party,
    uses_letters: bool,
    number: usize,
    bank: usize,
    boat: usize,
}

impl Scene {
    fn new(river: &River, crossings: usize) -> Self {
        let Party { monks, monsters } = river.everyone;
        let digits = |number: usize| number.checked_ilog10().map_or(1, |log| log as usize + 1);
        let uses_letters = monks.max(monsters) <= MAX_LETTERS;
        let width = |monks: u32, monsters: u32| match uses_letters {
            true => (monks + monsters) as usize,
            false => digits(monks as usize) + digits(monsters as usize) + "M X".len(),
        };
        let mut boat = width(monks.min(river.seats), monsters.min(river.seats));
        if uses_letters {
            boat = boat.min(river.seats as usize);
        }
        let (number, bank) = (digits(crossings), width(monks, monsters));
        Self { everyone: river.everyone, uses_letters, number, bank, boat }
    }

    /// Draws the boat on its way from `side` if the crossing has a number, or else moored there.
    fn draw_line(
        &self,
        number: Option<usize>,
        left: Party,
        aboard: Party,
        side: Side,
        out: &mut String,
    ) -> fmt::Result {
        let (before, after) = match (number, side) {
            (None, Side::Left) => ("", "~~~~~~~~~~"),
            (None, Side::Right) => ("~~~~~~~~~~", ""),
            (Some(_), Side::Left) => ("~~~~~", " -> ~"),
            (Some(_), Side::Right) => ("~ <- ", "~~~~~"),
        };
        match number {
            Some(number) => write!(out, "{number:0$}  ", self.number)?,
            None => out.extend(repeat_n(' ', self.number + 2)),
        }
        self.draw_party(left, self.bank, ' ', out)?;
        write!(out, " |{before}\\")?;
        self.draw_party(aboard, self.boat, '_', out)?;
        write!(out, "/{after}| ")?;
        self.draw_party(self.everyone.without(left).without(aboard), self.bank, ' ', out)
    }

    fn draw_party(&self, party: Party, width: usize, fill: char, out: &mut String) -> fmt::Result {
        let start = out.len();
        for (count, letter) in [(party.monks, 'M'), (party.monsters, 'X')] {
            if self.uses_letters {
                out.extend(repeat_n(letter, count as usize));
            } else if count > 0 {
                let gap = if out.len() > start { " " } else { "" };
                write!(out, "{gap}{count}{letter}")?;
            }
        }
        out.extend(repeat_n(fill, start + width - out.len()));
        Ok(())
    }
}

fn end_line(out: &mut String) {
    out.truncate(out.trim_end_matches(' ').len());
    out.push('\n');
}
