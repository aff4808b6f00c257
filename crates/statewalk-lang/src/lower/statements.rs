//! Lowers statements.

use super::ir::Op;
use super::shape::{Bounds, Shape};
use super::values::{Address, Life, Num, Val, View};
use super::{Binding, Lowerer};
use crate::program::{Binary, Clause, Expr, ExprKind, Leaf, Place, Root, Statement};

impl Lowerer<'_> {
    pub(super) fn block(&mut self, block: &[Statement]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        if self.is_abandoned() {
            return;
        }
        match statement {
            Statement::Let(pattern, value, assigned) => {
                let value = self.value(value);
                let value = self.snapshot(value);
                self.bind(pattern, value);
                assigned.iter().for_each(|&local| {
                    self.make_slot((std::ptr::from_ref(statement).addr(), local))
                });
            }
            Statement::Assign(assignments) => self.assign(assignments),
            Statement::If(branches, otherwise) => {
                let done = self.code.label();
                for (condition, block) in branches {
                    let next = self.code.label();
                    self.jump_if(condition, false, next);
                    self.block(block);
                    self.code.jump(done);
                    self.code.place(next);
                }
                self.block(otherwise);
                self.code.place(done);
            }
            Statement::For(Clause::For(pattern, items), body) => {
                let ((whole, sizes), done) = (self.loop_source(items), self.code.label());
                let whole = self.snapshot(whole);
                self.each_item(&whole, sizes.as_ref(), &mut |lowerer, item| {
                    let next = lowerer.code.label();
                    lowerer.bind(pattern, item);
                    lowerer.exits.push([done, next]);
                    lowerer.block(body);
                    lowerer.exits.pop();
                    lowerer.code.place(next);
                });
                self.code.place(done);
            }
            Statement::For(Clause::If(_), _) => unreachable!("a loop has no filter"),
            Statement::Break => self.code.jump(self.exits[self.exits.len() - 1][0]),
            Statement::Continue => self.code.jump(self.exits[self.exits.len() - 1][1]),
            Statement::Return(result) => {
                let result = self.value(result);
                self.arrive(result);
            }
            Statement::Require(condition) => self.jump_if(condition, false, self.refusal),
        }
    }

    /// Gives a local that has just been bound a place where it can be assigned.
    fn make_slot(&mut self, site: super::Site) {
        let Binding::Value(value) = self.binding(site.1).clone() else { return };
        let shape = self.shape(&value);
        let shape =
            self.shared.guesses.get(&site).map_or(shape.clone(), |guess| guess.join(&shape));
        let slot = self.slot(shape, Life::Changing);
        self.write(&slot, &value);
        *self.binding(site.1) = Binding::Slot(slot, site);
    }

    fn assign(&mut self, assignments: &[(Place, Expr)]) {
        assignments.iter().for_each(|(place, value)| self.note_change(place, value));
        if let [(place, value)] = assignments
            && self.change_member(place, value).is_some()
        {
            return;
        }
        let value = |(_, value): &(Place, Expr)| match self.value(value) {
            // Copying one part of an array to another, item by item, cannot spoil what is yet to be copied.
            view @ Val::View(View { address: Address::State { .. }, .. })
                if assignments.len() == 1 =>
            {
                view
            }
            value => self.snapshot(value),
        };
        let values: Vec<_> = assignments.iter().map(value).collect();
        let indices = |(place, _): &(Place, Expr)| {
            place.indices.iter().map(|index| self.value(index).num()).collect()
        };
        let indices: Vec<Vec<_>> = assignments.iter().map(indices).collect();
        for (((place, _), value), indices) in assignments.iter().zip(values).zip(indices) {
            self.store_in(place.root, &indices, &value);
        }
    }

    fn store_in(&mut self, root: Root, indices: &[Num], value: &Val) {
        let (whole, site) = match root {
            Root::Variable(variable) => (self.variable_view(variable), None),
            Root::Local(local) => match self.binding(local).clone() {
                Binding::Slot(view, site) => (view, Some(site)),
                Binding::Value(_) | Binding::Ramp(_) => return,
            },
        };
        let target = indices.iter().fold(whole.clone(), |list, &index| {
            let position = self.check_index(&Val::View(list.clone()), index);
            self.item_view(&list, position)
        });
        let needed = self.shape(value);
        match site {
            _ if self.is_abandoned() => (),
            Some(site) if target.shape.join(&needed) != target.shape => {
                let wider = whole.shape.widen(&with_item(&whole.shape, indices.len(), needed));
                self.shared
                    .guesses
                    .entry(site)
                    .and_modify(|guess| *guess = guess.join(&wider))
                    .or_insert(wider);
                self.has_guessed_wrong = true;
            }
            _ => self.write(&target, value),
        }
    }

    /// Lowers `s |= {x}` or `s -= {x}` on a wide set variable to a change of one word.
    fn change_member(&mut self, place: &Place, value: &Expr) -> Option<()> {
        let (
            Root::Variable(variable),
            ExprKind::Binary(operator @ (Binary::BitOr | Binary::Subtract), operands),
        ) = (place.root, &value.kind)
        else {
            return None;
        };
        let (ExprKind::Set(members), Leaf::Set(least, most @ 64..)) =
            (&operands[1].kind, self.program.variables[variable].leaf)
        else {
            return None;
        };
        let ([member], true) = (members.as_slice(), operands[0].span == place.span) else {
            return None;
        };
        self.attempt(|lowerer| {
            let (Val::View(set), member) =
                (lowerer.value(&operands[0]), lowerer.value(member).num())
            else {
                return None;
            };
            let Address::State { item, .. } = set.address else { return None };
            let (op, member) = match operator {
                Binary::BitOr => (Op::Or, lowerer.within(member, least, most)),
                _ => (
                    Op::AndNot,
                    Some(member).filter(|member| {
                        member.bounds.join(Bounds::new(0, most)) == Bounds::new(0, most)
                    })?,
                ),
            };
            let (position, bit) = (
                lowerer.code.op(Op::ShiftRight, member.at, 6),
                lowerer.code.op(Op::ShiftLeft, 1, member.at),
            );
            let old = lowerer.load(&set, position);
            let new = lowerer.code.op(op, old, bit);
            lowerer.store_item(variable, item, position, new);
            Some(())
        })
    }
}

/// `whole`, with `item` as the shape of its items `depth` levels down.
fn with_item(whole: &Shape, depth: usize, item: Shape) -> Shape {
    match whole {
        Shape::List(len, inner) if depth > 0 => {
            Shape::List(*len, Box::new(with_item(inner, depth - 1, item)))
        }
        _ => item,
    }
}
