//! `statewalk hamilton`

use statewalk::erased::solver;
use statewalk::{Amount, Question};
use statewalk_problems::InputError;
use statewalk_problems::hamilton::{Itinerary, Kind, SmallTours, Tours, Venue};

use super::graph_file::GraphFile;
use super::sweep::{assisted, sweep_for};
use crate::instances::Instances;
use crate::request::Request;

/// Find cycles or paths that visit every vertex of a graph once
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk hamilton graph.hcp
  statewalk hamilton roads.csv --path --from York --count")]
pub struct Arguments {
    #[command(flatten)]
    graph: GraphFile,
    /// Find directed paths, which need not return to their start
    #[arg(long)]
    path: bool,
    /// The vertex that a path starts at [default: any]
    #[arg(long, value_name = "V", requires = "path")]
    from: Option<String>,
}

impl Arguments {
    pub fn instances(self, request: &Request) -> Result<Instances, InputError> {
        let (graph, notes) = self.graph.read()?;
        let kind = match self.from {
            Some(name) => Kind::PathFrom(graph.vertex(&name)?),
            None if self.path => Kind::Path,
            None => Kind::Cycle,
        };
        Ok(tour_instance(Itinerary::of_graph(graph, kind)?, request)?.with_notes(notes))
    }
}

/// The model that suits the question: cheap moves to count where few are forced, strong pruning for all else.
pub fn tour_instance<V: Venue + Send + Sync + 'static>(
    itinerary: Itinerary<V>,
    request: &Request,
) -> Result<Instances, InputError> {
    let is_counting =
        matches!(request.question_to_model(), Some(Question::Solutions(_, Amount::Count)));
    let sweep = sweep_for(request, || itinerary.sweep());
    let ordinary = if is_counting && itinerary.is_small() && !itinerary.is_sparse() {
        solver(SmallTours::new(itinerary)?)
    } else {
        solver(Tours::new(itinerary))
    };
    Ok(assisted(ordinary, sweep, request))
}
