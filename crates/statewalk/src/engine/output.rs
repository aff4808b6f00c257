//! Where the threads of a search bring what they find.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::Run;
use crate::error::catch;
use crate::runtime::lock;
use crate::{
    Amount, BigUint, Error, Objective, Part, Problem, Reason, Report, Solution, Status, Summary,
    Which,
};

/// The caller's function that takes solutions.
pub(crate) type Receiver<'a, P> = dyn FnMut(&Solution<'_, P>) -> ControlFlow<()> + 'a;

/// Passes on no more solutions than were asked for, one at a time, and makes the report.
pub(super) struct Output<'a, P: Problem> {
    pub amount: Amount,
    run: &'a Run<'a, P>,
    collected: Mutex<Collected<'a, P>>,
}

struct Collected<'a, P: Problem> {
    receiver: &'a mut Receiver<'a, P>,
    delivered: u64,
    /// The receiver wants no more.
    is_closed: bool,
    /// It broke off, so it may not have kept the last one.
    was_refused: bool,
    summary: Summary,
    /// The total of the one solution asked for, by the problem's own costs.
    own_objective: Option<Objective>,
    optimum: Option<Objective>,
    bound: Option<Objective>,
    /// A limit struck before the best was proved.
    is_unproved: bool,
}

impl<'a, P: Problem> Output<'a, P> {
    pub fn new(run: &'a Run<'a, P>, amount: Amount, receiver: &'a mut Receiver<'a, P>) -> Self {
        let (summary, own_objective, optimum, bound) = Default::default();
        let collected = Collected {
            receiver,
            delivered: 0,
            is_closed: false,
            was_refused: false,
            summary,
            own_objective,
            optimum,
            bound,
            is_unproved: false,
        };
        Self { amount, run, collected: Mutex::new(collected) }
    }

    /// Hands over one solution. Breaks if no more are wanted.
    pub fn deliver(&self, moves: &[P::Move], end: &P::State) -> ControlFlow<()> {
        let mut collected = lock(&self.collected);
        if collected.is_closed {
            return ControlFlow::Break(());
        }
        collected.delivered += 1;
        // Stays closed if the receiver panics.
        collected.is_closed = true;
        self.run.watch.update_progress(|progress| progress.solutions += 1u32);
        if self.amount == Amount::ONE {
            collected.summary.length = Some(moves.len());
            let objective = (self.run.objective)(self.run.problem, moves);
            collected.own_objective = Some(objective);
            if let Some(journal) =
                self.run.journal.as_ref().filter(|_| !self.run.strategy().optimizes())
            {
                journal.update(self.run, false, |part| {
                    part.best = Some(journal.best(objective, moves))
                });
            }
        }
        if (collected.receiver)(&Solution::borrowed(self.run.problem, moves, end)).is_break() {
            collected.was_refused = true;
            self.run.watch.stop(Reason::Interrupt);
        } else {
            collected.is_closed = self.amount.most() == Some(collected.delivered);
        }
        if collected.is_closed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Counts solutions that are not delivered.
    pub fn add(&self, count: &BigUint) {
        lock(&self.collected).summary.count += count;
        self.run.watch.update_progress(|progress| progress.solutions += count);
    }

    /// Takes over the solutions that were counted or delivered before the search was resumed.
    pub fn resume_from(&self, count: &BigUint) {
        match u64::try_from(count) {
            Ok(delivered) if self.amount != Amount::Count => {
                lock(&self.collected).delivered = delivered
            }
            _ => lock(&self.collected).summary.count += count,
        }
        self.run.watch.update_progress(|progress| progress.solutions += count);
    }

    /// The solutions counted or delivered so far.
    pub fn count(&self) -> BigUint {
        let collected = lock(&self.collected);
        &collected.summary.count + collected.delivered
    }

    /// Hands over the solution with these moves.
    pub fn deliver_moves(&self, moves: &[P::Move]) {
        let mut end = self.run.problem.start();
        moves.iter().for_each(|step| _ = self.run.problem.apply(&mut end, step));
        let _ = self.deliver(moves, &end);
    }

    /// Records the best total found and the bound on it.
    pub fn record_optimum(
        &self,
        optimum: Option<Objective>,
        bound: Option<Objective>,
        is_proved: bool,
    ) {
        let mut collected = lock(&self.collected);
        (collected.optimum, collected.bound, collected.is_unproved) = (optimum, bound, !is_proved);
    }

    pub fn record_length(&self, length: usize) {
        lock(&self.collected).summary.length = Some(length);
    }

    /// Records that no solution has fewer moves than this.
    pub fn prove_at_least(&self, length: usize) {
        self.record_optimum(None, Some(Objective::Whole(length as i64)), false);
    }

    /// Records the length of the shortest solutions.
    pub fn prove_shortest(&self, length: usize) {
        let moves = Some(Objective::Whole(length as i64));
        self.record_optimum(moves, moves, true);
        self.record_length(length);
    }

    pub fn into_report(self, which: Which) -> Result<Report<Summary>, Error> {
        let (run, mut collected) = (self.run, lock(&self.collected));
        let is_optimal = matches!(which, Which::Shortest | Which::Best);
        // A limit that struck another thread takes nothing from an answer that is already whole.
        let is_whole = self.amount.most() == Some(collected.delivered)
            && !(is_optimal && collected.is_unproved);
        let limit = run.watch.take_ending()?.filter(|_| !is_whole);
        let mut answer = std::mem::take(&mut collected.summary);
        answer.count += collected.delivered;
        if let Some(journal) =
            run.journal.as_ref().filter(|_| limit.is_none() && !collected.was_refused)
        {
            catch(|| journal.finish(run, &answer.count))?;
        }
        let part = run.journal.as_ref().and_then(|journal| journal.read(Part::clone));
        let status = run.status(limit, answer.count != BigUint::ZERO);
        let objective =
            collected.own_objective.or(collected.optimum.filter(|_| !run.ignores_costs));
        let bound = match status {
            Status::Unsolvable => None,
            Status::Complete if is_optimal && !run.ignores_costs => objective,
            Status::Complete if is_optimal => {
                answer.length.map(|length| Objective::Whole(length as i64))
            }
            _ => collected.bound,
        };
        Ok(Report { answer, status, objective, bound, stats: run.stats(), part })
    }
}
