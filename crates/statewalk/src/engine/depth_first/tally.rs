//! Counts and samples the solutions of a scope, remembering counts where that is sound.

use std::sync::Mutex;

use super::jobs::Leg;
use super::memoizing::{Counts, Ledger, Memoizing};
use super::sampling::Draw;
use super::walker::walker;
use super::{Worker, counting, walk_solutions};
use crate::engine::Run;
use crate::engine::gate::{Scope, Turnstile};
use crate::engine::output::Output;
use crate::keys::Keys;
use crate::part::Job;
use crate::plan::{Memo, Repeats};
use crate::runtime::{Crew, Meter, lock};
use crate::{Amount, BigUint, Problem};

/// In a space that may have cycles, remembering is tried for this many nodes.
const TRIAL_NODES: u64 = 20_000;
/// The most solutions that are drawn, and so held, at once.
const DRAW_SIZE: u64 = 1 << 16;

pub(super) fn tally<P: Problem>(run: &Run<'_, P>, scope: &Scope<'_, P>, output: &Output<'_, P>) {
    let may_be_plain = output.amount == Amount::Count && scope.gate.is_none();
    if may_be_plain && scope.memo == Memo::Never {
        return counting::count(run, scope, output);
    }
    let (keys, total) = (|| run.problem.canonical_keys(), Mutex::new(BigUint::ZERO));
    let add = |count: &BigUint| {
        if output.amount == Amount::Count { output.add(count) } else { *lock(&total) += count }
    };
    let mut ledger = Ledger {
        problem: run.problem,
        counts: Counts::new(run.crew.size(), &run.watch),
        memo: scope.memo,
        minds_depth: run.options.max_depth.is_some(),
        // A gate may tell apart moves that are symmetric as far as goals go.
        uses_symmetry: scope.rules.repeats != Repeats::Once && scope.gate.is_none(),
        add: &|_| (),
        watch: &run.watch,
    };
    if may_be_plain
        && scope.memo == Memo::UnlessBlocked
        && !stores_in_trial(run, scope, &ledger, keys())
    {
        return counting::count(run, scope, output);
    }
    ledger.add = &add;
    walk_solutions(run, scope, output, &|| hire(run, scope, &ledger, keys(), None));
    let Amount::Sample(mut wanted) = output.amount else { return };

    let total = lock(&total).clone();
    ledger.uses_symmetry = false;
    let mut random = fastrand::Rng::with_seed(run.options.seed);
    while wanted > 0 && total.bits() > 0 && !run.watch.is_over() {
        let size = wanted.min(DRAW_SIZE);
        let draw = Draw::new(size as usize, &total, &mut random, &run.watch);
        Leg::new(Crew::ALONE, &run.watch, &|| hire(run, scope, &ledger, keys(), Some(&draw)))
            .walk(vec![Job::WHOLE]);
        let _ =
            draw.finish(&mut random).iter().try_for_each(|(moves, end)| output.deliver(moves, end));
        wanted -= size;
    }
}

fn hire<'a, P: Problem, K: Keys<P::State> + 'a>(
    run: &Run<'a, P>,
    scope: &Scope<'a, P>,
    ledger: &'a Ledger<'a, P, K::Key>,
    keys: K,
    draw: Option<&'a Draw<'a, P>>,
) -> Box<dyn Worker + 'a> {
    let problem = run.problem;
    let moves_from = move |state: &P::State| problem.moves(state);
    let lockstep =
        counting::lockstep(problem, moves_from, scope.rules).filter(|_| scope.gate.is_none());
    let policy = Memoizing::new(ledger, keys, Turnstile(scope.gate.clone()), lockstep, draw);
    walker(problem, moves_from, scope.rules, policy)
}

/// Whether the first few nodes leave any count to remember. Where moves can be undone they never
/// do, and the plain count is faster.
fn stores_in_trial<'a, P: Problem, K: Keys<P::State> + 'a>(
    run: &Run<'a, P>,
    scope: &Scope<'a, P>,
    ledger: &'a Ledger<'a, P, K::Key>,
    keys: K,
) -> bool {
    let (mut worker, mut meter, mut wasted) =
        (hire(run, scope, ledger, keys, None), Meter::default(), 0);
    worker.load(&Job::WHOLE);
    while ledger.counts.is_empty()
        && wasted < TRIAL_NODES + 4 * worker.depth().min(1 << 18) as u64
        && let Some(slice) = meter.next(&run.watch)
    {
        let step = worker.advance(slice);
        // These nodes are not charged, or a search under a small node limit would never get on.
        meter.record(&run.watch, 0, worker.bytes());
        wasted = if step.is_done { u64::MAX } else { wasted + step.nodes };
    }
    meter.record(&run.watch, 0, 0);
    !ledger.counts.is_empty()
}
