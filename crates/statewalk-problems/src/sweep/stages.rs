//! What is known of the frontier at each vertex of the order, whatever edges were chosen.

use statewalk::Bits;

use super::SLOTS;
use crate::graph::Adjacency;

/// Whether a path may end at a vertex.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It may not.
    Inner,
    /// It must.
    End,
    /// It may, by taking a spare end from the first or the second of two stocks.
    Spare(usize),
}

/// The turn of one vertex. An open vertex keeps its slot until it is passed, and sets of open
/// vertices are masks of slots.
#[derive(Debug, Clone, Default)]
pub(super) struct Stage {
    /// The slot of the vertex whose turn it is.
    pub slot: u8,
    /// The vertices that open at this stage, and those of them that are ends.
    pub opened: u16,
    pub opened_ends: u16,
    /// The vertices that may take a spare end, for each stock.
    pub may_end: [u16; 2],
    /// The open neighbors of each open vertex.
    pub neighbors: [u16; SLOTS],
    /// The vertices with at least one, and at least two, neighbors that are yet to open.
    pub leads_on: [u16; 2],
    /// Whether no vertex is yet to open.
    pub is_all_open: bool,
}

impl Stage {
    /// The stock from which the vertex whose turn it is may take a spare end.
    #[inline]
    pub fn stock(&self) -> Option<usize> {
        self.may_end.iter().position(|vertices| vertices >> self.slot & 1 == 1)
    }
}

/// The stage of each vertex of `order`, and the slot of each vertex of the graph.
pub(super) fn plan(
    arcs: &Adjacency,
    order: &[u32],
    role: impl Fn(u32) -> Role,
) -> (Vec<Stage>, Vec<Option<u8>>) {
    let mut slots = vec![None; arcs.vertex_count()];
    let (mut stage, mut taken, mut unopened) = (Stage::default(), 0u16, order.len());
    let mut unopened_neighbors = [0; SLOTS];
    let mut stages = Vec::with_capacity(order.len());
    for &vertex in order {
        for &new in [vertex].iter().chain(arcs.neighbors(vertex)) {
            if slots[new as usize].is_some() {
                continue;
            }
            let slot = taken.trailing_ones() as usize;
            unopened_neighbors[slot] = arcs.degree(new);
            // No neighbor is passed yet, or this vertex would have opened then.
            for other in arcs.neighbors(new).iter().filter_map(|&other| slots[other as usize]) {
                let other = usize::from(other);
                for (one, other) in [(slot, other), (other, slot)] {
                    stage.neighbors[one] |= 1 << other;
                    unopened_neighbors[one] -= 1;
                }
            }
            slots[new as usize] = Some(slot as u8);
            taken |= 1 << slot;
            unopened -= 1;
            stage.opened |= 1 << slot;
            match role(new) {
                Role::Inner => (),
                Role::End => stage.opened_ends |= 1 << slot,
                Role::Spare(stock) => stage.may_end[stock] |= 1 << slot,
            }
        }
        stage.slot = slots[vertex as usize].expect("the vertex is open");
        stage.is_all_open = unopened == 0;
        stage.leads_on = [1, 2].map(|least| {
            let slots =
                Bits(taken.into()).filter(|&slot| unopened_neighbors[slot as usize] >= least);
            slots.fold(0, |mask, slot| mask | 1 << slot)
        });
        stages.push(stage.clone());

        let others = !(1 << stage.slot);
        (stage.opened, stage.opened_ends, stage.neighbors[usize::from(stage.slot)]) = (0, 0, 0);
        let masks = stage.neighbors.iter_mut().chain(&mut stage.may_end).chain([&mut taken]);
        masks.for_each(|mask| *mask &= others);
    }
    (stages, slots)
}
