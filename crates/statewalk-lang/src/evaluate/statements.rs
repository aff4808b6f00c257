//! Runs statements.

use std::ops::ControlFlow::{self, Break, Continue};
use std::slice;
use std::sync::Arc;

use super::expressions::position;
use super::{Evaluated, Evaluator, Value, mistake};
use crate::program::{Expr, Leaf, Place, Root, Statement, Type};

/// How a block was left before its end.
pub(super) enum Exit {
    Break,
    Continue,
    Return(Value),
    Refuse,
}

impl Evaluator<'_> {
    pub(super) fn run(&mut self, block: &[Statement]) -> Evaluated<ControlFlow<Exit>> {
        for statement in block {
            if let Break(exit) = self.statement(statement)? {
                return Ok(Break(exit));
            }
        }
        Ok(Continue(()))
    }

    fn statement(&mut self, statement: &Statement) -> Evaluated<ControlFlow<Exit>> {
        match statement {
            Statement::Let(pattern, value, _) => {
                let value = self.value(value)?;
                self.bind(pattern, value)?;
            }
            Statement::Assign(assignments) => self.assign(assignments)?,
            Statement::If(branches, otherwise) => {
                for (condition, block) in branches {
                    if self.holds(condition)? {
                        return self.run(block);
                    }
                }
                return self.run(otherwise);
            }
            Statement::For(clause, body) => {
                let exit = self.each(slice::from_ref(clause), &mut |evaluator| {
                    Ok(match evaluator.run(body)? {
                        Break(Exit::Continue) => Continue(()),
                        flow => flow,
                    })
                })?;
                if !matches!(exit, Break(Exit::Break)) {
                    return Ok(exit);
                }
            }
            Statement::Break => return Ok(Break(Exit::Break)),
            Statement::Continue => return Ok(Break(Exit::Continue)),
            Statement::Return(result) => return Ok(Break(Exit::Return(self.value(result)?))),
            Statement::Require(condition) if !self.holds(condition)? => {
                return Ok(Break(Exit::Refuse));
            }
            Statement::Require(_) => (),
        }
        Ok(Continue(()))
    }

    fn assign(&mut self, assignments: &[(Place, Expr)]) -> Evaluated<()> {
        let values: Vec<_> =
            assignments.iter().map(|(_, value)| self.value(value)).collect::<Evaluated<_>>()?;
        let indices = |(place, _): &(Place, Expr)| {
            place.indices.iter().map(|index| self.scalar(index)).collect::<Evaluated<Vec<_>>>()
        };
        let indices: Vec<_> = assignments.iter().map(indices).collect::<Evaluated<_>>()?;
        for (((place, _), value), indices) in assignments.iter().zip(values).zip(indices) {
            let variables = self.variables;
            let mut target = match place.root {
                Root::Variable(variable) => &mut self.state[variable],
                Root::Local(local) => self.local(local),
            };
            for (index, written) in indices.iter().zip(&place.indices) {
                let position = position(*index, target.items().len(), written.span)?;
                let Value::List(items) = target else { unreachable!("only a list has items") };
                target = &mut Arc::make_mut(items)[position];
            }
            if let Root::Variable(variable) = place.root
                && let Some(misfit) = misfit(
                    &value,
                    &variables[variable].lengths[indices.len()..],
                    variables[variable].leaf,
                )
            {
                let indices: String = indices.iter().map(|index| format!("[{index}]")).collect();
                return Err(mistake(
                    place.span,
                    format!("`{}{indices}` {misfit}", variables[variable].name),
                ));
            }
            *target = value;
        }
        Ok(())
    }
}

/// Why an array of these `lengths` cannot hold `value`, to follow its name.
pub(crate) fn misfit(value: &Value, lengths: &[usize], leaf: Leaf) -> Option<String> {
    match (value, lengths, leaf) {
        (_, [length, ..], _) if value.items().len() != *length => {
            Some(format!("needs {length} items here, not {}", value.items().len()))
        }
        (_, [_, inner @ ..], _) => value.items().iter().find_map(|item| misfit(item, inner, leaf)),
        (Value::Set(set), _, Leaf::Set(least, most)) => {
            set.members().find(|member| !(least..=most).contains(member)).map(|member| {
                format!(
                    "cannot hold {}: the member {member} is outside {least}..={most}",
                    value.show(&Type::Set)
                )
            })
        }
        (_, _, Leaf::Scalar(least, most) | Leaf::Set(least, most)) => (!(least..=most)
            .contains(&value.scalar()))
        .then(|| format!("cannot hold {}, which is outside {least}..={most}", value.scalar())),
    }
}
