//! Checks a model's declarations, in order.

use std::sync::Arc;

use super::expressions::constant;
use super::scope::Global;
use super::{Checker, Parameter};
use crate::diagnostic::Diagnostic;
use crate::evaluate::Value;
use crate::program::{Enum, Expr, Move, Type};
use crate::syntax::ast::{self, Declaration, Name};

impl<'a, 's> Checker<'a, 's> {
    pub(super) fn declare_all(
        &mut self,
        declarations: &'a [Declaration<'s>],
        parameters: &[(String, Parameter)],
    ) {
        for declaration in declarations {
            match declaration {
                Declaration::Param(name, _) | Declaration::Const(name, _) => {
                    self.later.extend([name.text])
                }
                Declaration::Var(ast::Var { name, .. })
                | Declaration::Function(ast::Function { name, .. }) => {
                    self.later.extend([name.text])
                }
                Declaration::Enum(name, values) => {
                    self.later.extend(values.iter().chain([name]).map(|name| name.text))
                }
                Declaration::Move(family) => {
                    self.program.is_gain |= family.price.as_ref().is_some_and(|price| price.is_gain)
                }
                _ => (),
            }
        }
        self.check_parameter_names(declarations, parameters);
        declarations.iter().for_each(|declaration| self.declare(declaration, parameters));
    }

    fn declare(&mut self, declaration: &'a Declaration<'s>, parameters: &[(String, Parameter)]) {
        match declaration {
            Declaration::Param(name, default) | Declaration::Const(name, default) => {
                let given = parameters.iter().rfind(|(given, _)| {
                    given == name.text && matches!(declaration, Declaration::Param(..))
                });
                let value = match given {
                    Some((_, parameter)) => self.given(*name, default, parameter),
                    None => self.constant(|checker| checker.expr(default)),
                };
                self.declare_global(
                    *name,
                    value.map_or(Global::Faulty, |(value, ty)| Global::Constant(value, ty)),
                );
            }
            Declaration::Enum(name, values) => self.declare_enum(*name, values),
            Declaration::Var(variable) => {
                let global = self.variable(variable).map_or(Global::Faulty, |checked| {
                    self.program.variables.push(checked);
                    Global::Variable(self.program.variables.len() - 1)
                });
                self.declare_global(variable.name, global);
            }
            Declaration::Function(function) => {
                self.declare_global(function.name, Global::Function(function));
                // This finds the mistakes that do not depend on the arguments, even if it is never called.
                self.instance(function, vec![Type::Unknown; function.parameters.len()]);
            }
            Declaration::Move(family) => {
                let family = self.scoped(|checker| checker.move_family(family));
                self.program.moves.push(family);
            }
            Declaration::Require(condition) => {
                let condition = self.typed(condition, &Type::Bool);
                self.program.requirements.push(condition);
            }
            Declaration::Goal(goal) => {
                self.program.goal =
                    self.only(self.program.goal.is_some(), goal, &Type::Bool, "goal")
            }
            Declaration::Estimate(estimate) => {
                self.program.estimate =
                    self.only(self.program.estimate.is_some(), estimate, &Type::Int, "estimate")
            }
        }
    }

    fn only(
        &mut self,
        is_second: bool,
        written: &ast::Expr<'s>,
        ty: &Type,
        what: &str,
    ) -> Option<Expr> {
        if is_second {
            self.report(
                Diagnostic::new(written.span, format!("a model has at most one {what}"))
                    .help("combine the two in one expression"),
            );
        }
        Some(self.typed(written, ty))
    }

    fn declare_enum(&mut self, name: Name<'s>, values: &[Name<'s>]) {
        if values.is_empty() {
            self.report(Diagnostic::new(name.span, "an enum needs at least one value"));
        }
        let ty = Type::Enum(Arc::new(Enum {
            name: name.text.into(),
            values: values.iter().map(|value| value.text.into()).collect(),
        }));
        let all = Value::list((0..values.len() as i64).map(Value::Scalar));
        self.declare_global(name, Global::Enum(all, Type::list_of(ty.clone())));
        for (position, value) in (0..).zip(values) {
            self.declare_global(*value, Global::Constant(Value::Scalar(position), ty.clone()));
        }
    }

    fn move_family(&mut self, family: &ast::Move<'s>) -> Move {
        let Name { text: name, span } = family.name;
        if !self.move_names.insert(name) {
            self.report(Diagnostic::new(span, format!("there is already a move named `{name}`")));
        }
        let head = |(pattern, items): &(ast::Pattern<'s>, ast::Expr<'s>)| {
            self.depth += 1;
            self.loop_head(pattern, items)
        };
        let arguments = family.arguments.iter().map(head).collect();
        let shown = self.frame.locals.iter().map(|local| local.ty.clone()).enumerate().collect();
        let when = family.when.as_ref().map(|when| self.typed(when, &Type::Bool));
        let price = match &family.price {
            Some(price) if price.is_gain != self.program.is_gain => self.report(
                Diagnostic::new(price.keyword, "a model with `gain` cannot also have `cost`")
                    .help("a negative gain is a cost"),
            ),
            Some(price) => self.typed(&price.amount, &Type::Int),
            None => constant((!self.program.is_gain).into(), Type::Int, span),
        };
        let body = self.block(&family.body);
        self.depth -= family.arguments.len();
        Move { name: name.into(), span, arguments, shown, when, price, body }
    }
}
