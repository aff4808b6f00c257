//! Skips a state if some thread has set out from it before, at no greater cost.
//!
//! This only saves time, so it is done only at the depths where it does: where the usual subtree,
//! times the chance of a repeat, is more work than a lookup. Large subtrees are looked up even if
//! none has repeated yet, so what is walked again is always small on average.

use std::hash::Hash;
use std::marker::PhantomData;
use std::time::Duration;

use super::thrift::lookup_cost;
use crate::Problem;
use crate::engine::Run;
use crate::engine::gate::Scope;
use crate::keys::Keys;
use crate::plan::Repeats;
use crate::runtime::Watch;
use crate::store::{Forgettable, SharedTable};

/// Depths that are this far apart share their figures.
const LEVELS: usize = 256;
/// A depth is looked up until this many of its subtrees are finished.
const TRIAL: u64 = 64;
/// The least chance of a repeat that is assumed.
const LEAST_CHANCE: f32 = 1.0 / 64.0;
/// A skipped subtree counts as no more states than this.
const MOST_SAVED: u64 = 1 << 16;

/// The cheapest way in which some thread has set out from a state.
struct Arrival {
    spent: u64,
    depth: u32,
}

impl Forgettable for Arrival {
    fn worth(&self) -> f32 {
        -(self.depth as f32)
    }
}

/// What all the threads of a search share.
pub(super) struct Register<'w, Key> {
    table: SharedTable<'w, Key, Arrival>,
    minds_depth: bool,
    watch: &'w Watch,
}

impl<'w, Key: Hash + Eq + Clone> Register<'w, Key> {
    pub fn new<P: Problem>(run: &'w Run<'_, P>) -> Self {
        let table = SharedTable::new(run.crew.size(), &run.watch);
        Self { table, minds_depth: run.options.max_depth.is_some(), watch: &run.watch }
    }

    /// One for a search that is after any one solution, where that is sound.
    pub fn for_scope<P: Problem>(run: &'w Run<'_, P>, scope: &Scope<'_, P>) -> Option<Self> {
        (scope.rules.repeats == Repeats::OnceIfCheap).then(|| Self::new(run))
    }

    /// Records an arrival, unless there has been one as good.
    fn has_been_to(&self, key: &Key, spent: u64, depth: usize) -> bool {
        let depth = depth.try_into().unwrap_or(u32::MAX);
        let is_as_good =
            |other: &Arrival| other.spent <= spent && (!self.minds_depth || other.depth <= depth);
        self.table.offer(key, Arrival { spent, depth }, is_as_good)
    }
}

/// What has been seen at one depth.
#[derive(Clone, Copy, Default)]
struct Level {
    is_idle: bool,
    subtrees: u64,
    states: u64,
    lookups: u64,
    repeats: u64,
}

/// One thread's use of the register. Without one, nothing is skipped.
pub(super) struct Arrivals<'a, S, K: Keys<S>> {
    register: Option<&'a Register<'a, K::Key>>,
    keys: K,
    levels: Vec<Level>,
    /// The states that were entered, and those that skipped subtrees usually have.
    entered: u64,
    skipped: u64,
    /// For each state of the path that this job has entered, the sum of those two before it.
    path: Vec<u64>,
    /// The nodes that were walked, and since when.
    nodes: u64,
    began: Duration,
    state: PhantomData<fn(&S)>,
}

impl<'a, S, K: Keys<S>> Arrivals<'a, S, K> {
    pub fn new(register: Option<&'a Register<'a, K::Key>>, keys: K) -> Self {
        Self {
            register,
            keys,
            levels: Vec::new(),
            entered: 0,
            skipped: 0,
            path: Vec::new(),
            nodes: 0,
            began: register.map_or(Duration::ZERO, |register| register.watch.elapsed()),
            state: PhantomData,
        }
    }

    pub fn begin_job(&mut self) {
        self.path.clear();
    }

    /// Says whether to go on below `state`. Less `spent` is better.
    #[inline(always)]
    pub fn enter(&mut self, spent: u64, state: &S, depth: usize) -> bool {
        match self.register {
            Some(register) if K::PRESENT => self.arrive(register, spent, state, depth),
            _ => true,
        }
    }

    #[inline(never)]
    fn arrive(
        &mut self,
        register: &Register<'_, K::Key>,
        spent: u64,
        state: &S,
        depth: usize,
    ) -> bool {
        let index = depth % LEVELS;
        if index >= self.levels.len() {
            self.levels.resize(index + 1, Level::default());
        }
        let level = &mut self.levels[index];
        level.lookups += u64::from(!level.is_idle);
        if !level.is_idle && register.has_been_to(&self.keys.key(state), spent, depth) {
            level.repeats += 1;
            self.skipped += MOST_SAVED.min(level.states / level.subtrees.max(1));
            return false;
        }
        self.path.push(self.entered + self.skipped);
        self.entered += 1;
        true
    }

    #[inline(always)]
    pub fn leave(&mut self, depth: usize) {
        if K::PRESENT && self.register.is_some() {
            self.finish_subtree(depth);
        }
    }

    #[inline(never)]
    fn finish_subtree(&mut self, depth: usize) {
        let Some(before) = self.path.pop() else { return };
        let level = &mut self.levels[depth % LEVELS];
        level.subtrees += 1;
        level.states = level.states.saturating_add(self.entered + self.skipped - before);
    }

    /// Decides anew where to look, after a slice of `nodes`.
    pub fn settle(&mut self, nodes: u64) {
        let Some(register) = self.register else { return };
        self.nodes += nodes;
        let cost = lookup_cost(self.nodes, register.watch.elapsed() - self.began);
        let nodes_per_state = self.nodes as f32 / self.entered.max(1) as f32;
        let mut chance_above = 0.0;
        for level in &mut self.levels {
            let chance = level.repeats as f32 / level.lookups.max(1) as f32;
            // Where paths merge, those below do too, whatever they did when they were last looked up.
            let saving =
                chance.max(chance_above).max(LEAST_CHANCE) * level.states as f32 * nodes_per_state;
            level.is_idle = level.subtrees >= TRIAL && saving < cost * level.subtrees as f32;
            chance_above = chance;
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.path)
    }
}
