//! Coloring a graph so that no edge joins two vertices of one color.

mod clique;
mod contraction;
mod drawing;
mod eviction;
mod fewest;
mod kernel;
mod partial;
mod tabu;

use std::cmp::Reverse;

pub use partial::PartialColoring;
use statewalk::Problem;

use crate::InputError;
use crate::graph::{Adjacency, Graph};

/// The colorings of a graph with a number of named colors, not all of which need be used.
///
/// The next vertex is the one with the fewest colors left (DSATUR), and a move that leaves some
/// vertex none is refused. The direction of edges does not matter.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::{coloring::Coloring, graph::Graph};
///
/// let triangle = Graph::from_edges([(1, 2), (2, 3), (3, 1)], false)?;
/// let coloring = Coloring::new(triangle, 4)?;
/// assert_eq!(Search::new(&coloring).count()?.proved()?, 24u32.into());
/// assert_eq!(Search::new(&coloring.up_to_renaming()).count()?.proved()?, 1u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Coloring {
    graph: Graph,
    colors: u32,
    /// The kernel's vertices by falling degree, then the others. A *rank* is a place in this list.
    by_rank: Vec<u32>,
    /// The ranks below this are searched. The others then take their lowest free color in turn.
    kernel_size: usize,
    /// The edges between the ranks of the kernel.
    conflicts: Adjacency,
    /// The arcs from each rank outside the kernel to its neighbors of lower rank.
    deferred_conflicts: Adjacency,
    /// Ranks that are all neighbors of each other.
    clique: Vec<u32>,
    /// No coloring has fewer colors than this.
    needed_colors: u32,
    ignores_names: bool,
}

/// A move: one vertex gets a color.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Paint {
    rank: u32,
    color: u32,
}

impl Coloring {
    /// The most colors.
    pub const MAX_COLORS: u32 = 1_000_000;
    /// The greatest product of the numbers of vertices and colors.
    pub const MAX_CHOICES: u64 = 1 << 32;

    /// Fails past [`MAX_COLORS`](Self::MAX_COLORS) or [`MAX_CHOICES`](Self::MAX_CHOICES).
    pub fn new(graph: Graph, colors: u32) -> Result<Self, InputError> {
        let count = graph.vertex_count();
        Self::check_limits(&graph, colors)?;
        let arcs = graph.adjacency();
        let mut degrees = vec![0u32; count];
        arcs.pairs().flatten().for_each(|vertex| degrees[vertex as usize] += 1);
        let mut by_rank: Vec<_> = arcs.vertices().collect();
        by_rank.sort_by_key(|&vertex| Reverse(degrees[vertex as usize]));
        let mut ranks = vec![0; count];
        (0..).zip(&by_rank).for_each(|(rank, &vertex)| ranks[vertex as usize] = rank);
        let edges = arcs.pairs().filter(|[tail, head]| graph.is_directed() || tail < head);
        let conflicts =
            Adjacency::undirected(count, edges.map(|edge| edge.map(|end| ranks[end as usize])));
        let clique = clique::greedy_clique(&conflicts);
        let mut coloring = Self {
            graph,
            colors,
            by_rank,
            kernel_size: count,
            conflicts,
            deferred_conflicts: Adjacency::new(count, Vec::new()),
            needed_colors: clique.len() as u32,
            clique,
            ignores_names: false,
        };
        coloring.rule_out(colors);
        Ok(coloring)
    }

    /// Keeps one of each set of colorings that differ only in the names of their colors.
    ///
    /// Where any one coloring will do, this proves much sooner that there is none.
    #[must_use]
    pub fn up_to_renaming(self) -> Self {
        Self { ignores_names: true, ..self }
    }

    /// The color, from 1, of each vertex of the graph, or 0 where it has none yet.
    pub fn colors(&self, state: &PartialColoring) -> Vec<u32> {
        let mut colors = vec![0; self.by_rank.len()];
        for (rank, &vertex) in (0..).zip(&self.by_rank) {
            colors[vertex as usize] = state.color(rank).map_or(0, |color| color + 1);
        }
        colors
    }

    fn check_limits(graph: &Graph, colors: u32) -> Result<(), InputError> {
        let count = graph.vertex_count();
        let limit = (Self::MAX_CHOICES / count as u64).min(Self::MAX_COLORS.into());
        if u64::from(colors) > limit {
            return Err(InputError::new(format!(
                "too many colors: the limit for {count} vertices is {limit}"
            )));
        }
        Ok(())
    }

    /// Raises the lower bound above `colors`, if merging vertices shows that they are too few.
    fn rule_out(&mut self, colors: u32) {
        if self.needed_colors <= colors && contraction::refutes(&self.conflicts, colors as usize) {
            self.needed_colors = colors + 1;
        }
    }

    /// The colors in use and one more, which stands for all the others.
    fn distinct_colors(&self, state: &PartialColoring) -> u32 {
        self.colors.min(state.ceiling() + 1)
    }

    /// The [`choices`](PartialColoring::choices) in the kernel, and after it one move at a time.
    #[inline]
    fn choices<F: FnMut(u32) -> u32>(
        &self,
        state: &PartialColoring,
        forced: Option<u32>,
        limit: u32,
        score: F,
    ) -> impl Iterator<Item = Paint> + use<F> {
        let painted = state.painted();
        let (forced, colors) = if (self.kernel_size..self.by_rank.len()).contains(&painted) {
            let color = self.lowest_free_color(state, painted as u32);
            (Some(painted as u32), color..color + 1)
        } else {
            (forced, 0..limit)
        };
        state.choices(forced, self.kernel_size, colors, score)
    }
}

impl Problem for Coloring {
    type State = PartialColoring;
    type Move = Paint;
    const IN_PLACE: bool = true;

    fn start(&self) -> PartialColoring {
        PartialColoring::new(&self.conflicts, self.colors)
    }

    #[inline]
    fn moves<'p>(&'p self, state: &PartialColoring) -> impl Iterator<Item = Paint> + use<'p> {
        let limit = if self.ignores_names { self.distinct_colors(state) } else { self.colors };
        // Up to renaming a clique has one coloring, so painting it first costs no branch.
        let forced = self.clique.get(state.painted()).copied().filter(|_| self.ignores_names);
        self.choices(state, forced, limit, |uncolored_neighbors| uncolored_neighbors)
    }

    fn varied_moves<'p>(
        &'p self,
        state: &PartialColoring,
        seed: u64,
    ) -> impl Iterator<Item = Paint> + use<'p> {
        let mut random = fastrand::Rng::with_seed(seed);
        self.choices(state, None, self.distinct_colors(state), move |uncolored_neighbors| {
            uncolored_neighbors * 8 + random.u32(..8 + uncolored_neighbors * 2)
        })
    }

    #[inline]
    fn apply(&self, state: &mut PartialColoring, &paint: &Paint) -> bool {
        state.paint(&self.conflicts, paint)
    }

    #[inline]
    fn undo(&self, state: &mut PartialColoring, &paint: &Paint) {
        state.unpaint(&self.conflicts, paint);
    }

    #[inline]
    fn is_goal(&self, state: &PartialColoring) -> bool {
        state.is_complete()
    }

    fn has_fixed_length(&self) -> bool {
        true
    }

    fn is_hopeless(&self) -> bool {
        self.needed_colors > self.colors
    }

    /// The colors above all those in use are interchangeable.
    #[inline]
    fn multiplicity(&self, state: &PartialColoring, paint: &Paint) -> u32 {
        match paint.color.checked_sub(state.ceiling()) {
            Some(0) if !self.ignores_names => self.colors - paint.color,
            Some(1..) => 0,
            _ => 1,
        }
    }
}
