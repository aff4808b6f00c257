//! Solutions on demand, from a search that waits on a thread of its own.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

use pyo3::prelude::*;
use statewalk::Cancel;

use crate::messages::Request;
use crate::source::{Delivery, Kind, Source};
use crate::waiting::{receive, spawn};

enum Event {
    Solution(Delivery),
    End(PyResult<String>),
}

/// The search goes on only while it has credit, and each solution uses one.
#[pyclass(frozen, module = "statewalk._native")]
pub struct Listing {
    events: Mutex<Receiver<Event>>,
    credits: Mutex<Option<Sender<usize>>>,
    cancel: Cancel,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(source: &Source, request: &str, progress: Option<Py<PyAny>>) -> PyResult<Self> {
        let (request, kind) = (Request::parse(request, progress)?, source.0.clone());
        let ((send_event, events), (credits, grants), cancel) =
            (mpsc::channel(), mpsc::channel(), request.cancel.clone());
        spawn(move || {
            let Ok(mut credit) = grants.recv() else { return };
            let (grants, holds_gil) = (Mutex::new(grants), matches!(kind, Kind::Callbacks(_)));
            let wait = || grants.lock().ok()?.recv().ok();
            let report = kind.search(&request, &mut |delivery| {
                let _ = send_event.send(Event::Solution(delivery));
                credit -= 1;
                if credit == 0 {
                    let granted =
                        if holds_gil { Python::attach(|py| py.detach(wait)) } else { wait() };
                    let Some(granted) = granted else { return ControlFlow::Break(()) };
                    credit = granted;
                }
                ControlFlow::Continue(())
            });
            drop((kind, request));
            let _ = send_event.send(Event::End(report));
        })?;
        Ok(Self { events: Mutex::new(events), credits: Mutex::new(Some(credits)), cancel })
    }

    /// Lets the search find this many more solutions, at least 1.
    fn grant(&self, solutions: std::num::NonZero<usize>) {
        if let Ok(Some(credits)) = self.credits.lock().as_deref() {
            let _ = credits.send(solutions.get());
        }
    }

    /// Waits for a solution, or for the report, which is a string.
    fn next(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let waiting = self.events.try_lock().ok().and_then(|events| events.try_recv().ok());
        match waiting.map_or_else(|| receive(py, &self.events, &self.cancel), Ok)? {
            Event::Solution(delivery) => delivery.into_python(py),
            Event::End(report) => Ok(report?.into_pyobject(py)?.into_any().unbind()),
        }
    }

    /// Ends the search, and waits a moment for it to let go of the problem.
    fn close(&self, py: Python<'_>) {
        self.cancel.cancel();
        drop(self.credits.lock().map(|mut credits| credits.take()));
        let drain = || {
            while self.events.lock().is_ok_and(|events| {
                events.recv_timeout(std::time::Duration::from_millis(50)).is_ok()
            }) {}
        };
        py.detach(drain);
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
