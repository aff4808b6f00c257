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

use super::expander::{Expander, Expansion};
use super::nodes::{Nodes, Piece};
use super::seen::Seen;
use crate::engine::Run;
use crate::keys::Keys;
use crate::runtime::lock;
use crate::{Problem, Reason};

/// A layer expected to take less than this is not worth the start of threads.
const SHARE_FROM: Duration = Duration::from_micros(400);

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

/// One thread's buffers, and what it has found for the next layer.
struct Part<S, Key> {
    expander: Expander<S, Key>,
    found: Piece<S>,
    /// The positions in `found` of the states sought.
    hits: Vec<usize>,
}

impl<S, Key> Default for Part<S, Key> {
    fn default() -> Self {
        Self { expander: Expander::default(), found: Piece::default(), hits: Vec::new() }
    }
}

pub(super) struct Layers<'r, 'p, P: Problem, K: Keys<P::State>> {
    run: &'r Run<'p, P>,
    keys: K,
    seen: Seen<K::Key>,
    nodes: Nodes<P::State>,
    /// The positions of the goals in the last layer.
    goals: Vec<usize>,
    own: Part<P::State, K::Key>,
    helpers: Vec<Mutex<Part<P::State, K::Key>>>,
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
        let nodes = Nodes::new(start);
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

    pub fn last(&self) -> &[P::State] {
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
        std::mem::take(&mut self.nodes)
    }

    /// Adds the next layer. Returns `false` if it is empty or the search is over.
    pub fn advance(&mut self, sought: Sought) -> bool {
        let (run, width) = (self.run, self.last().len());
        run.watch.update_progress(|progress| progress.frontier = Some((self.depth(), width)));
        let is_shared = self.time_per_state.saturating_mul(width as u32) >= SHARE_FROM
            && width > 1
            && run.crew.size() > 1;
        self.seen.adapt(&self.keys, || run.crew.size(), width, is_shared, &run.watch);
        if is_shared && self.helpers.is_empty() {
            self.helpers.resize_with(run.crew.size() - 1, Mutex::default);
        }
        // Reading the clock for every layer would show in a tiny search, or a deep and narrow one.
        let is_slow = self.time_per_state > SHARE_FROM / 64 || self.depth().is_multiple_of(16);
        let is_timed = width >= 64 || (is_slow && self.own.expander.has_run_long());
        let began = is_timed.then(|| run.watch.elapsed());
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
        // Tracing one path can afford to look for each parent near that of a neighbor.
        let keeps_all_parents =
            sought == Sought::Goals || parents.len() < 1024 || !run.offers.space.merges();
        let work = |Part { expander, found, hits }: &mut Part<P::State, K::Key>| {
            let mut to = 0;
            while to < parents.len() && !is_found.load(Relaxed) {
                let from = if is_shared { next.fetch_add(chunk, Relaxed) } else { to };
                to = parents.len().min(from + chunk);
                if from < to && expander.expand(&layer, from..to).is_break() {
                    return;
                }
                if to == parents.len() {
                    expander.sieve.finish(layer.seen, layer.keys, layer.watch);
                }
                let fresh = (found.len()..).zip(&expander.sieve.fresh);
                let mut goals = fresh
                    .filter(|(_, node)| {
                        sought == Sought::FirstState || run.problem.is_goal(&node.state)
                    })
                    .map(|(at, _)| at);
                match sought {
                    Sought::Nothing => (),
                    Sought::Goals => hits.extend(goals),
                    Sought::FirstGoal | Sought::FirstState => {
                        if let Some(hit) = goals.next() {
                            hits.push(hit);
                            is_found.store(true, Relaxed);
                        }
                    }
                }
                found.take_from(&mut expander.sieve.fresh, keeps_all_parents);
                expander.kept_bytes = expander.kept_bytes.max(found.bytes());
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
        let sizes = |part: &Part<P::State, K::Key>| (part.found.len(), part.found.bytes());
        let helpers = self.helpers.iter().map(|part| sizes(&lock(part)));
        let (width, bytes) =
            helpers.fold(sizes(&self.own), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        if width == 0 {
            return false;
        }
        if u32::try_from(width).is_err() {
            watch.stop(Reason::Memory);
            return false;
        }
        let nodes = &mut self.nodes;
        if sought == Sought::Nothing {
            nodes.forget();
        }
        let bytes = nodes.bytes() + bytes;
        if bytes > self.held {
            if !watch.reserve(bytes + 4096 - self.held) {
                return false;
            }
            self.held = bytes + 4096;
        }
        nodes.begin_layer();
        let mut append = |part: &mut Part<P::State, K::Key>| {
            let offset = nodes.layer(nodes.depth()).len();
            self.goals.extend(part.hits.drain(..).map(|position| offset + position));
            nodes.append(&mut part.found);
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
        let retire = |part: &mut Part<P::State, K::Key>| part.expander.retire(&self.run.watch);
        retire(&mut self.own);
        self.helpers.iter().for_each(|part| retire(&mut lock(part)));
    }
}
