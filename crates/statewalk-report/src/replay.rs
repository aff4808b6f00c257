//! The short searches that are made for a report, after the search itself.

use std::ops::ControlFlow;
use std::time::Duration;

use statewalk::erased::{Recording, Solver};
use statewalk::{Amount, Options, Question, Report, Status, Strategy, Summary, Which};

use crate::Recorder;

const TREE_NODES: u64 = 50_000;
const TIME: Duration = Duration::from_secs(2);
const MEMORY: usize = 512 << 20;
const EXAMPLES: u64 = 12;

/// The options that say what is asked, with limits of their own.
fn limited(options: &Options, strategy: Strategy, nodes: u64, time: Duration) -> Options {
    let Options { max_depth, distinct, past_goals, seed, .. } = *options;
    Options {
        strategy,
        max_depth,
        distinct,
        past_goals,
        seed,
        node_limit: Some(nodes),
        time_limit: Some(time),
        memory_limit: Some(options.memory_limit.unwrap_or(MEMORY).min(MEMORY)),
        ..Options::default()
    }
}

/// The beginning of the search that gave `report`.
pub fn tree(
    solver: &dyn Solver,
    question: Question,
    options: &Options,
    report: &Report<Summary>,
) -> Recording {
    let question = match question {
        Question::Forecast => Question::Solutions(Which::Any, Amount::Count),
        question => question,
    };
    let was_stopped = matches!(report.status, Status::Stopped(_));
    let nodes = TREE_NODES.min(if was_stopped { report.stats.nodes } else { u64::MAX });
    solver.record(question, &limited(options, report.stats.strategy, nodes, TIME))
}

/// Every move from every state, breadth first if states can be told apart.
pub fn graph(solver: &dyn Solver, options: &Options, moves: u64, time: Duration) -> Recording {
    let options = Options { distinct: false, ..limited(options, Strategy::Auto, moves, time) };
    solver.record(Question::Explore, &options)
}

/// Gives `recorder` a few of the solutions that were only counted.
pub fn examples(solver: &dyn Solver, which: Which, options: &Options, recorder: &Recorder) {
    let options = limited(options, Strategy::Auto, u64::MAX, TIME);
    let _ = solver.solve(
        Question::Solutions(which, Amount::UpTo(EXAMPLES)),
        &options,
        1,
        &mut |found| {
            if recorder.solution(found) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
}
