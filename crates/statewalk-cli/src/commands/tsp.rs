//! `statewalk tsp`

use std::path::PathBuf;

use statewalk::erased::weighted_solver;
use statewalk::{Amount, Question, Which};
use statewalk_problems::tsp::{Cities, RoundTrips, Wanted};
use statewalk_problems::{InputError, Source};

use crate::instances::Instances;
use crate::request::Request;

/// Find the shortest round trip through all cities
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk tsp cities.tsp
  statewalk tsp thousands.tsp --time-limit 10s
  statewalk tsp one-way.atsp --best --count")]
pub struct Arguments {
    /// A TSPLIB .tsp or .atsp file; - is standard input
    file: PathBuf,
}

impl Arguments {
    pub fn instances(self, request: &Request) -> Result<Instances, InputError> {
        let cities = Cities::parse(&Source::read(&self.file)?)?;
        let wanted = match request.question_to_model() {
            // Decisions on edges would count toward the depth.
            _ if request.options.max_depth.is_some() => Wanted::Every,
            None | Some(Question::Solutions(Which::Best, Amount::ONE)) => Wanted::OneShortest,
            Some(Question::Solutions(Which::Best, _)) => Wanted::AllShortest,
            Some(_) => Wanted::Every,
        };
        Ok(Instances::one(weighted_solver(RoundTrips::new(cities, wanted))))
    }
}
