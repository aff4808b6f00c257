//! Tabu search for a coloring with one color fewer (Hertz and de Werra's TabuCol).

use statewalk::Patience;

use crate::graph::Adjacency;

/// The table entries to look at before giving up.
const EFFORT: usize = 200_000_000;

/// A coloring in which neighbors may clash.
struct Draft<'a> {
    conflicts: &'a Adjacency,
    count: usize,
    colors: Vec<u32>,
    /// For each vertex and then each color, the neighbors that have it.
    rivals: Vec<i32>,
    /// Every vertex that clashes, and some that no longer do.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
}

impl Draft<'_> {
    fn row(&self, vertex: u32) -> &[i32] {
        &self.rivals[vertex as usize * self.count..][..self.count]
    }

    fn clashes(&self, vertex: u32) -> i32 {
        self.row(vertex)[self.colors[vertex as usize] as usize]
    }

    /// A color from `count` up stands for none.
    fn paint(&mut self, vertex: u32, color: u32) {
        let old = std::mem::replace(&mut self.colors[vertex as usize], color) as usize;
        for &neighbor in self.conflicts.neighbors(vertex) {
            let row = &mut self.rivals[neighbor as usize * self.count..][..self.count];
            row[color as usize] += 1;
            if let Some(rivals) = row.get_mut(old) {
                *rivals -= 1;
            }
            if self.colors[neighbor as usize] == color {
                self.suspect(neighbor);
                self.suspect(vertex);
            }
        }
    }

    fn suspect(&mut self, vertex: u32) {
        if !std::mem::replace(&mut self.is_suspect[vertex as usize], true) {
            self.suspects.push(vertex);
        }
    }

    fn clear_the_innocent(&mut self) {
        let mut suspects = std::mem::take(&mut self.suspects);
        suspects.retain(|&vertex| {
            self.is_suspect[vertex as usize] = self.clashes(vertex) > 0;
            self.is_suspect[vertex as usize]
        });
        self.suspects = suspects;
    }
}

/// Tries for a while to turn a proper coloring into one with only `count` colors.
pub(super) fn recolor(
    conflicts: &Adjacency,
    proper: &[u32],
    count: u32,
    patience: &Patience<'_>,
) -> Option<Vec<u32>> {
    let (vertices, cells) = (proper.len(), proper.len() * count as usize);
    if cells > EFFORT / 4 || !patience.has_room(8 * cells) || patience.is_over() {
        return None;
    }
    let mut draft = Draft {
        conflicts,
        count: count as usize,
        colors: vec![count; vertices],
        rivals: vec![0; cells],
        suspects: Vec::new(),
        is_suspect: vec![false; vertices],
    };
    let (kept, evicted): (Vec<_>, Vec<_>) =
        conflicts.vertices().partition(|&vertex| proper[vertex as usize] < count);
    kept.into_iter().for_each(|vertex| draft.paint(vertex, proper[vertex as usize]));
    for vertex in evicted {
        draft.paint(vertex, (0..count).min_by_key(|&color| draft.row(vertex)[color as usize])?);
    }

    let mut random = fastrand::Rng::with_seed(count.into());
    let mut tabu_until = vec![0u32; cells];
    // Clashing edges, counted from those at the start.
    let (mut level, mut lowest, mut effort) = (0, 0, 0);
    // A small graph is settled sooner by the exact search.
    for step in 0..u32::try_from(vertices * vertices).unwrap_or(u32::MAX) {
        draft.clear_the_innocent();
        if draft.suspects.is_empty() {
            return Some(draft.colors);
        }
        if effort > EFFORT || (step % 64 == 0 && patience.is_over()) {
            break;
        }
        let (mut chosen, mut least, mut ties) = (None, i32::MAX, 0);
        for &vertex in &draft.suspects {
            let (own, clashes) = (draft.colors[vertex as usize], draft.clashes(vertex));
            let bans = &tabu_until[vertex as usize * draft.count..];
            for ((color, rivals), &until) in (0..).zip(draft.row(vertex)).zip(bans) {
                let change = rivals - clashes;
                if change <= least && color != own && (until <= step || level + change < lowest) {
                    ties = if change < least { 1 } else { ties + 1 };
                    least = change;
                    if random.u32(..ties) == 0 {
                        chosen = Some((vertex, own, color));
                    }
                }
            }
        }
        effort += draft.suspects.len() * draft.count;
        let Some((vertex, old, color)) = chosen else { continue };
        let tenure = 1 + random.u32(..10) + draft.suspects.len() as u32 * 3 / 5;
        tabu_until[vertex as usize * draft.count + old as usize] = step + tenure;
        draft.paint(vertex, color);
        effort += conflicts.degree(vertex);
        level += least;
        lowest = lowest.min(level);
    }
    None
}
