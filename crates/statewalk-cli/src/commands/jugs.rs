//! `statewalk jugs`

use std::num::NonZero;

use clap::ArgGroup;
use statewalk::erased::solver;
use statewalk_problems::InputError;
use statewalk_problems::jugs::{Goal, Jugs, Puzzle};

use super::list_item;
use crate::instances::Instances;
use crate::request::Request;

/// Room for 16 jugs of any size that fits 32 bits, and for more small ones.
const WIDE_WORDS: usize = 8;

/// Measure out water by filling, emptying and pouring jugs
#[derive(clap::Args)]
#[command(group = ArgGroup::new("wanted").required(true))]
#[command(after_help = "Examples:
  statewalk jugs 3 5 --target 4
  statewalk jugs 8 5 3 --start 8,0,0 --goal 4,4,0 --no-tap")]
pub struct Arguments {
    /// How much each jug holds
    #[arg(value_name = "CAP", required = true, value_delimiter = ',', value_parser = list_item::<u64>)]
    capacities: Vec<u64>,
    /// Go on until a jug holds K
    #[arg(long, value_name = "K", group = "wanted")]
    target: Option<u64>,
    /// The jug that must hold the target, from 1
    #[arg(long = "in", value_name = "JUG", conflicts_with = "goal")]
    jug: Option<NonZero<usize>>,
    /// Go on until the jugs hold these amounts
    #[arg(long, value_name = "A,B,..", value_delimiter = ',', value_parser = list_item::<u64>, group = "wanted")]
    goal: Vec<u64>,
    /// What the jugs hold at first [default: nothing]
    #[arg(long, value_name = "A,B,..", value_delimiter = ',', value_parser = list_item::<u64>)]
    start: Option<Vec<u64>>,
    /// Allow only pouring, with no tap to fill from and no drain
    #[arg(long)]
    no_tap: bool,
}

impl Arguments {
    pub fn instances(self, _: &Request) -> Result<Instances, InputError> {
        let is_dry = self.no_tap && self.start.is_none();
        let goal = match (self.target, self.jug) {
            (Some(amount), Some(jug)) => Goal::InJug { jug: jug.get() - 1, amount },
            (Some(amount), None) => Goal::InAnyJug(amount),
            (None, _) => Goal::Levels(self.goal),
        };
        let start = self.start.unwrap_or_else(|| vec![0; self.capacities.len()]);
        let puzzle = Puzzle { capacities: self.capacities, start, goal, has_tap: !self.no_tap };
        let jugs = match puzzle.words() {
            1 => solver(Jugs::<1>::new(puzzle)?),
            _ => solver(Jugs::<WIDE_WORDS>::new(puzzle)?),
        };
        let note = "with --no-tap and no --start there is no water to pour";
        Ok(Instances::one(jugs).with_notes(is_dry.then_some(note)))
    }
}
