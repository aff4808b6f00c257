//! The search for tours on a graph of any size.

use std::fmt::{self, Write};

use fastrand::Rng;
use serde::Serialize;
use statewalk::erased::{Describe, Picture};
use statewalk::{Problem, Solution};

use super::circuit::Circuit;
use super::connectivity::is_biconnected;
use super::{Fragments, Itinerary, Kind, Venue, guide};

/// Only this many tips are compared, so that a move's cost has a bound.
const MAX_RIVALS: usize = 128;
/// With fewer edges than this to go, searching on is cheaper than testing connectivity.
const MIN_EDGES_TO_TEST: usize = 32;
/// Connectivity is tested less often by one choice for each this many nodes.
const NODES_PER_TEST: usize = 512;

/// The tours of an [`Itinerary`], built edge by edge wherever there is the least choice.
///
/// Each choice is followed through all the edges that it forces and rules out, and refused if it
/// leaves a vertex too few edges or the graph a bottleneck. A tour has one move for each vertex.
#[derive(Debug, Clone)]
pub struct Tours<V> {
    venue: V,
    kind: Kind,
    vertex_count: usize,
    circuit: Circuit,
    /// What is forced before any choice, unless there can be no tour.
    forced: Option<Fragments>,
    /// The position of each vertex in a tour that was guessed.
    guide: Option<Vec<u32>>,
}

/// A move: one edge becomes part of the tour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Link {
    arc: u32,
    /// The arc of the same node that was tried first. Those from there round to `arc` are ruled
    /// out, so that no tour is found twice.
    first: u32,
}

impl<V> Tours<V> {
    /// Prepares the search, in time that is about linear in the size of the graph.
    pub fn new(itinerary: Itinerary<V>) -> Self {
        let circuit = Circuit::new(&itinerary);
        let forced = Fragments::forced(&circuit)
            .filter(|forced| !itinerary.starts.is_empty() && is_biconnected(&circuit, forced));
        let guide = forced.as_ref().and_then(|_| guide::guess_positions(&itinerary));
        let Itinerary { venue, kind, arcs, .. } = itinerary;
        Self { venue, kind, vertex_count: arcs.vertex_count(), circuit, forced, guide }
    }

    /// The vertices of a finished tour, in the order of their visits.
    pub fn order(&self, solution: &Solution<'_, Self>) -> Vec<u32> {
        self.circuit.order(&solution.end().taken)
    }

    fn is_guided(&self, state: &Fragments, arc: u32) -> bool {
        let Some(positions) = &self.guide else { return false };
        let [one, other] = self.circuit.ends(arc).map(|node| match self.circuit.vertex(node) {
            Some(vertex) => positions[vertex as usize] as usize,
            None => positions.len() + usize::from(node == self.circuit.source),
        });
        let is_step = [1, state.nodes.len() - 1].contains(&one.abs_diff(other));
        is_step && state.choices.last().is_none_or(|choice| choice.is_guided)
    }

    /// The next forced edge, or else the edges of the most constrained tip. `noise` breaks ties.
    #[inline]
    fn links<N: FnMut() -> u8>(
        &self,
        state: &Fragments,
        mut noise: N,
    ) -> impl Iterator<Item = Link> + use<V, N> {
        let (first, arcs) = if self.forced.is_none() || self.is_goal(state) {
            (0, 0..0)
        } else if let Some(&arc) = state.taken.get(state.shown) {
            (arc, arc..arc + 1)
        } else {
            let mut rank = |node: u32| (state.nodes[node as usize].open_edges, noise());
            let tips = state.tips.members_from(0).take(MAX_RIVALS).map(|tip| tip as u32);
            let tip = tips.min_by_key(|&tip| rank(tip));
            let tail = tip.or_else(|| self.circuit.arcs.vertices().min_by_key(|&node| rank(node)));
            let tail = tail.expect("a graph has a vertex");
            let first = state.open_arcs(&self.circuit, tail).min_by_key(|&arc| {
                (!self.is_guided(state, arc), rank(self.circuit.arcs.head(arc)))
            });
            (first.expect("an unfinished node has edges"), self.circuit.arcs.arcs_from(tail))
        };
        (first..arcs.end).chain(arcs.start..first).map(move |arc| Link { arc, first })
    }

    fn choose(&self, state: &mut Fragments, Link { arc, first }: Link) -> bool {
        let circuit = &self.circuit;
        let is_guided = self.is_guided(state, arc);
        state.begin_choice(is_guided);
        let arcs = circuit.arcs.arcs_from(circuit.ends(arc)[0]);
        let earlier = (first..arcs.end).chain(arcs.start..first).take_while(|&other| other != arc);
        earlier.for_each(|other| state.close(circuit, other));
        state.take(circuit, arc);
        let is_viable = state.propagate(circuit) && {
            let is_test_due = !is_guided
                && state.nodes.len() - state.taken.len() >= MIN_EDGES_TO_TEST
                && state.choices.len().is_multiple_of(1 + state.nodes.len() / NODES_PER_TEST);
            !is_test_due || is_biconnected(circuit, state)
        };
        if !is_viable {
            state.undo_choice(circuit);
        }
        is_viable
    }
}

impl<V> Problem for Tours<V> {
    type State = Fragments;
    type Move = Link;
    const IN_PLACE: bool = true;

    fn start(&self) -> Fragments {
        self.forced.clone().unwrap_or_else(|| Fragments::empty(&self.circuit))
    }

    #[inline]
    fn moves<'p>(&'p self, state: &Fragments) -> impl Iterator<Item = Link> + use<'p, V> {
        self.links(state, || 0)
    }

    fn varied_moves<'p>(
        &'p self,
        state: &Fragments,
        seed: u64,
    ) -> impl Iterator<Item = Link> + use<'p, V> {
        let mut random = Rng::with_seed(seed);
        self.links(state, move || random.u8(..))
    }

    #[inline]
    fn apply(&self, state: &mut Fragments, &link: &Link) -> bool {
        let is_forced = state.shown < state.taken.len();
        let is_made = is_forced || (state.is_open[link.arc as usize] && self.choose(state, link));
        state.shown += usize::from(is_made);
        is_made
    }

    #[inline]
    fn undo(&self, state: &mut Fragments, _: &Link) {
        state.shown -= 1;
        if state.choices.last().is_some_and(|choice| choice.taken == state.shown) {
            state.undo_choice(&self.circuit);
        }
    }

    /// A path's circuit has one more edge, but the last edge is always forced.
    #[inline]
    fn is_goal(&self, state: &Fragments) -> bool {
        state.shown == self.circuit.ties.len() + self.vertex_count
    }

    fn has_fixed_length(&self) -> bool {
        true
    }

    fn is_hopeless(&self) -> bool {
        self.forced.is_none()
    }
}

impl<V: Venue> Describe for Tours<V> {
    fn write_move(&self, link: &Link, out: &mut String) -> fmt::Result {
        let mut ends = self.circuit.ends(link.arc);
        // This puts the source or sink first, and an exit before an entrance.
        if ends[0] < ends[1] {
            ends.reverse();
        }
        match ends.map(|node| self.circuit.vertex(node).map(|vertex| self.venue.label(vertex))) {
            [Some(from), Some(to)] => write!(out, "join({from}, {to})"),
            [None, Some(at)] if ends[0] == self.circuit.source => write!(out, "start({at})"),
            [None, Some(at)] => write!(out, "end({at})"),
            // The tie between source and sink is offered, but always refused.
            [_, None] => out.write_str("close"),
        }
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        self.order(solution).into_iter().map(|vertex| self.venue.label(vertex)).collect::<Vec<_>>()
    }

    fn picture(&self) -> Option<Picture> {
        Some(self.venue.picture(self.kind))
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        self.venue.draw(&self.order(solution), self.kind, out)
    }
}
