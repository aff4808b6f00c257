//! Checks statements.

use super::Checker;
use super::scope::Global;
use crate::diagnostic::{Diagnostic, Span};
use crate::program::{Expr, Local, Place, Root, Statement, Type};
use crate::syntax::ast::{self, Statement as Written};

impl<'s> Checker<'_, 's> {
    pub(super) fn block(&mut self, block: &[Written<'s>]) -> Vec<Statement> {
        self.depth += 2;
        let statements = self.scoped(|checker| {
            let first_local = checker.frame.locals.len();
            let mut checked = checker.statements(block);
            // A `let` of `[]` learns its type from what is assigned later, and earlier uses of it
            // must be checked with that type.
            while checker.learn_types(first_local) {
                checker.frame.locals.truncate(first_local);
                checked = checker.statements(block);
            }
            checked
                .into_iter()
                .map(|(statement, locals)| checker.mark_assigned(statement, locals))
                .collect()
        });
        self.depth -= 2;
        statements
    }

    /// Each statement with the locals that it declares.
    fn statements(&mut self, block: &[Written<'s>]) -> Vec<(Statement, std::ops::Range<Local>)> {
        let check = |written| {
            let before = self.frame.locals.len();
            self.statement(written).map(|statement| (statement, before..self.frame.locals.len()))
        };
        block.iter().filter_map(check).collect()
    }

    /// Says whether any of the locals from `first` on has a better known type than it was declared with.
    fn learn_types(&mut self, first: Local) -> bool {
        let refined = self.frame.locals[first..]
            .iter()
            .filter(|local| local.is_refined && local.ty.depth() <= 32);
        let learned: Vec<_> = refined.map(|local| (local.name.span, local.ty.clone())).collect();
        let has_learned = !learned.is_empty() && self.mistakes.is_empty();
        self.frame.learned.extend(learned);
        has_learned
    }

    fn mark_assigned(&self, statement: Statement, locals: std::ops::Range<Local>) -> Statement {
        let Statement::Let(pattern, value, _) = statement else { return statement };
        let assigned = locals.filter(|&local| self.frame.locals[local].is_assigned);
        Statement::Let(pattern, value, assigned.collect())
    }

    fn statement(&mut self, written: &Written<'s>) -> Option<Statement> {
        Some(match written {
            Written::Let(pattern, value) => {
                let value = self.expr(value);
                Statement::Let(self.pattern(pattern, value.ty.clone(), true), value, Vec::new())
            }
            Written::Assign(places, values) if places.len() != values.len() => {
                let span = places[0].span.to(values[values.len() - 1].span);
                return self.refuse(
                    span,
                    &format!("this assigns {} values to {} places", values.len(), places.len()),
                );
            }
            Written::Assign(places, values) => {
                let assign = |(place, value)| {
                    let value = self.expr(value);
                    self.assignment(place, value)
                };
                Statement::Assign(places.iter().zip(values).filter_map(assign).collect())
            }
            Written::Update(place, operator, operand) => {
                let (failures, old) = (self.failures, self.expr(place));
                let new = self.binary(*operator, old, operand, place.span.to(operand.span));
                Statement::Assign(vec![
                    (self.failures == failures).then(|| self.assignment(place, new))??,
                ])
            }
            Written::If(branches, otherwise) => {
                let branches = branches
                    .iter()
                    .map(|(condition, block)| {
                        (self.typed(condition, &Type::Bool), self.block(block))
                    })
                    .collect();
                Statement::If(branches, self.block(otherwise))
            }
            Written::For(pattern, items, body) => self.scoped(|checker| {
                let head = checker.loop_head(pattern, items);
                checker.frame.loops += 1;
                let body = checker.block(body);
                checker.frame.loops -= 1;
                Statement::For(head, body)
            }),
            Written::Break(span) | Written::Continue(span) if self.frame.loops == 0 => {
                return self.refuse(*span, "this is not inside a loop");
            }
            Written::Break(_) => Statement::Break,
            Written::Continue(_) => Statement::Continue,
            Written::Return(result) => {
                let Some((visible, mut ty)) = self.frame.function.clone() else {
                    return self.refuse(
                        result.span,
                        "only a function can return; `require` refuses a move",
                    );
                };
                let result = self.agreeing(result, &mut ty);
                self.frame.function = Some((visible, ty));
                Statement::Return(result)
            }
            Written::Require(condition) if self.frame.function.is_some() => {
                return self.refuse(
                    condition.span,
                    "a function cannot refuse a move; return a boolean for the move to require",
                );
            }
            Written::Require(condition) => Statement::Require(self.typed(condition, &Type::Bool)),
        })
    }

    fn refuse<T>(&mut self, span: Span, message: &str) -> Option<T> {
        self.report(Diagnostic::new(span, message));
        None
    }

    fn assignment(&mut self, place: &ast::Expr<'s>, value: Expr) -> Option<(Place, Expr)> {
        let (place, ty) = self.place(place)?;
        let value = self.coerce(value, &ty);
        if let Root::Local(local) = place.root {
            let local = &mut self.frame.locals[local];
            let assigned = place.indices.iter().fold(value.ty.clone(), |ty, _| Type::list_of(ty));
            if let Some(refined) = local.ty.unify(&assigned).filter(|refined| *refined != local.ty)
            {
                (local.ty, local.is_refined) = (refined, true);
            }
            local.is_assigned = true;
        }
        Some((place, value))
    }

    fn place(&mut self, written: &ast::Expr<'s>) -> Option<(Place, Type)> {
        let span = written.span;
        let name = match &written.kind {
            ast::ExprKind::Name(name) => *name,
            ast::ExprKind::Index(operands) => {
                let (mut place, ty) = self.place(&operands[0])?;
                let (index, ty) = self.index(&ty, operands[0].span, &operands[1]);
                place.indices.push(index);
                return Some((Place { span, ..place }, ty));
            }
            _ => {
                return self.refuse(
                    span,
                    "only a variable, a `let` local or an item of one can be assigned",
                );
            }
        };
        let (root, ty) = match (self.find_local(name), self.global(name)) {
            (Some(local), _) if self.frame.locals[local].is_assignable => {
                (Root::Local(local), self.frame.locals[local].ty.clone())
            }
            (Some(_), _) => {
                return self.refuse(
                    span,
                    &format!(
                        "`{name}` is an argument or a loop's item; copy it with `let` to change it"
                    ),
                );
            }
            (_, Some(Global::Variable(_))) if self.frame.function.is_some() => {
                return self.refuse(span, "a function cannot change the state");
            }
            (_, Some(Global::Variable(variable))) => {
                (Root::Variable(variable), self.program.variables[variable].ty.clone())
            }
            (_, Some(Global::Faulty)) => return Some(self.faulty(span)).and(None),
            (_, Some(_)) => {
                return self.refuse(
                    span,
                    &format!("`{name}` is not a variable, so it cannot be assigned"),
                );
            }
            (None, None) => return Some(self.unknown(name, span, &[])).and(None),
        };
        Some((Place { root, indices: Vec::new(), span }, ty))
    }
}
