//! The traveling salesperson's round trips.

mod cities;
mod decisions;
mod drawing;
mod exchanges;
mod format;
mod groundwork;
mod local_search;
mod network;
mod one_tree;
mod relaxation;
mod ring;

use std::sync::{Arc, OnceLock};

pub use cities::Cities;
use decisions::{Decisions, Node, Outcome};
use statewalk::{Estimate, Patience, Problem, Weighted};

/// Start at city 0, visit every other city once, and come back.
///
/// Unless the [`Cities`] are directed, a trip and its reverse are one solution.
///
/// ```
/// use statewalk::{Objective, Search};
/// use statewalk_problems::tsp::{Cities, RoundTrips, Wanted};
///
/// let table = vec![0, 3, 5, 4, 3, 0, 4, 5, 5, 4, 0, 3, 4, 5, 3, 0];
/// let cities = Cities::from_table(table, false)?;
/// let every = RoundTrips::new(cities.clone(), Wanted::Every);
/// assert_eq!(Search::new(&every).count()?.proved()?, 3u32.into());
/// let shortest = RoundTrips::new(cities, Wanted::OneShortest);
/// assert_eq!(Search::new(&shortest).best()?.objective, Some(Objective::Whole(14)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct RoundTrips {
    cities: Cities,
    wanted: Wanted,
    decisions: OnceLock<Decisions>,
}

/// The trips that must be among the solutions. The fewer they are, the faster the best is found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// All trips, built city by city.
    Every,
    /// All trips of the least length. Some longer ones may be solutions too.
    AllShortest,
    /// At least one trip of the least length.
    OneShortest,
}

/// A move of [`RoundTrips`]. Decisions on edges, if any, come before the traveling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Decide that the trip goes straight between two cities: in this order, if they are directed.
    Keep([u32; 2]),
    /// Decide that it does not.
    Drop([u32; 2]),
    /// Travel to a city.
    Go(u32),
}

/// A trip under way.
#[derive(Debug, Clone)]
pub struct Trip {
    /// The cities so far. It ends with city 0 again when the trip is over.
    path: Vec<u32>,
    is_visited: Vec<bool>,
    length: i64,
    /// What followed from each decision.
    nodes: Vec<Arc<Node>>,
}

impl Trip {
    /// The cities visited so far, in order and each once.
    pub fn cities(&self) -> &[u32] {
        &self.path[..self.path.len().min(self.is_visited.len())]
    }

    fn here(&self) -> u32 {
        self.path[self.path.len() - 1]
    }
}

impl RoundTrips {
    /// The trips through `cities`.
    pub fn new(cities: Cities, wanted: Wanted) -> Self {
        Self { cities, wanted, decisions: OnceLock::new() }
    }

    fn decisions(&self, patience: Option<&Patience<'_>>) -> &Decisions {
        self.decisions.get_or_init(|| Decisions::new(&self.cities, self.wanted, patience))
    }

    /// The decisions and the latest one's node, unless trips are built city by city.
    fn node<'a>(&'a self, trip: &'a Trip) -> Option<(&'a Decisions, &'a Node)> {
        let decisions = (self.wanted != Wanted::Every).then(|| self.decisions(None))?;
        Some((decisions, trip.nodes.last().map(Arc::as_ref).or(decisions.root.as_ref())?))
    }

    fn may_go(&self, trip: &Trip, to: u32) -> bool {
        let (cities, path) = (&self.cities, &trip.path);
        if path.len() >= cities.count() {
            return to == 0 && path.len() == cities.count();
        }
        if trip.is_visited[to as usize] {
            return false;
        }
        // Of a trip and its reverse, this is the one that `orient` gives.
        let is_oriented = match cities.partners(0).first() {
            Some(&partner) => path.len() > 1 || to == partner,
            None => cities.is_directed() || to != 2 || trip.is_visited[1],
        };
        let here = trip.here();
        let is_last = path.len() + 1 == cities.count();
        let may_leave = here == 0
            || cities
                .partners(here)
                .iter()
                .all(|&other| other == to || other == path[path.len() - 2]);
        let may_arrive = here == 0 || is_last || !cities.partners(to).contains(&0);
        is_oriented && may_leave && may_arrive
    }
}

/// Turns a trip from city 0 the one way in which it is a solution.
fn orient(cities: &Cities, mut order: Vec<u32>) -> Vec<u32> {
    let is_backward = match cities.partners(0).first() {
        Some(&partner) => order[1] != partner,
        None => order.iter().find(|city| matches!(city, 1 | 2)) == Some(&2),
    };
    if is_backward && !cities.is_directed() {
        order[1..].reverse();
    }
    order
}

impl Problem for RoundTrips {
    type State = Trip;
    type Move = Step;
    const IN_PLACE: bool = true;

    fn start(&self) -> Trip {
        let is_visited = self.cities.all().map(|city| city == 0).collect();
        Trip { path: vec![0], is_visited, length: 0, nodes: Vec::new() }
    }

    fn moves<'p>(&'p self, trip: &Trip) -> impl Iterator<Item = Step> + use<'p> {
        let Some((decisions, node)) = self.node(trip) else {
            let (count, here) = (self.cities.count() as u32, trip.here());
            return (here + 1..count)
                .chain(0..here.max(1))
                .map(Step::Go)
                .chain([None; 2].into_iter().flatten());
        };
        // Before any decision, the trip to travel is the guess.
        let order = match &node.outcome {
            _ if trip.nodes.is_empty() => Some(&decisions.guess),
            Outcome::Trip(order) => Some(order),
            Outcome::Steps(_) => None,
        };
        let next = order.map(|order| order.get(trip.path.len()).copied().unwrap_or(0));
        let steps = match node.outcome {
            Outcome::Steps(steps) if trip.path.len() == 1 => steps,
            _ => [None; 2],
        };
        let next = next.map_or(0..0, |city| city..city + 1);
        next.chain(0..0).map(Step::Go).chain(steps.into_iter().flatten())
    }

    fn apply(&self, trip: &mut Trip, step: &Step) -> bool {
        match *step {
            Step::Go(to) if self.may_go(trip, to) => {
                trip.length += self.cost(trip, step);
                trip.is_visited[to as usize] = true;
                trip.path.push(to);
                true
            }
            Step::Go(_) => false,
            Step::Keep(leg) | Step::Drop(leg) => {
                let child = self.node(trip).and_then(|(decisions, node)| {
                    decisions.decide(&self.cities, node, leg, matches!(step, Step::Keep(_)))
                });
                child.map(|child| trip.nodes.push(Arc::new(child))).is_some()
            }
        }
    }

    fn undo(&self, trip: &mut Trip, step: &Step) {
        if let Step::Go(to) = *step {
            trip.path.pop();
            trip.is_visited[to as usize] = to == 0;
            trip.length -= self.cost(trip, step);
        } else {
            trip.nodes.pop();
        }
    }

    fn is_goal(&self, trip: &Trip) -> bool {
        trip.path.len() > self.cities.count()
    }

    fn has_fixed_length(&self) -> bool {
        self.wanted == Wanted::Every
    }
}

impl Weighted for RoundTrips {
    type Cost = i64;

    fn cost(&self, trip: &Trip, step: &Step) -> i64 {
        match *step {
            Step::Go(to) => self.cities.distance(trip.here(), to).into(),
            Step::Keep(_) | Step::Drop(_) => 0,
        }
    }

    fn estimate(&self, trip: &Trip) -> Estimate<i64> {
        let bound = match trip.nodes.last() {
            Some(node) => node.relaxation.least_length(),
            None => self.decisions.get().map_or(0, |decisions| decisions.bound),
        };
        Estimate::Bound((bound - trip.length).max(0))
    }

    fn starting_solution(&self, patience: &Patience<'_>) -> Option<Vec<Step>> {
        let guess = &self.decisions(Some(patience)).guess;
        Some(guess[1..].iter().chain(&[0]).copied().map(Step::Go).collect())
    }
}
