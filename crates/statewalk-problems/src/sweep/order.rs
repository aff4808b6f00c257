//! Finding an order of the vertices that keeps the frontier narrow.
//!
//! Many drafts of an order grow side by side, and those with the fewest open vertices are kept.

use super::SLOTS;
use crate::graph::Adjacency;

const MAX_DRAFTS: usize = 64;
/// The most places that are copied from draft to draft.
const EFFORT: usize = 5_000_000;
/// About how many times more states there are for each open vertex more.
const GROWTH: f64 = 2.8;

/// The vertices of a connected part of a graph, in an order whose frontiers fit the slots.
#[derive(Debug, Clone, Default)]
pub(super) struct Order {
    pub vertices: Vec<u32>,
    /// A rough guess at the number of states.
    pub states: f64,
}

impl Order {
    /// The better of `part` as it stands and a greedy order of it.
    pub fn narrow(arcs: &Adjacency, part: &[u32]) -> Option<Self> {
        let given = part.iter().try_fold(Draft::new(arcs), |draft, &vertex| {
            draft.width_after(vertex).map(|_| draft.pass(arcs, vertex))
        });
        let orders = given.into_iter().chain(greedy(arcs, part)).map(|draft| draft.order);
        orders.min_by(|one, other| one.states.total_cmp(&other.states))
    }
}

fn greedy(arcs: &Adjacency, part: &[u32]) -> Option<Draft> {
    let room = (EFFORT / arcs.vertex_count() / part.len()).clamp(1, MAX_DRAFTS.min(part.len()));
    let mut drafts = vec![Draft::new(arcs)];
    for _ in part {
        drafts.sort_by(|one, other| one.order.states.total_cmp(&other.order.states));
        let mut offers = Vec::new();
        for (parent, draft) in drafts.iter().enumerate() {
            let candidates = if draft.open.is_empty() { part } else { &draft.open };
            let offer = |&vertex| Some((draft.width_after(vertex)?, parent, vertex));
            offers.extend(candidates.iter().filter_map(offer));
        }
        offers.sort_by_key(|&(width, ..)| width);
        let mut names = foldhash::HashSet::default();
        offers.retain(|&(_, parent, vertex)| {
            names.len() < room && names.insert(drafts[parent].name ^ name_of(vertex))
        });
        let accept = |(_, parent, vertex): (_, usize, _)| {
            // A lone draft is not copied, so a large graph takes linear time.
            let draft = if room == 1 { drafts.remove(parent) } else { drafts[parent].clone() };
            draft.pass(arcs, vertex)
        };
        drafts = offers.into_iter().map(accept).collect();
    }
    drafts.pop()
}

fn name_of(vertex: u32) -> u64 {
    fastrand::Rng::with_seed(vertex.into()).u64(..)
}

/// The start of an order.
#[derive(Clone)]
struct Draft {
    order: Order,
    /// Oldest first.
    open: Vec<u32>,
    places: Vec<Place>,
    /// A hash of the set of passed vertices.
    name: u64,
}

/// Where a vertex stands in a draft. It is *reached* if it is open or passed.
#[derive(Clone, Copy)]
struct Place {
    is_reached: bool,
    unreached_neighbors: u32,
}

impl Draft {
    fn new(arcs: &Adjacency) -> Self {
        let place =
            |vertex| Place { is_reached: false, unreached_neighbors: arcs.degree(vertex) as u32 };
        let places = arcs.vertices().map(place).collect();
        Self { order: Order::default(), open: Vec::new(), places, name: 0 }
    }

    /// The slots that passing `vertex` takes, if there are so many.
    fn width_after(&self, vertex: u32) -> Option<usize> {
        let Place { is_reached, unreached_neighbors } = self.places[vertex as usize];
        let width = self.open.len() + usize::from(!is_reached) + unreached_neighbors as usize;
        (width <= SLOTS).then_some(width)
    }

    fn pass(mut self, arcs: &Adjacency, vertex: u32) -> Self {
        for &touched in arcs.neighbors(vertex).iter().chain([&vertex]) {
            if !std::mem::replace(&mut self.places[touched as usize].is_reached, true) {
                self.open.push(touched);
                for &neighbor in arcs.neighbors(touched) {
                    self.places[neighbor as usize].unreached_neighbors -= 1;
                }
            }
        }
        self.open.retain(|&other| other != vertex);
        self.name ^= name_of(vertex);
        self.order.vertices.push(vertex);
        self.order.states += GROWTH.powi(self.open.len() as i32);
        self
    }
}
