//! Runs a depth-first search in legs, between which its open jobs are recorded.

use super::gauge::Gauge;
use super::jobs::{Hire, Leg};
use crate::engine::Run;
use crate::part::Job;
use crate::{Part, Problem};

/// Walks all that is left of the search, or its part, until a limit strikes or a policy pauses.
/// Says whether the depth limit cut a path.
///
/// After each leg, `record` must add to the part all that the policies have published.
pub(super) fn walk_all<'a, P: Problem>(
    run: &Run<'_, P>,
    hire: Hire<'a>,
    gauge: Option<&Gauge<'_>>,
    record: &dyn Fn(&mut Part),
) -> bool {
    let leg = Leg { gauge, ..Leg::new(run.crew, &run.watch, hire) };
    let Some(journal) = &run.journal else { return leg.walk(vec![Job::WHOLE]).was_cut };
    loop {
        let (open, was_cut) =
            journal.read(|part| (part.open.clone(), part.was_cut)).unwrap_or_default();
        let until = journal.next_save(run);
        let end = Leg { until, ..leg }.walk(open);
        let was_cut = was_cut || end.was_cut;
        let Some(open) = end.open else { return was_cut };
        let is_over = open.is_empty() || run.watch.is_over();
        let is_due = run.watch.is_over() || until.is_some_and(|until| run.watch.elapsed() >= until);
        journal.update(run, is_due, |part| {
            (part.open, part.was_cut) = (open, was_cut);
            record(part);
        });
        if is_over {
            return was_cut;
        }
    }
}
