//! The fewest colors: a move costs 1 when it opens a color.

use statewalk::{Estimate, Patience, Problem, Weighted};

use super::{Coloring, Paint, PartialColoring, clique, eviction, tabu};
use crate::InputError;
use crate::graph::{Adjacency, Graph};

impl Coloring {
    /// Each partition of the vertices into colors once, however many colors it has.
    pub fn partitions(graph: Graph) -> Result<Self, InputError> {
        let colors = graph.vertex_count() as u32;
        Ok(Self::new(graph, colors)?.up_to_renaming())
    }

    /// The [`partitions`](Self::partitions) with no more colors than a greedy one, for finding the best.
    ///
    /// ```
    /// use statewalk::{Objective, Search};
    /// use statewalk_problems::{coloring::Coloring, graph::Graph};
    ///
    /// let ring = Graph::from_edges([(1, 2), (2, 3), (3, 4), (4, 5), (5, 1)], false)?;
    /// assert_eq!(Search::new(&Coloring::fewest(ring)?).best()?.objective, Some(Objective::Whole(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fewest(graph: Graph) -> Result<Self, InputError> {
        let mut coloring = Self::new(graph, 0)?.up_to_renaming();
        coloring.colors = color_count(&first_fit(&coloring.conflicts));
        Self::check_limits(&coloring.graph, coloring.colors)?;
        clique::enlarge(&coloring.conflicts, &mut coloring.clique, coloring.colors as usize);
        coloring.needed_colors = coloring.clique.len() as u32;
        if coloring.needed_colors < coloring.colors {
            coloring.rule_out(coloring.needed_colors);
        }
        Ok(coloring)
    }

    /// Like [`fewest`](Self::fewest) where one best coloring will do. Most others are left out, as in
    /// [`any_one`](Self::any_one), which can shorten the proof greatly.
    pub fn any_fewest(graph: Graph) -> Result<Self, InputError> {
        let coloring = Self::fewest(graph)?;
        let clique_size = coloring.clique.len();
        Ok(coloring.reduce_to_kernel(clique_size))
    }

    /// Paints the kernel in the search's order with the colors that `choose` picks, given the first
    /// that is offered, and then the rest. Fails at a dead end.
    fn dive(&self, mut choose: impl FnMut(Paint, u32) -> u32) -> Option<Vec<Paint>> {
        let (mut state, mut paints) = (self.start(), Vec::new());
        while !state.is_complete() {
            let offered = self.moves(&state).find(|&paint| !state.is_banned(paint))?;
            let is_free = state.painted() < self.kernel_size;
            let color = if is_free { choose(offered, state.ceiling()) } else { offered.color };
            let paint = Paint { color, ..offered };
            paints.push(self.apply(&mut state, &paint).then_some(paint)?);
        }
        Some(paints)
    }
}

impl Weighted for Coloring {
    type Cost = u32;

    #[inline]
    fn cost(&self, state: &PartialColoring, paint: &Paint) -> u32 {
        (paint.color + 1).saturating_sub(state.ceiling())
    }

    #[inline]
    fn estimate(&self, state: &PartialColoring) -> Estimate<u32> {
        Estimate::Bound(self.needed_colors.saturating_sub(state.ceiling()))
    }

    fn starting_solution(&self, patience: &Patience<'_>) -> Option<Vec<Paint>> {
        let mut colors = first_fit(&self.conflicts);
        let greedy_count = color_count(&colors);
        if let Some(paints) = self.dive(|first, _| first.color)
            && paints.iter().all(|paint| paint.color < greedy_count)
        {
            paints.iter().for_each(|paint| colors[paint.rank as usize] = paint.color);
        }
        let mut count = color_count(&colors);
        while count > self.needed_colors.max(2)
            && let Some(fewer) = tabu::recolor(&self.conflicts, &colors, count - 1, patience)
                .or_else(|| eviction::recolor(&self.conflicts, &colors, count - 1, patience))
        {
            (count, colors) = (color_count(&fewer), fewer);
        }
        // The search names colors in the order in which it opens them.
        let mut names = vec![None; count as usize];
        (count <= self.colors).then_some(())?;
        self.dive(|first, unopened| {
            *names[colors[first.rank as usize] as usize].get_or_insert(unopened)
        })
    }
}

fn color_count(colors: &[u32]) -> u32 {
    colors.iter().max().map_or(0, |highest| highest + 1)
}

/// Gives each vertex in turn the lowest color that its earlier neighbors lack.
fn first_fit(conflicts: &Adjacency) -> Vec<u32> {
    let mut colors: Vec<u32> = Vec::new();
    let mut banned_for = vec![None; conflicts.vertex_count()];
    for vertex in conflicts.vertices() {
        for &neighbor in conflicts.neighbors(vertex).iter().filter(|&&other| other < vertex) {
            banned_for[colors[neighbor as usize] as usize] = Some(vertex);
        }
        colors.push(banned_for.iter().take_while(|&&other| other == Some(vertex)).count() as u32);
    }
    colors
}
