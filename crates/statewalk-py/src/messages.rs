//! The JSON that passes between the package and this module.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::json;
use statewalk::{
    Cancel, Checkpoint, Observer, Options, Part, Portion, Progress, Question, Report, Status,
    Strategy, Summary,
};

use crate::errors::invalid;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Message {
    question: Question,
    strategy: Option<String>,
    threads: Option<usize>,
    max_depth: Option<usize>,
    #[serde(default)]
    distinct: bool,
    #[serde(default)]
    past_goals: bool,
    seed: Option<u64>,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    memory_limit: Option<usize>,
    checkpoint: Option<std::path::PathBuf>,
    checkpoint_every: Option<f64>,
    identity: Option<String>,
    /// Only to get a part that divides into about this many.
    pieces: Option<u32>,
    /// A part to go on with, as JSON.
    part: Option<String>,
}

/// One search to run.
pub struct Request {
    pub question: Question,
    pub options: Options,
    pub threads: usize,
    pub cancel: Cancel,
    reporter: Option<Arc<Reporter>>,
}

impl Request {
    /// `progress` is called with JSON.
    pub fn parse(text: &str, progress: Option<Py<PyAny>>) -> PyResult<Self> {
        let message: Message = serde_json::from_str(text).map_err(invalid)?;
        let name = message.strategy.as_deref().unwrap_or("auto");
        let strategy =
            Strategy::ALL.iter().find(|strategy| strategy.name() == name).ok_or_else(|| {
                let names: Vec<_> = Strategy::ALL.iter().map(|strategy| strategy.name()).collect();
                invalid(format!("there is no strategy {name:?}; choose from {}", names.join(", ")))
            })?;
        let seconds = |seconds| Duration::try_from_secs_f64(seconds).map_err(invalid);
        let every = seconds(message.checkpoint_every.unwrap_or(60.0))?;
        let rest = message
            .part
            .as_deref()
            .map(parse_part)
            .transpose()?
            .map(|part| Portion::Rest(Box::new(part)));
        let cancel = Cancel::default();
        let reporter = progress.map(|callback| {
            Arc::new(Reporter { callback, cancel: cancel.clone(), failure: Mutex::new(None) })
        });
        let options = Options {
            strategy: *strategy,
            max_depth: message.max_depth,
            distinct: message.distinct,
            past_goals: message.past_goals,
            seed: message.seed.unwrap_or(0),
            time_limit: message.time_limit.map(seconds).transpose()?,
            node_limit: message.node_limit,
            memory_limit: message.memory_limit,
            cancel: Some(cancel.clone()),
            checkpoint: message.checkpoint.map(|path| Checkpoint { path, every }),
            portion: rest.or(message.pieces.map(Portion::Unstarted)),
            identity: message.identity.unwrap_or_default(),
            observer: reporter.clone().map(|reporter| reporter as _),
        };
        Ok(Self {
            question: message.question,
            options,
            threads: message.threads.unwrap_or(0),
            cancel,
            reporter,
        })
    }

    /// The exception that the progress callback raised, if it did.
    pub fn check_progress(&self) -> PyResult<()> {
        self.reporter
            .as_ref()
            .and_then(|reporter| reporter.failure.lock().ok()?.take())
            .map_or(Ok(()), Err)
    }
}

struct Reporter {
    callback: Py<PyAny>,
    cancel: Cancel,
    failure: Mutex<Option<PyErr>>,
}

impl Observer for Reporter {
    fn wants_progress(&self) -> bool {
        true
    }

    fn progress(&self, progress: &Progress) {
        let message = json!({
            "elapsed": progress.elapsed.as_secs_f64(),
            "nodes": progress.nodes,
            "memory": progress.memory,
            "solutions": format!("{:x}", progress.solutions),
            "share_done": progress.share_done,
            "time_left": progress.time_left.map(|time| time.as_secs_f64()),
            "frontier": progress.frontier,
            "cost": progress.objective,
            "bound": progress.bound,
        });
        if !self.cancel.is_cancelled()
            && let Some(Err(exception)) =
                Python::try_attach(|py| self.callback.call1(py, (message.to_string(),)).map(drop))
            && let Ok(mut failure) = self.failure.lock()
        {
            *failure = Some(exception);
            self.cancel.cancel();
        }
    }
}

pub fn parse_part(text: &str) -> PyResult<Part> {
    serde_json::from_str(text).map_err(invalid)
}

pub fn write_part(part: &Part) -> String {
    json!(part).to_string()
}

/// Counts are hexadecimal, since Python limits the length of a decimal string that it converts.
pub fn write_report(report: &Report<Summary>) -> String {
    let reason =
        if let Status::Stopped(reason) = report.status { Some(reason.name()) } else { None };
    let message = json!({
        "reason": reason,
        "count": format!("{:x}", report.answer.count),
        "bound": report.bound,
        "depths": report.answer.depths,
        "part": report.part.as_ref().map(write_part),
        "is_finished": report.part.as_ref().is_some_and(Part::is_finished),
    });
    message.to_string()
}
