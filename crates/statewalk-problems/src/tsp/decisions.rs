//! The tree of decisions on edges. Its leaves are the trips of interest, other than the guess.

use statewalk::Patience;

use super::groundwork::Groundwork;
use super::network::Network;
use super::relaxation::{Interest, Relaxation, Verdict};
use super::{Cities, Step, Wanted, orient};

#[derive(Debug, Clone)]
pub(super) struct Decisions {
    /// The trip that needs no decision.
    pub guess: Vec<u32>,
    /// No trip is shorter.
    pub bound: i64,
    /// `None` if there are too many edges to decide on.
    pub root: Option<Node>,
    interest: Interest,
}

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub relaxation: Relaxation,
    pub outcome: Outcome,
}

#[derive(Debug, Clone)]
pub(super) enum Outcome {
    /// The decisions to try.
    Steps([Option<Step>; 2]),
    /// The cities to travel through.
    Trip(Vec<u32>),
}

impl Decisions {
    pub fn new(cities: &Cities, wanted: Wanted, patience: Option<&Patience<'_>>) -> Self {
        let Groundwork { mut guess, bound, interest, root } =
            Groundwork::new(cities, wanted == Wanted::AllShortest, patience);
        let root = root.map(|mut relaxation| {
            let steps = match relaxation
                .tighten(cities, interest)
                .map(|verdict| outcome(cities, verdict))
            {
                Some(Outcome::Steps(steps)) => steps,
                Some(Outcome::Trip(order)) => {
                    guess = order;
                    [None; 2]
                }
                None => [None; 2],
            };
            Node { relaxation, outcome: Outcome::Steps(steps) }
        });
        Self { guess: orient(cities, guess), bound, root, interest }
    }

    /// The node after keeping or dropping a leg, unless it has no trip of interest.
    pub fn decide(
        &self,
        cities: &Cities,
        node: &Node,
        [from, to]: [u32; 2],
        keeps: bool,
    ) -> Option<Node> {
        let mut relaxation =
            node.relaxation.deciding(Network(cities).leg(from, to)?.ends, keeps)?;
        match outcome(cities, relaxation.tighten(cities, self.interest)?) {
            Outcome::Trip(order) if order == self.guess => None,
            outcome => Some(Node { relaxation, outcome }),
        }
    }
}

fn outcome(cities: &Cities, verdict: Verdict) -> Outcome {
    match verdict {
        Verdict::Trip(edges) => Outcome::Trip(orient(cities, Network(cities).trip_along(&edges))),
        Verdict::Branch { ends, keeps_first } => {
            let leg = Network(cities).cities_of(ends);
            let [keep, drop] = [Step::Keep(leg), Step::Drop(leg)].map(Some);
            Outcome::Steps(if keeps_first { [keep, drop] } else { [drop, keep] })
        }
    }
}
