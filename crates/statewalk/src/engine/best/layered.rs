//! Layer-by-layer search: dynamic programming, or beam search if layers are cut to a width.
//!
//! Guarantee: a pass proves that nothing beats the incumbent, unless through a state that it cut.
//!
//! Precondition: keys are complete or the space is a tree, and with gains it has no cycles.
//!
//! Invariant: layers are expanded in order of rank, which every move increases, so all the paths to
//! a state have met before it is expanded. Where a problem has no ranks, the depth serves.

use std::ops::ControlFlow;

use super::agenda::Agenda;
use super::judge::Judge;
use super::layer::{Entry, Layer, Weeding};
use super::least_costs::LeastCosts;
use super::trail::{Link, Trail};
use super::{Costs, Incumbent};
use crate::dominance::Dominance;
use crate::engine::Run;
use crate::keys::Keys;
use crate::plan::Space;
use crate::problem::Total;
use crate::runtime::{Countdown, with_best_instructions};
use crate::{Problem, Strategy, fail};

/// A pass gives up after this many layers for each unit of width, so that a beam in an endless
/// space gets to widen.
const LAYERS_PER_WIDTH: usize = 1 << 14;
/// If no two of this many children have met in the narrow passes, the space is taken for a tree.
const UNMERGED: usize = 1 << 15;

type Entries<P, W> = Vec<Entry<<P as Problem>::State, <W as Costs<P>>::Total>>;

type LayerOf<P, W, K> =
    Layer<<P as Problem>::State, <K as Keys<<P as Problem>::State>>::Key, <W as Costs<P>>::Total>;

struct Pass<'a, P: Problem, W: Costs<P>, K: Keys<P::State>, D> {
    run: &'a Run<'a, P>,
    judge: Judge<'a, P, W>,
    /// Where most children are repeats, a state is estimated only once they are merged.
    defers: bool,
    /// The children that were kept since the last layer was finished.
    made: usize,
    /// The children that went into the layers that are finished, and how many were weeded out.
    children: usize,
    weeded: usize,
    weeding: Weeding<K, D>,
    agenda: Agenda<LayerOf<P, W, K>>,
    /// The entries of the agenda's layers, and the most in one.
    waiting: usize,
    widest: usize,
    trail: Trail,
    countdown: Countdown,
}

/// Makes a pass at ever greater widths until one proves the incumbent best or a limit strikes.
///
/// With `keeps_ties`, the result then has the least total of each state on any best solution.
/// There is no result if it gives up for the planner's fallback, since paths do not meet.
pub(super) fn search<'a, P: Problem, W: Costs<P>, K: Keys<P::State>>(
    run: &'a Run<'a, P>,
    keys: &dyn Fn() -> K,
    incumbent: &'a Incumbent<'a, P::Move, W::Total>,
    keeps_ties: bool,
) -> Option<LeastCosts<P::State, K, W::Total>> {
    let (space, watch) = (run.offers.space, &run.watch);
    // Without ranks a state can turn up in many layers, and is worth expanding only if it is cheaper.
    let remembers = space.merges() && (keeps_ties || space == Space::Cyclic);
    // Narrow passes find a solution that lets the whole one skip much.
    let powers = if run.strategy() == Strategy::Beam {
        (0..usize::BITS).step_by(1)
    } else {
        (4..13).step_by(4)
    };
    let mut widths = powers.map(|power| 1 << power);
    let mut may_give_up = run.offers.fallback(run.strategy(), &run.options).is_some();
    loop {
        let mut least = LeastCosts::new(keys(), remembers, watch);
        let dominance = W::dominance(run.problem);
        let mut pass = Pass::<P, W, K, _> {
            run,
            judge: Judge::new(run, incumbent, keeps_ties),
            defers: false,
            made: 0,
            children: 0,
            weeded: 0,
            weeding: match space.merges() {
                _ if dominance.resource_count() > 0 && !keeps_ties => {
                    Weeding::ByDominance(dominance)
                }
                true => Weeding::ByKey(keys()),
                false => Weeding::None,
            },
            agenda: Agenda::new(),
            waiting: 0,
            widest: 0,
            trail: Trail::default(),
            countdown: Countdown::default(),
        };
        let least_cut = pass.sweep(widths.next().unwrap_or(usize::MAX), &mut least);
        may_give_up &= pass.weeded == 0;
        let gives_up = may_give_up && pass.children >= UNMERGED;
        pass.finish();
        let Some(least_cut) = least_cut.filter(|_| !watch.is_over()) else { return Some(least) };
        incumbent.prove(least_cut);
        if if keeps_ties { least_cut >= incumbent.cutoff(true) } else { incumbent.is_proved() } {
            return Some(least);
        }
        least.free(watch);
        if gives_up {
            return None;
        }
    }
}

impl<P: Problem, W: Costs<P>, K: Keys<P::State>, D: Dominance<P::State>> Pass<'_, P, W, K, D> {
    /// Returns the least outlook of the states that were cut, or `None` if a limit struck.
    fn sweep(
        &mut self,
        width: usize,
        least: &mut LeastCosts<P::State, K, W::Total>,
    ) -> Option<W::Total> {
        let mut least_cut = W::Total::MOST;
        self.consider(&self.run.problem.start(), Total::ZERO, Link::START, None);
        let (mut entries, mut layers) = (Vec::new(), 0);
        while let Some(rank) = self.next_layer(&mut entries) {
            self.defers = std::mem::take(&mut self.made) > 2 * entries.len()
                && matches!(self.weeding, Weeding::ByKey(_));
            self.estimate(&mut entries).continue_value()?;
            entries.retain(|entry| {
                entry.outlook < self.judge.cutoff && least.is_improved_by(&entry.state, entry.spent)
            });
            layers += 1;
            let width = if layers / LAYERS_PER_WIDTH < width { width } else { 0 };
            if entries.len() > width {
                let (_, first_cut, _) = entries.select_nth_unstable_by_key(width, |entry| {
                    (entry.outlook.to_ordered(), entry.tie_break())
                });
                least_cut = least_cut.lesser(first_cut.outlook);
                entries.truncate(width);
            }
            with_best_instructions(
                #[inline(always)]
                || self.expand(&entries, rank, least),
            )
            .continue_value()?;
        }
        Some(least_cut)
    }

    /// Finds the outlooks that were deferred.
    fn estimate(&mut self, entries: &mut Entries<P, W>) -> ControlFlow<()> {
        let len = entries.len();
        for entry in entries.iter_mut().filter(|entry| entry.outlook == Total::LEAST) {
            self.countdown.tick();
            if self.countdown.is_spent() {
                self.renew(len)?;
            }
            entry.outlook = self.judge.outlook(&entry.state, entry.spent).unwrap_or(Total::MOST);
        }
        ControlFlow::Continue(())
    }

    /// Replaces `entries` with those of the lowest rank, and returns that rank.
    fn next_layer(&mut self, entries: &mut Entries<P, W>) -> Option<u64> {
        let (rank, layer) = self.agenda.take_first(Layer::new(std::mem::take(entries)))?;
        (self.waiting, self.widest) = (self.waiting - layer.len(), 0);
        let children = layer.pushed;
        *entries = layer.finish(&self.weeding, &self.run.watch);
        self.children += children;
        self.weeded += children - entries.len();
        Some(rank)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        entries: &Entries<P, W>,
        rank: u64,
        least: &mut LeastCosts<P::State, K, W::Total>,
    ) -> ControlFlow<()> {
        let problem = self.run.problem;
        for parent in entries {
            self.countdown.tick();
            if self.countdown.is_spent() {
                self.renew(entries.len())?;
            }
            least.improve(&parent.state, parent.spent, &self.run.watch);
            let number = self.trail.push(parent.link);
            W::successors(
                problem,
                &parent.state,
                #[inline(always)]
                |position, child, price| {
                    self.consider(
                        child,
                        W::pay(problem, parent.spent, price),
                        Link::new(number, position),
                        Some(rank),
                    );
                    self.countdown.count_node();
                    if self.countdown.is_overdue() {
                        self.renew(entries.len())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            )?;
        }
        ControlFlow::Continue(())
    }

    #[cold]
    fn renew(&mut self, expanding: usize) -> ControlFlow<()> {
        let entry = size_of::<Entry<P::State, W::Total>>();
        // Sorting for dominance takes a second copy of a layer, and its order.
        let sorting = if matches!(self.weeding, Weeding::ByDominance(_)) { entry + 48 } else { 0 };
        let bytes =
            (expanding + self.waiting) * entry + self.widest * sorting + self.agenda.len() * 256;
        self.countdown.renew(&self.run.watch, bytes + self.trail.bytes())
    }

    #[inline(always)]
    fn consider(
        &mut self,
        state: &P::State,
        spent: W::Total,
        link: Link,
        parent_rank: Option<u64>,
    ) {
        let Run { problem, watch, offers, .. } = self.run;
        let outlook =
            if self.defers { Some(Total::LEAST) } else { self.judge.outlook(state, spent) };
        let Some(outlook) = outlook.filter(|_| !self.judge.ends_at(state, spent, link)) else {
            return;
        };
        self.made += 1;
        let rank = problem.rank(state).filter(|_| offers.space != Space::Cyclic);
        let rank = rank.unwrap_or_else(|| parent_rank.map_or(0, |rank| rank + 1));
        if Some(rank) <= parent_rank {
            fail("a move does not increase the rank");
        }
        let layer = self.agenda.at(rank);
        self.waiting -= layer.len();
        layer.push(Entry { state: state.clone(), spent, outlook, link }, &self.weeding, watch);
        self.waiting += layer.len();
        self.widest = self.widest.max(layer.len());
    }

    fn finish(mut self) {
        let watch = &self.run.watch;
        self.countdown.retire(watch);
        self.agenda.into_layers().into_iter().for_each(|layer| _ = layer.free(watch));
        self.judge.conclude(&self.trail);
    }
}
