//! The functions that the engines call. `native::Compiled` says what each takes and returns.

use super::ir::{CONTEXT, EXTRA, Helper, Op, Operand, Reg, Routine, SCRATCH, STATE};
use super::progress::Changes;
use super::shape::{Bounds, Shape};
use super::state::{COPIED_WORDS, NARROW_WORDS, Side, StateWords};
use super::values::Num;
use super::{Lowerer, Naming, Shared, routine};
use crate::diagnostic::Diagnostic;
use crate::layout::Layout;
use crate::program::{Expr, Move, Program, Statement, Type};
use crate::rank::Rank;

/// The first words of scratch memory hold results.
pub(super) const RESULT_WORDS: usize = 2;

/// A program as low-level code, with what was learned on the way.
pub(crate) struct Lowered {
    pub children: Routine,
    /// Only where the state is cheap to copy.
    pub bulk_count: Option<Routine>,
    pub goal: Option<Routine>,
    pub estimate: Option<Routine>,
    /// The code has their addresses.
    #[expect(dead_code, reason = "only compiled code reads them")]
    pub tables: Vec<Box<[u64]>>,
    pub namings: Vec<Naming>,
    pub rank: Option<Rank>,
    pub has_unit_costs: bool,
    /// The words of a state in Rust, if it is narrow.
    pub narrow_words: Option<usize>,
}

pub(crate) fn lower(program: &Program, layout: &Layout) -> Result<Lowered, Diagnostic> {
    let shared = &mut Shared::default();
    let (_, studies) = routine(program, layout, shared, |lowerer| {
        (0..program.moves.len()).map(|family| lowerer.study(family)).collect::<Vec<_>>()
    })?;
    let has_unit_costs =
        !program.is_gain && studies.iter().flatten().all(|study| study.price == Bounds::exactly(1));
    let name = |study: &Option<Study>| {
        Naming::new(
            studies.len(),
            study.as_ref().map_or(Vec::new(), |study| study.arguments.clone()),
        )
    };
    let namings: Vec<_> = studies.iter().map(name).collect();
    let rank = Rank::prove(
        program,
        layout,
        &studies.into_iter().flatten().map(|study| study.changes).collect::<Vec<_>>(),
    );

    let narrow_words = (layout.words <= NARROW_WORDS).then(|| layout.words.next_power_of_two());
    let mut lower = |write: &dyn Fn(&mut Lowerer<'_>)| {
        routine(program, layout, shared, write).map(|(routine, ())| routine)
    };
    let children = lower(&|lowerer| lowerer.children(&namings, narrow_words))?;
    let bulk_goal = program.goal.as_ref().filter(|_| layout.words <= COPIED_WORDS);
    // It only saves time, so a model does without it if it is too long.
    let bulk_count = bulk_goal.and_then(|goal| lower(&|lowerer| lowerer.bulk_count(goal)).ok());
    let [goal, estimate] = [&program.goal, &program.estimate]
        .map(|expr| expr.as_ref().map(|expr| lower(&|lowerer| lowerer.measure(expr))).transpose());
    let (goal, estimate, tables) = (goal?, estimate?, std::mem::take(&mut shared.tables));
    Ok(Lowered {
        children,
        bulk_count,
        goal,
        estimate,
        tables,
        namings,
        rank,
        has_unit_costs,
        narrow_words,
    })
}

/// What holds for all the moves of a family.
struct Study {
    arguments: Vec<Shape>,
    price: Bounds,
    changes: Changes,
}

impl<'a> Lowerer<'a> {
    /// Goes through a family once, without unrolling. `None` if it has no moves.
    fn study(&mut self, index: usize) -> Option<Study> {
        let (family, mut study) = (&self.program.moves[index], None);
        self.may_unroll = false;
        self.attempt(|lowerer| {
            lowerer.enter_state(EXTRA[0]);
            lowerer.each(&family.arguments, &mut |lowerer| {
                let arguments = lowerer
                    .arguments(family)
                    .iter()
                    .map(|argument| lowerer.shape(argument))
                    .collect();
                lowerer.changes = Some(Changes::of(index));
                let mut price = Bounds::exactly(1);
                lowerer.make(family, 1.into(), &mut |_, paid| price = paid.bounds);
                study = lowerer.changes.take().map(|changes| Study { arguments, price, changes });
            });
            None::<()>
        });
        study
    }

    /// Writes one move whose arguments are bound, and `accept` for when it is not refused.
    fn make(&mut self, family: &Move, must_test: Operand, accept: &mut dyn FnMut(&mut Self, Num)) {
        let (skip, scratch_used) = (self.code.label(), self.scratch_used);
        let allowed = self.code.label();
        self.code.jump_if(must_test, false, allowed);
        family.when.iter().for_each(|when| self.jump_if(when, false, skip));
        self.code.place(allowed);
        let price = self.value(&family.price).num();
        let price = if self.program.is_gain { price } else { self.within(price, 0, i64::MAX) };
        self.refusal = self.code.label();
        self.begin_child();
        for statement in &family.body {
            self.changes
                .iter_mut()
                .for_each(|changes| changes.is_certain = matches!(statement, Statement::Assign(_)));
            self.statement(statement);
        }
        self.in_frame(Vec::new(), |lowerer| {
            lowerer
                .program
                .requirements
                .iter()
                .for_each(|condition| lowerer.jump_if(condition, false, lowerer.refusal))
        });
        if !self.is_abandoned() {
            accept(self, price);
        }
        if let StateWords::Wide { changed } = self.state {
            self.code.jump(skip);
            self.code.place(self.refusal);
            self.code.call(
                Helper::EndWideMove,
                vec![CONTEXT.into(), changed.into(), 0.into(), 0.into(), 0.into()],
            );
        } else {
            self.code.place(self.refusal);
        }
        self.code.place(skip);
        (self.side, self.scratch_used) = (Side::Parent, scratch_used);
    }

    /// Completes a narrow child at `address`, with zeros up to `words`.
    fn store_child(&mut self, address: Reg, words: usize) {
        if let StateWords::Registers { child, .. } = &self.state {
            (0..).zip(child).for_each(|(word, &bits)| self.code.store(address, word, bits));
        }
        (self.layout.words..words).for_each(|word| self.code.store(address, word as i64, 0));
    }

    fn children(&mut self, namings: &[Naming], narrow_words: Option<usize>) {
        let ([out, count, room], full) = (EXTRA, self.code.label());
        let record = self.code.variable(out);
        self.enter_state(record);
        for (index, family) in self.program.moves.iter().enumerate() {
            let mut accept = |lowerer: &mut Self, price: Num| {
                let label = lowerer.move_label(index, &namings[index]);
                if let StateWords::Wide { changed } = lowerer.state {
                    let is_full = lowerer.code.call(
                        Helper::EndWideMove,
                        vec![CONTEXT.into(), changed.into(), 1.into(), price.at, label],
                    );
                    return lowerer.code.jump_if(is_full, true, full);
                }
                let words = narrow_words.unwrap_or(0);
                lowerer.store_child(record, words);
                lowerer.code.store(record, words as i64, price.at);
                lowerer.code.store(record, words as i64 + 1, label);
                // The count starts below zero if some children are to be skipped.
                lowerer.code.update(count, Op::Add, 1);
                let position = lowerer.code.op(Op::Max, count, 0);
                let offset = lowerer.code.op(Op::Mul, position, 8 * (words as i64 + 2));
                let next = lowerer.code.op(Op::Add, out, offset);
                lowerer.code.set(record, next);
                lowerer.code.jump_on(Op::Equal, count, room, true, full);
            };
            self.each_move(family, &family.arguments, &mut |lowerer, must_test| {
                lowerer.make(family, must_test, &mut accept)
            });
        }
        self.code.place(full);
        self.code.leave(if narrow_words.is_some() { count.into() } else { Operand::Imm(0) });
    }

    fn bulk_count(&mut self, goal: &Expr) {
        let words = self.layout.words;
        let ([out, _, out_end], full) = (EXTRA, self.code.label());
        let goals = self.code.variable(0);
        for family in &self.program.moves {
            let mut accept = |lowerer: &mut Self, _| {
                let (inner, done) = (lowerer.code.label(), lowerer.code.label());
                lowerer.in_frame(Vec::new(), |lowerer| lowerer.jump_if(goal, false, inner));
                lowerer.code.update(goals, Op::Add, 1);
                lowerer.code.jump(done);
                lowerer.code.place(inner);
                lowerer.store_child(out, words);
                lowerer.code.update(out, Op::Add, 8 * words as i64);
                lowerer.code.jump_on(Op::Equal, out, out_end, true, full);
                lowerer.code.place(done);
            };
            self.each_move_of_all(family, &mut |lowerer, must_test| {
                lowerer.make(family, must_test, &mut accept)
            });
        }
        self.code.place(full);
        self.code.store(SCRATCH, 0, goals);
        self.code.leave(out);
    }

    /// Writes `body` for each of the parents in turn, with its address.
    pub(super) fn each_parent(&mut self, body: impl FnOnce(&mut Self, Operand)) {
        let (next, words) = (self.code.variable(STATE), self.layout.words);
        self.repeat(1, |lowerer, done| {
            let parent = lowerer.code.get(next);
            lowerer.code.jump_on(Op::Equal, parent, EXTRA[1], true, done);
            lowerer.code.update(next, Op::Add, 8 * words as i64);
            lowerer.enter_copied_state(parent, EXTRA[0]);
            body(lowerer, parent);
        });
    }

    /// Puts the value of the goal or the estimate in the first word of scratch memory.
    fn measure(&mut self, expr: &Expr) {
        if expr.ty == Type::Bool {
            // A goal nearly always fails at its first condition.
            self.eagerness = 8;
        }
        self.enter_state(EXTRA[0]);
        let value = self.value(expr).num();
        self.code.store(SCRATCH, 0, value.at);
        self.code.leave(0);
    }
}
