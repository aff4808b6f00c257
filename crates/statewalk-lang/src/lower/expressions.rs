//! Lowers expressions.

use super::ir::{Label, Op};
use super::shape::Bounds;
use super::values::{Num, Val};
use super::{Binding, Lowerer};
use crate::program::{Expr, ExprKind, Reduction, Root, Statement, Test, Type, Unary};

impl Lowerer<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Val {
        if self.is_futile(expr.span) {
            return Val::NOTHING;
        }
        self.expressions_open += 1;
        let value = self.unchecked_value(expr);
        self.expressions_open -= 1;
        if let Some(failure) = &mut self.failure {
            failure.span.get_or_insert(expr.span);
        }
        value
    }

    fn unchecked_value(&mut self, expr: &Expr) -> Val {
        match &expr.kind {
            ExprKind::Constant(value) => value.into(),
            ExprKind::Read(Root::Variable(variable)) => self.read(self.variable_view(*variable)),
            ExprKind::Read(Root::Local(local)) => match self.binding(*local).clone() {
                Binding::Value(value) => value,
                Binding::Slot(view, _) => self.read(view),
                Binding::Ramp(_) => {
                    // It has no one value, so this try is given up.
                    self.code.effects += 1;
                    Val::NOTHING
                }
            },
            ExprKind::List(items) => Val::list(self.values(items)),
            ExprKind::Set(members) => {
                let members = self.values(members);
                self.reduce_values(Reduction::Set, members)
            }
            ExprKind::Index(operands) => {
                let (list, index) = (self.value(&operands[0]), self.value(&operands[1]).num());
                let position = self.check_index(&list, index);
                self.item(&list, position)
            }
            ExprKind::Unary(operator, operand) => {
                let operand = self.value(operand);
                self.unary(*operator, &operand).into()
            }
            ExprKind::Binary(operator, operands) => {
                match (self.value(&operands[0]), self.value(&operands[1])) {
                    (left, right) if expr.ty == Type::Set => {
                        Val::Set(self.set_operator(*operator, &left, &right))
                    }
                    (left, right) => self.arithmetic(*operator, left.num(), right.num()),
                }
            }
            ExprKind::Test(test, operands) => {
                let (left, right) = (self.value(&operands[0]), self.value(&operands[1]));
                self.test(*test, &left, &right).into()
            }
            ExprKind::Choose(parts) => {
                self.choose(&parts[0], &|lowerer| lowerer.value(&parts[1]), &|lowerer| {
                    lowerer.value(&parts[2])
                })
            }
            ExprKind::With(local, parts) => {
                *self.binding(*local) = Binding::Value(self.value(&parts[0]));
                self.value(&parts[1])
            }
            ExprKind::Reduce(reduction, clauses, item) => self.reduce(*reduction, clauses, item),
            ExprKind::Call(function, arguments) => {
                let arguments = self.values(arguments);
                self.in_frame(arguments, |lowerer| match function.body.as_slice() {
                    [before @ .., Statement::Return(result)] if !before.iter().any(may_return) => {
                        lowerer.block(before);
                        lowerer.value(result)
                    }
                    body => lowerer.join(|lowerer| lowerer.block(body)),
                })
            }
        }
    }

    fn values(&mut self, exprs: &[Expr]) -> Vec<Val> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn unary(&mut self, operator: Unary, operand: &Val) -> Num {
        match (operator, operand) {
            (Unary::Negate, _) => self.exact(Op::Sub, Num::exactly(0), operand.num()),
            (Unary::Not, _) => self.not(operand.num()),
            (Unary::Abs, _) => self.abs(operand.num()),
            (Unary::Len, &Val::Range(first, last)) => {
                let (has_any, last) =
                    (self.compare(Op::AtMost, first, last), self.extreme(Op::Max, first, last));
                let span = self.exact(Op::Sub, last, first);
                self.exact(
                    Op::Add,
                    Num::new(span.at, Bounds::new(span.bounds.lo.max(0), span.bounds.hi)),
                    has_any,
                )
            }
            (Unary::Len, _) if operand.is_set() => {
                let set = self.members(operand);
                self.set_len(&set)
            }
            (Unary::Len, _) => self.list_len(operand),
        }
    }

    fn test(&mut self, test: Test, left: &Val, right: &Val) -> Num {
        match (test, right) {
            (Test::Equal, _) => self.equal(left, right),
            (Test::In, &Val::Range(first, last)) => {
                let (from_first, to_last) = (
                    self.compare(Op::AtMost, first, left.num()),
                    self.compare(Op::AtMost, left.num(), last),
                );
                self.both(from_first, to_last)
            }
            (Test::In, _) => self.contains(right, left.num()),
            _ if left.is_set() => self.compare_sets(test, left, right),
            (Test::Less, _) => self.compare(Op::Less, left.num(), right.num()),
            (Test::AtMost, _) => self.compare(Op::AtMost, left.num(), right.num()),
        }
    }

    pub(super) fn choose(
        &mut self,
        condition: &Expr,
        yes: &dyn Fn(&mut Self) -> Val,
        no: &dyn Fn(&mut Self) -> Val,
    ) -> Val {
        let condition = self.value(condition).num();
        if let Some(known) = condition.known() {
            return if known != 0 { yes(self) } else { no(self) };
        }
        let selected = self.speculate(|lowerer| match (yes(lowerer), no(lowerer)) {
            (Val::Num(yes), Val::Num(no)) => lowerer.select(condition, yes, no).into(),
            _ => {
                // Only numbers are selected without a branch.
                lowerer.code.effects += 1;
                Val::NOTHING
            }
        });
        selected.unwrap_or_else(|| {
            self.join(|lowerer| {
                let otherwise = lowerer.code.label();
                lowerer.code.jump_if(condition.at, false, otherwise);
                let value = yes(lowerer);
                lowerer.arrive(value);
                lowerer.code.place(otherwise);
                let value = no(lowerer);
                lowerer.arrive(value);
            })
        })
    }

    fn select(&mut self, condition: Num, yes: Num, no: Num) -> Num {
        let bounds = yes.bounds.join(no.bounds);
        match (yes.known(), no.known()) {
            (_, Some(0)) if bounds == Bounds::TRUTH => self.both(condition, yes),
            (Some(1), _) if bounds == Bounds::TRUTH => {
                Num::truth(self.code.op(Op::Or, condition.at, no.at))
            }
            _ => Num::new(self.code.select(condition.at, yes.at, no.at), bounds),
        }
    }

    /// Jumps if the truth of `condition` is `when`.
    pub(super) fn jump_if(&mut self, condition: &Expr, when: bool, label: Label) {
        let is = |expr: &Expr, truth: bool| expr.constant() == Some(&truth.into());
        match &condition.kind {
            ExprKind::Unary(Unary::Not, operand) => self.jump_if(operand, !when, label),
            // `and` fails with either side, and `or` holds with either.
            ExprKind::Choose(parts) if is(&parts[if when { 1 } else { 2 }], when) => {
                self.jump_if(&parts[0], when, label);
                self.jump_if(&parts[if when { 2 } else { 1 }], when, label);
            }
            _ => {
                let truth = self.value(condition).num();
                self.code.jump_if(truth.at, when, label);
            }
        }
    }
}

fn may_return(statement: &Statement) -> bool {
    match statement {
        Statement::Return(_) => true,
        Statement::If(branches, otherwise) => {
            branches.iter().flat_map(|(_, block)| block).chain(otherwise).any(may_return)
        }
        Statement::For(_, body) => body.iter().any(may_return),
        _ => false,
    }
}
