//! The work before the search: a good trip, a bound, and the edges that a better trip could use.

use std::time::{Duration, Instant};

use statewalk::Patience;

use super::Cities;
use super::local_search::LocalSearch;
use super::network::Network;
use super::one_tree::{Edge, OneTree, SCALE};
use super::relaxation::{Interest, Relaxation, Schedule};

const NEIGHBORS: usize = 8;
/// With more edges left than this, 1-trees at every decision are too slow to prove anything.
const MAX_EDGES: usize = 30_000;
/// How often the edges that penalties are fitted to are checked against all the others.
const MAX_PRICINGS: usize = 12;
/// How hard the trip is improved before a proof is tried.
const MAX_KICKS_PER_CITY: usize = 50;

#[derive(Debug, Clone)]
pub(super) struct Groundwork {
    /// The best trip found, from city 0.
    pub guess: Vec<u32>,
    /// No trip is shorter.
    pub bound: i64,
    pub interest: Interest,
    /// Where decisions on edges start, if the edges are few enough.
    pub root: Option<Relaxation>,
}

impl Groundwork {
    pub fn new(cities: &Cities, keeps_ties: bool, patience: Option<&Patience<'_>>) -> Self {
        let (began, time) = (Instant::now(), patience.and_then(Patience::time_left));
        let until = |share: f64| {
            let time = time.map_or(Duration::MAX, |time| time.mul_f64(share));
            move || patience.is_some_and(Patience::is_over) || began.elapsed() > time
        };
        let (count, network) = (cities.count(), Network(cities));
        let mut search =
            LocalSearch::new(cities, cities.nearest(NEIGHBORS, &until(0.5)), &until(0.7));
        let mut guess = search.improve(2 * count, &until(0.4));
        let mut bound = nearest_neighbor_bound(cities, &search.neighbors);
        let interest = |guess: &[u32]| Interest {
            ceiling: cities.length(guess) - i64::from(!keeps_ties),
            keeps_ties,
        };
        let mut root = None;
        let fitted = (count > 3)
            .then(|| fit_penalties(network, &guess, &search.neighbors, &until(0.6), &until(0.8)));
        if let Some((relaxation, tree)) = fitted.flatten() {
            bound = bound.max(relaxation.least_length());
            if bound < cities.length(&guess) {
                search.neighbors = likely_neighbors(network, &relaxation, &tree);
                guess = search.improve(count * (count / 4).min(MAX_KICKS_PER_CITY), &until(0.8));
            }
            root = weed(network, relaxation, &tree, interest(&guess), &until(0.9));
        }
        if root.is_none() && bound < cities.length(&guess) {
            // No proof is in reach, so the time is better spent on the trip.
            guess = search.improve(count.saturating_mul(count).saturating_mul(10), &until(0.95));
        }
        Self { interest: interest(&guess), guess, bound, root }
    }
}

/// Each city is entered from another, which is no nearer than its nearest.
fn nearest_neighbor_bound(cities: &Cities, neighbors: &[Vec<u32>]) -> i64 {
    let nearest = cities.all().zip(neighbors).filter_map(|(to, from)| Some((*from.first()?, to)));
    nearest.map(|(from, to)| i64::from(cities.distance(from, to))).sum()
}

/// Fits penalties to a few likely edges, adding those that the lightest 1-tree turns out to need.
/// The bound and the 1-tree that it returns hold for all edges.
fn fit_penalties(
    network: Network<'_>,
    guess: &[u32],
    neighbors: &[Vec<u32>],
    should_end: &dyn Fn() -> bool,
    is_over: &dyn Fn() -> bool,
) -> Option<(Relaxation, OneTree)> {
    let cities = network.0;
    let mut edges = Vec::new();
    for (&before, &city) in guess.iter().zip(guess.iter().cycle().skip(1)) {
        let near = neighbors[city as usize].iter().take(5);
        edges.extend(near.chain([&before, &city]).filter_map(|&from| network.leg(from, city)));
    }
    let penalties = vec![0; network.vertex_count() as usize];
    let mut relaxation = Relaxation { edges, penalties, bound: i64::MIN };
    let limit = cities.length(guess) * SCALE - SCALE;
    let (mut tree, mut best, mut fitted_bound) = (OneTree::default(), None::<Relaxation>, None);
    for _ in 0..MAX_PRICINGS {
        let Some(lightest) = network.lightest_one_tree(&relaxation.penalties, is_over) else {
            break;
        };
        relaxation.edges.extend(lightest);
        relaxation.edges.sort_by_key(|edge| edge.ends);
        relaxation.edges.dedup_by_key(|edge| edge.ends);
        tree.build(&relaxation.edges, &relaxation.penalties)?;
        relaxation.bound = tree.bound;
        if best.as_ref().is_none_or(|best| best.bound < tree.bound) {
            best = Some(relaxation.clone());
        }
        if fitted_bound == Some(tree.bound) || tree.bound > limit || should_end() {
            break;
        }
        let schedule = Schedule { steps: 500, stall: 15, pace: 1.0 };
        relaxation.ascend(&mut tree, limit, schedule, should_end)?;
        fitted_bound = Some(tree.bound);
    }
    let best = best?;
    tree.build(&best.edges, &best.penalties)?;
    Some((best, tree))
}

/// For each city, the others whose edges to it come closest to being in the 1-tree.
fn likely_neighbors(
    network: Network<'_>,
    relaxation: &Relaxation,
    tree: &OneTree,
) -> Vec<Vec<u32>> {
    let mut edges: Vec<&Edge> = relaxation.edges.iter().filter(|edge| !edge.is_kept).collect();
    edges
        .sort_by_cached_key(|edge| (tree.reduced_cost(edge, &relaxation.penalties), edge.distance));
    let mut neighbors = vec![Vec::new(); network.0.count()];
    for [from, to] in edges.into_iter().map(|edge| network.cities_of(edge.ends)) {
        neighbors[to as usize].push(from);
        if !network.0.is_directed() {
            neighbors[from as usize].push(to);
        }
    }
    neighbors.iter_mut().for_each(|list| list.truncate(NEIGHBORS));
    neighbors
}

/// Gives `relaxation` all the edges that a trip of interest could use, unless they are too many.
fn weed(
    network: Network<'_>,
    relaxation: Relaxation,
    tree: &OneTree,
    interest: Interest,
    is_over: &dyn Fn() -> bool,
) -> Option<Relaxation> {
    let slack = interest.ceiling * SCALE - tree.bound;
    let is_useful =
        |edge: &Edge| edge.is_kept || tree.reduced_cost(edge, &relaxation.penalties) <= slack;
    let mut edges = Vec::new();
    for a in 0..network.vertex_count() {
        edges.extend(
            (a + 1..network.vertex_count()).filter_map(|b| network.edge(a, b)).filter(is_useful),
        );
        if edges.len() > MAX_EDGES || is_over() {
            return None;
        }
    }
    Some(Relaxation { edges, ..relaxation })
}
