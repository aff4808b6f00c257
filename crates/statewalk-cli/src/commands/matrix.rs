//! `statewalk matrix`

use statewalk::erased::solver;
use statewalk_problems::InputError;
use statewalk_problems::matrix::Matrix;

use super::list_item;
use crate::instances::Instances;
use crate::request::Request;

/// Fill a matrix with zeros and ones to match its row and column sums
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk matrix --rows 3,1,2 --cols 2,2,1,1
  statewalk matrix --rows 2,2,2,2 --cols 2,2,2,2 --count")]
pub struct Arguments {
    /// The sum of each row
    #[arg(long, value_name = "A,B,..", required = true, value_delimiter = ',', value_parser = list_item::<u16>)]
    rows: Vec<u16>,
    /// The sum of each column
    #[arg(long, value_name = "A,B,..", required = true, value_delimiter = ',', value_parser = list_item::<u16>)]
    cols: Vec<u16>,
}

impl Arguments {
    pub fn instances(self, _: &Request) -> Result<Instances, InputError> {
        let [by_rows, by_columns] =
            [&self.rows, &self.cols].map(|sums| sums.iter().copied().map(u64::from).sum::<u64>());
        let note = (by_rows != by_columns)
            .then(|| format!("the rows add up to {by_rows} but the columns to {by_columns}"));
        Ok(Instances::one(solver(Matrix::new(self.rows, self.cols)?)).with_notes(note))
    }
}
