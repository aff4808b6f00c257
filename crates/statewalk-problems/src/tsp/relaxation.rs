//! What is known of the trips that agree with some decisions: their edges and a bound.

use super::one_tree::{Edge, MAX_PENALTY, OneTree, SCALE};
use super::{Cities, exchanges};

/// How many edges one decision may look at, in all its 1-trees, so that limits are checked often.
const MAX_WORK: usize = 400_000;
/// The most subgradient steps after one decision.
const MAX_STEPS: usize = 50;
/// How much of a step's direction carries over to the next, which damps zigzags.
const MOMENTUM: f64 = 0.8;

/// A node of the tree of decisions.
#[derive(Debug, Clone)]
pub(super) struct Relaxation {
    /// The edges that may still be used, in order of their ends.
    pub edges: Vec<Edge>,
    pub penalties: Vec<i64>,
    /// No trip is shorter. It is in units of [`SCALE`].
    pub bound: i64,
}

/// What to do about a [`Relaxation`].
#[derive(Debug, Clone)]
pub(super) enum Verdict {
    /// Decide on the edge with these ends.
    Branch { ends: [u32; 2], keeps_first: bool },
    /// These edges are the one trip of interest.
    Trip(Vec<[u32; 2]>),
}

/// The trips of interest. Those that are plainly not the shortest may be left out too.
#[derive(Debug, Clone, Copy)]
pub(super) struct Interest {
    /// The greatest length.
    pub ceiling: i64,
    pub keeps_ties: bool,
}

/// How long penalties are adjusted.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub steps: usize,
    /// After this many steps without a better bound, steps are made smaller.
    pub stall: usize,
    /// The share of the way to the target that the first step aims for.
    pub pace: f64,
}

impl Relaxation {
    /// The least length of a trip.
    pub fn least_length(&self) -> i64 {
        (self.bound + SCALE - 1).div_euclid(SCALE)
    }

    /// A copy in which the edge between `ends` is kept or dropped.
    pub fn deciding(&self, ends: [u32; 2], keeps: bool) -> Option<Self> {
        let position = self.edges.binary_search_by_key(&ends, |edge| edge.ends).ok()?;
        let mut child = self.clone();
        if keeps {
            child.edges[position].is_kept = true;
        } else {
            child.edges.remove(position);
        }
        Some(child)
    }

    /// Raises the bound and weeds the edges. Returns `None` if no trip of interest is left.
    pub fn tighten(&mut self, cities: &Cities, interest: Interest) -> Option<Verdict> {
        let limit = interest.ceiling * SCALE;
        let mut tree = OneTree::default();
        self.settle_degrees()?;
        exchanges::weed(cities, &mut self.edges)?;
        self.settle_degrees()?;
        let steps = (MAX_WORK / self.edges.len()).clamp(1, MAX_STEPS);
        let schedule = Schedule { steps, stall: 5, pace: 1.5 };
        let shares = self.ascend(&mut tree, limit, schedule, &|| false)?;
        self.bound = self.bound.max(tree.bound);
        if self.bound > limit {
            return None;
        }
        let mut shares: Vec<_> = self.edges.iter().map(|edge| edge.ends).zip(shares).collect();
        if tree.is_round_trip() && !interest.keeps_ties {
            return Some(Verdict::Trip(
                tree.members.iter().map(|&at| self.edges[at].ends).collect(),
            ));
        }
        let slack = limit - tree.bound;
        self.edges.retain(|edge| edge.is_kept || tree.reduced_cost(edge, &self.penalties) <= slack);
        self.settle_degrees()?;

        let mut remaining = self.edges.iter().peekable();
        shares.retain(|(ends, _)| remaining.next_if(|edge| edge.ends == *ends).is_some());
        let open = self.edges.iter().zip(shares).filter(|(edge, _)| !edge.is_kept);
        // Both ways of deciding on a long edge that is in half of the 1-trees raise the bound.
        let urgency = |(edge, (_, share)): &(&Edge, (_, f64))| {
            (share * (1.0 - share) + 1e-6 * share) * (f64::from(edge.distance) + 1.0)
        };
        match open.max_by(|one, other| urgency(one).total_cmp(&urgency(other))) {
            Some((_, (ends, share))) => Some(Verdict::Branch { ends, keeps_first: share >= 0.5 }),
            None => {
                tree.build(&self.edges, &self.penalties).filter(|()| tree.bound <= limit)?;
                self.bound = tree.bound;
                Some(Verdict::Trip(self.edges.iter().map(|edge| edge.ends).collect()))
            }
        }
    }

    /// Moves the penalties by subgradient steps toward a bound above `limit`, and leaves the best
    /// ones, with their 1-tree in `tree`. Returns the share of recent 1-trees that each edge was in.
    pub fn ascend(
        &mut self,
        tree: &mut OneTree,
        limit: i64,
        schedule: Schedule,
        is_over: &dyn Fn() -> bool,
    ) -> Option<Vec<f64>> {
        let mut penalties = self.penalties.clone();
        let mut direction = vec![0.0; penalties.len()];
        let (mut shares, mut all_shares) = (vec![0.0; self.edges.len()], 0.0);
        let (mut best, mut stalled, mut pace) = (i64::MIN, 0, schedule.pace);
        for step in 1..=schedule.steps {
            tree.build(&self.edges, &penalties)?;
            tree.members.iter().for_each(|&member| shares[member] += step as f64);
            all_shares += step as f64;
            let is_final = tree.bound > limit || tree.is_round_trip();
            stalled += 1;
            if tree.bound > best || is_final {
                (best, stalled) = (tree.bound, 0);
                self.penalties.copy_from_slice(&penalties);
            } else if stalled % schedule.stall == 0 {
                pace *= 0.6;
            }
            if is_final || pace < 1e-4 || is_over() {
                break;
            }
            let mut norm = 0.0;
            for (heading, &excess) in direction.iter_mut().zip(&tree.excess) {
                *heading = MOMENTUM * *heading + f64::from(excess);
                norm += *heading * *heading;
            }
            let stride = pace * (limit + SCALE - best) as f64 / norm.max(1.0);
            for (penalty, heading) in penalties.iter_mut().zip(&direction) {
                *penalty = (*penalty + (stride * heading) as i64).clamp(-MAX_PENALTY, MAX_PENALTY);
            }
        }
        if stalled > 0 {
            tree.build(&self.edges, &self.penalties)?;
        }
        Some(shares.into_iter().map(|share| share / all_shares).collect())
    }

    /// Keeps and drops the edges that follow from each vertex having exactly two.
    fn settle_degrees(&mut self) -> Option<()> {
        let count = self.penalties.len();
        let (mut possible, mut kept) = (vec![0u32; count], vec![0u32; count]);
        for edge in &self.edges {
            for end in edge.ends {
                possible[end as usize] += 1;
                kept[end as usize] += u32::from(edge.is_kept);
            }
        }
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            self.edges.retain_mut(|edge| {
                let ends = edge.ends.map(|end| end as usize);
                if edge.is_kept {
                    return true;
                }
                if ends.iter().any(|&end| kept[end] >= 2) {
                    ends.iter().for_each(|&end| possible[end] -= 1);
                    is_changed = true;
                    return false;
                }
                if ends.iter().any(|&end| possible[end] <= 2) {
                    ends.iter().for_each(|&end| kept[end] += 1);
                    (edge.is_kept, is_changed) = (true, true);
                }
                true
            });
        }
        (0..count).all(|vertex| kept[vertex] <= 2 && possible[vertex] >= 2).then_some(())
    }
}
