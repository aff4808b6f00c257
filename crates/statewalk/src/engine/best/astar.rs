//! A*, which with no estimate is Dijkstra's algorithm.
//!
//! Guarantee: the best solution, for any estimate that is never too high. A state that is reached
//! for less is expanded again, so the estimate need not be consistent.
//!
//! Precondition: keys are complete or the space is a tree, and with gains it has no cycles.
//!
//! Invariant: every solution better than the incumbent has a state in the queue whose priority is
//! no more than that solution's total. A goal becomes the incumbent as soon as it is made.

use std::ops::ControlFlow;

use super::fronts::Fronts;
use super::judge::Judge;
use super::least_costs::LeastCosts;
use super::queue::Queue;
use super::trail::{Link, Trail};
use super::{Costs, Incumbent};
use crate::Problem;
use crate::dominance::Dominance;
use crate::engine::Run;
use crate::keys::Keys;
use crate::problem::Total;
use crate::runtime::{Countdown, with_best_instructions};

/// How many states are expanded together once the table has outgrown the cache.
const BATCH: usize = 24;

struct Open<S, T> {
    state: S,
    spent: T,
    link: Link,
}

struct AStar<'a, P: Problem, W: Costs<P>, K: Keys<P::State>, D: Dominance<P::State>> {
    run: &'a Run<'a, P>,
    incumbent: &'a Incumbent<'a, P::Move, W::Total>,
    judge: Judge<'a, P, W>,
    /// Where repeats are rare, a state is looked up only when it is expanded, as most never are.
    defers: bool,
    least: LeastCosts<P::State, K, W::Total>,
    queue: Queue<Open<P::State, W::Total>>,
    trail: Trail,
    dominance: D,
    fronts: Fronts<D::Group, W::Total>,
    /// With dominance, the depth of each expanded state.
    depths: Vec<u32>,
    countdown: Countdown,
}

/// Searches until the incumbent is proved best or a limit strikes.
///
/// With `keeps_ties`, the result then has the least total of each state on any best solution.
pub(super) fn search<'a, P: Problem, W: Costs<P>, K: Keys<P::State>>(
    run: &'a Run<'a, P>,
    keys: K,
    incumbent: &'a Incumbent<'a, P::Move, W::Total>,
    keeps_ties: bool,
) -> LeastCosts<P::State, K, W::Total> {
    let start = run.problem.start();
    let outlook = W::outlook(run.problem, Total::ZERO, &start).unwrap_or(Total::MOST);
    let mut search = AStar::<P, W, K, _> {
        run,
        incumbent,
        judge: Judge::new(run, incumbent, keeps_ties),
        defers: run.offers.terms.repeats_are_rare && !keeps_ties,
        least: LeastCosts::new(keys, run.offers.space.merges(), &run.watch),
        queue: Queue::new(outlook.priority()),
        trail: Trail::default(),
        dominance: W::dominance(run.problem),
        fronts: Fronts::new(),
        depths: Vec::new(),
        countdown: Countdown::default(),
    };
    search.consider(&start, Total::ZERO, Link::START);
    if with_best_instructions(
        #[inline(always)]
        || search.expand_all(),
    )
    .is_continue()
        && !run.watch.is_over()
    {
        incumbent.prove(Total::MOST);
    }
    search.countdown.retire(&run.watch);
    search.judge.conclude(&search.trail);
    search.least
}

impl<P: Problem, W: Costs<P>, K: Keys<P::State>, D: Dominance<P::State>> AStar<'_, P, W, K, D> {
    #[inline(always)]
    fn expand_all(&mut self) -> ControlFlow<()> {
        let (mut parents, mut children) = (Vec::new(), Vec::new());
        while let Some(priority) = self.queue.advance().filter(|&priority| {
            priority
                < self.judge.cutoff.priority()
                    + u64::from(self.judge.keeps_ties && W::Total::BLUR > 0)
        }) {
            if self.countdown.is_spent() {
                self.renew()?;
                self.incumbent.prove(Total::from_priority(priority));
            }
            if !self.least.is_large() {
                if let Some(parent) = self.queue.pop() {
                    self.expand(
                        parent,
                        #[inline(always)]
                        |search, child, spent, link| search.consider(child, spent, link),
                    )?;
                }
                continue;
            }
            parents.extend(std::iter::from_fn(|| self.queue.pop()).take(BATCH));
            parents.iter().for_each(|parent| self.least.prefetch(&parent.state));
            // The newest parent goes last, so that its children are the newest in turn.
            for parent in parents.drain(..).rev() {
                self.expand(parent, |search, child, spent, link| {
                    if !search.defers {
                        search.least.prefetch(child);
                    }
                    children.push(Open { state: child.clone(), spent, link });
                    if children.len() >= 8 * BATCH {
                        search.consider_all(&mut children);
                    }
                })?;
            }
            self.consider_all(&mut children);
        }
        ControlFlow::Continue(())
    }

    #[cold]
    fn renew(&mut self) -> ControlFlow<()> {
        let bytes =
            self.queue.bytes() + self.trail.bytes() + self.fronts.bytes() + 4 * self.depths.len();
        self.countdown.renew(&self.run.watch, bytes)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        parent: Open<P::State, W::Total>,
        mut take: impl FnMut(&mut Self, &P::State, W::Total, Link),
    ) -> ControlFlow<()> {
        self.countdown.tick();
        let is_stale = match self.defers {
            true => !self.least.improve(&parent.state, parent.spent, &self.run.watch),
            false => self.least.is_stale(&parent.state, parent.spent),
        };
        if is_stale {
            return ControlFlow::Continue(());
        }
        if self.uses_dominance() {
            self.depths.push(self.depth_after(parent.link));
        }
        let (problem, number) = (self.run.problem, self.trail.push(parent.link));
        W::successors(
            problem,
            &parent.state,
            #[inline(always)]
            |position, child, price| {
                take(
                    self,
                    child,
                    W::pay(problem, parent.spent, price),
                    Link::new(number, position),
                );
                self.countdown.count_node();
                if self.countdown.is_overdue() { self.renew() } else { ControlFlow::Continue(()) }
            },
        )
    }

    #[inline(always)]
    fn uses_dominance(&self) -> bool {
        self.dominance.resource_count() > 0 && !self.judge.keeps_ties
    }

    fn depth_after(&self, link: Link) -> u32 {
        self.depths.get(link.parent as usize).map_or(0, |depth| depth + 1)
    }

    #[inline(never)]
    fn consider_all(&mut self, children: &mut Vec<Open<P::State, W::Total>>) {
        children.drain(..).for_each(|child| self.consider(&child.state, child.spent, child.link));
    }

    #[inline(always)]
    fn consider(&mut self, state: &P::State, spent: W::Total, link: Link) {
        if !self.defers && !self.least.improve(state, spent, &self.run.watch) {
            return;
        }
        let Some(outlook) = self.judge.outlook(state, spent) else { return };
        if self.judge.ends_at(state, spent, link) {
            return;
        }
        if self.uses_dominance() {
            let depth = self.depth_after(link);
            if !self.fronts.insert(&self.dominance, state, spent, depth) {
                return;
            }
        }
        self.queue.push(outlook.priority(), Open { state: state.clone(), spent, link });
    }
}
