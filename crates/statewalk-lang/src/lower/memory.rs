//! Reads and writes values in tables, scratch memory and registers.

use std::sync::Arc;

use super::ir::{Op, Operand, SCRATCH};
use super::shape::{Bounds, Shape, set_words};
use super::state::Side;
use super::values::{Address, Life, Members, Num, Val, View};
use super::{Constant, Lowerer};
use crate::evaluate::Value;
use crate::limits::LIST_WORDS;

impl Lowerer<'_> {
    /// The index of that many unused words of scratch memory.
    pub(super) fn scratch(&mut self, words: usize) -> i64 {
        if self.scratch_used.saturating_add(words) > LIST_WORDS {
            self.too_large();
            return 0;
        }
        self.scratch_used += words;
        self.scratch_words = self.scratch_words.max(self.scratch_used);
        (self.scratch_used - words) as i64
    }

    fn too_large(&mut self) {
        self.fail(None, format!("a list could be larger than the limit of {LIST_WORDS} numbers, or has no bound on its length"));
    }

    /// A place for a value: registers, unless it is a list.
    pub(super) fn slot(&mut self, shape: Shape, life: Life) -> View {
        if matches!(shape, Shape::List(..)) {
            return self.in_scratch(shape, life);
        }
        View {
            address: Address::Registers((0..shape.words()).map(|_| self.code.register()).collect()),
            shape,
        }
    }

    pub(super) fn in_scratch(&mut self, shape: Shape, life: Life) -> View {
        View {
            address: Address::Memory {
                base: SCRATCH.into(),
                index: self.scratch(shape.words()).into(),
                life,
            },
            shape,
        }
    }

    /// The address of a view of memory.
    pub(super) fn address_of(&mut self, view: &View) -> Operand {
        let Address::Memory { base, index, .. } = view.address else {
            unreachable!("it was made in scratch")
        };
        self.code.address(base, index)
    }

    pub(super) fn constant_entry(&mut self, items: &Arc<Vec<Value>>) -> &mut Constant {
        self.shared.constants.entry(Arc::as_ptr(items)).or_insert_with(|| Constant {
            _items: items.clone(),
            shape: Shape::list(items.iter().map(Shape::of)),
            table: None,
        })
    }

    /// The value in memory, so that an index need not be constant.
    pub(super) fn in_memory(&mut self, value: &Val) -> View {
        match value {
            Val::View(view) => view.clone(),
            Val::Constants(items) => {
                let Constant { shape, table: address, .. } = self.constant_entry(items);
                let (shape, address) = (shape.clone(), *address);
                let base = address.unwrap_or_else(|| self.table(items, &shape));
                View {
                    shape,
                    address: Address::Memory {
                        base: base.into(),
                        index: 0.into(),
                        life: Life::Fixed,
                    },
                }
            }
            _ => self.copy_to_scratch(value),
        }
    }

    fn table(&mut self, items: &Arc<Vec<Value>>, shape: &Shape) -> i64 {
        let mut words = Vec::new();
        if shape.words() > LIST_WORDS {
            self.too_large();
        } else {
            shape.encode(&Value::List(items.clone()), &mut words);
        }
        self.shared.tables.push(words.into());
        let address =
            self.shared.tables[self.shared.tables.len() - 1].as_ptr().expose_provenance() as i64;
        *self.constant_entry(items).table.insert(address)
    }

    pub(super) fn copy_to_scratch(&mut self, value: &Val) -> View {
        let shape = self.shape(value);
        let copy = self.in_scratch(shape, Life::Temporary);
        self.write(&copy, value);
        copy
    }

    /// The value as it is now, whatever is assigned later.
    pub(super) fn snapshot(&mut self, value: Val) -> Val {
        match &value {
            Val::Items(items) => {
                Val::Items(items.iter().map(|item| self.snapshot(item.clone())).collect())
            }
            Val::View(View {
                address:
                    Address::Memory { life: Life::Fixed | Life::Temporary, .. }
                    | Address::State { side: Side::Parent, .. },
                ..
            }) => value,
            Val::View(_) if value.is_set() => Val::Set(self.members(&value)),
            Val::View(_) => Val::View(self.copy_to_scratch(&value)),
            _ => value,
        }
    }

    /// The word at `offset` of a view's value.
    pub(super) fn load(&mut self, view: &View, offset: impl Into<Operand>) -> Operand {
        match (&view.address, offset.into()) {
            (&Address::Memory { base, index, life }, offset) => {
                let index = self.code.op(Op::Add, index, offset);
                self.code.load(base, index, life == Life::Fixed)
            }
            (Address::Registers(registers), offset) => {
                let words: Vec<_> = registers.iter().map(|&register| register.into()).collect();
                let word = self.code.pick(&words, offset);
                self.code.variable(word).into()
            }
            (&Address::State { side, variable, item }, offset) => {
                self.load_item(side, variable, item, offset)
            }
        }
    }

    pub(super) fn store(&mut self, view: &View, offset: usize, word: Operand) {
        match &view.address {
            &Address::Memory { base, index, .. } => {
                let index = self.code.op(Op::Add, index, offset as i64);
                self.code.store(base, index, word);
            }
            Address::Registers(registers) => self.code.set(registers[offset], word),
            &Address::State { variable, item, .. } => {
                self.store_item(variable, item, (offset as i64).into(), word)
            }
        }
    }

    /// Loads a view's value, unless it is a list or a wide set.
    pub(super) fn read(&mut self, view: View) -> Val {
        match view.shape {
            Shape::Scalar(bounds) => Num::new(self.load(&view, 0), bounds).into(),
            Shape::Range(first, last) => Val::Range(
                Num::new(self.load(&view, 0), first),
                Num::new(self.load(&view, 1), last),
            ),
            Shape::Set(end) if end <= 64 || matches!(view.address, Address::Registers(_)) => {
                Val::Set(self.members(&Val::View(view)))
            }
            Shape::Set(_) | Shape::List(..) => Val::View(view),
            Shape::Nothing => Val::NOTHING,
        }
    }

    /// A set in registers.
    pub(super) fn members(&mut self, set: &Val) -> Members {
        match set {
            Val::Set(members) => members.clone(),
            Val::View(View { shape: Shape::Set(end), address: Address::Registers(registers) }) => {
                Members::new(
                    registers.iter().map(|&register| self.code.get(register)).collect(),
                    *end,
                )
            }
            Val::View(view @ View { shape: Shape::Set(end), .. }) => Members::new(
                (0..set_words(*end) as i64).map(|word| self.load(view, word)).collect(),
                *end,
            ),
            _ => Members::new(Vec::new(), 0),
        }
    }

    /// Stores a value. A variable checks that it fits; any other view must be known to cover it.
    pub(super) fn write(&mut self, view: &View, value: &Val) {
        if self.is_futile(None) {
            return;
        }
        if let Address::State { variable, .. } = view.address {
            self.check_fits(variable, &view.shape, value);
        }
        match (&view.shape, value) {
            (Shape::Scalar(_), _) => self.store(view, 0, value.num().at),
            (Shape::Range(..), Val::Range(first, last)) => [first, last]
                .iter()
                .enumerate()
                .for_each(|(word, end)| self.store(view, word, end.at)),
            (Shape::Set(end), _) => {
                let members = self.members(value);
                (0..set_words(*end)).for_each(|word| self.store(view, word, members.word(word)));
            }
            (Shape::List(room, _), _) => {
                let len = self.list_len(value);
                if room.lo != room.hi {
                    self.store(view, 0, len.at);
                }
                let len = Num::new(
                    len.at,
                    Bounds::new(len.bounds.lo.min(room.hi), len.bounds.hi.min(room.hi)),
                );
                let mut copy = |lowerer: &mut Self, position, item: Val| {
                    let target = lowerer.item_view(view, position);
                    lowerer.write(&target, &item);
                };
                match value {
                    // A loop would first have to write them to memory.
                    Val::Items(items) => {
                        (0..room.hi).zip(items.iter()).for_each(|(position, item)| {
                            copy(self, Num::exactly(position), item.clone())
                        })
                    }
                    _ => self.each_position(value, len, &mut copy),
                }
            }
            _ => (),
        }
    }
}
