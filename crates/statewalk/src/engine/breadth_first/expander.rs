//! One thread's part of a layer: makes the children of states, a bufferful at a time.
//!
//! Making children and sifting them are separate loops. That keeps the body of the first so small
//! that a problem's moves are unrolled into it, and lets the second overlap its cache misses.

use std::hash::Hash;
use std::ops::{ControlFlow, Range};

use super::nodes::Node;
use super::seen::Seen;
use super::sieve::Sieve;
use crate::Problem;
use crate::keys::Keys;
use crate::runtime::{Meter, Watch, with_best_instructions};

const BUFFER_BYTES: usize = 8 << 10;

/// What all the threads of a layer work from.
pub(super) struct Expansion<'a, P: Problem, K: Keys<P::State>> {
    pub problem: &'a P,
    pub keys: &'a K,
    pub seen: &'a Seen<K::Key>,
    pub watch: &'a Watch,
    pub parents: &'a [P::State],
    pub skips_goals: bool,
    pub is_shared: bool,
}

pub(super) struct Expander<S, Key> {
    pub sieve: Sieve<S, Key>,
    /// The bytes of the states that this thread has kept, to be declared with its own.
    pub kept_bytes: usize,
    /// Slots for children. They are overwritten, so that states can reuse their own buffers.
    slots: Vec<Node<S>>,
    meter: Meter,
    /// What is left of the slice. Parents use it up too, so that childless ones obey the limits.
    left: usize,
    undeclared_nodes: u64,
}

impl<S, Key> Default for Expander<S, Key> {
    fn default() -> Self {
        let (sieve, slots, meter) = Default::default();
        Self { sieve, kept_bytes: 0, slots, meter, left: 0, undeclared_nodes: 0 }
    }
}

impl<S: Clone, Key: Hash + Eq + Clone> Expander<S, Key> {
    /// Gives the sieve the children of the parents at `positions`. Breaks if the search is over.
    pub fn expand<P: Problem<State = S>, K: Keys<S, Key = Key>>(
        &mut self,
        layer: &Expansion<'_, P, K>,
        mut positions: Range<usize>,
    ) -> ControlFlow<()> {
        self.renew(layer.watch)?;
        if matches!(layer.seen, Seen::Sharded(_)) {
            self.sieve.remember(layer.keys, &layer.parents[0]);
        }
        let mut slots = std::mem::take(&mut self.slots);
        let wanted = (4 * positions.len() + 16)
            .next_power_of_two()
            .max(64)
            .min(BUFFER_BYTES.div_ceil(size_of::<Node<S>>()));
        if slots.len() < wanted.min(self.left) {
            slots.resize(wanted, Node { state: layer.parents[0].clone(), parent: 0 });
        }
        while !positions.is_empty() {
            self.renew(layer.watch)?;
            let end = positions.end.min(positions.start + self.left);
            with_best_instructions(
                #[inline(always)]
                || self.fill(layer, positions.start..end, &mut slots),
            )?;
            self.left = self.left.saturating_sub(end - positions.start);
            positions.start = end;
        }
        self.slots = slots;
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn fill<P: Problem<State = S>, K: Keys<S, Key = Key>>(
        &mut self,
        layer: &Expansion<'_, P, K>,
        positions: Range<usize>,
        slots: &mut [Node<S>],
    ) -> ControlFlow<()> {
        let Expansion { problem, skips_goals, .. } = *layer;
        let room = slots.len().min(self.left);
        let (slots, mut filled) = (&mut slots[..room], 0);
        for (parent, state) in (positions.start as u32..).zip(&layer.parents[positions]) {
            if skips_goals && problem.is_goal(state) {
                continue;
            }
            problem.successors(
                state,
                #[inline(always)]
                |child| {
                    if filled >= slots.len() {
                        self.sift_full(layer, slots)?;
                        filled = 0;
                    }
                    slots[filled].state.clone_from(child);
                    slots[filled].parent = parent;
                    filled += 1;
                    ControlFlow::Continue(())
                },
            )?;
        }
        self.sift(layer, &mut slots[..filled]);
        ControlFlow::Continue(())
    }

    #[cold]
    #[inline(never)]
    fn sift_full<P: Problem<State = S>, K: Keys<S, Key = Key>>(
        &mut self,
        layer: &Expansion<'_, P, K>,
        children: &mut [Node<S>],
    ) -> ControlFlow<()> {
        self.sift(layer, children);
        self.renew(layer.watch)
    }

    fn sift<P: Problem<State = S>, K: Keys<S, Key = Key>>(
        &mut self,
        layer: &Expansion<'_, P, K>,
        children: &mut [Node<S>],
    ) {
        self.left = self.left.saturating_sub(children.len());
        self.undeclared_nodes += children.len() as u64;
        self.sieve.sift(children, layer.seen, layer.keys, layer.is_shared, layer.watch);
    }

    pub fn has_run_long(&self) -> bool {
        self.meter.is_large()
    }

    /// Begins a new slice if this one is spent.
    fn renew(&mut self, watch: &Watch) -> ControlFlow<()> {
        if self.left == 0 {
            let bytes = self.kept_bytes + size_of_val::<[_]>(&self.sieve.fresh);
            self.meter.record(watch, std::mem::take(&mut self.undeclared_nodes), bytes);
            let Some(slice) = self.meter.next(watch) else { return ControlFlow::Break(()) };
            self.left = slice.nodes as usize;
        }
        ControlFlow::Continue(())
    }

    /// Declares the last nodes, and that the memory is free.
    pub fn retire(&mut self, watch: &Watch) {
        self.meter.record(watch, std::mem::take(&mut self.undeclared_nodes), 0);
    }
}
