//! `statewalk knapsack`

use std::path::PathBuf;

use statewalk::erased::weighted_solver;
use statewalk_problems::knapsack::{Knapsack, read_goods};
use statewalk_problems::{InputError, Source};

use crate::instances::{Instance, Instances};
use crate::request::Request;

/// Choose the most profitable items that fit in a knapsack
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk knapsack items.txt
  statewalk knapsack items.txt --best --count
  statewalk knapsack instances.csv --quiet")]
pub struct Arguments {
    /// A line `N CAPACITY` and N lines `PROFIT WEIGHT`, or Pisinger's CSV; - is standard input
    file: PathBuf,
}

impl Arguments {
    pub fn instances(self, _: &Request) -> Result<Instances, InputError> {
        let all = read_goods(&Source::read(&self.file)?)?;
        Ok(Instances::many(all.len(), move |index| {
            let goods = all[index].clone();
            let label = goods.name.clone();
            let solver = match goods.profit_decimals {
                0 => weighted_solver(Knapsack::<i64>::new(goods)?),
                _ => weighted_solver(Knapsack::<f64>::new(goods)?),
            };
            Ok(Instance { solver, label })
        }))
    }
}
