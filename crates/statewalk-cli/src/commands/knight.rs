//! `statewalk knight`

use std::str::FromStr;

use statewalk_problems::InputError;
use statewalk_problems::knight::Board;

use super::hamilton::tour_instance;
use crate::instances::Instances;
use crate::request::Request;

/// Tour every square of a board with a knight or another leaper
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk knight 8x8 --closed
  statewalk knight 5x5 --from 0,0 --count
  statewalk knight 10x10 --leap 1,4")]
pub struct Arguments {
    /// The numbers of rows and columns, such as 8x8
    #[arg(value_name = "RxC", value_parser = pair::<u32>)]
    size: [u32; 2],
    /// The square to start on, counted from 0 [default: any]
    #[arg(long, value_name = "ROW,COL", value_parser = pair::<u32>, conflicts_with = "closed")]
    from: Option<[u32; 2]>,
    /// Find tours that end one move from their start, each once whatever its start or direction
    #[arg(long)]
    closed: bool,
    /// Leap A squares one way and B across, in all eight directions; may be repeated [default: 1,2]
    #[arg(long, value_name = "A,B", value_parser = pair::<i32>, allow_hyphen_values = true)]
    leap: Vec<[i32; 2]>,
}

fn pair<N: FromStr>(text: &str) -> Result<[N; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let parts = text.split_once([',', 'x', 'X', '×']);
    let numbers = parts.and_then(|(first, second)| Some([number(first)?, number(second)?]));
    numbers.ok_or("expected two whole numbers, such as 8x8 or 1,2")
}

impl Arguments {
    pub fn instances(self, request: &Request) -> Result<Instances, InputError> {
        let mut board = Board::new(self.size[0], self.size[1])?;
        if !self.leap.is_empty() {
            board = board.with_leaps(self.leap)?;
        }
        let itinerary =
            if self.closed { board.closed_tours() } else { board.open_tours(self.from)? };
        tour_instance(itinerary, request)
    }
}
