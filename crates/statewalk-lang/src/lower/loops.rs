//! Loops: unrolled if they are short and their length is known.

use super::ir::{CONTEXT, Helper, Label, Op, STOP};
use super::shape::{Bounds, Shape};
use super::state::Side;
use super::values::{Life, Members, Num, Val};
use super::{Binding, Lowerer};
use crate::evaluate::items_of;
use crate::program::{Clause, Items, Pattern};

/// The rounds of long loops between two looks at the limits.
pub(super) const POLL_EVERY: i64 = 1 << 14;
const MOST_UNROLLED_ROUNDS: usize = 64;
/// The most instructions for one unrolled loop, and for a function that may still unroll more.
const MOST_UNROLLED: usize = 6000;
const UNROLLING_ENDS: usize = 9000;
const UNROLLING_EFFORT: usize = 500_000;

type Body<'b, 'a> = dyn FnMut(&mut Lowerer<'a>, Val) + 'b;

impl<'a> Lowerer<'a> {
    /// Writes `round` for each way to satisfy `clauses`.
    pub(super) fn each(&mut self, clauses: &[Clause], round: &mut dyn FnMut(&mut Self)) {
        match clauses {
            _ if self.is_abandoned() => (),
            [] => round(self),
            [Clause::If(condition), rest @ ..] => {
                let (skip, effects) = (self.code.label(), self.code.effects);
                self.jump_if(condition, false, skip);
                let may_skip = usize::from(self.code.effects > effects);
                self.filters += may_skip;
                self.each(rest, round);
                self.filters -= may_skip;
                self.code.place(skip);
            }
            [Clause::For(pattern, items), rest @ ..] => {
                let (whole, sizes) = self.loop_source(items);
                self.each_item(&whole, sizes.as_ref(), &mut |lowerer, item| {
                    lowerer.bind(pattern, item);
                    lowerer.each(rest, round);
                });
            }
        }
    }

    /// What a loop goes over, and if that is subsets, their sizes.
    pub(super) fn loop_source(&mut self, items: &Items) -> (Val, Option<Val>) {
        match items {
            Items::Of(whole) => (self.value(whole), None),
            Items::Subsets(whole, sizes) => (self.value(whole), Some(self.value(sizes))),
        }
    }

    pub(super) fn bind(&mut self, pattern: &Pattern, value: Val) {
        match pattern {
            Pattern::Bind(local) => *self.binding(*local) = Binding::Value(value),
            Pattern::Unpack(parts, _) => {
                let len = self.list_len(&value);
                self.within(len, parts.len() as i64, parts.len() as i64);
                for (position, part) in (0..).zip(parts) {
                    let item = self.item(&value, Num::exactly(position));
                    self.bind(part, item);
                }
            }
        }
    }

    pub(super) fn each_item(&mut self, whole: &Val, sizes: Option<&Val>, body: &mut Body<'_, 'a>) {
        if self.is_abandoned() {
            return;
        }
        if !whole.is_set() && !matches!(whole, Val::Range(..)) {
            let len = self.list_len(whole);
            return self.each_position(whole, len, &mut |lowerer, _, item| body(lowerer, item));
        }
        let known_sizes = sizes.map(Val::known);
        if let (Some(known), None | Some(Some(_))) = (whole.known(), &known_sizes) {
            let items: Vec<_> = items_of(&known, known_sizes.flatten().as_ref())
                .take(MOST_UNROLLED_ROUNDS + 1)
                .collect();
            if self
                .unroll(items.len(), &mut |lowerer, round| body(lowerer, Val::from(&items[round])))
            {
                return;
            }
        }
        match (whole, sizes) {
            (&Val::Range(first, last), _) => {
                self.each_number(first, last, &mut |lowerer, number| body(lowerer, number.into()))
            }
            (_, Some(&Val::Range(least, most))) => self.each_subset(whole, least, most, body),
            _ => self.each_member(whole, body),
        }
    }

    /// Writes `body` for each of the first `len` positions of a list, with its item.
    pub(super) fn each_position(
        &mut self,
        list: &Val,
        len: Num,
        body: &mut dyn FnMut(&mut Self, Num, Val),
    ) {
        let mut visit = |lowerer: &mut Self, list: &Val, position: Num| {
            let item = lowerer.item(list, position);
            body(lowerer, position, item);
        };
        let mut visit_known =
            |lowerer: &mut Self, round: usize| visit(lowerer, list, Num::exactly(round as i64));
        if len.bounds.hi == 0
            || self.is_abandoned()
            || len.known().is_some_and(|len| self.unroll(len as usize, &mut visit_known))
        {
            return;
        }
        let (list, last) =
            (Val::View(self.in_memory(list)), self.exact(Op::Sub, len, Num::exactly(1)));
        self.each_number(Num::exactly(0), last, &mut |lowerer, position| {
            visit(lowerer, &list, position)
        });
    }

    /// Whether the function is still so short that code may be added just to save time.
    pub(super) fn can_afford_more(&self) -> bool {
        self.code.size < UNROLLING_ENDS && self.effort <= UNROLLING_EFFORT
    }

    /// Writes out `rounds` rounds, unless that would be too long.
    fn unroll(&mut self, rounds: usize, round: &mut dyn FnMut(&mut Self, usize)) -> bool {
        if rounds <= 1 {
            (0..rounds).for_each(|only| round(self, only));
            return true;
        }
        if rounds > MOST_UNROLLED_ROUNDS || !self.may_unroll || self.effort > UNROLLING_EFFORT {
            return false;
        }
        let start = self.code.size;
        // The moves of a family are worth more room than a loop inside one.
        let most = if self.expressions_open > 0 || self.side == Side::Child {
            MOST_UNROLLED / 4
        } else {
            MOST_UNROLLED
        };
        let room = most.min(UNROLLING_ENDS.saturating_sub(start)).max(40);
        let write = |lowerer: &mut Self| {
            (0..rounds).try_for_each(|done| {
                round(lowerer, done);
                ((lowerer.code.size - start) * rounds <= room * (done + 1)).then_some(())
            })
        };
        self.attempt(write).is_some()
    }

    /// Writes a loop of at most `rounds` rounds. `round` jumps to the label to end it.
    pub(super) fn repeat(&mut self, rounds: u64, round: impl FnOnce(&mut Self, Label)) {
        let (head, done) = (self.code.loop_head(), self.code.label());
        self.rounds.push(rounds);
        if self.rounds_since(0) > POLL_EVERY as u64 {
            let has_fuel = self.code.label();
            self.code.update(self.fuel, Op::Sub, 1);
            self.code.jump_if(self.fuel.into(), true, has_fuel);
            self.code.set(self.fuel, POLL_EVERY);
            let must_stop = self.code.call(Helper::Poll, vec![CONTEXT.into()]);
            self.code.jump_if(must_stop, true, STOP);
            self.code.place(has_fuel);
        }
        round(self, done);
        self.code.jump(head);
        self.rounds.pop();
        self.code.place(done);
    }

    /// The most times that this point is reached for each time that the loop at `level` is.
    pub(super) fn rounds_since(&self, level: usize) -> u64 {
        self.rounds[level..].iter().fold(1, |product, &rounds| product.saturating_mul(rounds))
    }

    fn each_number(&mut self, first: Num, last: Num, body: &mut dyn FnMut(&mut Self, Num)) {
        if last.bounds.hi < first.bounds.lo {
            return;
        }
        let (next, bounds) =
            (self.code.variable(first.at), Bounds::new(first.bounds.lo, last.bounds.hi));
        // Counting on from the greatest integer would wrap around.
        let was_last = (bounds.hi == i64::MAX).then(|| self.code.variable(0));
        self.repeat(bounds.hi.abs_diff(bounds.lo).saturating_add(1), |lowerer, done| {
            let number = lowerer.code.get(next);
            lowerer.code.jump_on(Op::Less, last.at, number, true, done);
            if let Some(was_last) = was_last {
                lowerer.code.jump_if(was_last.into(), true, done);
                let is_last = lowerer.code.op(Op::Equal, number, last.at);
                lowerer.code.set(was_last, is_last);
            }
            lowerer.code.update(next, Op::Add, 1);
            body(lowerer, Num::new(number, bounds));
        });
    }

    fn each_member(&mut self, set: &Val, body: &mut Body<'_, 'a>) {
        let Members { words, end } = self.members(set);
        let wide = (words.len() > 1).then(|| self.in_memory(set));
        let (rest, position) = (self.code.variable(words[0]), self.code.variable(0));
        self.repeat(end as u64, |lowerer, done| {
            if let Some(wide) = &wide {
                let (retry, found) = (lowerer.code.loop_head(), lowerer.code.label());
                lowerer.code.jump_if(rest.into(), true, found);
                lowerer.code.update(position, Op::Add, 1);
                lowerer.code.jump_on(Op::Equal, position, words.len() as i64, true, done);
                let word = lowerer.load(wide, position);
                lowerer.code.set(rest, word);
                lowerer.code.jump(retry);
                lowerer.code.place(found);
            } else {
                lowerer.code.jump_if(rest.into(), false, done);
            }
            let base =
                if wide.is_some() { lowerer.code.op(Op::Mul, position, 64) } else { 0.into() };
            let bit = lowerer.take_lowest(rest);
            let member = lowerer.code.op(Op::Add, base, bit);
            body(lowerer, Num::new(member, Bounds::new(0, end - 1)).into());
        });
    }

    /// Clears the lowest one bit of `rest`, and returns its position.
    pub(super) fn take_lowest(&mut self, rest: super::ir::Reg) -> super::ir::Operand {
        let (lowest, below) =
            (self.code.op(Op::TrailingZeros, rest, 0), self.code.op(Op::Sub, rest, 1));
        self.code.update(rest, Op::And, below);
        lowest
    }

    fn each_subset(&mut self, set: &Val, least: Num, most: Num, body: &mut Body<'_, 'a>) {
        let members = self.members(set);
        let (end, words) = (members.end, (members.words.len() as i64).into());
        let (all, subset) = (
            self.copy_to_scratch(&Val::Set(members)),
            self.in_scratch(Shape::Set(end), Life::Temporary),
        );
        let places = [self.address_of(&all), self.address_of(&subset), words];
        let found =
            self.code.call(Helper::FirstSubset, [&places[..], &[least.at, most.at]].concat());
        let found = self.code.variable(found);
        let ways_to_pick = (end as u64 + 1).saturating_pow(most.bounds.hi.clamp(0, 64) as u32);
        self.repeat(2u64.saturating_pow(end as u32).min(ways_to_pick), |lowerer, done| {
            lowerer.code.jump_if(found.into(), false, done);
            let current = lowerer.members(&Val::View(subset));
            let has_next =
                lowerer.code.call(Helper::NextSubset, [&places[..], &[most.at]].concat());
            lowerer.code.set(found, has_next);
            body(lowerer, Val::Set(current));
        });
    }
}
