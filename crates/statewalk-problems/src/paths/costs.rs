//! Paths whose edges cost their weights.

use statewalk::{Cost, Weighted};

use super::Paths;
use crate::graph::Weights;

/// [`Paths`] with the kind of cost that their graph has.
#[derive(Debug, Clone)]
pub enum WeightedPaths {
    /// The graph has no weights.
    None(Paths),
    /// All weights are whole numbers.
    Whole(Paths<i64>),
    /// Some weight is a decimal.
    Decimal(Paths<f64>),
}

impl Paths {
    /// Lets each edge cost its weight. The best path can be sought only if none is negative.
    pub fn weighted(self) -> WeightedPaths {
        match self.graph.weights().clone() {
            Weights::None => WeightedPaths::None(self),
            Weights::Whole(costs) => WeightedPaths::Whole(self.with_costs(costs)),
            Weights::Decimal(costs) => WeightedPaths::Decimal(self.with_costs(costs)),
        }
    }

    /// The tail and head of an edge whose weight is below zero, if there is one.
    pub fn negative_edge(&self) -> Option<[u32; 2]> {
        let arc = match self.graph.weights() {
            Weights::None => None,
            Weights::Whole(weights) => weights.iter().position(|&weight| weight < 0),
            Weights::Decimal(weights) => weights.iter().position(|&weight| weight < 0.0),
        };
        self.graph.adjacency().pairs().nth(arc?)
    }

    fn with_costs<C>(self, costs: Vec<C>) -> Paths<C> {
        Paths { graph: self.graph, from: self.from, to: self.to, costs }
    }
}

impl<C: Cost> Weighted for Paths<C> {
    type Cost = C;

    #[inline]
    fn cost(&self, _: &u32, &arc: &u32) -> C {
        self.costs[arc as usize]
    }
}
