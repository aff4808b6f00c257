//! `statewalk paths`

use statewalk::erased::{solver, weighted_solver};
use statewalk::{Question, Which};
use statewalk_problems::InputError;
use statewalk_problems::paths::{Paths, WeightedPaths};

use super::graph_file::GraphFile;
use super::sweep::{assisted, counting_sweep};
use crate::instances::Instances;
use crate::request::Request;

/// Find paths through a graph that visit no vertex twice
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk paths roads.csv --from York --to Leeds
  statewalk paths links.txt --directed --from home --count")]
pub struct Arguments {
    #[command(flatten)]
    graph: GraphFile,
    /// The vertex to start at
    #[arg(long, value_name = "V")]
    from: String,
    /// The vertex to end at [default: any, so that every path is a solution]
    #[arg(long, value_name = "V")]
    to: Option<String>,
}

impl Arguments {
    pub fn instances(self, request: &Request) -> Result<Instances, InputError> {
        let (graph, mut notes) = self.graph.read()?;
        if !graph.fixed_edges().is_empty() {
            notes.push("fixed edges bind only tours, so a path need not use them".into());
        }
        let paths = Paths::new(graph, &self.from, self.to.as_deref())?;
        let wants_best =
            matches!(request.question_to_model(), None | Some(Question::Solutions(Which::Best, _)));
        if wants_best && let Some(edge) = paths.negative_edge() {
            let [from, to] = edge.map(|vertex| paths.graph().name(vertex));
            return Err(InputError::new(format_args!(
                "the edge from {from} to {to} has a negative weight, so no best path can be proved; \
                 --shortest, --first, --all and --count allow it"
            )));
        }
        let sweep = counting_sweep(request, || paths.sweep());
        let ordinary = match paths.weighted() {
            WeightedPaths::None(paths) => solver(paths),
            WeightedPaths::Whole(paths) => weighted_solver(paths),
            WeightedPaths::Decimal(paths) => weighted_solver(paths),
        };
        Ok(assisted(ordinary, sweep, request).with_notes(notes))
    }
}
