//! The second stage: resolves names, checks types and evaluates constants.
//!
//! A mistake is recorded and its expression gets the unknown type, so that checking goes on and
//! one mistake gives one message.

mod calls;
mod comparisons;
mod declarations;
mod expressions;
mod parameters;
mod scope;
mod statements;
mod variables;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use parameters::Parameter;
use scope::{Frame, Global};
use statewalk::Reason;

use crate::deadline::Deadline;
use crate::diagnostic::{Diagnostic, Span};
use crate::evaluate::{Evaluator, Halt, Value};
use crate::program::{Expr, ExprKind, Function, Program, Type};
use crate::syntax::ast;

/// The evaluation steps that all folding outside declared constants may take.
const FOLDING_STEPS: u64 = 1 << 20;

pub(crate) enum Rejection {
    Mistakes(Vec<Diagnostic>),
    Stopped(Reason),
}

struct Checker<'a, 's> {
    program: Program,
    globals: indexmap::IndexMap<&'s str, Global<'a, 's>>,
    frame: Frame<'s>,
    /// Every name that the model declares anywhere.
    later: HashSet<&'s str>,
    move_names: HashSet<&'s str>,
    /// Each function as checked for a list of argument types.
    instances: HashMap<(&'s str, Vec<Type>), Option<Arc<Function>>>,
    mistakes: Vec<Diagnostic>,
    /// How many mistakes have been met, counting each use of something that had one.
    failures: usize,
    state_bits: usize,
    /// How deep the expression being checked is, through calls too, and the deepest so far.
    depth: usize,
    deepest: usize,
    folding_steps: u64,
    deadline: &'a Deadline,
    stopped: Option<Reason>,
}

pub(crate) fn check<'s>(
    declarations: &[ast::Declaration<'s>],
    parameters: &[(String, Parameter)],
    deadline: &Deadline,
) -> Result<Program, Rejection> {
    let mut checker = Checker::new(deadline);
    checker.declare_all(declarations, parameters);
    match checker.stopped {
        Some(reason) => Err(Rejection::Stopped(reason)),
        None if checker.mistakes.is_empty() => Ok(checker.program),
        None => {
            checker.mistakes.sort_by_key(|mistake| mistake.span.map(|span| span.start));
            Err(Rejection::Mistakes(checker.mistakes))
        }
    }
}

impl<'a> Checker<'a, '_> {
    fn new(deadline: &'a Deadline) -> Self {
        let (program, globals, frame, later, move_names, instances, mistakes) = Default::default();
        let folding_steps = FOLDING_STEPS;
        Self {
            program,
            globals,
            frame,
            later,
            move_names,
            instances,
            mistakes,
            failures: 0,
            state_bits: 0,
            depth: 0,
            deepest: 0,
            folding_steps,
            deadline,
            stopped: None,
        }
    }

    /// Records a mistake, and returns what stands in for the faulty expression.
    fn report(&mut self, mistake: Diagnostic) -> Expr {
        let span = mistake.span.unwrap_or_default();
        // A function is checked for each list of argument types, and would repeat its mistakes.
        if !self
            .mistakes
            .iter()
            .rev()
            .take(100)
            .any(|known| known.span == mistake.span && known.message == mistake.message)
        {
            self.mistakes.push(mistake);
        }
        self.faulty(span)
    }

    fn faulty(&mut self, span: Span) -> Expr {
        self.failures += 1;
        Expr { kind: ExprKind::Constant(Value::Scalar(0)), ty: Type::Unknown, span }
    }

    /// Checks and evaluates an expression that must not depend on the state.
    fn constant(&mut self, check: impl FnOnce(&mut Self) -> Expr) -> Option<(Value, Type)> {
        let failures = self.failures;
        self.frame.state_read = None;
        let expr = check(self);
        if let Some(span) = self.frame.state_read.take() {
            self.report(Diagnostic::new(
                span,
                "this reads the state, but a constant is needed here",
            ));
        }
        if self.failures > failures || self.stopped.is_some() {
            return None;
        }
        match Evaluator::new(&[], Vec::new(), self.deadline).value(&expr) {
            Ok(value) => return Some((value, expr.ty)),
            Err(Halt::Mistake(mistake)) => _ = self.report(*mistake),
            Err(Halt::Stopped(reason)) => self.stopped = Some(reason),
        }
        None
    }
}
