//! `statewalk dominosa`

use std::path::PathBuf;

use statewalk::erased::solver;
use statewalk_problems::dominosa::Dominosa;
use statewalk_problems::{InputError, Source};

use crate::instances::{Instance, Instances};
use crate::request::Request;

/// Tile a grid of numbers so that each domino is used once
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk dominosa puzzles.txt
  echo 1:001011 | statewalk dominosa - --all")]
pub struct Arguments {
    /// Game ids (N:CELLS), one a line, or one grid of numbers; - is standard input
    file: PathBuf,
}

impl Arguments {
    pub fn instances(self, _: &Request) -> Result<Instances, InputError> {
        let puzzles = Dominosa::parse(&Source::read(&self.file)?)?;
        Ok(Instances::many(puzzles.len(), move |index| {
            let (line, puzzle) = &puzzles[index];
            let label = (puzzles.len() > 1).then(|| format!("line {line}"));
            Ok(Instance { solver: solver(puzzle.clone()), label })
        }))
    }
}
