//! A good round trip, found by 3-opt moves between near cities and double-bridge kicks.

use super::Cities;
use super::ring::Ring;

/// What a fixed edge counts for: so little that no trip without it is as short.
const FIXED_EDGE_COST: i64 = -(1 << 44);
/// The most cities in each of the parts that a kick reorders.
const MAX_KICKED_PART: usize = 30;

pub(super) struct LocalSearch<'a> {
    cities: &'a Cities,
    /// For each city, those worth trying as the one before it.
    pub neighbors: Vec<Vec<u32>>,
    ring: Ring,
    /// The cities near which a move may have become possible.
    pending: Vec<u32>,
    random: fastrand::Rng,
}

impl<'a> LocalSearch<'a> {
    pub fn new(cities: &'a Cities, neighbors: Vec<Vec<u32>>, is_over: &dyn Fn() -> bool) -> Self {
        let ring = Ring::new(nearest_neighbor_trip(cities, &neighbors, is_over));
        let (pending, random) = (cities.all().collect(), fastrand::Rng::with_seed(0));
        Self { cities, neighbors, ring, pending, random }
    }

    /// Tries up to `kicks` kicks, and returns the best trip so far, from city 0.
    pub fn improve(&mut self, kicks: usize, is_over: &dyn Fn() -> bool) -> Vec<u32> {
        if self.cities.count() >= 5 {
            self.descend(is_over);
            self.ring.commit();
            for _ in (0..kicks).take_while(|_| !is_over()) {
                if self.kick() + self.descend(is_over) >= 0 {
                    self.ring.commit();
                } else {
                    self.ring.roll_back();
                }
            }
        }
        self.ring.cities()
    }

    #[inline]
    fn cost(&self, from: u32, to: u32) -> i64 {
        if self.cities.partners(from).contains(&to) {
            return FIXED_EDGE_COST;
        }
        self.cities.distance(from, to).into()
    }

    /// Puts three adjacent parts in the opposite order, which no 3-opt move undoes. Returns the gain.
    fn kick(&mut self) -> i64 {
        let longest = MAX_KICKED_PART.min((self.cities.count() - 1) / 3);
        let mut ends = [self.random.u32(self.cities.all()); 4];
        for part in 1..4 {
            ends[part] = self.ring.ahead(ends[part - 1], self.random.usize(1..=longest));
        }
        let starts = ends.map(|end| self.ring.next(end));
        self.ring.reverse(starts[0], ends[3]);
        (0..3).for_each(|part| self.ring.reverse(ends[part + 1], starts[part]));
        self.pending.extend(ends.iter().chain(&starts));
        (0..4).map(|at| self.cost(ends[at], starts[at]) - self.cost(ends[at], starts[at ^ 2])).sum()
    }

    /// Makes moves until none is left, and returns their gain.
    fn descend(&mut self, is_over: &dyn Fn() -> bool) -> i64 {
        let mut total = 0;
        for round in 1u64.. {
            let Some(city) = self.pending.pop_if(|_| round % 256 != 0 || !is_over()) else { break };
            let mut gain = self.move_from(city);
            if gain.is_none() && !self.cities.is_directed() {
                self.ring.turn_around();
                gain = self.move_from(city);
            }
            total += gain.unwrap_or(0);
        }
        total
    }

    fn move_from(&mut self, city: u32) -> Option<i64> {
        let (gain, reversals) = self.find_move(city)?;
        for [first, last] in reversals {
            self.pending.extend([self.ring.previous(first), self.ring.next(last), first, last]);
            self.ring.reverse(first, last);
        }
        Some(gain)
    }

    /// The gain and the reversals of a move that takes out the edges a-b, c-d and perhaps e-f, and
    /// joins b to c, d to e, and the last city to a.
    fn find_move(&self, b: u32) -> Option<(i64, Vec<[u32; 2]>)> {
        let ring = &self.ring;
        let a = ring.previous(b);
        let may_reverse = !self.cities.is_directed();
        // The cities that can be joined to `city` for less than `credit`, with what is then left.
        let joins = |city: u32, credit: i64| {
            let others = self.neighbors[city as usize].iter();
            let joins = others.map(move |&other| (other, credit - self.cost(other, city)));
            joins.filter(|&(_, left)| left > 0)
        };
        let closing = |credit, from, to| {
            Some(credit + self.cost(from, to) - self.cost(a, to)).filter(|&gain| gain > 0)
        };
        for (c, credit) in joins(b, self.cost(a, b)) {
            let is_before_c = |city| ring.steps(b, city) < ring.steps(b, c);
            let d = ring.next(c);
            for (e, credit) in joins(d, credit + self.cost(c, d)).filter(|&(e, _)| is_before_c(e)) {
                let f = ring.next(e);
                if let Some(gain) = closing(credit, e, f) {
                    return Some((gain, vec![[b, c], [c, f], [e, b]]));
                }
                let f = ring.previous(e);
                if may_reverse
                    && e != b
                    && let Some(gain) = closing(credit, e, f)
                {
                    return Some((gain, vec![[b, f], [e, c]]));
                }
            }
            let d = ring.previous(c);
            if !may_reverse || d == b {
                continue;
            }
            if let Some(gain) = closing(credit, c, d) {
                return Some((gain, vec![[b, d]]));
            }
            for (e, credit) in joins(d, credit + self.cost(c, d)).filter(|&(e, _)| e != c) {
                let f = if is_before_c(e) { ring.next(e) } else { ring.previous(e) };
                if let Some(gain) = closing(credit, e, f) {
                    return Some((gain, vec![[b, d], [d, f]]));
                }
            }
        }
        None
    }
}

/// A trip, built from its end, that always takes the nearest city left and follows fixed edges.
fn nearest_neighbor_trip(
    cities: &Cities,
    neighbors: &[Vec<u32>],
    is_over: &dyn Fn() -> bool,
) -> Vec<u32> {
    let is_entrance = |&city: &u32| cities.partners(city).len() < 2;
    let mut entrances: Vec<u32> = cities.in_strips().into_iter().filter(is_entrance).collect();
    let mut is_visited = vec![false; cities.count()];
    let mut order = Vec::new();
    let mut next = Some(entrances.first().copied().unwrap_or(0));
    while let Some(entrance) = next {
        order.extend(cities.chain(entrance).inspect(|&city| is_visited[city as usize] = true));
        let last = order[order.len() - 1];
        let is_open = |city: &u32| !is_visited[*city as usize] && is_entrance(city);
        next = neighbors[last as usize].iter().copied().find(is_open).or_else(|| {
            if is_over() {
                return std::iter::from_fn(|| entrances.pop()).find(is_open);
            }
            entrances.retain(|&city| !is_visited[city as usize]);
            entrances.iter().copied().min_by_key(|&city| cities.distance(city, last))
        });
    }
    order.reverse();
    order
}
