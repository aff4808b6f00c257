//! `statewalk river`

use statewalk::erased::solver;
use statewalk_problems::InputError;
use statewalk_problems::river::River;

use crate::instances::Instances;
use crate::request::Request;

/// Ferry monks and monsters over a river, with monks never outnumbered on a bank
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk river --all
  statewalk river --monks 5 --monsters 5 --seats 3 --shortest --count")]
pub struct Arguments {
    /// The number of monks
    #[arg(long, value_name = "N", default_value_t = 3)]
    monks: u32,
    /// The number of monsters
    #[arg(long, value_name = "N", default_value_t = 3)]
    monsters: u32,
    /// How many the boat holds
    #[arg(long, value_name = "N", default_value_t = 2)]
    seats: u32,
    /// Monks may not be outnumbered in the boat either
    #[arg(long)]
    boat_rule: bool,
}

impl Arguments {
    pub fn instances(self, _: &Request) -> Result<Instances, InputError> {
        let river = River::new(self.monks, self.monsters, self.seats)?.boat_rule(self.boat_rule);
        Ok(Instances::one(solver(river)))
    }
}
