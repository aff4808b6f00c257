//! `statewalk queens`

use statewalk::erased::solver;
use statewalk::{Amount, Question};
use statewalk_problems::InputError;
use statewalk_problems::queens::{GuidedQueens, Queens};

use crate::instances::Instances;
use crate::request::Request;

/// Above this size, trying the columns from left to right is slow to reach a first placement.
const MAX_UNGUIDED_SIZE: u32 = 20;

/// Place N queens on an N by N board so that none attacks another
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk queens 8 --unique --all
  statewalk queens 16 --count
  statewalk queens 1000")]
pub struct Arguments {
    /// The number of queens, up to 1000000
    #[arg(value_name = "N", value_parser = clap::value_parser!(u32).range(1..=GuidedQueens::MAX_SIZE.into()))]
    size: u32,
    /// Keep one placement of each class under rotation and reflection
    #[arg(long)]
    unique: bool,
}

impl Arguments {
    pub fn instances(self, request: &Request) -> Result<Instances, InputError> {
        let most_on_bitboards = match request.question_to_model() {
            Some(Question::Solutions(_, Amount::Count) | Question::Explore) => Queens::MAX_SIZE,
            _ => MAX_UNGUIDED_SIZE,
        };
        Ok(Instances::one(match (self.size <= most_on_bitboards, self.unique) {
            (true, false) => solver(Queens::new(self.size)?),
            (true, true) => solver(Queens::new(self.size)?.unique()),
            (false, false) => solver(GuidedQueens::new(self.size)?),
            (false, true) => solver(GuidedQueens::new(self.size)?.unique()),
        }))
    }
}
