//! Ruling out edges that would let a small exchange shorten the trip, so that it is not a shortest.

use super::Cities;
use super::one_tree::Edge;

/// The most pairs of a kept and an open edge that are compared after one decision.
const MAX_PAIRS: usize = 100_000;

/// Drops the open edges that no shortest trip has together with the kept ones. Returns `None` if no
/// shortest trip has all the kept ones.
pub(super) fn weed(cities: &Cities, edges: &mut Vec<Edge>) -> Option<()> {
    // An exchange reverses a part of the trip, and might remove a fixed edge.
    let is_plain =
        !cities.is_directed() && cities.all().all(|city| cities.partners(city).is_empty());
    let kept: Vec<_> = edges.iter().filter(|edge| edge.is_kept).map(|edge| edge.ends).collect();
    if !is_plain || kept.len() * edges.len() > MAX_PAIRS {
        return Some(());
    }
    let known = Known::new(cities, kept);
    let mut is_viable = true;
    edges.retain(|edge| {
        let is_wasteful = known.rules_out(edge.ends);
        is_viable &= !(is_wasteful && edge.is_kept);
        !is_wasteful
    });
    is_viable.then_some(())
}

/// What is known of the trip.
struct Known<'c> {
    cities: &'c Cities,
    kept: Vec<[u32; 2]>,
    /// The cities that kept edges join each one to.
    beside: Vec<[Option<u32>; 2]>,
    /// The cities with two kept edges, and how much shorter the trip is without each.
    passed: Vec<(u32, i64)>,
}

impl<'c> Known<'c> {
    fn new(cities: &'c Cities, kept: Vec<[u32; 2]>) -> Self {
        let mut beside = vec![[None; 2]; cities.count()];
        for (city, other) in kept.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            beside[city as usize] = [Some(other), beside[city as usize][0]];
        }
        let mut known = Self { cities, kept, beside, passed: Vec::new() };
        let saving = |city: u32| {
            let [one, other] = known.beside[city as usize];
            Some((city, known.detour([one?, other?], city)))
        };
        known.passed = cities.all().filter_map(saving).collect();
        known
    }

    #[inline]
    fn distance(&self, from: u32, to: u32) -> i64 {
        self.cities.distance(from, to).into()
    }

    /// How much longer it is to go between two cities by way of another.
    #[inline]
    fn detour(&self, [from, to]: [u32; 2], by: u32) -> i64 {
        self.distance(from, by) + self.distance(by, to) - self.distance(from, to)
    }

    fn rules_out(&self, edge @ [a, b]: [u32; 2]) -> bool {
        self.crosses(edge) || self.attracts(edge) || self.strands(a, b) || self.strands(b, a)
    }

    /// Whether both ways of reconnecting this edge and a kept one are shorter.
    fn crosses(&self, [a, b]: [u32; 2]) -> bool {
        self.kept.iter().any(|&[c, d]| {
            let length = self.distance(a, b) + self.distance(c, d);
            self.distance(a, c) + self.distance(b, d) < length
                && self.distance(a, d) + self.distance(b, c) < length
                && ![a, b].iter().any(|end| [c, d].contains(end))
        })
    }

    /// Whether some city is better visited along this edge than between its kept ones.
    fn attracts(&self, edge: [u32; 2]) -> bool {
        let is_better = |&(city, saving)| self.detour(edge, city) < saving && !edge.contains(&city);
        self.passed.iter().any(is_better)
    }

    /// Whether `city` is better visited along some kept edge than between `next` and its own.
    fn strands(&self, city: u32, next: u32) -> bool {
        let [Some(before), None] = self.beside[city as usize] else { return false };
        let saving = self.detour([before, next], city);
        before != next
            && self
                .kept
                .iter()
                .any(|&edge| self.detour(edge, city) < saving && !edge.contains(&city))
    }
}
