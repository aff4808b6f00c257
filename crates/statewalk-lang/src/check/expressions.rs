//! Checks expressions, and folds those that are constant.

use super::Checker;
use crate::diagnostic::{Diagnostic, Span};
use crate::evaluate::{Evaluator, Value};
use crate::limits::NESTING;
use crate::program::{Binary, Clause, Expr, ExprKind, Items, Pattern, Reduction, Type, Unary};
use crate::syntax::ast::{self, ExprKind as Written};

pub(super) fn constant(value: Value, ty: Type, span: Span) -> Expr {
    Expr { kind: ExprKind::Constant(value), ty, span }
}

pub(super) fn text(text: &str) -> Value {
    Value::list(text.chars().map(|character| Value::Scalar(character as i64)))
}

impl<'s> Checker<'_, 's> {
    pub(super) fn expr(&mut self, written: &ast::Expr<'s>) -> Expr {
        if self.depth > NESTING {
            return self.report(Diagnostic::too_deep(written.span));
        }
        let outer = (self.frame.state_read.take(), self.frame.first_local_read.take());
        let (failures, locals) = (self.failures, self.frame.locals.len());
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let mut expr = self.unfolded(written);
        self.depth -= 1;
        if expr.ty.depth() > 32 {
            expr =
                self.report(Diagnostic::new(expr.span, "lists nest deeper than the limit of 32"));
        }
        let local_read = self.frame.first_local_read.filter(|&local| local < locals);
        if self.frame.state_read.is_none() && local_read.is_none() && self.failures == failures {
            self.fold(&mut expr);
        }
        self.frame.state_read = outer.0.or(self.frame.state_read);
        self.frame.first_local_read = outer.1.into_iter().chain(local_read).min();
        expr
    }

    /// A mistake here is left for when, if ever, the expression is reached.
    fn fold(&mut self, expr: &mut Expr) {
        if expr.constant().is_none() {
            let mut evaluator =
                Evaluator::new(&[], Vec::new(), self.deadline).within(self.folding_steps / 4);
            if let Ok(value) = evaluator.value(expr) {
                expr.kind = ExprKind::Constant(value);
            }
            self.folding_steps -= self.folding_steps / 4 - evaluator.steps_left();
        }
    }

    /// Checks an expression that must be of the type `wanted`.
    pub(super) fn typed(&mut self, written: &ast::Expr<'s>, wanted: &Type) -> Expr {
        let expr = self.expr(written);
        self.coerce(expr, wanted)
    }

    pub(super) fn coerce(&mut self, expr: Expr, wanted: &Type) -> Expr {
        if expr.ty.unify(wanted).is_some() {
            return expr;
        }
        let mistake =
            Diagnostic::new(expr.span, format!("expected {wanted}, but this is {}", expr.ty));
        self.report(match (wanted, &expr.ty) {
            (Type::Int, Type::Bool) => {
                mistake.help("write `1 if C else 0`, or count with `len(x for x in ITER if C)`")
            }
            (Type::Bool, Type::Int) => mistake.help("compare it, as in `x != 0`"),
            (Type::Bool, Type::Set) => mistake.help("compare it, as in `s != {}`"),
            (Type::Set, Type::Int) => mistake.help("`{x}` is the set of one member"),
            (Type::Set, Type::Range | Type::List(_)) => {
                mistake.help("`set(...)` makes a set of it")
            }
            (Type::List(_), Type::Range) => mistake.help("`[x for x in RANGE]` makes a list of it"),
            _ => mistake,
        })
    }

    /// Checks an expression whose type must agree with `common`, and refines that.
    pub(super) fn agreeing(&mut self, written: &ast::Expr<'s>, common: &mut Type) -> Expr {
        let expr = self.typed(written, common);
        *common = common.unify(&expr.ty).unwrap_or(Type::Unknown);
        expr
    }

    fn unfolded(&mut self, written: &ast::Expr<'s>) -> Expr {
        let span = written.span;
        let truth = |value: bool| constant(value.into(), Type::Bool, span);
        let (kind, ty) = match &written.kind {
            Written::Int(number) => (ExprKind::Constant(Value::Scalar(*number)), Type::Int),
            Written::Bool(value) => return truth(*value),
            Written::Text(characters) => {
                (ExprKind::Constant(text(characters)), Type::list_of(Type::Int))
            }
            Written::Name(name) => return self.read(name, span),
            Written::List(items) => {
                let mut item_type = Type::Unknown;
                let items = items.iter().map(|item| self.agreeing(item, &mut item_type)).collect();
                (ExprKind::List(items), Type::list_of(item_type))
            }
            Written::Set(members) => (
                ExprKind::Set(
                    members.iter().map(|member| self.typed(member, &Type::Int)).collect(),
                ),
                Type::Set,
            ),
            Written::ListOf(generator) => return self.generator(Reduction::List, generator, span),
            Written::SetOf(generator) => return self.generator(Reduction::Set, generator, span),
            Written::Reduce(name, generator) => {
                return self.call_on_generator(*name, generator, span);
            }
            Written::Call(name, arguments) => return self.call(*name, arguments, span),
            Written::Index(operands) => {
                let list = self.expr(&operands[0]);
                let (index, ty) = self.index(&list.ty, list.span, &operands[1]);
                (ExprKind::Index(Box::new([list, index])), ty)
            }
            Written::Negate(operand) => (
                ExprKind::Unary(Unary::Negate, Box::new(self.typed(operand, &Type::Int))),
                Type::Int,
            ),
            Written::Not(operand) => (
                ExprKind::Unary(Unary::Not, Box::new(self.typed(operand, &Type::Bool))),
                Type::Bool,
            ),
            Written::Binary(operator, operands) => {
                let left = self.expr(&operands[0]);
                return self.binary(*operator, left, &operands[1], span);
            }
            Written::And(operands) | Written::Or(operands) => {
                let [left, right] =
                    operands.each_ref().map(|operand| self.typed(operand, &Type::Bool));
                let parts = if matches!(written.kind, Written::And(_)) {
                    [left, right, truth(false)]
                } else {
                    [left, truth(true), right]
                };
                (ExprKind::Choose(Box::new(parts)), Type::Bool)
            }
            Written::Compare(first, rest) => {
                let first = self.expr(first);
                return Expr { span, ..self.scoped(|checker| checker.chain(first, rest)) };
            }
            Written::Choose(parts) => {
                let mut ty = Type::Unknown;
                let parts = [
                    self.typed(&parts[0], &Type::Bool),
                    self.agreeing(&parts[1], &mut ty),
                    self.agreeing(&parts[2], &mut ty),
                ];
                (ExprKind::Choose(Box::new(parts)), ty)
            }
        };
        Expr { kind, ty, span }
    }

    /// The checked index into a value of type `list`, and the type of the item.
    pub(super) fn index(
        &mut self,
        list: &Type,
        list_span: Span,
        index: &ast::Expr<'s>,
    ) -> (Expr, Type) {
        let index = self.expr(index);
        let index =
            if matches!(index.ty, Type::Enum(_)) { index } else { self.coerce(index, &Type::Int) };
        match list {
            Type::List(_) | Type::Unknown => (index, list.item().unwrap_or(Type::Unknown)),
            _ => (
                self.report(Diagnostic::new(
                    list_span,
                    format!("only a list or array has an index, but this is {list}"),
                )),
                Type::Unknown,
            ),
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        left: Expr,
        right: &ast::Expr<'s>,
        span: Span,
    ) -> Expr {
        use Binary::*;
        let right = self.expr(right);
        let on_sets = match left.ty {
            Type::Unknown => right.ty == Type::Set,
            _ => left.ty == Type::Set,
        };
        let (operands, ty) = match operator {
            BitOr | BitXor | BitAnd if left.ty == Type::Bool => {
                let mistake = Diagnostic::new(
                    span,
                    format!("`{}` is for integers and sets", operator.sign()),
                );
                return self.report(mistake.help("booleans take `and`, `or` and `!=`"));
            }
            Add if on_sets => {
                return self.report(
                    Diagnostic::new(span, "sets cannot be added").help("`|` is their union"),
                );
            }
            BitOr | BitXor | BitAnd | Subtract if on_sets => ([Type::Set, Type::Set], Type::Set),
            ShiftLeft | ShiftRight if on_sets => ([Type::Set, Type::Int], Type::Set),
            BitOr | BitXor | BitAnd | Subtract | ShiftLeft | ShiftRight
                if left.ty == Type::Unknown && right.ty.unify(&Type::Int).is_some() =>
            {
                ([Type::Unknown, Type::Unknown], Type::Unknown)
            }
            Until | Through => ([Type::Int, Type::Int], Type::Range),
            _ => ([Type::Int, Type::Int], Type::Int),
        };
        let operands = [self.coerce(left, &operands[0]), self.coerce(right, &operands[1])];
        Expr { kind: ExprKind::Binary(operator, Box::new(operands)), ty, span }
    }

    /// What a loop goes over, and the type of each item.
    pub(super) fn items(&mut self, written: &ast::Expr<'s>) -> (Items, Type) {
        if let Some(subsets) = self.subsets(written) {
            return (subsets, Type::Set);
        }
        let whole = self.expr(written);
        self.items_of(whole)
    }

    pub(super) fn items_of(&mut self, whole: Expr) -> (Items, Type) {
        if let Some(item) = whole.ty.item() {
            return (Items::Of(whole), item);
        }
        let mistake = Diagnostic::new(
            whole.span,
            format!("expected a range, set, list or enum, but this is {}", whole.ty),
        );
        (
            Items::Of(self.report(if whole.ty == Type::Int {
                mistake.help("`0..n` counts from 0 up to n")
            } else {
                mistake
            })),
            Type::Unknown,
        )
    }

    /// Checks `PATTERN in ITER`, and declares the pattern's names.
    pub(super) fn loop_head(
        &mut self,
        pattern: &ast::Pattern<'s>,
        items: &ast::Expr<'s>,
    ) -> Clause {
        let (items, ty) = self.items(items);
        Clause::For(self.pattern(pattern, ty, false), items)
    }

    pub(super) fn pattern(
        &mut self,
        pattern: &ast::Pattern<'s>,
        ty: Type,
        is_assignable: bool,
    ) -> Pattern {
        let (parts, span) = match pattern {
            ast::Pattern::Name(name) => {
                return Pattern::Bind(self.declare_local(*name, ty, is_assignable));
            }
            ast::Pattern::List(parts, span) => (parts, *span),
        };
        let item = match ty {
            Type::List(_) | Type::Unknown => ty.item().unwrap_or(Type::Unknown),
            _ => {
                self.report(Diagnostic::new(
                    span,
                    format!("only a list can be unpacked, but this gets {ty}"),
                ))
                .ty
            }
        };
        Pattern::Unpack(
            parts.iter().map(|part| self.pattern(part, item.clone(), is_assignable)).collect(),
            span,
        )
    }

    pub(super) fn generator(
        &mut self,
        reduction: Reduction,
        generator: &ast::Generator<'s>,
        span: Span,
    ) -> Expr {
        self.depth += generator.clauses.len();
        let expr = self.scoped(|checker| {
            let clause = |clause: &ast::Clause<'s>| match clause {
                ast::Clause::For(pattern, items) => checker.loop_head(pattern, items),
                ast::Clause::If(condition) => Clause::If(checker.typed(condition, &Type::Bool)),
            };
            let clauses = generator.clauses.iter().map(clause).collect();
            let item = checker.expr(&generator.item);
            checker.reduce(reduction, clauses, item, span)
        });
        self.depth -= generator.clauses.len();
        expr
    }

    pub(super) fn reduce(
        &mut self,
        reduction: Reduction,
        clauses: Vec<Clause>,
        item: Expr,
        span: Span,
    ) -> Expr {
        let (wanted, ty) = match reduction {
            Reduction::All | Reduction::Any => (Type::Bool, Type::Bool),
            Reduction::Sum | Reduction::Min | Reduction::Max => (Type::Int, Type::Int),
            Reduction::Count => (Type::Unknown, Type::Int),
            Reduction::Set => (Type::Int, Type::Set),
            Reduction::List => (Type::Unknown, Type::list_of(item.ty.clone())),
        };
        Expr {
            kind: ExprKind::Reduce(reduction, clauses, Box::new(self.coerce(item, &wanted))),
            ty,
            span,
        }
    }
}
