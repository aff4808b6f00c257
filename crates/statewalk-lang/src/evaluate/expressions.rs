//! Evaluates expressions and runs loops.

use std::ops::ControlFlow::{self, Break, Continue};

use super::statements::Exit;
use super::{Evaluated, Evaluator, Set, Value, first_subset, mistake, next_subset, value};
use crate::diagnostic::Span;
use crate::limits::LIST_WORDS;
use crate::program::{Binary, Clause, Expr, ExprKind, Items, Pattern, Reduction, Root, Type};

/// What a loop does with each round. Breaking ends all the clauses.
pub(super) type Round<'r, 'a, T> = dyn FnMut(&mut Evaluator<'a>) -> Evaluated<ControlFlow<T>> + 'r;

impl<'a> Evaluator<'a> {
    pub fn value(&mut self, expr: &Expr) -> Evaluated<Value> {
        let failed = |failure| mistake(expr.span, failure);
        Ok(match &expr.kind {
            ExprKind::Constant(value) => value.clone(),
            ExprKind::Read(Root::Variable(variable)) => self.state[*variable].clone(),
            ExprKind::Read(Root::Local(local)) => self.local(*local).clone(),
            ExprKind::List(items) => {
                let list = Value::list(self.values(items)?);
                self.reserve(words_of(&list, LIST_WORDS), expr.span)?;
                list
            }
            ExprKind::Set(members) => {
                let member = |member: &Expr| {
                    value::set_member(self.scalar(member)?)
                        .map_err(|failure| mistake(member.span, failure))
                };
                Value::Set(members.iter().map(member).collect::<Evaluated<_>>()?)
            }
            ExprKind::Index(operands) => {
                let (list, index) = (self.value(&operands[0])?, self.scalar(&operands[1])?);
                list.items()[position(index, list.items().len(), operands[1].span)?].clone()
            }
            ExprKind::Unary(operator, operand) => {
                value::unary(*operator, &self.value(operand)?).map_err(failed)?
            }
            ExprKind::Binary(..) if expr.ty == Type::Int => Value::Scalar(self.scalar(expr)?),
            ExprKind::Binary(operator, operands) => {
                value::binary(*operator, &self.value(&operands[0])?, &self.value(&operands[1])?)
                    .map_err(failed)?
            }
            ExprKind::Test(test, operands) if operands[1].ty == Type::Int => {
                let (left, right) = (self.scalar(&operands[0])?, self.scalar(&operands[1])?);
                value::test(*test, &Value::Scalar(left), &Value::Scalar(right)).into()
            }
            ExprKind::Test(test, operands) => {
                value::test(*test, &self.value(&operands[0])?, &self.value(&operands[1])?).into()
            }
            ExprKind::Choose(parts) => {
                let chosen = if self.holds(&parts[0])? { 1 } else { 2 };
                self.value(&parts[chosen])?
            }
            ExprKind::With(local, parts) => {
                *self.local(*local) = self.value(&parts[0])?;
                self.value(&parts[1])?
            }
            ExprKind::Reduce(reduction, clauses, item) => {
                self.reduce(*reduction, clauses, item, expr.span)?
            }
            ExprKind::Call(function, arguments) => {
                self.step()?;
                let arguments = self.values(arguments)?;
                let caller = std::mem::replace(&mut self.frame, self.locals.len());
                self.locals.extend(arguments);
                let exit = self.run(&function.body);
                self.locals.truncate(std::mem::replace(&mut self.frame, caller));
                let Break(Exit::Return(result)) = exit? else {
                    unreachable!("the checker made sure that it returns")
                };
                result
            }
        })
    }

    /// Tables of constants are mostly arithmetic, which is several times quicker without [`Value`].
    #[inline(always)]
    pub fn scalar(&mut self, expr: &Expr) -> Evaluated<i64> {
        match &expr.kind {
            ExprKind::Constant(value) => Ok(value.scalar()),
            ExprKind::Read(Root::Local(local)) => Ok(self.local(*local).scalar()),
            _ => self.computed_scalar(expr),
        }
    }

    fn computed_scalar(&mut self, expr: &Expr) -> Evaluated<i64> {
        match &expr.kind {
            ExprKind::Binary(operator, operands) if expr.ty == Type::Int => {
                let (left, right) = (self.scalar(&operands[0])?, self.scalar(&operands[1])?);
                value::arithmetic(*operator, left, right)
                    .map_err(|failure| mistake(expr.span, failure))
            }
            ExprKind::Choose(parts) => {
                let chosen = if self.holds(&parts[0])? { 1 } else { 2 };
                self.scalar(&parts[chosen])
            }
            _ => Ok(self.value(expr)?.scalar()),
        }
    }

    pub fn holds(&mut self, condition: &Expr) -> Evaluated<bool> {
        Ok(self.scalar(condition)? != 0)
    }

    fn values(&mut self, exprs: &[Expr]) -> Evaluated<Vec<Value>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn reserve(&self, words: usize, span: Span) -> Evaluated<()> {
        if self.list_words.saturating_add(words) > LIST_WORDS {
            return Err(mistake(
                span,
                format!("this list is larger than the limit of {LIST_WORDS} numbers"),
            ));
        }
        Ok(())
    }

    fn reduce(
        &mut self,
        reduction: Reduction,
        clauses: &[Clause],
        item: &Expr,
        span: Span,
    ) -> Evaluated<Value> {
        let (mut number, mut list, mut set) = (None::<i64>, Vec::new(), Set::default());
        let listed_at = (reduction == Reduction::List).then_some(span);
        let outer_words = self.list_words;
        let decided = self.each_listed(clauses, listed_at, &mut |evaluator| {
            let value = evaluator.value(item)?;
            let (scalar, failed) = (value.scalar(), |failure| mistake(span, failure));
            match reduction {
                Reduction::All | Reduction::Any
                    if (scalar != 0) == (reduction == Reduction::Any) =>
                {
                    return Ok(Break(value));
                }
                Reduction::All | Reduction::Any => (),
                Reduction::Sum => {
                    number = Some(
                        value::binary(Binary::Add, &Value::Scalar(number.unwrap_or(0)), &value)
                            .map_err(failed)?
                            .scalar(),
                    )
                }
                Reduction::Min => number = Some(scalar.min(number.unwrap_or(scalar))),
                Reduction::Max => number = Some(scalar.max(number.unwrap_or(scalar))),
                Reduction::Count => number = Some(number.unwrap_or(0) + 1),
                Reduction::Set => set.insert(value::set_member(scalar).map_err(failed)?),
                Reduction::List => {
                    let words = words_of(&value, LIST_WORDS);
                    evaluator.reserve(words, span)?;
                    evaluator.list_words += words;
                    list.push(value);
                }
            }
            Ok(Continue(()))
        });
        self.list_words = outer_words;
        Ok(match (decided?, reduction) {
            (Break(value), _) => value,
            (_, Reduction::All | Reduction::Any) => (reduction == Reduction::All).into(),
            (_, Reduction::Sum | Reduction::Count) => Value::Scalar(number.unwrap_or(0)),
            (_, Reduction::Min) => {
                Value::Scalar(number.ok_or_else(|| mistake(span, "`min` of nothing"))?)
            }
            (_, Reduction::Max) => {
                Value::Scalar(number.ok_or_else(|| mistake(span, "`max` of nothing"))?)
            }
            (_, Reduction::Set) => Value::Set(set),
            (_, Reduction::List) => Value::list(list),
        })
    }

    /// Runs `round` for each way to satisfy `clauses`.
    pub(super) fn each<T>(
        &mut self,
        clauses: &[Clause],
        round: &mut Round<'_, 'a, T>,
    ) -> Evaluated<ControlFlow<T>> {
        self.each_listed(clauses, None, round)
    }

    /// If the rounds add to the list at `listed_at`, refuses any loop that is sure to overfill it.
    fn each_listed<T>(
        &mut self,
        clauses: &[Clause],
        listed_at: Option<Span>,
        round: &mut Round<'_, 'a, T>,
    ) -> Evaluated<ControlFlow<T>> {
        let (pattern, items, rest) = match clauses {
            [] => return round(self),
            [Clause::If(condition), rest @ ..] => {
                return if self.holds(condition)? {
                    self.each_listed(rest, listed_at, round)
                } else {
                    Ok(Continue(()))
                };
            }
            [Clause::For(pattern, items), rest @ ..] => (pattern, items, rest),
        };
        let (whole, sizes) = match items {
            Items::Of(whole) => (self.value(whole)?, None),
            Items::Subsets(whole, sizes) => (self.value(whole)?, Some(self.value(sizes)?)),
        };
        if let (Some(span), None) = (listed_at, &sizes) {
            self.reserve(length(&whole).saturating_mul(least_rounds(rest)), span)?;
        }
        for item in items_of(&whole, sizes.as_ref()) {
            self.step()?;
            self.bind(pattern, item)?;
            if let Break(result) = self.each_listed(rest, listed_at, round)? {
                return Ok(Break(result));
            }
        }
        Ok(Continue(()))
    }

    pub(super) fn bind(&mut self, pattern: &Pattern, value: Value) -> Evaluated<()> {
        match pattern {
            Pattern::Bind(local) => *self.local(*local) = value,
            Pattern::Unpack(parts, span) if parts.len() != value.items().len() => {
                return Err(mistake(
                    *span,
                    format!(
                        "this takes {} items, but the list has {}",
                        parts.len(),
                        value.items().len()
                    ),
                ));
            }
            Pattern::Unpack(parts, _) => parts
                .iter()
                .zip(value.items())
                .try_for_each(|(part, item)| self.bind(part, item.clone()))?,
        }
        Ok(())
    }
}

/// What a loop over `whole` gives, or with `sizes` a loop over its subsets.
pub(crate) fn items_of<'v>(
    whole: &'v Value,
    sizes: Option<&Value>,
) -> Box<dyn Iterator<Item = Value> + 'v> {
    match (whole, sizes) {
        (Value::Set(set), Some(&Value::Range(least, most))) => {
            let (all, least) = (set.words(), least.max(0));
            let mut first = all.to_vec();
            let first =
                (least <= most && first_subset(all, &mut first, least as usize)).then_some(first);
            let next = move |subset: &Vec<u64>| {
                Some(subset.clone())
                    .and_then(|mut next| next_subset(all, &mut next, most as usize).then_some(next))
            };
            Box::new(
                std::iter::successors(first, next).map(|words| Value::Set(Set::from_words(words))),
            )
        }
        (Value::Set(set), _) => Box::new(set.members().map(Value::Scalar)),
        (&Value::Range(first, last), _) => Box::new((first..=last).map(Value::Scalar)),
        _ => Box::new(whole.items().iter().cloned()),
    }
}

pub(super) fn position(index: i64, len: usize, span: Span) -> Evaluated<usize> {
    let position = usize::try_from(index).ok().filter(|&position| position < len);
    position.ok_or_else(|| {
        mistake(span, format!("the index {index} is out of range for a list of {len}"))
    })
}

/// The size of a value with shared parts counted each time, or something above `most`.
fn words_of(value: &Value, most: usize) -> usize {
    match value {
        Value::Scalar(_) => 1,
        Value::Range(..) => 2,
        Value::Set(set) => set.words().len().max(1),
        Value::List(items) if matches!(items.first(), Some(Value::Scalar(_))) => 1 + items.len(),
        Value::List(items) => {
            let add =
                |sum: usize, item| most.checked_sub(sum).map(|left| sum + words_of(item, left));
            items.iter().try_fold(1, add).unwrap_or(most + 1)
        }
    }
}

/// How many items a loop over `whole` gives.
fn length(whole: &Value) -> usize {
    match whole {
        &Value::Range(first, last) => {
            usize::try_from((i128::from(last) - i128::from(first) + 1).max(0)).unwrap_or(usize::MAX)
        }
        Value::Set(set) => set.members().count(),
        _ => whole.items().len(),
    }
}

/// How often `clauses` are sure to go round: never, unless they are all loops over constants.
fn least_rounds(clauses: &[Clause]) -> usize {
    let rounds = |clause: &Clause| match clause {
        Clause::For(_, Items::Of(whole)) => whole.constant().map_or(0, length),
        _ => 0,
    };
    clauses.iter().map(rounds).fold(1, usize::saturating_mul)
}
