//! A part of a tree, named by the positions of moves.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// All that lies below some of the moves from one state.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    /// The position, among its siblings, of each move that leads to the state.
    pub path: Vec<usize>,
    /// Whether the state itself belongs to the job, should it be a goal.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_state: bool,
    /// The moves from the state that have not been begun. An absent end is endless.
    pub from: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<usize>,
    /// If the move before `from` is under way: the next position at each depth below it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub under_way: Vec<usize>,
}

impl Job {
    pub const WHOLE: Self = Self::subtree(Vec::new());

    /// A state and all below it.
    pub const fn subtree(path: Vec<usize>) -> Self {
        Self { path, has_state: true, from: 0, to: None, under_way: Vec::new() }
    }

    pub fn siblings(path: Vec<usize>, positions: Range<usize>) -> Self {
        let to = Some(positions.end).filter(|&end| end != usize::MAX);
        Self { path, has_state: false, from: positions.start, to, under_way: Vec::new() }
    }

    /// Its paths are those from the first of these on and before the second, in dictionary order.
    pub fn span(&self) -> [Vec<usize>; 2] {
        let mut first = self.path.clone();
        if !self.has_state {
            first.push(self.from);
            for &next in &self.under_way {
                *first.last_mut().expect("one was pushed") -= 1;
                first.push(next);
            }
        }
        [first, [&self.path[..], &[self.to.unwrap_or(usize::MAX)]].concat()]
    }

    /// Splits off the moves not begun at its shallowest state, if deeper ones are under way.
    fn peel(&mut self) -> Option<Self> {
        let next = *self.under_way.first()?;
        let shallow = Self { under_way: Vec::new(), ..self.clone() };
        self.under_way.remove(0);
        self.path.push(self.from - 1);
        (self.from, self.to) = (next, None);
        Some(shallow)
    }

    /// Deals jobs out to `hands`, in an order that looks random but never changes. With many jobs,
    /// that gives each hand about the same work.
    pub fn scatter(jobs: &[Self], hands: usize) -> Vec<Vec<Self>> {
        let mut pieces = Vec::new();
        for mut job in jobs.iter().cloned() {
            pieces.extend(std::iter::from_fn(|| job.peel()).take(4 * hands));
            pieces.push(job);
        }
        let mut order: Vec<_> = (0..pieces.len()).collect();
        order.sort_by_cached_key(|&index| xxh3_64(&(index as u64).to_le_bytes()));
        let mut dealt = vec![Vec::new(); hands];
        order.into_iter().zip((0..hands).cycle()).for_each(|(index, hand)| dealt[hand].push(index));
        let in_order = |mut hand: Vec<usize>| {
            hand.sort_unstable();
            hand.into_iter().map(|index| pieces[index].clone()).collect()
        };
        dealt.into_iter().map(in_order).collect()
    }
}
