//! Sums, extremes, comprehensions and quantifiers, and other places where several values meet.

use super::ir::{FAULT, Op};
use super::shape::{Bounds, Shape};
use super::values::{Life, Members, Num, Val};
use super::{Arrival, Lowerer};
use crate::limits::SET_MEMBERS;
use crate::program::{Clause, Expr, Reduction};

/// Writes code that gives its second argument each truth that must hold.
pub(super) type Conditions<'c, 'a> =
    dyn FnMut(&mut Lowerer<'a>, &mut dyn FnMut(&mut Lowerer<'a>, Num)) + 'c;

impl<'a> Lowerer<'a> {
    /// Whether all the conditions hold. None is evaluated after one has failed, unless harmlessly.
    pub(super) fn all(&mut self, conditions: &mut Conditions<'_, 'a>) -> Num {
        let gathered = self.speculate(|lowerer| {
            let mut all = Num::exactly(1);
            conditions(lowerer, &mut |lowerer, truth| all = lowerer.both(all, truth));
            all
        });
        gathered.unwrap_or_else(|| {
            let (holds, done) = (self.code.variable(0), self.code.label());
            conditions(self, &mut |lowerer, truth| lowerer.code.jump_if(truth.at, false, done));
            self.code.set(holds, 1);
            self.code.place(done);
            Num::truth(holds)
        })
    }

    /// Notes that `value` arrives here, and that control goes on at the end of the [`join`](Self::join).
    pub(super) fn arrive(&mut self, value: Val) {
        if !self.is_abandoned() {
            let hole = self.code.hole();
            self.arrivals.push(Arrival { hole, value, times: 1, is_certain: false });
            self.code.effects += 1;
        }
        self.code.is_live = false;
    }

    /// The value that arrives, by whichever way `write`'s code takes.
    pub(super) fn join(&mut self, write: impl FnOnce(&mut Self)) -> Val {
        let first = self.arrivals.len();
        write(self);
        let arrivals = self.arrivals.split_off(first);
        let shape = Shape::join_all(arrivals.iter().map(|arrival| self.shape(&arrival.value)));
        let (slot, done) = (self.slot(shape, Life::Temporary), self.code.label());
        for Arrival { hole, value, .. } in arrivals {
            self.fill(hole, |lowerer| {
                lowerer.write(&slot, &value);
                lowerer.code.jump(done);
            });
        }
        self.code.place(done);
        self.read(slot)
    }

    pub(super) fn reduce(&mut self, reduction: Reduction, clauses: &[Clause], item: &Expr) -> Val {
        if let Reduction::All | Reduction::Any = reduction {
            let flip = |lowerer: &mut Self, truth| {
                if reduction == Reduction::Any { lowerer.not(truth) } else { truth }
            };
            let holds = self.all(&mut |lowerer, require| {
                lowerer.each(clauses, &mut |lowerer| {
                    let truth = lowerer.value(item).num();
                    let truth = flip(lowerer, truth);
                    require(lowerer, truth);
                });
            });
            return flip(self, holds).into();
        }
        let before = self.code.hole();
        let arrivals = self.gather(reduction, clauses, item);
        if self.is_abandoned() {
            return Val::NOTHING;
        }
        if arrivals.iter().all(|arrival| arrival.is_certain) {
            return self.reduce_values(
                reduction,
                arrivals.into_iter().map(|arrival| arrival.value).collect(),
            );
        }
        match reduction {
            Reduction::List => self.collect_list(before, arrivals),
            Reduction::Set => self.collect_set(before, arrivals),
            Reduction::Min => self.collect_extreme(Op::Min, before, arrivals),
            Reduction::Max => self.collect_extreme(Op::Max, before, arrivals),
            _ => self.collect_sum(before, arrivals),
        }
    }

    fn gather(&mut self, reduction: Reduction, clauses: &[Clause], item: &Expr) -> Vec<Arrival> {
        let (first, loops, filters) = (self.arrivals.len(), self.rounds.len(), self.filters);
        let value = |lowerer: &mut Self| {
            let value = lowerer.value(item);
            if reduction == Reduction::Count { Num::exactly(1).into() } else { value }
        };
        // A sum can add 0 for what its last filter rejects, and so do without a branch.
        let (clauses, filter) = match (reduction, clauses) {
            (Reduction::Sum | Reduction::Count, [others @ .., Clause::If(filter)]) => {
                (others, Some(filter))
            }
            _ => (clauses, None),
        };
        self.each(clauses, &mut |lowerer| {
            let value = match filter {
                Some(filter) => lowerer.choose(filter, &value, &|_| Num::exactly(0).into()),
                None => value(lowerer),
            };
            if !lowerer.is_abandoned() {
                let is_certain = lowerer.rounds.len() == loops && lowerer.filters == filters;
                let arrival = Arrival {
                    hole: lowerer.code.hole(),
                    value,
                    times: lowerer.rounds_since(loops),
                    is_certain,
                };
                lowerer.arrivals.push(arrival);
            }
        });
        self.arrivals.split_off(first)
    }

    pub(super) fn reduce_values(&mut self, reduction: Reduction, values: Vec<Val>) -> Val {
        let numbers = values.iter().map(Val::num);
        match reduction {
            Reduction::List => Val::list(values),
            Reduction::Set => Val::Set(numbers.fold(Members::new(Vec::new(), 0), |set, member| {
                let single = self.singleton(member);
                self.combine(Op::Or, &set, &single)
            })),
            Reduction::Min | Reduction::Max => {
                let op = if reduction == Reduction::Min { Op::Min } else { Op::Max };
                let extreme = numbers.reduce(|one, other| self.extreme(op, one, other));
                self.code.jump_if(i64::from(extreme.is_none()).into(), true, FAULT);
                extreme.map_or(Val::NOTHING, Val::Num)
            }
            _ => numbers.fold(Num::exactly(0), |sum, term| self.exact(Op::Add, sum, term)).into(),
        }
    }

    fn collect_sum(&mut self, before: super::Hole, arrivals: Vec<Arrival>) -> Val {
        let extreme = |end: fn(Bounds) -> i64| {
            arrivals.iter().fold(0i128, |sum, arrival| {
                sum.saturating_add(
                    i128::from(end(arrival.value.num().bounds)) * i128::from(arrival.times),
                )
            })
        };
        let (bounds, fits) =
            Bounds::around([extreme(|term| term.lo.min(0)), extreme(|term| term.hi.max(0))]);
        let sum = self.code.register();
        self.fill(before, |lowerer| lowerer.code.set(sum, 0));
        for Arrival { hole, value, .. } in arrivals {
            self.fill(hole, |lowerer| {
                let (code, term) = (&mut lowerer.code, value.num().at);
                let total = if fits {
                    code.op(Op::Add, sum, term)
                } else {
                    code.checked(Op::Add, sum.into(), term)
                };
                code.set(sum, total);
            });
        }
        Num::new(sum, bounds).into()
    }

    fn collect_extreme(&mut self, op: Op, before: super::Hole, arrivals: Vec<Arrival>) -> Val {
        let bounds = arrivals
            .iter()
            .map(|arrival| arrival.value.num().bounds)
            .reduce(Bounds::join)
            .unwrap_or(Bounds::ANY);
        let (extreme, has_any) = (self.code.register(), self.code.register());
        self.fill(before, |lowerer| {
            lowerer.code.set(extreme, if op == Op::Min { bounds.hi } else { bounds.lo });
            lowerer.code.set(has_any, 0);
        });
        for Arrival { hole, value, .. } in arrivals {
            self.fill(hole, |lowerer| {
                lowerer.code.update(extreme, op, value.num().at);
                lowerer.code.set(has_any, 1);
            });
        }
        self.code.jump_if(has_any.into(), false, FAULT);
        Num::new(extreme, bounds).into()
    }

    fn collect_set(&mut self, before: super::Hole, arrivals: Vec<Arrival>) -> Val {
        let highest =
            arrivals.iter().map(|arrival| arrival.value.num().bounds.hi).max().unwrap_or(0);
        let set = self.slot(Shape::Set(highest.clamp(0, SET_MEMBERS - 1) + 1), Life::Temporary);
        self.fill(before, |lowerer| lowerer.write(&set, &Val::Set(Members::new(Vec::new(), 0))));
        for Arrival { hole, value, .. } in arrivals {
            self.fill(hole, |lowerer| {
                let (old, single) =
                    (lowerer.members(&Val::View(set.clone())), lowerer.singleton(value.num()));
                let new = lowerer.combine(Op::Or, &old, &single);
                lowerer.write(&set, &Val::Set(new));
            });
        }
        self.read(set)
    }

    fn collect_list(&mut self, before: super::Hole, arrivals: Vec<Arrival>) -> Val {
        let most = arrivals
            .iter()
            .fold(0u64, |sum, arrival| sum.saturating_add(arrival.times))
            .min(i64::MAX as u64) as i64;
        let item = Shape::join_all(arrivals.iter().map(|arrival| self.shape(&arrival.value)));
        let list =
            self.slot(Shape::List(Bounds::new(0, most.max(1)), Box::new(item)), Life::Temporary);
        let len = self.code.register();
        self.fill(before, |lowerer| lowerer.code.set(len, 0));
        for Arrival { hole, value, .. } in arrivals {
            self.fill(hole, |lowerer| {
                let position = Num::new(lowerer.code.get(len), Bounds::new(0, most - 1));
                let target = lowerer.item_view(&list, position);
                lowerer.write(&target, &value);
                lowerer.code.update(len, Op::Add, 1);
            });
        }
        self.store(&list, 0, len.into());
        Val::View(list)
    }
}
