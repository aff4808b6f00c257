//! `statewalk coloring`

use statewalk::erased::{solver, weighted_solver};
use statewalk::{Amount, Question, Which};
use statewalk_problems::InputError;
use statewalk_problems::coloring::Coloring;

use super::graph_file::GraphFile;
use crate::instances::Instances;
use crate::request::Request;

/// Color a graph's vertices so that neighbors differ
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk coloring map.col
  statewalk coloring map.col --colors 4
  statewalk coloring borders.csv --colors 3 --count")]
pub struct Arguments {
    #[command(flatten)]
    graph: GraphFile,
    /// The number of colors; not all need be used [default: the fewest]
    #[arg(long, value_name = "K")]
    colors: Option<u32>,
}

impl Arguments {
    pub fn instances(self, request: &Request) -> Result<Instances, InputError> {
        let (graph, notes) = self.graph.read()?;
        let Some(colors) = self.colors else {
            let coloring = match request.question_to_model() {
                None | Some(Question::Solutions(Which::Best, Amount::ONE)) => {
                    Coloring::any_fewest(graph)?
                }
                Some(Question::Solutions(Which::Best, _)) => Coloring::fewest(graph)?,
                Some(_) => Coloring::partitions(graph)?,
            };
            return Ok(Instances::one(weighted_solver(coloring)).with_notes(notes));
        };
        let mut coloring = Coloring::new(graph, colors)?;
        if matches!(request.question_to_model(), None | Some(Question::Solutions(_, Amount::ONE))) {
            coloring = coloring.any_one();
        }
        Ok(Instances::one(solver(coloring)).with_notes(notes))
    }
}
