//! The loops over the arguments of a family of moves.

use super::Lowerer;
use super::ir::{EXTRA, Label, Op, Operand, SCRATCH};
use super::lanes::{Lanes, MOST_LANES};
use super::sieve::Sifted;
use crate::native::BULK_PARENTS;
use crate::program::{Clause, Expr, ExprKind, Items, Local, Move, Pattern, Root};

/// Writes one move whose arguments are bound, given whether `when` is still to be tested.
pub(super) type Round<'r, 'a> = dyn FnMut(&mut Lowerer<'a>, Operand) + 'r;

/// The words for a parent that waits with some lanes.
const WAITING_WORDS: usize = 3;

impl<'a> Lowerer<'a> {
    /// Writes `round` for each way to satisfy `clauses`, which end the arguments of `family`.
    pub(super) fn each_move(
        &mut self,
        family: &Move,
        clauses: &[Clause],
        round: &mut Round<'_, 'a>,
    ) {
        if self.is_abandoned() {
            return;
        }
        let [Clause::For(pattern, items), rest @ ..] = clauses else {
            return round(self, 1.into());
        };
        let ((whole, sizes), done) = (self.loop_source(items), self.code.label());
        if let (&Pattern::Bind(local), [], Some(when)) = (pattern, rest, &family.when) {
            let sifted = self.attempt(|lowerer| {
                let lanes = lowerer.lanes(local, &whole).filter(|_| sizes.is_none())?;
                Some((lanes, lowerer.sift(when, lanes, done)?))
            });
            if let Some((lanes, sifted)) = sifted {
                self.each_lane(lanes, sifted, round);
                return self.code.place(done);
            }
            self.skip_if_hopeless(when, local, done);
        }
        self.each_item(&whole, sizes.as_ref(), &mut |lowerer, item| {
            lowerer.bind(pattern, item);
            lowerer.each_move(family, rest, round);
        });
        self.code.place(done);
    }

    /// Jumps to `done` if the first conditions of `when` fail whatever `local` is.
    fn skip_if_hopeless(&mut self, when: &Expr, local: Local, done: Label) {
        for condition in when.conjuncts().into_iter().take_while(|part| is_apart_from(part, local))
        {
            // With no rounds it would not be evaluated, so it must be unable to fault.
            let Some(truth) = self.speculate(|lowerer| lowerer.value(condition).num()) else {
                break;
            };
            self.code.jump_if(truth.at, false, done);
        }
    }

    fn each_lane(&mut self, lanes: Lanes, sifted: Sifted, round: &mut Round<'_, 'a>) {
        let left = self.code.variable(sifted.lanes);
        self.repeat(lanes.count as u64, |lowerer, done| {
            lowerer.code.jump_if(left.into(), false, done);
            let lane = lowerer.take_lowest(left);
            lowerer.bind_lane(lanes, lane);
            round(lowerer, sifted.must_test);
        });
    }

    /// Writes `round` for each move of a family from each of the parents, in any order.
    pub(super) fn each_move_of_all(&mut self, family: &Move, round: &mut Round<'_, 'a>) {
        if self.attempt(|lowerer| lowerer.each_queued(family, round)).is_none() {
            self.each_parent(|lowerer, _| lowerer.each_move(family, &family.arguments, round));
        }
    }

    /// A loop over lanes ends at a moment that the processor cannot predict. So parents wait in a
    /// queue with the lanes of the first argument that they have left, and each turn takes one.
    fn each_queued(&mut self, family: &Move, round: &mut Round<'_, 'a>) -> Option<()> {
        let [Clause::For(Pattern::Bind(local), Items::Of(whole)), rest @ ..] = &*family.arguments
        else {
            return None;
        };
        let queue = self.scratch(WAITING_WORDS * (MOST_LANES as usize * BULK_PARENTS + 1));
        let queue = self.code.address(SCRATCH, queue);
        let (head, tail, mut found) = (self.code.variable(queue), self.code.variable(queue), None);
        let enqueue = |lowerer: &mut Self, words: [Operand; WAITING_WORDS]| {
            (0..).zip(words).for_each(|(at, word)| lowerer.code.store(tail, at, word));
            let after = lowerer.code.op(Op::Add, tail, 8 * WAITING_WORDS as i64);
            let moved = lowerer.code.select(words[1], after, tail);
            lowerer.code.set(tail, moved);
        };
        self.each_parent(|lowerer, parent| {
            let (whole, none) = (lowerer.value(whole), lowerer.code.label());
            found = lowerer.lanes(*local, &whole).and_then(|lanes| {
                let sifted = (family.when.as_ref().filter(|_| rest.is_empty()))
                    .and_then(|when| lowerer.attempt(|lowerer| lowerer.sift(when, lanes, none)));
                let varies = whole.is_set() && whole.known().is_none();
                let unsifted =
                    varies.then_some(Sifted { lanes: lanes.present, must_test: 1.into() });
                let sifted = sifted.or(unsifted)?;
                enqueue(lowerer, [parent, sifted.lanes, sifted.must_test]);
                Some((lanes, sifted.must_test))
            });
            lowerer.code.place(none);
        });
        let (lanes, must_test): (Lanes, _) = found?;
        self.repeat(MOST_LANES as u64, |lowerer, done| {
            lowerer.code.jump_on(Op::Equal, head, tail, true, done);
            let [parent, left, stored] = [0, 1, 2].map(|at| lowerer.code.load(head, at, false));
            let must_test = if let Operand::Imm(_) = must_test { must_test } else { stored };
            lowerer.code.update(head, Op::Add, 8 * WAITING_WORDS as i64);
            let left = lowerer.code.variable(left);
            let lane = lowerer.take_lowest(left);
            enqueue(lowerer, [parent, left.into(), must_test]);
            lowerer.enter_copied_state(parent, EXTRA[0]);
            lowerer.bind_lane(lanes, lane);
            if rest.is_empty() {
                round(lowerer, must_test)
            } else {
                lowerer.each_move(family, rest, round)
            }
        });
        Some(())
    }
}

/// Whether `expr` plainly does not read `local`.
fn is_apart_from(expr: &Expr, local: Local) -> bool {
    let all = |parts: &[Expr]| parts.iter().all(|part| is_apart_from(part, local));
    match &expr.kind {
        ExprKind::Constant(_) => true,
        ExprKind::Read(root) => *root != Root::Local(local),
        ExprKind::Unary(_, operand) => is_apart_from(operand, local),
        ExprKind::Index(parts) | ExprKind::Binary(_, parts) | ExprKind::Test(_, parts) => {
            all(&**parts)
        }
        ExprKind::Choose(parts) => all(&**parts),
        ExprKind::Call(_, arguments) => all(arguments),
        _ => false,
    }
}
