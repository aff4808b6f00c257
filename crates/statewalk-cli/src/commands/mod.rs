//! The problems. Each has a file with its arguments, its help and a method that makes its instances.

pub mod check;
mod coloring;
mod dominosa;
mod graph_file;
mod hamilton;
mod json_file;
mod jugs;
mod knapsack;
mod knight;
mod matrix;
pub mod merge;
mod model_file;
mod paths;
mod queens;
mod river;
mod route;
mod run;
mod subset_sum;
mod sweep;
mod tiles;
mod tsp;

use statewalk_problems::InputError;

use crate::instances::Instances;
use crate::request::Request;

#[derive(clap::Subcommand)]
pub enum ProblemCommand {
    Run(run::Arguments),
    River(river::Arguments),
    Queens(queens::Arguments),
    Jugs(jugs::Arguments),
    SubsetSum(subset_sum::Arguments),
    Coloring(coloring::Arguments),
    Paths(paths::Arguments),
    Hamilton(hamilton::Arguments),
    Knight(knight::Arguments),
    Dominosa(dominosa::Arguments),
    Matrix(matrix::Arguments),
    Knapsack(knapsack::Arguments),
    Route(route::Arguments),
    Tiles(tiles::Arguments),
    Tsp(tsp::Arguments),
}

impl ProblemCommand {
    /// Reads the input. A command may look at `request` to choose the model that suits the question.
    pub fn instances(self, request: &Request) -> Result<Instances, InputError> {
        match self {
            Self::Run(arguments) => arguments.instances(request),
            Self::River(arguments) => arguments.instances(request),
            Self::Queens(arguments) => arguments.instances(request),
            Self::Jugs(arguments) => arguments.instances(request),
            Self::SubsetSum(arguments) => arguments.instances(request),
            Self::Coloring(arguments) => arguments.instances(request),
            Self::Paths(arguments) => arguments.instances(request),
            Self::Hamilton(arguments) => arguments.instances(request),
            Self::Knight(arguments) => arguments.instances(request),
            Self::Dominosa(arguments) => arguments.instances(request),
            Self::Matrix(arguments) => arguments.instances(request),
            Self::Knapsack(arguments) => arguments.instances(request),
            Self::Route(arguments) => arguments.instances(request),
            Self::Tiles(arguments) => arguments.instances(request),
            Self::Tsp(arguments) => arguments.instances(request),
        }
    }
}

/// One of the values between commas, which may have blanks around it.
fn list_item<T: std::str::FromStr>(text: &str) -> Result<T, T::Err> {
    text.trim().parse()
}
