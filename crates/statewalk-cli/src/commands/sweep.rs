//! Counting by a sweep, which the subcommands for paths and tours share.

use statewalk::Question;
use statewalk::erased::Solver;
use statewalk_problems::sweep::Sweep;

use crate::instances::Instances;
use crate::request::Request;

/// What `find` gives, if a sweep may serve. A page or a state graph is to show the ordinary search.
pub fn sweep_for(request: &Request, find: impl FnOnce() -> Option<Sweep>) -> Option<Sweep> {
    let question = request.question_to_model()?;
    (Sweep::serves(question, &request.options) && !request.files.is_wanted()).then(find)?
}

/// The instance of the `ordinary` problem, counted by the sweep if there is one.
pub fn assisted(ordinary: Box<dyn Solver>, sweep: Option<Sweep>, request: &Request) -> Instances {
    match sweep {
        None => Instances::one(ordinary),
        Some(_) if request.question == Some(Question::Forecast) => Instances::one(ordinary)
            .with_notes([
                "the graph is narrow, so a plain --count may take far less than this predicts",
            ]),
        Some(sweep) => Instances::one(sweep.assist(ordinary)),
    }
}
