//! Branch and bound, and IDA*: the same policy, with or without a threshold.
//!
//! Guarantee: after a round, every solution better than the incumbent has a total of at least the
//! least outlook that the round turned away. Branch and bound is one round with no threshold.
//! IDA* raises the threshold in strides that keep each round about twice the work of the last; a
//! round that overshoots still ends with the best, since it prunes by the incumbent too.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::arrivals::{Arrivals, Register};
use super::policy::Policy;
use super::walker::{Rules, walker};
use super::{gauge, legs};
use crate::engine::Run;
use crate::engine::best::{Costs, Incumbent, priced_gate, record_incumbent};
use crate::keys::Keys;
use crate::part::Round;
use crate::problem::Total;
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
    let register = run.offers.stores_arrivals().then(|| Register::new(run));
    let beyond = AtomicU64::new(least_beyond.to_ordered());
    let hire = || {
        let policy = Bounding::<P, W, _> {
            problem,
            incumbent,
            threshold,
            cutoff: threshold.lesser(incumbent.cutoff(false)),
            least_beyond: Total::MOST,
            beyond: &beyond,
            arrivals: Arrivals::new(register.as_ref(), problem.canonical_keys()),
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

struct Bounding<'a, P: Problem, W: Costs<P>, K: Keys<P::State>> {
    problem: &'a P,
    incumbent: &'a Incumbent<'a, P::Move, W::Total>,
    threshold: W::Total,
    /// The lesser of the threshold and the incumbent's cutoff, as of this slice.
    cutoff: W::Total,
    least_beyond: W::Total,
    beyond: &'a AtomicU64,
    arrivals: Arrivals<'a, P::State, K>,
}

impl<P: Problem, W: Costs<P>, K: Keys<P::State>> Policy<P> for Bounding<'_, P, W, K> {
    /// The total spent, and the price of a move that is not yet known to be accepted.
    type Carried = (W::Total, W::Total);
    const PAUSES: bool = true;
    const IS_HOT: bool = !W::ALWAYS_ONE;

    fn at_start(&mut self) -> Self::Carried {
        self.arrivals.begin_job();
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
        (!self.arrivals.enter(spent.priority(), state, depth)).then_some(0)
    }

    #[inline(always)]
    fn leave(&mut self, _: &P::State, depth: usize) -> bool {
        self.arrivals.leave(depth);
        false
    }

    fn settle(&mut self, nodes: u64) {
        self.arrivals.settle(nodes);
        self.cutoff = self.threshold.lesser(self.incumbent.cutoff(false));
        self.beyond.fetch_min(self.least_beyond.to_ordered(), Relaxed);
    }

    fn bytes(&self) -> usize {
        self.arrivals.bytes()
    }
}
