//! Branch and bound, and IDA*: the same policy, with or without a threshold.
//!
//! Guarantee: after a round, every solution better than the incumbent has a total of at least the
//! least outlook that the round turned away. Branch and bound is one round with no threshold.
//! IDA* raises the threshold in strides that keep each round about twice the work of the last; a
//! round that overshoots still ends with the best, since it prunes by the incumbent too.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::policy::Policy;
use super::walker::{Rules, walker};
use super::{gauge, legs};
use crate::engine::Run;
use crate::engine::best::{Costs, Incumbent, priced_gate, record_incumbent};
use crate::keys::Keys;
use crate::part::Round;
use crate::problem::Total;
use crate::store::{Forgettable, SharedTable};
use crate::{Problem, Strategy};

/// Searches until the incumbent is proved best or a limit strikes.
pub(in crate::engine) fn optimize<P: Problem, W: Costs<P>>(
    run: &Run<'_, P>,
    incumbent: &Incumbent<'_, P::Move, W::Total>,
) {
    let (mut stride, mut last_work, mut rounds) = (0.0, 0, 0);
    while !incumbent.is_proved() {
        let bound = incumbent.bound();
        let saved = run.journal.as_ref().and_then(|journal| journal.read(|part| part.round)?);
        let threshold = match run.strategy() {
            _ if let Some(round) = saved => incumbent.total(round.threshold),
            Strategy::IdaStar if bound != Total::LEAST => {
                bound.plus_bound(Total::from_f64(stride)).above_ties()
            }
            _ => Total::MOST,
        };
        let mut rules = Rules::new(run, false);
        rules.repeats = run.offers.repeats_under_bounds(
            saved.is_none() && stride < 1.0 && last_work > 100_000 && rounds < 64,
        );
        let nodes_before = run.watch.nodes();
        let (least_beyond, was_cut) = round::<P, W>(
            run,
            incumbent,
            rules,
            threshold,
            incumbent.total(saved.and_then(|round| round.least_beyond)),
        );
        if run.watch.is_over() || incumbent.is_proved() {
            return;
        }
        incumbent.prove(least_beyond);
        run.note_cut(was_cut);
        if let Some(journal) = &run.journal {
            journal.update(run, false, |part| (part.open, part.round) = (part.roots.clone(), None));
        }

        let work = run.watch.nodes() - nodes_before;
        if 2 * work < 3 * last_work {
            stride = (2.0 * stride).max(least_beyond.to_f64() - bound.to_f64());
        } else if work > 4 * last_work {
            stride /= 4.0;
        }
        (last_work, rounds) = (work, rounds + 1);
    }
}

/// Returns the least outlook that was turned away, and whether the depth limit cut a path.
fn round<P: Problem, W: Costs<P>>(
    run: &Run<'_, P>,
    incumbent: &Incumbent<'_, P::Move, W::Total>,
    rules: Rules,
    threshold: W::Total,
    least_beyond: W::Total,
) -> (W::Total, bool) {
    let problem = run.problem;
    let arrivals =
        run.offers.stores_arrivals().then(|| SharedTable::new(run.crew.size(), &run.watch));
    let beyond = AtomicU64::new(least_beyond.to_ordered());
    let hire = || {
        let policy = Bounding::<P, W, _> {
            problem,
            incumbent,
            threshold,
            cutoff: threshold.lesser(incumbent.cutoff(false)),
            least_beyond: Total::MOST,
            beyond: &beyond,
            keys: problem.canonical_keys(),
            arrivals: arrivals.as_ref(),
            minds_depth: run.options.max_depth.is_some(),
        };
        walker(problem, |state| problem.moves(state), rules, policy)
    };
    let least_beyond = || W::Total::from_ordered(beyond.load(Relaxed));
    // It shows probes the paths that the round would follow just now.
    let gate =
        priced_gate::<P, W>(problem, || threshold.lesser(incumbent.cutoff(false)), |_, _| true);
    let was_cut = legs::walk_all(run, &hire, gauge(run, Some(gate), false).as_ref(), &|part| {
        part.round = Some(Round {
            threshold: incumbent.objective(threshold),
            least_beyond: incumbent.objective(least_beyond()),
        });
        record_incumbent(run, incumbent, part);
    });
    (least_beyond(), was_cut)
}

/// The cheapest way in which some thread has set out from a state.
struct Arrival<T> {
    spent: T,
    depth: u32,
}

impl<T> Forgettable for Arrival<T> {
    fn worth(&self) -> f32 {
        -(self.depth as f32)
    }
}

struct Bounding<'a, P: Problem, W: Costs<P>, K: Keys<P::State>> {
    problem: &'a P,
    incumbent: &'a Incumbent<'a, P::Move, W::Total>,
    threshold: W::Total,
    /// The lesser of the threshold and the incumbent's cutoff, as of this slice.
    cutoff: W::Total,
    least_beyond: W::Total,
    beyond: &'a AtomicU64,
    keys: K,
    arrivals: Option<&'a SharedTable<'a, K::Key, Arrival<W::Total>>>,
    minds_depth: bool,
}

impl<P: Problem, W: Costs<P>, K: Keys<P::State>> Bounding<'_, P, W, K> {
    /// Records an arrival, unless there has been one as good.
    #[inline(never)]
    fn was_there(
        &self,
        arrivals: &SharedTable<'_, K::Key, Arrival<W::Total>>,
        spent: W::Total,
        state: &P::State,
        depth: usize,
    ) -> bool {
        let depth = depth.try_into().unwrap_or(u32::MAX);
        let is_as_good = |other: &Arrival<W::Total>| {
            other.spent.priority() <= spent.priority()
                && (!self.minds_depth || other.depth <= depth)
        };
        arrivals.offer(&self.keys.key(state), Arrival { spent, depth }, is_as_good)
    }
}

impl<P: Problem, W: Costs<P>, K: Keys<P::State>> Policy<P> for Bounding<'_, P, W, K> {
    /// The total spent, and the price of a move that is not yet known to be accepted.
    type Carried = (W::Total, W::Total);
    const PAUSES: bool = true;
    const IS_HOT: bool = !W::ALWAYS_ONE;

    fn at_start(&mut self) -> Self::Carried {
        (Total::ZERO, Total::ZERO)
    }

    #[inline(always)]
    fn follow(
        &mut self,
        (spent, _): Self::Carried,
        state: &P::State,
        step: &P::Move,
    ) -> Option<Self::Carried> {
        Some((spent, W::price(self.problem, state, step)))
    }

    #[inline(always)]
    fn admit(
        &mut self,
        (spent, price): Self::Carried,
        state: &P::State,
        _: usize,
    ) -> Option<Self::Carried> {
        let spent = W::pay(self.problem, spent, price);
        if let Some(outlook) = W::outlook(self.problem, spent, state) {
            if outlook < self.cutoff {
                return Some((spent, Total::ZERO));
            }
            self.least_beyond = self.least_beyond.lesser(outlook);
        }
        W::note_cut(self.problem, state);
        None
    }

    #[cold]
    #[inline(never)]
    fn goal<'a>(
        &mut self,
        (spent, _): Self::Carried,
        moves: impl Iterator<Item = &'a P::Move>,
        _: &P::State,
    ) -> ControlFlow<()>
    where
        P::Move: 'a,
    {
        let is_better = self.incumbent.offer(spent, |best| best.extend(moves.cloned()));
        self.cutoff = self.cutoff.lesser(self.incumbent.cutoff(false));
        if is_better && self.incumbent.is_proved() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    #[inline(always)]
    fn shortcut(
        &mut self,
        (spent, _): Self::Carried,
        state: &P::State,
        depth: usize,
        _: u64,
    ) -> Option<u64> {
        let arrivals = self.arrivals.filter(|_| K::PRESENT)?;
        self.was_there(arrivals, spent, state, depth).then_some(0)
    }

    fn settle(&mut self, _: u64) {
        self.cutoff = self.threshold.lesser(self.incumbent.cutoff(false));
        self.beyond.fetch_min(self.least_beyond.to_ordered(), Relaxed);
    }
}
