//! The functions that the engines call. `native::Compiled` says what each takes and returns.

use super::ir::{CONTEXT, EXTRA, Helper, Op, Operand, Routine, SCRATCH, STATE};
use super::progress::Changes;
use super::shape::{Bounds, Shape};
use super::state::{COPIED_WORDS, NARROW_WORDS, Side, StateWords};
use super::values::{Num, Val};
use super::{Lowerer, Naming, Rank, Shared, routine};
use crate::diagnostic::Diagnostic;
use crate::layout::Layout;
use crate::program::{Clause, Expr, Items, Move, Program, Statement, Type};

/// The first words of scratch memory hold results.
pub(super) const RESULT_WORDS: usize = 2;

/// A program as low-level code, with what was learned on the way.
pub(crate) struct Lowered {
    pub children: Routine,
    /// Only where no path can return, and the state is cheap to copy.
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
    let rank = Rank::find(
        program,
        layout,
        &studies.into_iter().flatten().map(|study| study.changes).collect::<Vec<_>>(),
    );

    let narrow_words = (layout.words <= NARROW_WORDS).then(|| layout.words.next_power_of_two());
    let mut lower = |write: &dyn Fn(&mut Lowerer<'_>)| {
        routine(program, layout, shared, write).map(|(routine, ())| routine)
    };
    let children = lower(&|lowerer| lowerer.children(&namings, narrow_words))?;
    let bulk_goal =
        program.goal.as_ref().filter(|_| rank.is_some() && layout.words <= COPIED_WORDS);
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
            lowerer.enter_state(STATE.into());
            lowerer.each(&family.arguments, &mut |lowerer| {
                let arguments = lowerer
                    .arguments(family)
                    .iter()
                    .map(|argument| lowerer.shape(argument))
                    .collect();
                lowerer.changes = Some(Changes::of(index));
                let mut price = Bounds::exactly(1);
                lowerer.make(family, &mut |_, paid| price = paid.bounds);
                study = lowerer.changes.take().map(|changes| Study { arguments, price, changes });
            });
            None::<()>
        });
        study
    }

    /// Writes one move whose arguments are bound, and `accept` for when it is not refused.
    fn make(&mut self, family: &Move, accept: &mut dyn FnMut(&mut Self, Num)) {
        let (skip, scratch_used) = (self.code.label(), self.scratch_used);
        family.when.iter().for_each(|when| self.jump_if(when, false, skip));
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

    /// Stores a narrow child's words at `address`, with zeros up to `words`.
    fn store_child(&mut self, address: Operand, words: usize) {
        let StateWords::Narrow { child, .. } = &self.state else { return };
        (0..words).for_each(|word| {
            self.code.store(
                address,
                word as i64,
                child.get(word).map_or(0.into(), |&bits| Operand::from(bits)),
            )
        });
    }

    fn children(&mut self, namings: &[Naming], narrow_words: Option<usize>) {
        let ([out, count, room], full) = (EXTRA, self.code.label());
        self.enter_state(STATE.into());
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
                // The count starts below zero if some children are to be skipped.
                let (words, position) =
                    (narrow_words.unwrap_or(0), lowerer.code.op(Op::Max, count, 0));
                let offset = lowerer.code.op(Op::Mul, position, 8 * (words as i64 + 2));
                let record = lowerer.code.op(Op::Add, out, offset);
                lowerer.store_child(record, words);
                lowerer.code.store(record, words as i64, price.at);
                lowerer.code.store(record, words as i64 + 1, label);
                lowerer.code.update(count, Op::Add, 1);
                lowerer.code.jump_on(Op::Equal, count, room, true, full);
            };
            self.each_move(family, &family.arguments, &mut |lowerer| {
                lowerer.make(family, &mut accept)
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
                lowerer.store_child(out.into(), words);
                lowerer.code.update(out, Op::Add, 8 * words as i64);
                lowerer.code.jump_on(Op::Equal, out, out_end, true, full);
                lowerer.code.place(done);
            };
            self.each_move_of_all(family, words, &mut |lowerer| lowerer.make(family, &mut accept));
        }
        self.code.place(full);
        self.code.store(SCRATCH, 0, goals);
        self.code.leave(out);
    }

    /// Writes `body` for each of the parents in turn, with its address.
    fn each_parent(&mut self, words: usize, body: impl FnOnce(&mut Self, Operand)) {
        let next = self.code.variable(STATE);
        self.repeat(1, |lowerer, done| {
            let parent = lowerer.code.get(next);
            lowerer.code.jump_on(Op::Equal, parent, EXTRA[1], true, done);
            lowerer.code.update(next, Op::Add, 8 * words as i64);
            lowerer.enter_copied_state(parent);
            body(lowerer, parent);
        });
    }

    /// Writes `round` for each move of a family from each of the parents, in any order.
    ///
    /// A loop over the members of a set ends at a moment that the processor cannot predict. So where
    /// the first argument is a narrow set, parents wait in a queue with the members that they have
    /// left, and each turn takes one member.
    fn each_move_of_all(&mut self, family: &Move, words: usize, round: &mut dyn FnMut(&mut Self)) {
        let queued = self.attempt(|lowerer| {
            let [Clause::For(pattern, Items::Of(set @ Expr { ty: Type::Set, .. })), rest @ ..] =
                family.arguments.as_slice()
            else {
                return None;
            };
            let queue = lowerer.scratch(2 * (64 * crate::native::BULK_PARENTS + 1));
            let queue = lowerer.code.address(SCRATCH, queue);
            let (head, tail, mut end) =
                (lowerer.code.variable(queue), lowerer.code.variable(queue), None);
            let enqueue = |lowerer: &mut Self, parent: Operand, members: Operand| {
                lowerer.code.store(tail, 0, parent);
                lowerer.code.store(tail, 1, members);
                let after = lowerer.code.op(Op::Add, tail, 16);
                let moved = lowerer.code.select(members, after, tail);
                lowerer.code.set(tail, moved);
            };
            lowerer.each_parent(words, |lowerer, parent| match lowerer.value(set) {
                Val::Set(members) if members.end <= 64 && members.known().is_none() => {
                    enqueue(lowerer, parent, members.word(0));
                    end = Some(members.end);
                }
                _ => (),
            });
            let bounds = Bounds::new(0, end? - 1);
            lowerer.repeat(64, |lowerer, done| {
                lowerer.code.jump_on(Op::Equal, head, tail, true, done);
                let (parent, members) =
                    (lowerer.code.load(head, 0, false), lowerer.code.load(head, 1, false));
                lowerer.code.update(head, Op::Add, 16);
                let left = lowerer.code.variable(members);
                let member = lowerer.take_lowest(left);
                enqueue(lowerer, parent, left.into());
                lowerer.enter_copied_state(parent);
                lowerer.bind(pattern, Num::new(member, bounds).into());
                lowerer.each_move(family, rest, round);
            });
            Some(())
        });
        if queued.is_none() {
            self.each_parent(words, |lowerer, _| {
                lowerer.each_move(family, &family.arguments, round)
            });
        }
    }

    /// Puts the value of the goal or the estimate in the first word of scratch memory.
    fn measure(&mut self, expr: &Expr) {
        if expr.ty == Type::Bool {
            // A goal nearly always fails at its first condition.
            self.eagerness = 8;
        }
        self.enter_state(STATE.into());
        let value = self.value(expr).num();
        self.code.store(SCRATCH, 0, value.at);
        self.code.leave(0);
    }
}
