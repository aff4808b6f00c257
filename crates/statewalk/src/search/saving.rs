//! The builder's methods for searches that are saved or shared out.

use std::fmt::Debug;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Search;
use crate::{Checkpoint, Error, Part, Portion, Problem, Question, Report, Summary};

/// Counts, listings, branch and bound and IDA* can be saved and shared out. Saved moves are known
/// by their `Debug` text, which must differ among the moves from one state.
impl<P: Problem<Move: Debug>> Search<'_, P> {
    /// Says what tells this problem and its data from others, so that it takes no checkpoint or part
    /// of theirs. The moves near the start are always compared, but that cannot show every difference.
    pub fn identified_by(mut self, identity: impl Into<String>) -> Self {
        self.options.identity = identity.into();
        self.named()
    }

    /// Saves the search in `path` this often, at a limit and at the end, and goes on from there if
    /// the file exists.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>, every: Duration) -> Self {
        self.options.checkpoint = Some(Checkpoint { path: path.into(), every });
        self.named()
    }

    /// Runs only the share numbered `index`, from 1, of `count`. [`merge`](crate::merge) takes the
    /// reports' parts.
    pub fn shard(self, index: u32, count: u32) -> Self {
        self.portion(Portion::Shard { index, count })
    }

    /// Runs only this portion.
    pub fn portion(mut self, portion: Portion) -> Self {
        self.options.portion = Some(portion);
        self.named()
    }

    /// The search for `question` as `count` parts of about equal work, none of them begun.
    pub fn split(&self, question: Question, count: u32) -> Result<Vec<Part>, Error> {
        let report = self
            .clone()
            .portion(Portion::Unstarted(count))
            .run(question, |_| ControlFlow::Continue(()))?;
        Ok(report.into_part()?.divide(count))
    }

    /// Goes on with a part until it is finished or a limit strikes. The report has it as it then is.
    pub fn run_part(&self, part: Part) -> Result<Report<Summary>, Error> {
        let question = part.question();
        self.clone()
            .portion(Portion::Rest(Box::new(part)))
            .run(question, |_| ControlFlow::Continue(()))
    }

    fn named(mut self) -> Self {
        self.namer = Some(Arc::new(|step| format!("{step:?}")));
        self
    }
}
