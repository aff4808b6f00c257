//! `statewalk subset-sum`

use std::path::PathBuf;

use clap::ArgGroup;
use statewalk::erased::solver;
use statewalk_problems::subset_sum::{SubsetSum, read_numbers};
use statewalk_problems::{InputError, Source};

use super::list_item;
use crate::instances::Instances;
use crate::request::Request;

/// Choose numbers that add up to a target
#[derive(clap::Args)]
#[command(group = ArgGroup::new("given").required(true))]
#[command(after_help = "Examples:
  statewalk subset-sum --target 53 15 22 14 26 32 9 16 8
  statewalk subset-sum --target 1000 --file weights.txt --count")]
pub struct Arguments {
    /// The positive whole numbers to choose from
    #[arg(value_name = "NUMBER", value_delimiter = ',', value_parser = list_item::<u64>, group = "given")]
    numbers: Vec<u64>,
    /// Read the numbers from a file, or from standard input for -
    #[arg(long, group = "given")]
    file: Option<PathBuf>,
    /// The sum to reach
    #[arg(long, value_name = "T")]
    target: u64,
}

impl Arguments {
    pub fn instances(self, _: &Request) -> Result<Instances, InputError> {
        let numbers = match self.file {
            Some(path) => read_numbers(&Source::read(&path)?)?,
            None => self.numbers,
        };
        Ok(Instances::one(solver(SubsetSum::new(numbers, self.target)?)))
    }
}
