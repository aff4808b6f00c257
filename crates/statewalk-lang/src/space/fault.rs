//! Explains a mistake that showed while searching.
//!
//! Compiled code only says that something went wrong in a state. The evaluator goes through that
//! state again to find out what, and a search for the state finds the moves that lead to it.

use std::fmt;
use std::time::Duration;

use annotate_snippets::Level;
use statewalk::{Error, Options, Reason, Search, Strategy};

use super::Plain;
use crate::deadline::Deadline;
use crate::diagnostic::{Diagnostic, ModelError};
use crate::evaluate::{Evaluator, Halt};
use crate::model::{Model, with_large_stack};
use crate::native::Trouble;

/// How long each of two searches may look for the moves that lead to a faulty state.
const TRACING_TIME: Duration = Duration::from_secs(3);
const MOST_MOVES_SHOWN: usize = 40;
const MOST_STATE_SHOWN: usize = 600;

/// The state in which compiled code failed.
#[derive(Debug)]
struct Fault(Vec<u64>);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the model has a mistake that shows while searching")
    }
}

impl std::error::Error for Fault {}

#[cold]
pub(super) fn raise(trouble: Trouble, state: &[u64], deadline: &Deadline) -> ! {
    match trouble {
        Trouble::Fault => statewalk::fail(Fault(state.to_vec())),
        Trouble::Stopped => statewalk::stop(deadline.passed().unwrap_or(Reason::Time)),
    }
}

pub(crate) fn explain(model: &Model, error: Error, options: &Options) -> Error {
    let Error::Problem(cause) = &error else { return error };
    let Some(Fault(state)) = cause.downcast_ref() else { return error };
    let (parts, deadline) = (&model.0, Deadline::new(options));
    let (program, values) = (&parts.program, parts.unpack(state));
    let halt = with_large_stack(|| {
        let mut evaluator = Evaluator::new(&program.variables, values.clone(), &deadline);
        program
            .goal
            .iter()
            .chain(&program.estimate)
            .try_for_each(|expr| evaluator.value(expr).map(drop))?;
        evaluator.for_each_child(program, &mut drop)
    });
    let mut mistake = match halt {
        Err(Halt::Mistake(mistake)) => *mistake,
        _ => Diagnostic::new(None, cause.to_string()),
    };
    let shown = program
        .variables
        .iter()
        .zip(&values)
        .map(|(variable, value)| format!("{} = {}", variable.name, value.show(&variable.ty)));
    let mut shown = shown.collect::<Vec<_>>().join(", ");
    if shown.len() > MOST_STATE_SHOWN {
        shown.replace_range(shown.floor_char_boundary(MOST_STATE_SHOWN).., "...");
    }
    mistake.notes.push(format!("in the state {shown}"));
    mistake.notes.extend(way_to(model, state, options).map(|moves| match moves.len() {
        0 => "which is the start".into(),
        count if count <= MOST_MOVES_SHOWN => {
            format!("reached by the moves {}", moves.join(", "))
        }
        count => format!(
            "reached by {count} moves, which end with {}",
            moves[count - MOST_MOVES_SHOWN..].join(", ")
        ),
    }));
    Error::Problem(Box::new(ModelError::Mistakes(parts.source.render(Level::ERROR, &mistake))))
}

/// The names of the moves that lead to `target`, if a short search finds them.
fn way_to(model: &Model, target: &[u64], options: &Options) -> Option<Vec<String>> {
    let way = Plain::new(model, Deadline::new(options), Some(target));
    let options = Options {
        cancel: options.cancel.clone(),
        memory_limit: options.memory_limit,
        ..Options::default()
    };
    let find = |(strategy, time)| {
        Search::with_options(&way, options.clone())
            .strategy(strategy)
            .time_limit(time)
            .any()
            .ok()?
            .answer
    };
    // The shortest way is the most helpful, but a deep state is found only depth first.
    let tries = [TRACING_TIME / 30, TRACING_TIME]
        .map(|time| [(Strategy::BreadthFirst, time), (Strategy::DepthFirst, time)]);
    Some(
        tries
            .into_iter()
            .flatten()
            .find_map(find)?
            .moves()
            .iter()
            .map(|step| format!("{step:?}"))
            .collect(),
    )
}
