//! Tours of a narrow graph by a [`Sweep`].

use statewalk::erased::{Solver, solver};

use super::itinerary::two_sides;
use super::{Itinerary, Kind, Tours, Venue};
use crate::sweep::{Figure, Role, Sweep};

impl<V> Itinerary<V> {
    /// The same number of solutions as a [`Sweep`], if the graph is narrow, no edge is one-way or
    /// fixed, and parity allows a tour.
    pub fn sweep(&self) -> Option<Sweep> {
        let is_plain = !self.is_directed && self.fixed_edges.is_empty();
        let anchor = *self.starts.first().filter(|_| is_plain)?;
        // With two equal sides, a path has one end on each.
        let sides = two_sides(&self.arcs, false)
            .filter(|_| self.kind == Kind::Path && self.arcs.vertex_count().is_multiple_of(2));
        let figure = match self.kind {
            Kind::Cycle => Figure::ClosedTour,
            Kind::PathFrom(_) => Figure::OpenTour { spare_ends: [1, 0] },
            Kind::Path if sides.is_some() => Figure::OpenTour { spare_ends: [1, 1] },
            Kind::Path => Figure::OpenTour { spare_ends: [2, 0] },
        };
        let role = |vertex: u32| match self.kind {
            Kind::Cycle => Role::Inner,
            Kind::PathFrom(start) if start == vertex => Role::End,
            _ if self.ends.binary_search(&vertex).is_err() => Role::Inner,
            _ => Role::Spare(sides.as_ref().map_or(0, |sides| sides[vertex as usize].into())),
        };
        Sweep::new(&self.arcs, figure, anchor, role)
    }
}

impl<V: Venue + Clone + Send + Sync + 'static> Itinerary<V> {
    /// Like [`Sweep::assist`] for the [`Tours`] of this itinerary, whose `sweep` it must be. The sweep
    /// also has a try at finding one tour, which `Tours` then retraces. Its moves are those of
    /// a search with that tour's edges fixed, so [`Solver::replay`] may refuse them.
    pub fn assisted_by(self, sweep: Sweep) -> Box<dyn Solver> {
        let ordinary = solver(Tours::new(self.clone()));
        let retrace = move |fixed_edges| solver(Tours::new(Self { fixed_edges, ..self.clone() }));
        sweep.assist_with(ordinary, Some(Box::new(retrace)))
    }
}
