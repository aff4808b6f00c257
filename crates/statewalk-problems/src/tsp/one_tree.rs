//! Held and Karp's 1-trees: a spanning tree of all vertices but 0, and two edges at vertex 0.
//!
//! Every round trip is one. A penalty on a vertex adds the same to all round trips, so under any
//! penalties the lightest 1-tree gives a bound. All sums are of integers, so the bound is exact.

/// Weights and penalties are in this fraction of a unit of distance.
pub(super) const SCALE: i64 = 512;
/// It keeps a weight and an edge's position within one 64-bit sorting key.
pub(super) const MAX_PENALTY: i64 = SCALE << 32;
const POSITION_BITS: u32 = 20;
/// The weight of the link made by a kept edge, which nothing can replace.
const IRREPLACEABLE: i64 = i64::MIN / 2;

#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    /// The lesser vertex is first.
    pub ends: [u32; 2],
    pub distance: u32,
    /// Whether the trip must use it.
    pub is_kept: bool,
}

impl Edge {
    #[inline]
    pub fn weight(&self, penalties: &[i64]) -> i64 {
        let [a, b] = self.ends;
        i64::from(self.distance) * SCALE + penalties[a as usize] + penalties[b as usize]
    }
}

/// The lightest 1-tree of some edges that has all the kept ones, by Kruskal's method.
#[derive(Default)]
pub(super) struct OneTree {
    /// The positions of its edges.
    pub members: Vec<usize>,
    /// Each vertex's degree less 2.
    pub excess: Vec<i32>,
    /// Its weight less the penalties of a round trip.
    pub bound: i64,
    /// The history of the merges, as a forest. Links get heavier toward the roots.
    links: Vec<Link>,
    /// The edges that are not kept, lightest first: the weight above the position.
    keys: Vec<i64>,
}

#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    size: u32,
    weight: i64,
}

impl OneTree {
    /// Returns `None` if there is no 1-tree.
    pub fn build(&mut self, edges: &[Edge], penalties: &[i64]) -> Option<()> {
        let count = penalties.len();
        self.members.clear();
        self.excess.clear();
        self.excess.resize(count, -2);
        self.links.clear();
        self.links.extend((0..count as u32).map(|parent| Link {
            parent,
            size: 1,
            weight: i64::MAX,
        }));
        self.keys.clear();
        for (position, edge) in edges.iter().enumerate() {
            if edge.is_kept {
                self.add(position, edge.ends, IRREPLACEABLE).then_some(())?;
            } else {
                self.keys.push(edge.weight(penalties) << POSITION_BITS | position as i64);
            }
        }
        self.keys.sort_unstable();
        for index in 0..self.keys.len() {
            if self.members.len() == count {
                break;
            }
            let position = position_of(self.keys[index]);
            self.add(position, edges[position].ends, self.keys[index] >> POSITION_BITS);
        }
        let weight: i64 = self.members.iter().map(|&member| edges[member].weight(penalties)).sum();
        self.bound = weight - 2 * penalties.iter().sum::<i64>();
        (self.members.len() == count).then_some(())
    }

    #[inline]
    fn add(&mut self, position: usize, [a, b]: [u32; 2], weight: i64) -> bool {
        if a == 0 {
            if self.excess[0] == 0 {
                return false;
            }
            self.links[0].weight = weight;
        } else {
            let (a, b) = (self.root(a), self.root(b));
            if a == b {
                return false;
            }
            let (small, large) =
                if self.links[a].size < self.links[b].size { (a, b) } else { (b, a) };
            self.links[large].size += self.links[small].size;
            (self.links[small].parent, self.links[small].weight) = (large as u32, weight);
        }
        self.excess[a as usize] += 1;
        self.excess[b as usize] += 1;
        self.members.push(position);
        true
    }

    fn root(&self, mut vertex: u32) -> usize {
        while self.links[vertex as usize].parent != vertex {
            vertex = self.links[vertex as usize].parent;
        }
        vertex as usize
    }

    pub fn is_round_trip(&self) -> bool {
        self.excess.iter().all(|&excess| excess == 0)
    }

    /// How much the bound would rise if `edge`, which is not kept, had to be used.
    pub fn reduced_cost(&self, edge: &Edge, penalties: &[i64]) -> i64 {
        let [mut a, mut b] = edge.ends.map(|end| end as usize);
        let mut displaced = self.links[0].weight;
        // A link's size is less than its parent's, so the two ends climb until they meet.
        if a != 0 {
            displaced = IRREPLACEABLE;
            while a != b {
                if self.links[a].size > self.links[b].size {
                    (a, b) = (b, a);
                }
                displaced = displaced.max(self.links[a].weight);
                a = self.links[a].parent as usize;
            }
        }
        (edge.weight(penalties) - displaced).max(0)
    }
}

fn position_of(key: i64) -> usize {
    (key & ((1 << POSITION_BITS) - 1)) as usize
}
