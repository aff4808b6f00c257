//! Counts solutions by carrying the number of paths to each state forward, rank by rank.
//!
//! Where many paths merge, this beats remembering subtrees: it holds only a few layers, and can look
//! up their states in batches. Where they do not merge it soon gives up, as it does when memory is short,
//! unless the user has named it.
//!
//! Precondition: canonical keys are complete, and no path returns to one of its states.
//!
//! Invariant: every move increases the rank, so all the paths to a state have met before it is expanded.

mod numbers;
mod shard;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::Run;
use super::output::Output;
use crate::keys::Keys;
use crate::problem::for_each_child;
use crate::runtime::{Countdown, Crew, lock, with_best_instructions};
use crate::store::{hash_of, shard_of};
use crate::{BigUint, Problem, Reason, Strategy, fail};
use numbers::{Numbers, big};
use shard::{Child, Layer, Shard};

/// The parents that a thread takes at once, and the children that it merges at once.
const CHUNK: usize = 256;
const BATCH: usize = 256;
/// A narrower layer is not worth the start of threads.
const SHARE_FROM: usize = 2048;
/// Past so many new states from one layer, each must stand for so many paths on average.
const LEAST_MERGING: [(usize, usize); 2] = [(1 << 12, 2), (1 << 16, 8)];

/// Says whether the question is settled, by a count or by a limit.
pub(super) fn count<P: Problem>(run: &Run<'_, P>, output: &Output<'_, P>) -> bool {
    let shards = if run.crew.size() == 1 { 1 } else { (2 * run.crew.size()).next_power_of_two() };
    let count = Count {
        run,
        keys: run.problem.canonical_keys(),
        shards: (0..shards).map(|_| Mutex::new(Shard::new())).collect(),
        total: Mutex::new(BigUint::ZERO),
        is_futile: AtomicBool::new(false),
    };
    run.watch.guard(|| count.sweep());
    let Count { shards, total, is_futile, .. } = count;
    shards.into_iter().flat_map(Mutex::into_inner).for_each(|shard| shard.free(&run.watch));
    if run.watch.was_stopped_by(Reason::Memory) && run.options.strategy == Strategy::Auto {
        run.watch.revive();
    } else if run.watch.is_over() || !is_futile.into_inner() {
        run.change_strategy(Strategy::Layers);
        output.add(&lock(&total));
        return true;
    }
    run.watch.update_progress(|progress| progress.frontier = None);
    false
}

struct Count<'a, P: Problem, K: Keys<P::State>> {
    run: &'a Run<'a, P>,
    keys: K,
    shards: Vec<Mutex<Shard<P::State, K::Key>>>,
    total: Mutex<BigUint>,
    is_futile: AtomicBool,
}

/// What the threads that expand one rank share.
struct Round<'l, S, Key> {
    rank: u64,
    /// A layer and the first parent of each chunk.
    chunks: Vec<(&'l Layer<S, Key>, usize)>,
    next: AtomicUsize,
    /// The new states, and the paths to them as far as a word can count.
    merged: Mutex<(usize, usize)>,
}

impl<P: Problem, K: Keys<P::State>> Count<'_, P, K> {
    fn sweep(&self) {
        let (watch, mut countdown) = (&self.run.watch, Countdown::default());
        let start = self.run.problem.start();
        let first = self.child(start.clone(), self.run.problem.rank(&start).unwrap_or(0), &[1], 1);
        if self.run.problem.is_goal(&start) {
            *lock(&self.total) += 1u32;
            if !self.run.options.past_goals {
                return;
            }
        }
        lock(&self.shards[shard_of(first.hash, self.shards.len())]).absorb(
            &mut vec![first],
            &self.keys,
            watch,
        );
        let (mut layers, mut depth) = (Vec::new(), 0);
        while let Some(rank) = self.shards.iter().filter_map(|shard| lock(shard).least_rank()).min()
            && !self.is_over()
        {
            layers.extend(
                self.shards.iter().filter_map(|shard| Some((shard, lock(shard).take(rank)?))),
            );
            let width = layers.iter().map(|(_, layer)| layer.states.len()).sum();
            watch.update_progress(|progress| progress.frontier = Some((depth, width)));
            let chunks = layers.iter().flat_map(|(_, layer)| {
                (0..layer.states.len()).step_by(CHUNK).map(move |first| (layer, first))
            });
            let round = Round {
                rank,
                chunks: chunks.collect(),
                next: AtomicUsize::new(0),
                merged: Mutex::default(),
            };
            let own = Mutex::new(&mut countdown);
            let crew = if width < SHARE_FROM { Crew::ALONE } else { self.run.crew };
            crew.run(watch, &|member| {
                member.recruit();
                let (mut own, mut fresh) =
                    ((member.index == 0).then(|| lock(&own)), Countdown::default());
                let _ = self.expand(&round, own.as_mut().map_or(&mut fresh, |own| own));
                fresh.retire(watch);
            });
            layers.drain(..).for_each(|(shard, layer)| lock(shard).recycle(layer, watch));
            depth += 1;
        }
        countdown.retire(watch);
    }

    fn is_over(&self) -> bool {
        self.run.watch.is_over() || self.is_futile.load(Relaxed)
    }

    #[inline(always)]
    fn child<'l>(
        &self,
        state: P::State,
        rank: u64,
        paths: &'l [u64],
        times: u32,
    ) -> Child<'l, P::State> {
        Child { hash: hash_of(&*self.keys.key(&state)), state, rank, paths, times }
    }

    /// One thread's part of a round.
    fn expand<'l>(
        &self,
        round: &Round<'l, P::State, K::Key>,
        countdown: &mut Countdown,
    ) -> ControlFlow<()> {
        let (Run { problem, watch, options, .. }, mut goals) = (self.run, Numbers::new());
        let mut batches: Vec<Vec<_>> = self.shards.iter().map(|_| Vec::new()).collect();
        goals.push_zero();
        while let Some(&(layer, first)) = round.chunks.get(round.next.fetch_add(1, Relaxed)) {
            let parents = (first..).zip(layer.states[first..].iter().take(CHUNK));
            with_best_instructions(
                #[inline(always)]
                || {
                    for (index, parent) in parents {
                        let paths = layer.paths.get(index);
                        countdown.tick();
                        if countdown.is_spent() {
                            countdown.renew(watch, 0)?;
                        }
                        for_each_child(
                            *problem,
                            parent,
                            #[inline(always)]
                            |_, step, state| {
                                countdown.count_node();
                                if countdown.is_overdue() {
                                    countdown.renew(watch, 0)?;
                                }
                                let times = problem.multiplicity(parent, step);
                                let is_goal = problem.is_goal(state);
                                if is_goal {
                                    goals.add(0, paths, times);
                                }
                                if times == 0 || (is_goal && !options.past_goals) {
                                    return Continue(());
                                }
                                let rank = problem.rank(state).unwrap_or(round.rank + 1);
                                if rank <= round.rank {
                                    fail("a move does not increase the rank");
                                }
                                let child = self.child(state.clone(), rank, paths, times);
                                let shard = shard_of(child.hash, batches.len());
                                batches[shard].push(child);
                                if batches[shard].len() < BATCH {
                                    return Continue(());
                                }
                                self.merge(round, shard, &mut batches[shard])
                            },
                        )?;
                    }
                    Continue(())
                },
            )?;
        }
        if goals.get(0) != [0] {
            *lock(&self.total) += big(goals.get(0));
        }
        let mut rest = batches.iter_mut().enumerate().filter(|(_, batch)| !batch.is_empty());
        rest.try_for_each(|(shard, batch)| self.merge(round, shard, batch))
    }

    #[inline(never)]
    fn merge(
        &self,
        round: &Round<'_, P::State, K::Key>,
        shard: usize,
        batch: &mut Vec<Child<'_, P::State>>,
    ) -> ControlFlow<()> {
        let paths = |child: &Child<'_, _>| {
            if let &[paths] = child.paths { paths as usize } else { usize::MAX }
        };
        let paths = batch.iter().map(paths).fold(0, usize::saturating_add);
        let new = lock(&self.shards[shard]).absorb(batch, &self.keys, &self.run.watch);
        let (states, all_paths) = &mut *lock(&round.merged);
        (*states, *all_paths) = (*states + new, all_paths.saturating_add(paths));
        if LEAST_MERGING.iter().any(|&(from, least)| *states > from && *all_paths / least < *states)
        {
            self.is_futile.store(self.run.options.strategy == Strategy::Auto, Relaxed);
        }
        if self.is_over() { Break(()) } else { Continue(()) }
    }
}
