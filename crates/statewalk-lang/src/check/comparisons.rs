//! Checks comparisons, and rewrites them with the few tests that a program has.

use super::Checker;
use super::expressions::constant;
use crate::diagnostic::{Diagnostic, Span};
use crate::program::{Clause, Expr, ExprKind, Items, Pattern, Reduction, Test, Type, Unary};
use crate::syntax::ast::{self, Comparison};

fn test(test: Test, operands: [Expr; 2], span: Span) -> Expr {
    Expr { kind: ExprKind::Test(test, Box::new(operands)), ty: Type::Bool, span }
}

fn not(operand: Expr) -> Expr {
    Expr {
        ty: Type::Bool,
        span: operand.span,
        kind: ExprKind::Unary(Unary::Not, Box::new(operand)),
    }
}

impl<'s> Checker<'_, 's> {
    /// `left`, then each comparison with its right side. Every side is evaluated at most once.
    pub(super) fn chain(&mut self, left: Expr, rest: &[(Comparison, ast::Expr<'s>)]) -> Expr {
        let ((comparison, right), more) = rest.split_first().expect("a chain has a comparison");
        let span = left.span.to(right.span);
        if more.is_empty() {
            if let Comparison::In | Comparison::NotIn = comparison {
                return self.membership(*comparison, left, |checker| checker.items(right), span);
            }
            let right = self.expr(right);
            return self.compare(*comparison, left, right, span);
        }
        self.with(left, |checker, left| {
            let (right, left) = (checker.expr(right), left(checker));
            checker.with(right, |checker, right| {
                let first = match (comparison, right(checker)) {
                    (Comparison::In | Comparison::NotIn, whole) => checker.membership(
                        *comparison,
                        left,
                        |checker| checker.items_of(whole),
                        span,
                    ),
                    (_, right) => checker.compare(*comparison, left, right, span),
                };
                let middle = right(checker);
                let parts =
                    [first, checker.chain(middle, more), constant(false.into(), Type::Bool, span)];
                Expr { kind: ExprKind::Choose(Box::new(parts)), ty: Type::Bool, span }
            })
        })
    }

    /// Binds `value` to a local, which `body` can read any number of times.
    fn with(
        &mut self,
        value: Expr,
        body: impl FnOnce(&mut Self, &dyn Fn(&mut Self) -> Expr) -> Expr,
    ) -> Expr {
        let (local, span) = (self.hidden_local(value.ty.clone()), value.span);
        let body = body(self, &|checker| checker.read_local(local, span));
        Expr {
            ty: body.ty.clone(),
            span: body.span,
            kind: ExprKind::With(local, Box::new([value, body])),
        }
    }

    fn compare(&mut self, comparison: Comparison, left: Expr, right: Expr, span: Span) -> Expr {
        let right = self.coerce(right, &left.ty);
        let ty = left.ty.unify(&right.ty).unwrap_or(Type::Unknown);
        match (comparison, &ty) {
            (Comparison::Equal | Comparison::Unequal, _) if has_ranges(&ty) => self.report(
                Diagnostic::new(span, "ranges cannot be compared")
                    .help("compare their ends, or `set(...)` of each"),
            ),
            (Comparison::Equal, _) => test(Test::Equal, [left, right], span),
            (Comparison::Unequal, _) => not(test(Test::Equal, [left, right], span)),
            (_, Type::Bool | Type::Enum(_) | Type::List(_) | Type::Range) => self.report(
                Diagnostic::new(
                    span,
                    format!("only integers and sets have an order, but this compares {ty}"),
                )
                .help("use `==` or `!=`"),
            ),
            (Comparison::Less, _) => test(Test::Less, [left, right], span),
            (Comparison::AtMost, _) => test(Test::AtMost, [left, right], span),
            (Comparison::Greater, _) => test(Test::Less, [right, left], span),
            _ => test(Test::AtMost, [right, left], span),
        }
    }

    fn membership(
        &mut self,
        comparison: Comparison,
        member: Expr,
        whole: impl FnOnce(&mut Self) -> (Items, Type),
        span: Span,
    ) -> Expr {
        // The local comes first, so that the whole is checked in the scope that it will run in.
        let local = self.hidden_local(member.ty.clone());
        let (items, item_type) = whole(self);
        let member = self.coerce(member, &item_type);
        let is_member = match items {
            Items::Of(whole) if matches!(whole.ty, Type::Set | Type::Range) => {
                test(Test::In, [member, whole], span)
            }
            items => {
                let item = self.hidden_local(item_type);
                let [wanted, found] = [local, item].map(|local| self.read_local(local, span));
                let is_equal = self.compare(Comparison::Equal, wanted, found, span);
                let any = self.reduce(
                    Reduction::Any,
                    vec![Clause::For(Pattern::Bind(item), items)],
                    is_equal,
                    span,
                );
                Expr { kind: ExprKind::With(local, Box::new([member, any])), ty: Type::Bool, span }
            }
        };
        if comparison == Comparison::In { is_member } else { not(is_member) }
    }
}

fn has_ranges(ty: &Type) -> bool {
    if let Type::List(item) = ty { has_ranges(item) } else { *ty == Type::Range }
}
