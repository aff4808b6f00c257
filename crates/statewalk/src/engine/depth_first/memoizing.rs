//! The policy that counts solutions and remembers the counts of subtrees.
//!
//! Guarantee: a count is stored only if it is the whole count below its state on any path. So its
//! subtree was not split between jobs, and under [`Memo::UnlessBlocked`] no move in it was refused
//! for the sake of the path above.
//!
//! Invariant: the solutions found in this job number the sum of each level's count times its weight.

use std::ops::ControlFlow;

use super::counting::symmetric_weight;
use super::lockstep::Lockstep;
use super::policy::Policy;
use super::sampling::Draw;
use super::thrift::Thrift;
use crate::engine::gate::{Fare, Turnstile};
use crate::keys::Keys;
use crate::plan::Memo;
use crate::runtime::Watch;
use crate::store::{Forgettable, SharedTable};
use crate::{BigUint, Problem};

/// A subtree with fewer states than this is quicker to walk than to look up.
const WORTH_STORING: f32 = 6.0;

pub(super) struct Remembered {
    count: BigUint,
    /// How many states the subtree has when nothing is remembered.
    size: f32,
}

impl Forgettable for Remembered {
    fn worth(&self) -> f32 {
        self.size.min(f32::MAX).log2()
    }

    fn heap_bytes(&self) -> usize {
        let bits = self.count.bits() as usize;
        if bits > 64 { bits / 8 + 32 } else { 0 }
    }
}

/// Counts by key and, under a depth limit, by depth.
pub(super) type Counts<'w, Key> = SharedTable<'w, (Key, u32), Remembered>;

#[derive(Clone, Copy)]
pub(super) struct Carried {
    /// The symmetric paths that this one stands for: in all, and since the last level.
    weight: u64,
    relative: u64,
    fare: Fare,
}

/// A state of the path whose subtree is being added up.
struct Level {
    depth: usize,
    weight: u64,
    relative: u64,
    below: Remembered,
}

/// What all the threads of a count share.
pub(super) struct Ledger<'a, P: Problem, Key> {
    pub problem: &'a P,
    pub counts: Counts<'a, Key>,
    pub memo: Memo,
    pub minds_depth: bool,
    pub uses_symmetry: bool,
    /// Takes the solutions counted.
    pub add: &'a dyn Fn(&BigUint),
    pub watch: &'a Watch,
}

pub(super) struct Memoizing<'a, P: Problem, K: Keys<P::State>, F, I> {
    ledger: &'a Ledger<'a, P, K::Key>,
    keys: K,
    turnstile: Turnstile<'a, P>,
    lockstep: Option<Lockstep<'a, P, F, I>>,
    draw: Option<&'a Draw<'a, P>>,
    thrift: Thrift,
    /// The first stands for the job as a whole.
    levels: Vec<Level>,
    /// Solutions and states that belong to the last level but are not added to it yet.
    found: u128,
    states: u64,
    /// The states of the path at depths below this have had a move blocked below them.
    blocked: usize,
    /// Those at depths below this were begun in an earlier job.
    resumed: usize,
    in_lockstep: u64,
    /// What of this job is in the total already, and the nodes since.
    published: BigUint,
    unreported: u64,
}

impl<'a, P: Problem, K: Keys<P::State>, F, I> Memoizing<'a, P, K, F, I> {
    pub fn new(
        ledger: &'a Ledger<'a, P, K::Key>,
        keys: K,
        turnstile: Turnstile<'a, P>,
        lockstep: Option<Lockstep<'a, P, F, I>>,
        draw: Option<&'a Draw<'a, P>>,
    ) -> Self {
        let levels = vec![Level::new(usize::MAX, 1, 1)];
        Self {
            ledger,
            keys,
            turnstile,
            lockstep,
            draw,
            thrift: Thrift::new(ledger.watch.elapsed(), P::COUNTS_IN_BULK),
            levels,
            found: 0,
            states: 0,
            blocked: 0,
            resumed: 0,
            in_lockstep: 0,
            published: BigUint::ZERO,
            unreported: 0,
        }
    }

    fn key(&self, state: &P::State, depth: usize) -> (K::Key, u32) {
        (self.keys.key(state).into_owned(), if self.ledger.minds_depth { depth as u32 } else { 0 })
    }

    /// The last level, brought up to date.
    fn last(&mut self) -> &mut Level {
        let level = self.levels.last_mut().expect("the first level stays");
        if self.found > 0 {
            level.below.count += std::mem::take(&mut self.found);
        }
        level.below.size += std::mem::take(&mut self.states) as f32;
        level
    }

    /// Adds the remembered count below `state`, if there is one and no drawn solution is in it.
    #[inline(never)]
    fn recall(&mut self, carried: Carried, state: &P::State, depth: usize) -> bool {
        let (key, ledger, draw) = (self.key(state, depth), self.ledger, self.draw);
        let level = self.last();
        let saved = ledger.counts.read(&key, |below| {
            draw.is_none_or(|draw| draw.skips(&below.count))
                .then(|| level.add(below, carried.relative))
                .map(|()| below.size)
        });
        saved.flatten().map(|saved| self.thrift.note_hit(depth, saved)).is_some()
    }

    #[inline(never)]
    fn close_level(&mut self, state: &P::State, is_whole: bool) {
        self.last();
        let Level { depth, relative, below, .. } =
            self.levels.pop().expect("there is a level to close");
        self.last().add(&below, relative);
        if is_whole && below.size >= WORTH_STORING && self.thrift.pays_at(depth) {
            self.ledger.counts.offer(&self.key(state, depth), below, |_| true);
        }
        self.thrift.note_miss(depth);
    }

    /// Brings the total up to date with this job.
    fn publish(&mut self) {
        self.last();
        let found: BigUint =
            self.levels.iter().map(|level| &level.below.count * level.weight).sum();
        (self.ledger.add)(&(&found - &self.published));
        self.published = found;
    }

    fn conclude(&mut self) {
        self.publish();
        self.published = BigUint::ZERO;
        self.levels.clear();
        self.levels.push(Level::new(usize::MAX, 1, 1));
        (self.blocked, self.resumed) = (0, 0);
    }
}

impl Level {
    fn new(depth: usize, weight: u64, relative: u64) -> Self {
        Self { depth, weight, relative, below: Remembered { count: BigUint::ZERO, size: 0.0 } }
    }

    fn add(&mut self, below: &Remembered, times: u64) {
        if times == 1 {
            self.below.count += &below.count
        } else {
            self.below.count += &below.count * times
        }
        self.below.size += below.size;
    }
}

impl<P, K, F, I> Policy<P> for Memoizing<'_, P, K, F, I>
where
    P: Problem,
    K: Keys<P::State>,
    F: Fn(&P::State) -> I + Copy,
    I: Iterator<Item = P::Move>,
{
    type Carried = Carried;
    const PAUSES: bool = true;

    fn at_start(&mut self) -> Carried {
        self.conclude();
        Carried { weight: 1, relative: 1, fare: self.turnstile.at_start() }
    }

    #[inline(always)]
    fn follow(&mut self, carried: Carried, state: &P::State, step: &P::Move) -> Option<Carried> {
        let times = symmetric_weight(
            self.ledger.problem,
            self.ledger.uses_symmetry,
            carried.weight,
            state,
            step,
        )?;
        let fare = self.turnstile.follow(carried.fare, state, step);
        Some(Carried { weight: carried.weight * times, relative: carried.relative * times, fare })
    }

    #[inline(always)]
    fn admit(&mut self, carried: Carried, state: &P::State, depth: usize) -> Option<Carried> {
        Some(Carried { fare: self.turnstile.admit(carried.fare, state, depth)?, ..carried })
    }

    #[inline(always)]
    fn note_blocked(&mut self, depth: usize) {
        self.blocked = depth;
    }

    #[inline(always)]
    fn goal<'a>(
        &mut self,
        carried: Carried,
        moves: impl Iterator<Item = &'a P::Move>,
        state: &P::State,
    ) -> ControlFlow<()>
    where
        P::Move: 'a,
    {
        if !self.turnstile.accepts(carried.fare) {
            return ControlFlow::Continue(());
        }
        self.found += u128::from(carried.relative);
        self.draw.map_or(ControlFlow::Continue(()), |draw| draw.pass(moves, state))
    }

    #[inline(always)]
    fn shortcut(
        &mut self,
        carried: Carried,
        state: &P::State,
        depth: usize,
        most_nodes: u64,
    ) -> Option<u64> {
        self.states += 1;
        let remembers = K::PRESENT && self.ledger.memo != Memo::Never;
        if remembers && self.thrift.pays_at(depth) && self.recall(carried, state, depth) {
            return Some(0);
        }
        if !Lockstep::<P, F, I>::SUITS || (remembers && self.thrift.pays_overall()) {
            return None;
        }
        let subtree = self.lockstep.as_mut()?.try_count(state, depth, most_nodes)?;
        self.draw.is_none_or(|draw| draw.skips(&subtree.solutions.into())).then(|| {
            self.found += u128::from(carried.relative) * u128::from(subtree.solutions);
            self.states += subtree.nodes;
            self.in_lockstep += subtree.nodes;
            subtree.nodes
        })
    }

    #[inline(always)]
    fn descend(&mut self, carried: Carried, depth: usize) -> Carried {
        if !(K::PRESENT && self.ledger.memo != Memo::Never && self.thrift.pays_at(depth)) {
            return carried;
        }
        self.last();
        self.levels.push(Level::new(depth, carried.weight, carried.relative));
        Carried { relative: 1, ..carried }
    }

    #[inline(always)]
    fn leave(&mut self, state: &P::State, depth: usize) -> bool {
        let is_whole =
            depth >= self.resumed && (self.ledger.memo == Memo::Always || depth >= self.blocked);
        (self.blocked, self.resumed) = (self.blocked.min(depth), self.resumed.min(depth));
        if K::PRESENT && self.levels.last().is_some_and(|level| level.depth == depth) {
            self.close_level(state, is_whole);
        }
        is_whole && self.ledger.memo == Memo::UnlessBlocked
    }

    fn note_resumed(&mut self, depth: usize) {
        self.resumed = depth + 1;
    }

    fn settle(&mut self, nodes: u64) {
        self.unreported += nodes;
        if self.ledger.watch.is_observed() && self.unreported > 10_000 * self.levels.len() as u64 {
            self.unreported = 0;
            self.publish();
        }
        let walked = nodes - std::mem::take(&mut self.in_lockstep);
        self.thrift.note_work(nodes, walked, self.ledger.watch.elapsed());
        if let Some(lockstep) = &mut self.lockstep {
            lockstep.earn(nodes);
        }
    }

    fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.levels)
    }
}

impl<P: Problem, K: Keys<P::State>, F, I> Drop for Memoizing<'_, P, K, F, I> {
    fn drop(&mut self) {
        self.conclude();
    }
}
