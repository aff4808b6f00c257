//! Makes the moves of a program.

use std::fmt::{self, Write};
use std::ops::ControlFlow::{self, Continue};

use super::{Evaluated, Evaluator, Halt, Value, mistake};
use crate::program::{Move, Program};

/// An accepted move.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Child {
    pub name: String,
    pub price: i64,
    pub state: Vec<Value>,
}

impl Move {
    /// Appends the name of the move with these arguments.
    pub fn write_name(
        &self,
        arguments: impl Iterator<Item = Value>,
        out: &mut String,
    ) -> fmt::Result {
        out.push_str(&self.name);
        for (index, (argument, (_, ty))) in arguments.zip(&self.shown).enumerate() {
            write!(out, "{}{}", if index == 0 { "(" } else { ", " }, argument.show(ty))?;
        }
        out.write_str(if self.shown.is_empty() { "" } else { ")" })
    }
}

impl Evaluator<'_> {
    /// Whether the state passes every top-level `require`.
    pub fn is_legal(&mut self, program: &Program) -> Evaluated<bool> {
        // The locals of a move's arguments are still needed.
        let frame = std::mem::replace(&mut self.frame, self.locals.len());
        let failure = program
            .requirements
            .iter()
            .map(|condition| self.holds(condition))
            .find(|holds| !matches!(holds, Ok(true)));
        self.locals.truncate(std::mem::replace(&mut self.frame, frame));
        failure.unwrap_or(Ok(true))
    }

    /// Shows `visit` each accepted move from the state, in order.
    pub fn for_each_child(
        &mut self,
        program: &Program,
        visit: &mut dyn FnMut(Child),
    ) -> Evaluated<()> {
        for family in &program.moves {
            let _: ControlFlow<()> = self.each(&family.arguments, &mut |evaluator| {
                let (parent, outcome) = (evaluator.state.clone(), evaluator.make(program, family));
                let (state, mut name) =
                    (std::mem::replace(&mut evaluator.state, parent), String::new());
                if !matches!(outcome, Ok(None)) {
                    let _ = family.write_name(
                        family.shown.iter().map(|(local, _)| evaluator.local(*local).clone()),
                        &mut name,
                    );
                }
                match outcome {
                    Ok(price) => price
                        .into_iter()
                        .zip([(name, state)])
                        .for_each(|(price, (name, state))| visit(Child { name, price, state })),
                    Err(Halt::Mistake(mut mistake)) => {
                        mistake.notes.push(format!("in the move {name}"));
                        return Err(Halt::Mistake(mistake));
                    }
                    Err(stopped) => return Err(stopped),
                }
                Ok(Continue(()))
            })?;
        }
        Ok(())
    }

    /// Changes the state by a move whose arguments are bound. Returns its price if it is accepted.
    fn make(&mut self, program: &Program, family: &Move) -> Evaluated<Option<i64>> {
        if !family.when.as_ref().map_or(Ok(true), |when| self.holds(when))? {
            return Ok(None);
        }
        let price = self.scalar(&family.price)?;
        if price < 0 && !program.is_gain {
            return Err(mistake(family.price.span, format!("the cost {price} is negative")));
        }
        Ok((self.run(&family.body)?.is_continue() && self.is_legal(program)?).then_some(price))
    }
}
