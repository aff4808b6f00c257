//! A problem made of Python functions. It is searched on one thread, which holds the GIL.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyIterator, PyList, PyTuple};
use serde::Serialize;
use statewalk::erased::{Describe, Solver, weighted_solver};
use statewalk::keys::Keys;
use statewalk::{
    Cost, Error, Estimate, Problem, Question, Report, Search, Solution, Summary, Weighted, Which,
    fail,
};

use crate::key::Key;
use crate::messages::Request;
use crate::object::{Object, python};

/// A callback that is written in C handles no signals, so they are looked for every so many states.
const CHECK_SIGNALS_EVERY: u32 = 256;
const KEY_ADVICE: &str = "key() must return a hashable value, such as a tuple or a frozenset";
const STATE_ADVICE: &str = "a state must be hashable: use tuples and frozensets, or pass key= with a function that makes one of them";

pub struct Callbacks {
    pub start: Py<PyAny>,
    pub moves: Py<PyAny>,
    pub goal: Py<PyAny>,
    pub estimate: Option<Py<PyAny>>,
    pub key: Option<Py<PyAny>>,
}

/// Takes a solution as the list of what `moves` yielded along it.
type Taker<'a> = dyn FnMut(Py<PyAny>) -> ControlFlow<()> + Send + 'a;

impl Callbacks {
    /// Costs are exact integers until one turns out not to be. No solution has been taken by then,
    /// since the best are delivered only once they are known.
    pub fn search(
        &self,
        request: &Request,
        take: &mut Taker<'_>,
    ) -> Result<Report<Summary>, Error> {
        match self.search_with::<i64>(request, take) {
            Err(Error::Problem(cause)) if cause.is::<NotWhole>() => {
                self.search_with::<f64>(request, take)
            }
            outcome => outcome,
        }
    }

    /// For pages, which show a move by `str` and a state by `repr`.
    pub fn solver(&self) -> Box<dyn Solver + '_> {
        weighted_solver(self.space::<f64>())
    }

    fn space<C>(&self) -> Space<'_, C> {
        Space { callbacks: self, expanded: AtomicU32::new(0), cost: PhantomData }
    }

    fn search_with<C: Number>(
        &self,
        request: &Request,
        take: &mut Taker<'_>,
    ) -> Result<Report<Summary>, Error> {
        let has_costs = matches!(request.question, Question::Solutions(Which::Best, _));
        let space = self.space::<C>();
        let search = Search::with_options(&space, request.options.clone())
            .identified_by(&request.options.identity);
        let deliver = |solution: &Solution<'_, Space<'_, C>>| {
            take(python(|py| {
                Ok(PyList::new(py, solution.moves().iter().map(|step| step.yielded.0.bind(py)))?
                    .into_any()
                    .unbind())
            }))
        };
        if has_costs { search.weighted() } else { search }.run(request.question, deliver)
    }
}

#[derive(Debug)]
struct NotWhole;

impl fmt::Display for NotWhole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cost is not an integer")
    }
}

impl std::error::Error for NotWhole {}

trait Number: Cost + From<u8> {
    fn read(number: &Bound<'_, PyAny>) -> PyResult<Self>;
}

impl Number for i64 {
    fn read(number: &Bound<'_, PyAny>) -> PyResult<Self> {
        match number.extract::<i64>() {
            Err(exception) if exception.is_instance_of::<PyTypeError>(number.py()) => {
                fail(NotWhole)
            }
            whole => whole,
        }
    }
}

impl Number for f64 {
    fn read(number: &Bound<'_, PyAny>) -> PyResult<Self> {
        number.extract()
    }
}

#[derive(Clone)]
struct State {
    object: Object,
    key: Key,
}

impl State {
    fn ask<'py>(&self, py: Python<'py>, function: &Py<PyAny>) -> PyResult<Bound<'py, PyAny>> {
        function.bind(py).call1((&self.object.0,))
    }
}

#[derive(Clone)]
struct Move {
    /// The tuple of the move, the state and perhaps the cost.
    yielded: Object,
    next: State,
}

/// The name by which a checkpoint knows the move.
impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&python(|py| Ok(self.yielded.0.bind(py).repr()?.to_string())))
    }
}

struct StateKeys;

impl Keys<State> for StateKeys {
    type Key = Key;

    #[inline]
    fn key<'s>(&self, state: &'s State) -> Cow<'s, Key> {
        Cow::Borrowed(&state.key)
    }
}

struct Space<'a, C> {
    callbacks: &'a Callbacks,
    expanded: AtomicU32,
    cost: PhantomData<C>,
}

impl<C> Space<'_, C> {
    #[inline]
    fn keyed(&self, object: Bound<'_, PyAny>) -> PyResult<State> {
        let key = match &self.callbacks.key {
            Some(key) => Key::of(&key.bind(object.py()).call1((&object,))?, KEY_ADVICE),
            None => Key::of(&object, STATE_ADVICE),
        }?;
        Ok(State { object: Object(object.unbind()), key })
    }

    #[inline]
    fn child(&self, yielded: &Bound<'_, PyAny>) -> PyResult<State> {
        let Some(parts) =
            yielded.cast::<PyTuple>().ok().filter(|parts| matches!(parts.len(), 2 | 3))
        else {
            return Err(PyTypeError::new_err(format!(
                "moves() must yield (move, state) or (move, state, cost), not {}",
                yielded.repr()?
            )));
        };
        self.keyed(parts.get_item(1)?)
    }

    fn children<'py>(&self, py: Python<'py>, parent: &State) -> PyResult<Bound<'py, PyIterator>> {
        let expanded = self.expanded.fetch_add(1, Ordering::Relaxed);
        if expanded.is_multiple_of(CHECK_SIGNALS_EVERY) {
            py.check_signals()?;
        }
        parent.ask(py, &self.callbacks.moves)?.try_iter()
    }
}

impl<'a, C> Problem for Space<'a, C> {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        python(|py| self.keyed(self.callbacks.start.bind(py).clone()))
    }

    fn moves<'p>(&'p self, state: &State) -> impl Iterator<Item = Move> + use<'p, 'a, C> {
        let children = python(|py| Ok(self.children(py, state)?.unbind()));
        std::iter::from_fn(move || {
            python(|py| {
                let Some(yielded) = children.bind(py).clone().next().transpose()? else {
                    return Ok(None);
                };
                Ok(Some(Move { next: self.child(&yielded)?, yielded: Object(yielded.unbind()) }))
            })
        })
    }

    fn apply(&self, state: &mut State, step: &Move) -> bool {
        state.clone_from(&step.next);
        true
    }

    fn is_goal(&self, state: &State) -> bool {
        python(|py| state.ask(py, &self.callbacks.goal)?.is_truthy())
    }

    fn keys(&self) -> impl Keys<State> {
        StateKeys
    }

    fn successors(
        &self,
        state: &State,
        mut visit: impl FnMut(&State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        python(|py| {
            for yielded in self.children(py, state)? {
                if visit(&self.child(&yielded?)?).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}

impl<C: Number> Weighted for Space<'_, C> {
    type Cost = C;

    fn cost(&self, _: &State, step: &Move) -> C {
        python(|py| match step.yielded.0.bind(py).cast::<PyTuple>()? {
            parts if parts.len() == 3 => C::read(&parts.get_item(2)?),
            _ => Ok(1.into()),
        })
    }

    fn estimate(&self, state: &State) -> Estimate<C> {
        let Some(estimate) = &self.callbacks.estimate else { return Estimate::Unknown };
        python(|py| match state.ask(py, estimate)? {
            endless
                if endless
                    .cast::<PyFloat>()
                    .is_ok_and(|number| number.value() == f64::INFINITY) =>
            {
                Ok(Estimate::DeadEnd)
            }
            number => C::read(&number).map(Estimate::Bound),
        })
    }
}

impl<C> Describe for Space<'_, C> {
    fn write_move(&self, step: &Move, out: &mut String) -> fmt::Result {
        out.push_str(&python(|py| Ok(step.yielded.0.bind(py).get_item(0)?.str()?.to_string())));
        Ok(())
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        self.state(solution.end())
    }

    fn state(&self, state: &State) -> Option<impl Serialize> {
        Some(python(|py| Ok(state.object.0.bind(py).repr()?.to_string())))
    }

    fn draw(&self, _: &Solution<'_, Self>, _: &mut String) -> fmt::Result {
        Ok(())
    }
}
