//! The states that depth-first search must not enter again.
//!
//! A state is marked when it is entered. [`Repeats`] says when the mark comes off. Blocking is
//! Johnson's idea for listing cycles: a state that led to no goal cannot do better while the path
//! above it stands, so its mark stays until an ancestor that did lead to one is left. That bounds
//! the time between two solutions by a polynomial.
//!
//! Invariant: marks are in order of entry, so those after a state on the path are all deeper.

use std::marker::PhantomData;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::Rules;
use crate::keys::{Keys, dense_range};
use crate::plan::Repeats;
use crate::store::BitSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    First,
    /// Seen before, but by a longer path, which the depth limit may have cut.
    Shallower,
    Refused,
}

pub(super) struct Marks<S, K: Keys<S>> {
    keys: K,
    repeats: Repeats,
    revisits: bool,
    max_depth: usize,
    /// Dense keys are marked here and listed, with their depths, in `trail`.
    bits: Option<BitSet>,
    trail: Vec<(u32, u32)>,
    /// Other keys, with their depths.
    hashed: IndexMap<K::Key, usize, FixedState>,
    /// The states of the path at depths below this have led to a goal or a cut.
    fruitful: usize,
    state: PhantomData<fn(&S)>,
}

impl<S, K: Keys<S>> Marks<S, K> {
    pub fn new(keys: K, rules: Rules) -> Self {
        let repeats = rules.repeats;
        let revisits = matches!(repeats, Repeats::Once | Repeats::OnceIfCheap)
            && rules.max_depth != usize::MAX;
        let suits_bits =
            |range: &u64| *range <= rules.max_bits && repeats != Repeats::Ignore && !revisits;
        let bits = dense_range(&keys).filter(suits_bits).and_then(BitSet::new);
        // Only bits are cheap enough to set for every state. `Arrivals` hashes where that pays.
        let is_too_dear = repeats == Repeats::OnceIfCheap && bits.is_none();
        let repeats = if is_too_dear { Repeats::Ignore } else { repeats };
        let (trail, hashed) = Default::default();
        Self {
            keys,
            repeats,
            revisits,
            max_depth: rules.max_depth,
            bits,
            trail,
            hashed,
            fruitful: 0,
            state: PhantomData,
        }
    }

    /// A quick test for the innermost loop: true only of states that [`enter`](Self::enter) would refuse.
    #[inline(always)]
    pub fn refuses(&self) -> impl Fn(&S) -> bool {
        let bits = self.bits.as_ref().map(BitSet::view).unwrap_or_default();
        move |state| K::DENSE && bits.contains(K::index(&self.keys.key(state)))
    }

    #[inline(always)]
    pub fn keeps_forever(&self) -> bool {
        matches!(self.repeats, Repeats::Once | Repeats::OnceIfCheap)
    }

    #[inline(always)]
    pub fn enter(&mut self, state: &S, depth: usize) -> Visit {
        if !K::PRESENT {
            return Visit::First;
        }
        if K::DENSE
            && let Some(bits) = &self.bits
        {
            let index = K::index(&self.keys.key(state));
            if !bits.view().insert(index) {
                return Visit::Refused;
            }
            if !self.keeps_forever() {
                self.trail.push((index as u32, depth as u32));
            }
            return Visit::First;
        }
        if self.repeats == Repeats::Ignore { Visit::First } else { self.enter_hashed(state, depth) }
    }

    #[inline(never)]
    fn enter_hashed(&mut self, state: &S, depth: usize) -> Visit {
        use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};
        let key = self.keys.key(state);
        match self.hashed.raw_entry_mut_v1().from_key(&*key) {
            RawEntryMut::Vacant(entry) => {
                entry.insert(key.into_owned(), depth);
                Visit::First
            }
            RawEntryMut::Occupied(mut entry) if self.revisits && depth < *entry.get() => {
                let was_too_deep = entry.insert(depth) > self.max_depth;
                if was_too_deep { Visit::First } else { Visit::Shallower }
            }
            RawEntryMut::Occupied(_) => Visit::Refused,
        }
    }

    /// Notes that the path down to `depth` led to a goal.
    #[inline(always)]
    pub fn note_fruitful(&mut self, depth: usize) {
        if K::PRESENT {
            self.fruitful = depth + 1;
        }
    }

    /// Leaves the last state of the path, which is at `depth`.
    #[inline(always)]
    pub fn leave(&mut self, depth: usize, must_unmark: bool) {
        if K::PRESENT
            && (must_unmark || self.repeats == Repeats::NotOnPath || depth < self.fruitful)
        {
            self.fruitful = self.fruitful.min(depth);
            self.unmark(depth);
        }
    }

    /// Leaves the state just reached at `depth`, for a reason that may not hold on another path.
    #[inline(always)]
    pub fn turn_back(&mut self, depth: usize, was_entered: bool) {
        if K::PRESENT {
            self.fruitful = depth;
            if was_entered {
                self.unmark(depth);
            }
        }
    }

    /// Removes the mark of the path's state at `depth`, and all made since.
    #[inline(always)]
    fn unmark(&mut self, depth: usize) {
        if K::DENSE
            && let Some(bits) = &self.bits
        {
            while let Some((index, marked_at)) = self.trail.pop() {
                bits.view().remove(index.into());
                if marked_at as usize == depth {
                    break;
                }
            }
        } else if !self.keeps_forever() {
            while self.hashed.pop().is_some_and(|(_, marked_at)| marked_at != depth) {}
        }
    }

    /// Forgets the path, for a new job.
    pub fn reset(&mut self) {
        self.unmark(usize::MAX);
        self.fruitful = 0;
    }

    /// Whether the moves from the path's state at `depth` may go to a thread that lacks these marks.
    ///
    /// Blocked states are shared only below a success, or threads would forever pass each other
    /// parts of a region without goals.
    pub fn can_share(&self, depth: usize) -> bool {
        match self.repeats {
            Repeats::Once => false,
            Repeats::NotOnPathOrBlocked => depth < self.fruitful,
            Repeats::Ignore | Repeats::NotOnPath | Repeats::OnceIfCheap => true,
        }
    }

    /// The bytes held, with room for the hash index to double.
    pub fn bytes(&self) -> usize {
        let hashed = self.hashed.len() * size_of::<(u64, K::Key, usize)>() + self.hashed.len() * 32;
        hashed + size_of_val::<[_]>(&self.trail) + self.bits.as_ref().map_or(0, BitSet::bytes)
    }
}
