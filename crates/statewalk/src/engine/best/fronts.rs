//! For each group of states, those that no other dominates.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::dominance::Dominance;
use crate::problem::Total;

/// A state's standing: its resources, then the total spent.
struct Label<T> {
    resources: Box<[i64]>,
    spent: T,
    depth: u32,
}

pub(super) struct Fronts<G, T> {
    groups: HashMap<G, Vec<Label<T>>, FixedState>,
    bytes: usize,
}

impl<G: std::hash::Hash + Eq, T: Total> Fronts<G, T> {
    pub fn new() -> Self {
        Self { groups: HashMap::default(), bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes + 2 * self.groups.capacity() * size_of::<(G, Vec<Label<T>>)>()
    }

    /// Adds a state unless one dominates it, and says whether it did.
    ///
    /// A state that has cost just as much dominates only from as deep, or it might be an ancestor
    /// whose one way on is through this state.
    #[inline(never)]
    pub fn insert<S>(
        &mut self,
        dominance: &impl Dominance<S, Group = G>,
        state: &S,
        spent: T,
        depth: u32,
    ) -> bool {
        let resources =
            (0..dominance.resource_count()).map(|index| dominance.resource(state, index)).collect();
        let label = Label { resources, spent, depth };
        let covers = |one: &Label<T>, other: &Label<T>| {
            (one.spent < other.spent || (one.spent == other.spent && one.depth >= other.depth))
                && one.resources.iter().zip(&other.resources).all(|(one, other)| one >= other)
        };
        let front = self.groups.entry(dominance.group(state)).or_default();
        if front.iter().any(|kept| covers(kept, &label)) {
            return false;
        }
        let label_bytes = 2 * size_of::<Label<T>>() + size_of_val::<[_]>(&label.resources) + 16;
        self.bytes -= label_bytes * front.extract_if(.., |kept| covers(&label, kept)).count();
        self.bytes += label_bytes;
        front.push(label);
        true
    }
}
