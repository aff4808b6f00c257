//! Tests `when` for all the [`Lanes`] of an argument at once.
//!
//! A condition such as `grid[i] != v`, `v not in used` or `not taken[row + v]` takes a few steps for
//! all the values of `v` together, and has no branch to mispredict.
//!
//! Guarantee: a lane is dropped only if its `when` is false and has no mistake. The sieve itself
//! never faults: where a check would fail it goes on with a harmless value, and the lanes that got
//! there are *in doubt*, which keeps them for the ordinary test.

use super::ir::{Label, Op, Operand, Reg};
use super::lanes::{Lanes, Ramp};
use super::values::{Num, Val};
use super::{Binding, Lowerer};
use crate::program::{
    Binary, Clause, Expr, ExprKind, Items, Reduction, Root, Statement, Test, Type, Unary,
};

/// In a loop of more rounds, a branch to skip what no lane has reached is worth its price.
const FEW_ROUNDS: u64 = 32;

/// The lanes that are left.
#[derive(Clone, Copy)]
pub(super) struct Sifted {
    pub lanes: Operand,
    /// Whether they still need the ordinary test.
    pub must_test: Operand,
}

/// Where in a condition the sieve is.
#[derive(Clone, Copy)]
struct Sieve {
    lanes: Lanes,
    /// The lanes that the ordinary test would evaluate this part for.
    reached: Operand,
    in_doubt: Reg,
    /// The loops that were open where the sieve began.
    outer_loops: usize,
}

impl Lowerer<'_> {
    /// Sifts by the first conditions of `when`, unless they would drop too few lanes to make up for
    /// not unrolling. It may jump to `none` if no lane is left.
    pub(super) fn sift(&mut self, when: &Expr, lanes: Lanes, none: Label) -> Option<Sifted> {
        let argument = Ramp { first: Num::exactly(lanes.first), falls: false };
        *self.binding(lanes.local) = Binding::Ramp(argument);
        let (in_doubt, outer_loops) = (self.code.variable(0), self.rounds.len());
        let mut sieve = Sieve { lanes, reached: lanes.present, in_doubt, outer_loops };
        let (mut is_whole, mut is_of_use) = (true, false);
        for condition in when.conjuncts() {
            if let Some(truth) = self.uniform(sieve, condition) {
                sieve.reached = self.code.select(truth.num().at, sieve.reached, 0);
                if !is_of_use {
                    self.code.jump_on(Op::Or, sieve.reached, in_doubt, false, none);
                }
            } else if let Some(holds) = self.attempt(|lowerer| lowerer.holds(sieve, condition)) {
                sieve.reached = self.code.op(Op::And, sieve.reached, holds);
                is_of_use |= !is_comparison(condition);
            } else {
                is_whole = false;
                break;
            }
        }
        let must_test = if is_whole { self.code.get(in_doubt) } else { 1.into() };
        let lanes = self.code.op(Op::Or, sieve.reached, in_doubt);
        (is_of_use && !self.is_abandoned()).then_some(Sifted { lanes, must_test })
    }

    /// The lanes in which `condition` holds, of those that have reached it.
    fn holds(&mut self, sieve: Sieve, condition: &Expr) -> Option<Operand> {
        if let Some(truth) = self.uniform(sieve, condition) {
            return Some(self.code.op(Op::Sub, 0, truth.num().at));
        }
        match &condition.kind {
            ExprKind::Unary(Unary::Not, operand) => {
                let holds = self.holds(sieve, operand)?;
                Some(self.code.op(Op::Xor, holds, -1))
            }
            ExprKind::Choose(parts) => {
                let chosen = self.holds(sieve, &parts[0])?;
                let mut side = |op, part| {
                    let reached = self.code.op(op, sieve.reached, chosen);
                    let holds = self.holds(Sieve { reached, ..sieve }, part)?;
                    Some(self.code.op(op, holds, chosen))
                };
                let (yes, no) = (side(Op::And, &parts[1])?, side(Op::AndNot, &parts[2])?);
                Some(self.code.op(Op::Or, yes, no))
            }
            ExprKind::With(local, parts) => {
                *self.binding(*local) = self.binding_of(sieve, &parts[0])?;
                self.holds(sieve, &parts[1])
            }
            ExprKind::Call(function, arguments) => {
                let [Statement::Return(result)] = function.body.as_slice() else { return None };
                let bind = |argument| self.binding_of(sieve, argument);
                let arguments = arguments.iter().map(bind).collect::<Option<Vec<_>>>()?;
                self.in_frame(Vec::new(), |lowerer| {
                    lowerer.locals.extend(arguments);
                    lowerer.holds(sieve, result)
                })
            }
            ExprKind::Reduce(kind @ (Reduction::All | Reduction::Any), clauses, item) => {
                let (flip, decided) = (-i64::from(*kind == Reduction::All), self.code.variable(0));
                self.decide(sieve, clauses, (item, flip, decided))?;
                Some(self.code.op(Op::Xor, decided, flip))
            }
            ExprKind::Index(parts) => {
                let (list, index) = (self.uniform(sieve, &parts[0])?, self.ramp(sieve, &parts[1])?);
                let (are_true, are_inside) = self.lanes_in_array(sieve.lanes, index, &list)?;
                let are_outside = self.code.op(Op::AndNot, sieve.reached, are_inside);
                self.code.update(sieve.in_doubt, Op::Or, are_outside);
                Some(are_true)
            }
            ExprKind::Test(test, sides) => self.passes(sieve, *test, sides),
            _ => None,
        }
    }

    fn passes(&mut self, sieve: Sieve, test: Test, [left, right]: &[Expr; 2]) -> Option<Operand> {
        if test == Test::In {
            let member = self.ramp(sieve, left)?;
            return match self.uniform(sieve, right)? {
                Val::Range(least, most) => (least.bounds.is_modest() && most.bounds.is_modest())
                    .then(|| self.lanes_within(member, least, most)),
                set => Some(self.lanes_in_set(sieve.lanes, member, &set)),
            };
        }
        let (varying, value, is_swapped) = match self.modest(sieve, left) {
            Some(value) => (right, value, true),
            None => (left, self.modest(sieve, right)?, false),
        };
        if let (Test::Equal, ExprKind::Unary(Unary::Abs, inner)) = (test, &varying.kind) {
            let (ramp, negated) =
                (self.ramp(sieve, inner)?, self.exact(Op::Sub, Num::exactly(0), value));
            let [one, other] = [value, negated].map(|value| self.lanes_equal(ramp, value));
            let (both, is_natural) = (
                self.code.op(Op::Or, one, other),
                self.compare(Op::AtMost, Num::exactly(0), value),
            );
            return Some(self.code.select(is_natural.at, both, 0));
        }
        let ramp = self.ramp(sieve, varying)?;
        let lanes = match test {
            Test::Equal => return Some(self.lanes_equal(ramp, value)),
            _ if (test == Test::Less) != is_swapped => self.lanes_below(ramp, value),
            _ => self.lanes_through(ramp, value),
        };
        Some(self.code.op(Op::Xor, lanes, -i64::from(is_swapped)))
    }

    /// Adds to `decided` the lanes in which an `item` holds or, if `flip` is all ones, fails.
    fn decide(
        &mut self,
        sieve: Sieve,
        clauses: &[Clause],
        quantifier @ (item, flip, decided): (&Expr, i64, Reg),
    ) -> Option<()> {
        let open = Sieve { reached: self.code.op(Op::AndNot, sieve.reached, decided), ..sieve };
        let done = self.code.label();
        match clauses {
            [] => {
                let holds = self.holds(open, item)?;
                let decides = self.code.op(Op::Xor, holds, flip);
                let decides = self.code.op(Op::And, decides, sieve.reached);
                self.code.update(decided, Op::Or, decides);
            }
            [Clause::If(filter), rest @ ..] => {
                let passes = self.holds(open, filter)?;
                let reached = self.code.op(Op::And, sieve.reached, passes);
                self.skip_if_unreached(sieve, reached, done);
                self.decide(Sieve { reached, ..sieve }, rest, quantifier)?;
            }
            [Clause::For(pattern, Items::Of(whole)), rest @ ..] => {
                let (whole, mut result) = (self.uniform(open, whole)?, Some(()));
                self.each_item(&whole, None, &mut |lowerer, item| {
                    result = result.and_then(|()| {
                        let undecided = lowerer.code.op(Op::AndNot, sieve.reached, decided);
                        lowerer.skip_if_unreached(sieve, undecided, done);
                        lowerer.without_faults(open, |lowerer| lowerer.bind(pattern, item))?;
                        lowerer.decide(sieve, rest, quantifier)
                    });
                });
                result?;
            }
            [Clause::For(_, Items::Subsets(..)), ..] => return None,
        }
        self.code.place(done);
        Some(())
    }

    fn skip_if_unreached(&mut self, sieve: Sieve, reached: Operand, to: Label) {
        if self.rounds_since(sieve.outer_loops) > FEW_ROUNDS {
            self.code.jump_if(reached, false, to);
        }
    }

    fn ramp(&mut self, sieve: Sieve, expr: &Expr) -> Option<Ramp> {
        let ramp = match &expr.kind {
            ExprKind::Read(Root::Local(local)) => match self.binding(*local) {
                Binding::Ramp(ramp) => *ramp,
                _ => return None,
            },
            ExprKind::Binary(operator @ (Binary::Add | Binary::Subtract), terms) => {
                let op = if *operator == Binary::Add { Op::Add } else { Op::Sub };
                if let Some(left) = self.modest(sieve, &terms[0]) {
                    let Ramp { first, falls } = self.ramp(sieve, &terms[1])?;
                    Ramp { first: self.exact(op, left, first), falls: falls != (op == Op::Sub) }
                } else {
                    let Ramp { first, falls } = self.ramp(sieve, &terms[0])?;
                    let right = self.modest(sieve, &terms[1])?;
                    Ramp { first: self.exact(op, first, right), falls }
                }
            }
            _ => return None,
        };
        ramp.first.bounds.is_modest().then_some(ramp)
    }

    fn binding_of(&mut self, sieve: Sieve, expr: &Expr) -> Option<Binding> {
        let value = self.uniform(sieve, expr);
        value.map(Binding::Value).or_else(|| self.ramp(sieve, expr).map(Binding::Ramp))
    }

    /// A number that is the same in all lanes, and too small to make a sum overflow.
    fn modest(&mut self, sieve: Sieve, expr: &Expr) -> Option<Num> {
        matches!(expr.ty, Type::Int | Type::Enum(_)).then_some(())?;
        Some(self.uniform(sieve, expr)?.num()).filter(|num| num.bounds.is_modest())
    }

    /// The value of `expr`, if it is the same in all lanes and takes little code.
    fn uniform(&mut self, sieve: Sieve, expr: &Expr) -> Option<Val> {
        self.without_faults(sieve, |lowerer| lowerer.value(expr))
    }

    /// Keeps the code of `write` only if it has no branches once its checks raise doubts instead.
    fn without_faults<T>(&mut self, sieve: Sieve, write: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.can_afford_more().then_some(())?;
        self.failed_checks = Some(Vec::new());
        let (result, failed) = (self.speculate(write), self.failed_checks.take());
        let (result, has_failed) = (result?, self.code.fold(Op::Or, 0, failed?));
        if has_failed != 0.into() {
            let lanes = self.code.select(has_failed, sieve.reached, 0);
            self.code.update(sieve.in_doubt, Op::Or, lanes);
        }
        Some(result)
    }
}

/// Whether `condition` only compares numbers, as a bound on the argument does.
fn is_comparison(condition: &Expr) -> bool {
    match &condition.kind {
        ExprKind::Unary(Unary::Not, operand) => is_comparison(operand),
        ExprKind::With(_, parts) => is_comparison(&parts[1]),
        ExprKind::Choose(parts) => parts.iter().all(is_comparison),
        ExprKind::Test(_, sides) => sides[1].ty != Type::Set,
        kind => matches!(kind, ExprKind::Constant(_)),
    }
}
