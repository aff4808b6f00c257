//! `statewalk hamilton`

use statewalk::erased::solver;
use statewalk::{Amount, Question, Which};
use statewalk_problems::InputError;
use statewalk_problems::graph::Weights;
use statewalk_problems::hamilton::{Itinerary, Kind, SmallTours, Tours, Venue};

use super::graph_file::GraphFile;
use super::sweep::{assisted, counting_sweep, may_sweep};
use crate::instances::Instances;
use crate::request::Request;

/// On a larger graph, preparing a sweep would take longer than most searches for one tour.
const MAX_VERTICES_TO_FIND_BY_SWEEP: usize = 10_000;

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
        let wants_best = matches!(request.question, Some(Question::Solutions(Which::Best, _)));
        if wants_best && *graph.weights() != Weights::None {
            return Err(InputError::new(
                "hamilton does not use the graph's weights, so it has no best tour; `statewalk tsp` finds the cheapest round trip",
            ));
        }
        let kind = match self.from {
            Some(name) => Kind::PathFrom(graph.vertex(&name)?),
            None if self.path => Kind::Path,
            None => Kind::Cycle,
        };
        Ok(tour_instance(Itinerary::of_graph(graph, kind)?, request)?.with_notes(notes))
    }
}

/// The model that suits the question: cheap moves to count where few are forced, strong pruning for all else.
pub fn tour_instance<V: Venue + Clone + Send + Sync + 'static>(
    itinerary: Itinerary<V>,
    request: &Request,
) -> Result<Instances, InputError> {
    let any_one = Question::Solutions(Which::Any, Amount::ONE);
    if request.question.is_none_or(|question| question == any_one)
        && may_sweep(any_one, request)
        && itinerary.vertex_count() <= MAX_VERTICES_TO_FIND_BY_SWEEP
        && let Some(sweep) = itinerary.sweep()
    {
        return Ok(Instances::one(itinerary.assisted_by(sweep)));
    }
    let is_counting =
        matches!(request.question_to_model(), Some(Question::Solutions(_, Amount::Count)));
    let sweep = counting_sweep(request, || itinerary.sweep());
    let ordinary = if is_counting && itinerary.is_small() && !itinerary.is_sparse() {
        solver(SmallTours::new(itinerary)?)
    } else {
        solver(Tours::new(itinerary))
    };
    Ok(assisted(ordinary, sweep, request))
}
