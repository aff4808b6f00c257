//! The loops over the arguments of a family of moves.

use super::Lowerer;
use crate::program::{Clause, Expr, ExprKind, Local, Move, Pattern, Root};

impl Lowerer<'_> {
    /// Writes `round` for each way to satisfy `clauses`, which end the arguments of `family`.
    ///
    /// The innermost loop is skipped if the first conditions of `when` fail whatever its argument is.
    pub(super) fn each_move(
        &mut self,
        family: &Move,
        clauses: &[Clause],
        round: &mut dyn FnMut(&mut Self),
    ) {
        let ([outer @ .., Clause::For(pattern @ Pattern::Bind(local), items)], Some(when)) =
            (clauses, &family.when)
        else {
            return self.each(clauses, round);
        };
        self.each(outer, &mut |lowerer| {
            let ((whole, sizes), done) = (lowerer.loop_source(items), lowerer.code.label());
            for condition in
                conjuncts(when).into_iter().take_while(|condition| is_apart_from(condition, *local))
            {
                // With no rounds it would not be evaluated, so it must be unable to fault.
                let Some(truth) = lowerer.speculate(|lowerer| lowerer.value(condition).num())
                else {
                    break;
                };
                lowerer.code.jump_if(truth.at, false, done);
            }
            lowerer.each_item(&whole, sizes.as_ref(), &mut |lowerer, item| {
                lowerer.bind(pattern, item);
                round(lowerer);
            });
            lowerer.code.place(done);
        });
    }
}

/// The conditions that `and` joins, in order.
fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match &condition.kind {
        ExprKind::Choose(parts) if parts[2].constant() == Some(&false.into()) => {
            parts[..2].iter().flat_map(conjuncts).collect()
        }
        _ => vec![condition],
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
