//! The reachable states, one layer of distance at a time.
//!
//! Guarantee: layer `d` holds exactly one state for each key whose distance from the start is `d`,
//! on any number of threads. Only a last layer that ended at the first thing sought is partial.
//!
//! Precondition: keys are complete, or the space is a tree.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use super::seen::Seen;
use super::sieve::{Expansion, Node, Sieve};
use crate::engine::Run;
use crate::keys::Keys;
use crate::runtime::lock;
use crate::store::reserve_huge;
use crate::{Problem, Reason};

/// A layer expected to take less than this is not worth the start of threads.
const SHARE_FROM: Duration = Duration::from_micros(400);
const SLOW_STATE: Duration = Duration::from_micros(2);

/// What to look for among the new states of a layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sought {
    /// Nothing, so no paths are needed and only the last layer is kept.
    Nothing,
    Goals,
    /// One goal; the rest of the layer is skipped.
    FirstGoal,
    /// Only whether there is another state.
    FirstState,
}

/// The states of all layers, in order.
pub(super) struct Nodes<S> {
    all: Vec<Node<S>>,
    /// Where each layer begins.
    starts: Vec<usize>,
}

impl<S> Nodes<S> {
    /// The distance of the last layer.
    pub fn depth(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn layer(&self, depth: usize) -> &[Node<S>] {
        &self.all[self.starts[depth]..self.starts.get(depth + 1).copied().unwrap_or(self.all.len())]
    }

    pub fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.all) + size_of_val::<[_]>(&self.starts)
    }
}

/// One thread's buffers, and the positions of the sought states among its fresh ones.
type Part<S> = (Sieve<S>, Vec<usize>);

pub(super) struct Layers<'r, 'p, P: Problem, K: Keys<P::State>> {
    run: &'r Run<'p, P>,
    keys: K,
    seen: Seen<K::Key>,
    nodes: Nodes<P::State>,
    /// The positions of the goals in the last layer.
    goals: Vec<usize>,
    own: Part<P::State>,
    helpers: Vec<Mutex<Part<P::State>>>,
    /// The bytes declared for `nodes`.
    held: usize,
    /// The time that a state took to expand when that was last measured.
    time_per_state: Duration,
}

impl<'r, 'p, P: Problem, K: Keys<P::State>> Layers<'r, 'p, P, K> {
    /// The layer of the start alone.
    pub fn new(run: &'r Run<'p, P>, keys: K, sought: Sought) -> Self {
        let start = run.problem.start();
        let seen = if run.offers.space.merges() {
            Seen::new(&keys, &start, &run.watch)
        } else {
            Seen::Nothing
        };
        let goals = if sought != Sought::Nothing && run.problem.is_goal(&start) {
            vec![0]
        } else {
            Vec::new()
        };
        let mut nodes = Nodes { all: Vec::with_capacity(64), starts: Vec::with_capacity(32) };
        nodes.all.push(Node { state: start, parent: 0 });
        nodes.starts.push(0);
        let (own, helpers) = Default::default();
        Self {
            run,
            keys,
            seen,
            nodes,
            goals,
            own,
            helpers,
            held: 0,
            time_per_state: Duration::ZERO,
        }
    }

    pub fn depth(&self) -> usize {
        self.nodes.depth()
    }

    pub fn last(&self) -> &[Node<P::State>] {
        self.nodes.layer(self.depth())
    }

    pub fn has_goals(&self) -> bool {
        !self.goals.is_empty()
    }

    pub fn take_goals(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.goals)
    }

    /// Frees all but the states.
    pub fn into_nodes(mut self) -> Nodes<P::State> {
        self.seen.drain(&self.run.watch, drop);
        Nodes {
            all: std::mem::take(&mut self.nodes.all),
            starts: std::mem::take(&mut self.nodes.starts),
        }
    }

    /// Adds the next layer. Returns `false` if it is empty or the search is over.
    pub fn advance(&mut self, sought: Sought) -> bool {
        let (run, width) = (self.run, self.last().len());
        let is_shared = self.time_per_state.saturating_mul(width as u32) >= SHARE_FROM
            && width > 1
            && run.crew.size() > 1;
        self.seen.adapt(&self.keys, || run.crew.size(), is_shared, &run.watch);
        if is_shared && self.helpers.is_empty() {
            self.helpers.resize_with(run.crew.size() - 1, Mutex::default);
        }
        // Reading the clock for every layer would show in a search of many narrow ones.
        let began = (width >= 64 || self.depth() % 16 == 1 || self.time_per_state > SLOW_STATE)
            .then(|| run.watch.elapsed());
        self.expand(sought, is_shared);
        if let Some(began) = began {
            let threads = if is_shared { run.crew.size() } else { 1 };
            self.time_per_state = (run.watch.elapsed() - began) * threads as u32 / width as u32;
        }
        !run.watch.is_over() && self.gather(sought)
    }

    fn expand(&mut self, sought: Sought, is_shared: bool) {
        let run = self.run;
        let parents = self.nodes.layer(self.nodes.depth());
        let layer = Expansion {
            problem: run.problem,
            keys: &self.keys,
            seen: &self.seen,
            watch: &run.watch,
            parents,
            skips_goals: matches!(sought, Sought::Goals | Sought::FirstState)
                && !run.options.past_goals,
            is_shared,
        };
        let chunk =
            if is_shared { (parents.len() / (8 * run.crew.size())).clamp(1, 2048) } else { 512 };
        let (next, is_found) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = |(sieve, found): &mut Part<P::State>| {
            let mut looked_at = 0;
            loop {
                let from =
                    if is_shared { next.fetch_add(chunk, Relaxed) } else { next.load(Relaxed) };
                let to = parents.len().min(from + chunk);
                if !is_shared {
                    next.store(to, Relaxed);
                }
                if is_found.load(Relaxed)
                    || (from < to && sieve.expand(&layer, from..to).is_break())
                {
                    return;
                }
                if to == parents.len() {
                    sieve.finish(&layer);
                }
                if sought != Sought::Nothing {
                    let is_sought = |&at: &usize| {
                        sought == Sought::FirstState || run.problem.is_goal(&sieve.fresh[at].state)
                    };
                    let mut hits = (looked_at..sieve.fresh.len()).filter(is_sought);
                    looked_at = sieve.fresh.len();
                    if sought == Sought::Goals {
                        found.extend(hits);
                    } else if let Some(hit) = hits.next() {
                        found.push(hit);
                        is_found.store(true, Relaxed);
                    }
                }
                if to == parents.len() {
                    return;
                }
            }
        };
        if is_shared {
            let own = Mutex::new(&mut self.own);
            run.crew.run(&run.watch, &|member| {
                member.recruit();
                match member.index {
                    0 => work(&mut lock(&own)),
                    index => work(&mut lock(&self.helpers[index - 1])),
                }
            });
        } else {
            work(&mut self.own);
        }
    }

    /// Makes a layer of the threads' fresh states. Says whether there were any, and room for them.
    fn gather(&mut self, sought: Sought) -> bool {
        let watch = &self.run.watch;
        let width = self.own.0.fresh.len()
            + self.helpers.iter().map(|part| lock(part).0.fresh.len()).sum::<usize>();
        if width == 0 {
            return false;
        }
        if u32::try_from(width).is_err() {
            watch.stop(Reason::Memory);
            return false;
        }
        let nodes = &mut self.nodes;
        if sought == Sought::Nothing {
            nodes.all.clear();
        }
        let bytes = nodes.bytes() + width * size_of::<Node<P::State>>();
        if bytes > self.held {
            if !watch.reserve(bytes + 4096 - self.held) {
                return false;
            }
            self.held = bytes + 4096;
        }
        let start = nodes.all.len();
        nodes.starts.push(start);
        reserve_huge(&mut nodes.all, width);
        let mut append = |(sieve, found): &mut Part<P::State>| {
            self.goals.extend(found.drain(..).map(|position| nodes.all.len() - start + position));
            nodes.all.append(&mut sieve.fresh);
        };
        append(&mut self.own);
        self.helpers.iter().for_each(|part| append(&mut lock(part)));
        true
    }

    pub fn nodes(&self) -> &Nodes<P::State> {
        &self.nodes
    }
}

impl<P: Problem, K: Keys<P::State>> Drop for Layers<'_, '_, P, K> {
    fn drop(&mut self) {
        let retire =
            |part: &mut Part<P::State>| std::mem::take(&mut part.0).retire(&self.run.watch);
        retire(&mut self.own);
        self.helpers.iter().for_each(|part| retire(&mut lock(part)));
    }
}
