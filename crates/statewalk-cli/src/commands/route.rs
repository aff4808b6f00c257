//! `statewalk route`

use std::path::{Path, PathBuf};

use statewalk::erased::{Solver, weighted_solver};
use statewalk_problems::route::{Map, Route, Scenario, Trip};
use statewalk_problems::{InputError, Source};

use crate::instances::{Instance, Instances};
use crate::request::Request;

/// Find a route between two cells of a map
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk route maze.txt --from 0,0 --to 12,7
  statewalk route arena.map --scen arena.map.scen --quiet")]
pub struct Arguments {
    /// A MovingAI map, or a plain grid of . (free) and # (blocked); - is standard input
    map: PathBuf,
    /// The column and row to start at; 0,0 is the top left
    #[arg(long, value_name = "X,Y", value_parser = parse_position, required_unless_present = "scen")]
    from: Option<[u32; 2]>,
    /// The column and row to end at
    #[arg(long, value_name = "X,Y", value_parser = parse_position, required_unless_present = "scen")]
    to: Option<[u32; 2]>,
    /// Solve each trip of a MovingAI scenario file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// How many cells are one step away [default: 4, or 8 with --scen]
    #[arg(long, value_name = "N", value_enum)]
    neighbors: Option<Neighbors>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Neighbors {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

impl Neighbors {
    fn solver(self, route: Route) -> Box<dyn Solver> {
        match self {
            Self::Four => weighted_solver(route),
            Self::Eight => weighted_solver(route.with_diagonals()),
        }
    }
}

impl Arguments {
    pub fn instances(self, _: &Request) -> Result<Instances, InputError> {
        let source = Source::read(&self.map)?;
        let map = Map::parse(&source)?;
        if let Some(scenario) = &self.scen {
            return self.trips(scenario, map);
        }
        let (from, to) = self.from.zip(self.to).expect("both are required without --scen");
        let route = Route::new(map, from, to).map_err(|cause| source.error(cause))?;
        Ok(Instances::one(self.neighbors.unwrap_or(Neighbors::Four).solver(route)))
    }

    fn trips(&self, scenario: &Path, map: Map) -> Result<Instances, InputError> {
        let source = Source::read(scenario)?;
        let Scenario { trips, map_name } = Scenario::parse(&source, map)?;
        let is_renamed = self.map != Path::new("-") && !self.map.ends_with(&map_name);
        let note = is_renamed.then(|| {
            format!("{}: its trips are for {map_name}, not {}", source.name(), self.map.display())
        });
        let neighbors = self.neighbors.unwrap_or(Neighbors::Eight);
        let instances = Instances::many(trips.len(), move |index| {
            let Trip { line, route } = trips[index].clone();
            Ok(Instance { solver: neighbors.solver(route), label: Some(format!("line {line}")) })
        });
        Ok(instances.with_notes(note))
    }
}

fn parse_position(text: &str) -> Result<[u32; 2], &'static str> {
    let position = text
        .split_once(',')
        .and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    position.ok_or("expected a column and a row from 0, such as 12,7")
}
