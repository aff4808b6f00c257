//! The plain meaning of a program. It evaluates constants, explains why compiled code failed, and
//! is the oracle that compiled code is tested against.

mod expressions;
mod moves;
mod set;
mod statements;
pub(crate) mod value;

pub(crate) use expressions::items_of;
pub(crate) use set::{Set, first_subset, next_subset};
pub(crate) use statements::misfit;
use statewalk::Reason;
pub(crate) use value::Value;

use crate::deadline::Deadline;
use crate::diagnostic::{Diagnostic, Span};
use crate::program::{Local, Variable};

/// Why evaluation gave no value.
#[derive(Debug)]
pub(crate) enum Halt {
    Mistake(Box<Diagnostic>),
    Stopped(Reason),
}

pub(crate) type Evaluated<T> = Result<T, Halt>;

fn mistake(span: Span, message: impl Into<String>) -> Halt {
    Halt::Mistake(Box::new(Diagnostic::new(span, message)))
}

pub(crate) struct Evaluator<'a> {
    variables: &'a [Variable],
    /// The value of each variable.
    state: Vec<Value>,
    locals: Vec<Value>,
    /// Where the locals of the current function begin.
    frame: usize,
    deadline: &'a Deadline,
    /// The loop rounds and calls that may still be made.
    steps_left: u64,
    /// The words of the lists that the comprehensions under way have built.
    list_words: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(variables: &'a [Variable], state: Vec<Value>, deadline: &'a Deadline) -> Self {
        Self {
            variables,
            state,
            locals: Vec::new(),
            frame: 0,
            deadline,
            steps_left: u64::MAX,
            list_words: 0,
        }
    }

    /// Gives up after this many loop rounds and calls.
    pub fn within(self, steps: u64) -> Self {
        Self { steps_left: steps, ..self }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left
    }

    fn step(&mut self) -> Evaluated<()> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Halt::Stopped(Reason::Nodes))?;
        match self.steps_left.is_multiple_of(256).then(|| self.deadline.passed()) {
            Some(Some(reason)) => Err(Halt::Stopped(reason)),
            _ => Ok(()),
        }
    }

    fn local(&mut self, local: Local) -> &mut Value {
        let index = self.frame + local;
        if index >= self.locals.len() {
            self.locals.resize(index + 1, Value::Scalar(0));
        }
        &mut self.locals[index]
    }
}
