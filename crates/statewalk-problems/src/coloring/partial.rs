//! The colors given so far, and what they leave for the other vertices.

use std::cmp::Reverse;
use std::ops::Range;

use statewalk::Bits;

use super::Paint;
use crate::graph::{Adjacency, OrderedSet};

const UNCOLORED: u32 = u32::MAX;
/// Only this many equally constrained vertices are compared, so a move's cost has a bound.
const MAX_RIVALS: usize = 48;

/// The state of a [`Coloring`](super::Coloring). Vertices are known by their ranks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PartialColoring {
    vertices: Vec<Vertex>,
    /// For each 64 colors and then each vertex, the colors that its neighbors have.
    banned: Vec<u64>,
    /// The uncolored vertices, at `headroom * vertices + rank`, so the most constrained is first.
    queue: OrderedSet,
    /// The vertices that lost a color, in order.
    trail: Vec<u32>,
    frames: Vec<Frame>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Vertex {
    color: u32,
    /// The colors left to it, less a constant where there are more than any vertex can lose.
    headroom: u32,
    uncolored_neighbors: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Frame {
    trail_length: usize,
    ceiling: u32,
}

impl PartialColoring {
    pub(super) fn new(conflicts: &Adjacency, color_count: u32) -> Self {
        let count = conflicts.vertex_count();
        let degree = conflicts.vertices().map(|rank| conflicts.degree(rank)).max().unwrap_or(0);
        let headroom = color_count.min(degree as u32 + 1);
        let vertex = |rank| Vertex {
            color: UNCOLORED,
            headroom,
            uncolored_neighbors: conflicts.degree(rank) as u32,
        };
        let mut queue = OrderedSet::new((headroom as usize + 1) * count);
        (0..count).for_each(|rank| queue.insert(headroom as usize * count + rank));
        Self {
            vertices: conflicts.vertices().map(vertex).collect(),
            banned: vec![0; count * (color_count as usize / 64 + 1)],
            queue,
            trail: Vec::new(),
            frames: Vec::new(),
        }
    }

    pub(super) fn color(&self, rank: u32) -> Option<u32> {
        Some(self.vertices[rank as usize].color).filter(|&color| color != UNCOLORED)
    }

    pub(super) fn painted(&self) -> usize {
        self.frames.len()
    }

    /// Whether a neighbor has the color.
    pub(super) fn is_banned(&self, paint: Paint) -> bool {
        self.banned[paint.color as usize / 64 * self.vertices.len() + paint.rank as usize]
            & bit(paint)
            != 0
    }

    pub(super) fn is_complete(&self) -> bool {
        self.frames.len() == self.vertices.len()
    }

    /// No color from this one up is in use.
    pub(super) fn ceiling(&self) -> u32 {
        self.frames.last().map_or(0, |frame| frame.ceiling)
    }

    /// The `colors` for the `forced` vertex or a most constrained one of the kernel. Among several, it
    /// is the one whose number of uncolored neighbors has the best `score`.
    #[inline]
    pub(super) fn choices<F: FnMut(u32) -> u32>(
        &self,
        forced: Option<u32>,
        kernel_size: usize,
        colors: Range<u32>,
        mut score: F,
    ) -> impl Iterator<Item = Paint> + use<F> {
        let count = self.vertices.len();
        let rank = self.queue.members_from(0).next().and_then(|first| {
            let headroom = first / count;
            let places = self.queue.members_from(first).map(|place| place - headroom * count);
            // A vertex with one color left makes no branch, so any such will do.
            let rivals = if headroom > 1 { MAX_RIVALS } else { 1 };
            let rivals = places.take(rivals).take_while(|&rank| rank < kernel_size);
            rivals.min_by_key(|&rank| Reverse(score(self.vertices[rank].uncolored_neighbors)))
        });
        let rank = forced.map(|rank| rank as usize).or(rank);
        let (rank, limit) = rank.map_or((0, 0), |rank| (rank, colors.end));
        // Colors past the first word are all offered, and the banned ones refused.
        let low = !self.banned[rank]
            & u64::MAX.unbounded_shl(colors.start)
            & !u64::MAX.unbounded_shl(limit);
        Bits(low)
            .chain(colors.start.max(64)..limit)
            .map(move |color| Paint { rank: rank as u32, color })
    }

    /// Refuses a color that a neighbor has, or that is the last one left to a neighbor.
    #[inline]
    pub(super) fn paint(&mut self, conflicts: &Adjacency, paint: Paint) -> bool {
        let (count, rank) = (self.vertices.len(), paint.rank as usize);
        let (banned, bit) = (&mut self.banned[paint.color as usize / 64 * count..], bit(paint));
        if banned[rank] & bit != 0 {
            return false;
        }
        let trail_length = self.trail.len();
        let mut is_viable = true;
        for &neighbor in conflicts.neighbors(paint.rank) {
            let (vertex, banned) =
                (&mut self.vertices[neighbor as usize], &mut banned[neighbor as usize]);
            vertex.uncolored_neighbors -= 1;
            if (vertex.color == UNCOLORED) & (*banned & bit == 0) {
                *banned |= bit;
                let place = vertex.headroom as usize * count + neighbor as usize;
                self.queue.remove(place);
                self.queue.insert(place - count);
                vertex.headroom -= 1;
                is_viable &= vertex.headroom > 0;
                self.trail.push(neighbor);
            }
        }
        self.vertices[rank].color = paint.color;
        self.queue.remove(self.vertices[rank].headroom as usize * count + rank);
        self.frames.push(Frame { trail_length, ceiling: self.ceiling().max(paint.color + 1) });
        if !is_viable {
            self.unpaint(conflicts, paint);
        }
        is_viable
    }

    #[inline]
    pub(super) fn unpaint(&mut self, conflicts: &Adjacency, paint: Paint) {
        let (count, rank) = (self.vertices.len(), paint.rank as usize);
        let frame = self.frames.pop().expect("only a move that was made is undone");
        let banned = &mut self.banned[paint.color as usize / 64 * count..];
        for neighbor in self.trail.drain(frame.trail_length..).map(|rank| rank as usize) {
            banned[neighbor] &= !bit(paint);
            let place = self.vertices[neighbor].headroom as usize * count + neighbor;
            self.queue.remove(place);
            self.queue.insert(place + count);
            self.vertices[neighbor].headroom += 1;
        }
        for &neighbor in conflicts.neighbors(paint.rank) {
            self.vertices[neighbor as usize].uncolored_neighbors += 1;
        }
        self.vertices[rank].color = UNCOLORED;
        self.queue.insert(self.vertices[rank].headroom as usize * count + rank);
    }
}

fn bit(paint: Paint) -> u64 {
    1 << (paint.color % 64)
}
