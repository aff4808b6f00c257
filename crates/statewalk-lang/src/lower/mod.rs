//! The fourth stage: partial evaluation of a program into low-level code.
//!
//! Constants are folded, calls are written out and short loops are unrolled. Every integer carries
//! its bounds, which remove most checks and give every set and list a size. A check that remains
//! jumps to one exit; the evaluator then finds out what went wrong.
//!
//! Invariant: the true value of an integer is within its bounds. Memory safety rests on that, since
//! an index goes unchecked when its bounds allow.

mod arguments;
mod arithmetic;
mod builder;
mod entries;
mod expressions;
pub(crate) mod ir;
mod lanes;
mod lists;
mod loops;
mod memory;
mod naming;
mod progress;
mod reductions;
mod sets;
mod shape;
mod sieve;
mod state;
mod statements;
mod values;

use std::collections::HashMap;
use std::sync::Arc;

use builder::{Builder, Hole, Mark};
pub(crate) use entries::{Lowered, lower};
use ir::{Label, Operand, Reg, Routine};
pub(crate) use naming::Naming;
use shape::Shape;
use state::{Side, StateWords};
use values::{Val, View};

use crate::diagnostic::{Diagnostic, Span};
use crate::evaluate::Value;
use crate::layout::Layout;
use crate::limits::INSTRUCTIONS;
use crate::program::{Local, Program};

/// The most expressions that lowering may visit for one function, in tries and repeats too.
const MOST_EFFORT: usize = 5_000_000;

#[derive(Clone)]
enum Binding {
    Value(Val),
    /// A local that is assigned, and its entry among the guesses.
    Slot(View, Site),
    /// While moves are sifted, a number that differs between lanes.
    Ramp(lanes::Ramp),
}

/// A `let` statement, by its address, and one of its locals.
type Site = (usize, Local);

/// A place where a value arrives, whose handling is written once all such values are known.
struct Arrival {
    hole: Hole,
    value: Val,
    /// The most times that it can happen, and whether it happens exactly once.
    times: u64,
    is_certain: bool,
}

/// What is known of a constant list.
struct Constant {
    /// Keeps its address from being reused.
    _items: Arc<Vec<Value>>,
    shape: Shape,
    /// The address of its table, once it has one.
    table: Option<i64>,
}

/// What is kept from one function, or one try at it, to the next.
#[derive(Default)]
struct Shared {
    constants: HashMap<*const Vec<Value>, Constant>,
    tables: Vec<Box<[u64]>>,
    /// The shapes that assigned locals are found to need.
    guesses: HashMap<Site, Shape>,
}

struct Lowerer<'a> {
    program: &'a Program,
    layout: &'a Layout,
    shared: &'a mut Shared,
    code: Builder,
    locals: Vec<Binding>,
    /// Where the locals of the current function begin.
    frame: usize,
    state: StateWords,
    side: Side,
    scratch_used: usize,
    scratch_words: usize,
    /// The most rounds of each loop that is not unrolled around this point.
    rounds: Vec<u64>,
    /// How many filters that are not constant are around this point.
    filters: usize,
    /// For each `for` statement around this point, where `break` and `continue` go.
    exits: Vec<[Label; 2]>,
    refusal: Label,
    arrivals: Vec<Arrival>,
    /// Counts down the rounds until the limits are next looked at.
    fuel: Reg,
    may_unroll: bool,
    /// How many expressions are around this point.
    expressions_open: usize,
    /// The most instructions to run needlessly in place of a branch.
    eagerness: usize,
    /// The point from which code is being tried without branches.
    speculation: Option<Mark>,
    /// While moves are sifted, this takes the place of faults: whether each check has failed.
    failed_checks: Option<Vec<Operand>>,
    /// Present while moves are studied for the variables that they change.
    changes: Option<progress::Changes>,
    has_guessed_wrong: bool,
    effort: usize,
    failure: Option<Diagnostic>,
}

/// Lowers one function, again and again until every assigned local has a shape that is wide enough.
fn routine<T>(
    program: &Program,
    layout: &Layout,
    shared: &mut Shared,
    mut write: impl FnMut(&mut Lowerer<'_>) -> T,
) -> Result<(Routine, T), Diagnostic> {
    let mut effort = 0;
    loop {
        let mut code = Builder::new();
        let (fuel, refusal) = (code.variable(loops::POLL_EVERY), code.label());
        let mut lowerer = Lowerer {
            program,
            layout,
            shared,
            code,
            locals: Vec::new(),
            frame: 0,
            state: StateWords::default(),
            side: Side::Parent,
            scratch_used: entries::RESULT_WORDS,
            scratch_words: entries::RESULT_WORDS,
            rounds: Vec::new(),
            filters: 0,
            exits: Vec::new(),
            refusal,
            arrivals: Vec::new(),
            fuel,
            may_unroll: true,
            eagerness: 100,
            expressions_open: 0,
            speculation: None,
            failed_checks: None,
            changes: None,
            has_guessed_wrong: false,
            effort,
            failure: None,
        };
        let result = write(&mut lowerer);
        match lowerer.failure {
            Some(failure) => return Err(failure),
            None if lowerer.has_guessed_wrong => effort = lowerer.effort + 1000,
            None => return Ok((lowerer.code.finish(lowerer.scratch_words), result)),
        }
    }
}

impl Lowerer<'_> {
    fn fail(&mut self, span: impl Into<Option<Span>>, message: String) {
        self.failure.get_or_insert_with(|| Diagnostic::new(span, message));
        self.code.is_live = false;
    }

    /// Whether there is no point in lowering the expression at `span`.
    fn is_futile(&mut self, span: impl Into<Option<Span>>) -> bool {
        self.effort += 1;
        if self.effort > MOST_EFFORT || self.code.size > INSTRUCTIONS {
            self.fail(span, format!("with its calls written out, this is longer than the limit of {INSTRUCTIONS} instructions"));
        }
        self.is_abandoned()
    }

    /// Whether the code being written will be thrown away or never run.
    fn is_abandoned(&self) -> bool {
        let is_spoiled = |since: Mark| {
            self.code.effects > since.effects || self.code.size > since.size + self.eagerness
        };
        !self.code.is_live || self.failure.is_some() || self.speculation.is_some_and(is_spoiled)
    }

    /// Runs `write`, and keeps its code only if it gives a result.
    fn attempt<T>(&mut self, write: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (mark, arrivals, scratch_used) =
            (self.code.mark(), self.arrivals.len(), self.scratch_used);
        let result = write(self);
        if result.is_none() {
            self.code.roll_back(mark);
            self.arrivals.truncate(arrivals);
            self.scratch_used = scratch_used;
        }
        result
    }

    /// Keeps the code of `write` only if it is short and harmless when its result is not needed.
    /// A mispredicted branch costs more than that.
    fn speculate<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.speculation.is_some() {
            return Some(write(self));
        }
        self.attempt(|lowerer| {
            lowerer.speculation = Some(lowerer.code.mark());
            let result = Some(write(lowerer)).filter(|_| !lowerer.is_abandoned());
            lowerer.speculation = None;
            result
        })
    }

    fn fill(&mut self, hole: Hole, write: impl FnOnce(&mut Self)) {
        let outer = self.code.open();
        write(self);
        self.code.close(hole, outer);
    }

    fn binding(&mut self, local: Local) -> &mut Binding {
        let index = self.frame + local;
        if index >= self.locals.len() {
            self.locals.resize(index + 1, Binding::Value(Val::NOTHING));
        }
        &mut self.locals[index]
    }

    /// Runs `write` with its own locals, the first of which are `arguments`.
    fn in_frame<T>(&mut self, arguments: Vec<Val>, write: impl FnOnce(&mut Self) -> T) -> T {
        let caller = std::mem::replace(&mut self.frame, self.locals.len());
        self.locals.extend(arguments.into_iter().map(Binding::Value));
        let result = write(self);
        self.locals.truncate(std::mem::replace(&mut self.frame, caller));
        result
    }
}
