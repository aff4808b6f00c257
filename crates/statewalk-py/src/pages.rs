//! Report pages, for files and notebooks.

use std::ops::ControlFlow;
use std::sync::Arc;

use pyo3::prelude::*;
use statewalk::{Improvement, Observer, Options, Progress};
use statewalk_report::{Heading, Recorder};

use crate::errors::from_search;
use crate::messages::Request;
use crate::source::Source;

/// The question that a person most likely has, as JSON.
#[pyfunction]
pub fn default_question(source: &Source) -> PyResult<String> {
    Ok(serde_json::json!(source.0.solver(None, &Options::default())?.default_question())
        .to_string())
}

/// Runs a search, and returns its verdict and its page.
#[pyfunction]
pub fn search_page(
    py: Python<'_>,
    source: &Source,
    title: String,
    request: &str,
    progress: Option<Py<PyAny>>,
) -> PyResult<(String, String)> {
    source.0.run(py, Request::parse(request, progress)?, move |kind, mut request| {
        let both = Arc::new(Both {
            recorder: Recorder::default(),
            progress: request.options.observer.take(),
        });
        request.options.observer = Some(both.clone());
        let Request { question, ref options, threads, .. } = request;
        let solver = kind.solver(Some(question), options)?;
        let report = solver.solve(question, options, threads, &mut |found| {
            both.recorder.solution(found);
            ControlFlow::Continue(())
        });
        request.check_progress()?;
        let report = report.map_err(from_search)?;
        let verdict = statewalk_cli::verdict(question, options, &report);
        let heading = Heading { title: &title, verdict: &verdict };
        let page = both.recorder.page(heading, &*solver, question, options, &report);
        Ok((verdict, page))
    })
}

/// The page that plays one solution, which is given as JSON.
#[pyfunction]
pub fn solution_page(source: Option<&Source>, solution: &str) -> PyResult<String> {
    let solver = source.map(|source| source.0.solver(None, &Options::default())).transpose()?;
    let picture = solver.and_then(|solver| solver.picture());
    Ok(statewalk_report::solution_page("Solution", picture, solution))
}

struct Both {
    recorder: Recorder,
    progress: Option<Arc<dyn Observer>>,
}

impl Observer for Both {
    fn improved(&self, improvement: &Improvement) {
        self.recorder.improved(improvement);
    }

    fn wants_progress(&self) -> bool {
        self.progress.is_some()
    }

    fn progress(&self, progress: &Progress) {
        self.progress.iter().for_each(|observer| observer.progress(progress));
    }
}
