//! When the subcommands for paths and tours call on a sweep.

use statewalk::erased::Solver;
use statewalk::{Amount, Question};
use statewalk_problems::sweep::Sweep;

use crate::instances::Instances;
use crate::request::Request;

/// Whether a sweep may answer `question`. A page or a state graph is to show the ordinary search.
pub fn may_sweep(question: Question, request: &Request) -> bool {
    Sweep::serves(question, &request.options) && !request.files.is_wanted()
}

/// What `find` gives, if the request is about a count that a sweep may make.
pub fn counting_sweep(request: &Request, find: impl FnOnce() -> Option<Sweep>) -> Option<Sweep> {
    let question = request.question_to_model()?;
    let is_count = matches!(question, Question::Solutions(_, Amount::Count));
    (is_count && may_sweep(question, request)).then(find)?
}

/// The instance of the `ordinary` problem, counted by the sweep if there is one.
pub fn assisted(ordinary: Box<dyn Solver>, sweep: Option<Sweep>, request: &Request) -> Instances {
    let Some(sweep) = sweep else { return Instances::one(ordinary) };
    let note = "the graph is narrow, so a plain --count may take far less than this predicts";
    Instances::one(sweep.assist(ordinary))
        .with_notes((request.question == Some(Question::Forecast)).then_some(note))
}
