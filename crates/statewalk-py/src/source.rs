//! The three kinds of problem, and how each is searched.

use std::ops::ControlFlow;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use statewalk::erased::{Found, Solver};
use statewalk::{Amount, Cancel, Objective, Options, Question};
use statewalk_lang::{Model, Parameter};

use crate::callbacks::Callbacks;
use crate::errors::{from_model, from_search, invalid};
use crate::messages::{Request, write_report};
use crate::waiting::interruptibly;

#[derive(Clone)]
pub enum Kind {
    Model(Model),
    /// A subcommand of the command line, with its arguments.
    BuiltIn(Vec<String>),
    Callbacks(Arc<Callbacks>),
}

/// A solution on its way to Python.
pub enum Delivery {
    /// The moves' names, the total, the answer and the states as JSON, and a drawing. The last two
    /// are empty if they were not wanted.
    Native(Vec<String>, Objective, [Vec<u8>; 2], String),
    Objects(Py<PyAny>),
}

impl Delivery {
    fn of(found: &dyn Found, has_states: bool, is_drawn: bool) -> Self {
        let (mut answer, mut states, mut drawing) = Default::default();
        // These write to memory, and every problem's answer can be JSON.
        let _ = (
            found.write_answer(&mut answer),
            has_states.then(|| found.write_states(&mut states)),
            is_drawn.then(|| found.draw(&mut drawing)),
        );
        Self::Native(found.move_names(), found.objective(), [answer, states], drawing)
    }

    pub fn into_python(self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let (moves, objective, json, drawing) = match self {
            Self::Native(moves, objective, json, drawing) => (moves, objective, json, drawing),
            Self::Objects(steps) => return Ok(steps),
        };
        let cost = match objective {
            Objective::Whole(total) => total.into_pyobject(py)?.into_any(),
            Objective::Real(total) => total.into_pyobject(py)?.into_any(),
        };
        let [answer, states] = json.map(|text| PyBytes::new(py, &text));
        Ok((moves, cost, answer, states, drawing).into_pyobject(py)?.into_any().unbind())
    }
}

impl Kind {
    pub fn solver(
        &self,
        question: Option<Question>,
        options: &Options,
    ) -> PyResult<Box<dyn Solver + '_>> {
        match self {
            Self::Model(model) => Ok(model.solver()),
            Self::BuiltIn(words) => {
                statewalk_cli::built_in(words, question, options).map_err(invalid)
            }
            Self::Callbacks(callbacks) => Ok(callbacks.solver()),
        }
    }

    /// Runs `work` so that Ctrl-C ends it. Callbacks run on the caller's thread, where Python itself
    /// raises KeyboardInterrupt.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        mut request: Request,
        work: impl FnOnce(&Self, Request) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        if let Self::Callbacks(_) = self {
            request.threads = 1;
            return work(self, request);
        }
        let (kind, cancel) = (self.clone(), request.cancel.clone());
        interruptibly(py, &cancel, move || work(&kind, request))?
    }

    /// Searches on this thread, and returns the report.
    pub fn search(
        &self,
        request: &Request,
        take: &mut (dyn FnMut(Delivery) -> ControlFlow<()> + Send),
    ) -> PyResult<String> {
        let is_drawn = matches!(request.question, Question::Solutions(_, Amount::ONE));
        // A model is quick to replay, should its states or a drawing be asked for.
        let is_model = matches!(self, Self::Model(_));
        let report = match self {
            Self::Callbacks(callbacks) => Python::attach(|_| {
                callbacks.search(request, &mut |steps| take(Delivery::Objects(steps)))
            }),
            _ => self.solver(Some(request.question), &request.options)?.solve(
                request.question,
                &request.options,
                request.threads,
                &mut |found| take(Delivery::of(found, !is_model, is_drawn && !is_model)),
            ),
        };
        request.check_progress()?;
        Ok(write_report(&report.map_err(from_search)?))
    }
}

/// A problem, ready for requests.
#[pyclass(frozen, module = "statewalk._native")]
pub struct Source(pub Kind);

#[pymethods]
impl Source {
    /// `parameters` is a JSON object.
    #[staticmethod]
    fn model(py: Python<'_>, name: String, text: String, parameters: &str) -> PyResult<Self> {
        let parameters: serde_json::Map<_, _> =
            serde_json::from_str(parameters).map_err(invalid)?;
        let parameters: Vec<_> =
            parameters.into_iter().map(|(name, value)| (name, Parameter::Json(value))).collect();
        let cancel = Cancel::default();
        let options = Options { cancel: Some(cancel.clone()), ..Options::default() };
        let model = interruptibly(py, &cancel, move || {
            Model::compile(&name, &text, &parameters, &options)
        })?;
        Ok(Self(Kind::Model(model.map_err(|error| from_model(&error))?)))
    }

    #[staticmethod]
    fn built_in(words: Vec<String>) -> Self {
        Self(Kind::BuiltIn(words))
    }

    #[staticmethod]
    fn callbacks(
        start: Py<PyAny>,
        moves: Py<PyAny>,
        goal: Py<PyAny>,
        estimate: Option<Py<PyAny>>,
        key: Option<Py<PyAny>>,
    ) -> Self {
        Self(Kind::Callbacks(Arc::new(Callbacks { start, moves, goal, estimate, key })))
    }

    /// The solution with these moves, with its states and its drawing.
    fn replay(&self, py: Python<'_>, moves: Vec<String>) -> PyResult<Option<Py<PyAny>>> {
        let (solver, mut delivery) = (self.0.solver(None, &Options::default())?, None);
        let mut keep = |found: &dyn Found| {
            delivery = Some(Delivery::of(found, true, true));
            ControlFlow::Continue(())
        };
        solver.replay(&moves, &mut keep).map_err(from_search)?;
        delivery.map(|delivery| delivery.into_python(py)).transpose()
    }

    /// The report and all the solutions.
    fn solve(
        &self,
        py: Python<'_>,
        request: &str,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(String, Vec<Py<PyAny>>)> {
        let (report, deliveries) =
            self.0.run(py, Request::parse(request, progress)?, |kind, request| {
                let mut deliveries = Vec::new();
                let report = kind.search(&request, &mut |delivery| {
                    deliveries.push(delivery);
                    ControlFlow::Continue(())
                });
                report.map(|report| (report, deliveries))
            })?;
        Ok((
            report,
            deliveries
                .into_iter()
                .map(|delivery| delivery.into_python(py))
                .collect::<PyResult<_>>()?,
        ))
    }
}
