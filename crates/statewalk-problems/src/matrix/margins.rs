//! The row sums, and the Gale-Ryser theorem on which column sums can go with them.

use std::cmp::Reverse;

/// The rows in the order in which they are filled: the fullest first.
#[derive(Debug, Clone)]
pub(super) struct Rows {
    order: Vec<u16>,
    /// The ones in the first 0, 1, 2, ... rows of that order.
    ones_before: Vec<usize>,
}

impl Rows {
    pub fn new(sums: &[u16]) -> Self {
        let mut order: Vec<u16> = (0..sums.len() as u16).collect();
        order.sort_by_key(|&row| Reverse(sums[usize::from(row)]));
        let mut ones_before = vec![0];
        for (filled, &row) in order.iter().enumerate() {
            ones_before.push(ones_before[filled] + usize::from(sums[usize::from(row)]));
        }
        Self { order, ones_before }
    }

    /// The row that follows `filled` others, if any does.
    pub fn after(&self, filled: usize) -> Option<u16> {
        self.order.get(filled).copied()
    }

    /// The ones in the `count` fullest rows that follow `filled` others.
    pub fn ones(&self, filled: usize, count: usize) -> usize {
        self.ones_before[(filled + count).min(self.order.len())] - self.ones_before[filled]
    }

    /// Whether columns that lack `sums` have room for the next `count` rows, each taking at most
    /// one 1 from a row. With equal totals, a matrix exists exactly if this holds for every count.
    pub fn fit(&self, filled: usize, count: usize, sums: impl Iterator<Item = u16>) -> bool {
        self.ones(filled, count) <= sums.map(|sum| usize::from(sum).min(count)).sum()
    }

    /// Whether some matrix has these rows and `column_sums`.
    pub fn go_with(&self, column_sums: &[u16]) -> bool {
        let height = self.order.len();
        self.ones(0, height) == column_sums.iter().map(|&sum| usize::from(sum)).sum::<usize>()
            && (1..=height).all(|count| self.fit(0, count, column_sums.iter().copied()))
    }
}
