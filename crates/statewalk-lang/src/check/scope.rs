//! The names in scope.

use std::collections::HashMap;

use super::Checker;
use crate::diagnostic::{Diagnostic, Span};
use crate::evaluate::Value;
use crate::program::{Expr, ExprKind, Local, Root, Type};
use crate::syntax::ast::{self, Name};

#[derive(Clone)]
pub(super) enum Global<'a, 's> {
    Constant(Value, Type),
    /// An enum's own name stands for the list of its values.
    Enum(Value, Type),
    Variable(usize),
    Function(&'a ast::Function<'s>),
    /// Its declaration had a mistake.
    Faulty,
}

pub(super) struct LocalName<'s> {
    pub name: Name<'s>,
    pub ty: Type,
    /// Made by `let`.
    pub is_assignable: bool,
    pub is_assigned: bool,
    /// An assignment has made its type better known.
    pub is_refined: bool,
}

/// What the code being checked is part of.
#[derive(Default)]
pub(super) struct Frame<'s> {
    pub locals: Vec<LocalName<'s>>,
    /// In a function: how many globals were declared before it, and the type of its results so far.
    pub function: Option<(usize, Type)>,
    pub loops: usize,
    /// The types that assignments have shown locals to have, by the place of their names.
    pub learned: HashMap<Span, Type>,
    /// Where the expression being checked reads the state, and the first local that it reads.
    pub state_read: Option<Span>,
    pub first_local_read: Option<Local>,
}

impl<'a, 's> Checker<'a, 's> {
    fn visible(&self) -> usize {
        self.frame.function.as_ref().map_or(usize::MAX, |(visible, _)| *visible)
    }

    pub(super) fn global(&self, name: &str) -> Option<Global<'a, 's>> {
        self.globals
            .get_full(name)
            .filter(|(index, ..)| *index < self.visible())
            .map(|(.., global)| global.clone())
    }

    pub(super) fn find_local(&self, name: &str) -> Option<Local> {
        self.frame.locals.iter().rposition(|local| local.name.text == name)
    }

    fn check_unused(&mut self, name: Name<'s>) -> bool {
        let is_taken = name.text != "_"
            && (self.global(name.text).is_some() || self.find_local(name.text).is_some());
        if is_taken {
            self.report(
                Diagnostic::new(name.span, format!("the name `{}` is already in use", name.text))
                    .help("choose another name"),
            );
        }
        !is_taken
    }

    pub(super) fn declare_global(&mut self, name: Name<'s>, global: Global<'a, 's>) {
        if self.check_unused(name) {
            self.globals.insert(name.text, global);
        }
    }

    pub(super) fn declare_local(&mut self, name: Name<'s>, ty: Type, is_assignable: bool) -> Local {
        self.check_unused(name);
        let ty =
            self.frame.learned.get(&name.span).and_then(|learned| learned.unify(&ty)).unwrap_or(ty);
        self.frame.locals.push(LocalName {
            name,
            ty,
            is_assignable,
            is_assigned: false,
            is_refined: false,
        });
        self.frame.locals.len() - 1
    }

    /// A local that no name refers to.
    pub(super) fn hidden_local(&mut self, ty: Type) -> Local {
        self.declare_local(Name { text: "_", span: Span::default() }, ty, false)
    }

    /// Runs `inner`, and then forgets the locals that it declared.
    pub(super) fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.frame.locals.len();
        let result = inner(self);
        self.frame.locals.truncate(outer);
        result
    }

    pub(super) fn read_local(&mut self, local: Local, span: Span) -> Expr {
        self.frame.first_local_read =
            Some(self.frame.first_local_read.map_or(local, |first| first.min(local)));
        Expr {
            kind: ExprKind::Read(Root::Local(local)),
            ty: self.frame.locals[local].ty.clone(),
            span,
        }
    }

    pub(super) fn read(&mut self, name: &str, span: Span) -> Expr {
        if let Some(local) = self.find_local(name).filter(|_| name != "_") {
            return self.read_local(local, span);
        }
        match self.global(name) {
            Some(Global::Constant(value, ty) | Global::Enum(value, ty)) => {
                Expr { kind: ExprKind::Constant(value), ty, span }
            }
            Some(Global::Variable(variable)) => {
                self.frame.state_read = Some(span);
                Expr {
                    kind: ExprKind::Read(Root::Variable(variable)),
                    ty: self.program.variables[variable].ty.clone(),
                    span,
                }
            }
            Some(Global::Function(_)) => self.report(
                Diagnostic::new(span, format!("`{name}` is a function"))
                    .help(format!("call it, as in `{name}(...)`")),
            ),
            Some(Global::Faulty) => self.faulty(span),
            None => self.unknown(name, span, &["true", "false"]),
        }
    }

    pub(super) fn unknown(&mut self, name: &str, span: Span, built_in: &[&str]) -> Expr {
        let mistake = Diagnostic::new(span, format!("`{name}` is not declared here"));
        let mistake = if self.globals.get_index_of(name) == Some(self.visible()) {
            mistake.help("a function cannot call itself")
        } else if self.later.contains(name) {
            mistake.help("a name must be declared before it is used; move its declaration up")
        } else if self.mistakes.len() > 100 {
            mistake
        } else {
            let globals = self.globals.keys().take(self.visible()).copied();
            mistake.suggest(
                name,
                globals
                    .chain(self.frame.locals.iter().map(|local| local.name.text))
                    .chain(built_in.iter().copied()),
            )
        };
        self.report(mistake)
    }
}
