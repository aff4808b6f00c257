//! Solutions as a lazy iterator.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::depth_first::{self, Worker};
use super::{Output, Run, narrow};
use crate::error::catch;
use crate::part::Job;
use crate::runtime::Meter;
use crate::{
    Amount, Error, Problem, Question, Reason, Search, Solution, Stats, Status, Strategy, Which,
};

/// The iterator of [`Search::solutions`]: take some solutions now, and more later.
///
/// If the search is cut short, the last item is an error. So an iterator that ends without one has
/// given every solution.
///
/// ```
/// use statewalk::{Permutations, Search};
///
/// let orders = Permutations::new(20, |_, _| true);
/// let mut solutions = Search::new(&orders).solutions()?;
/// let first_two = solutions.by_ref().take(2).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(first_two[1].moves()[17..], [17, 19, 18]);
/// assert_eq!(solutions.next().unwrap()?.moves()[17..], [18, 17, 19]);
/// # Ok::<(), statewalk::Error>(())
/// ```
pub struct Solutions<'p, P: Problem> {
    run: Run<'p, P>,
    which: Which,
    meter: Meter,
    /// Made when the first solution is asked for.
    worker: Option<Box<dyn Worker + 'p>>,
    found: Rc<Cell<Option<Solution<'p, P>>>>,
    found_any: bool,
    progress: Progress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Progress {
    Going,
    /// Every solution has been found, but how the search ended is still to be told.
    Exhausted,
    Stopped,
    Ended,
}

impl<'p, P: Problem> Solutions<'p, P> {
    pub(crate) fn new(search: &Search<'p, P>, which: Which) -> Result<Self, Error> {
        let which = if which == Which::Any { Which::First } else { which };
        let run = catch(|| Run::new(search, Question::Solutions(which, Amount::All)))??;
        if run.strategy() == Strategy::BreadthFirst && !run.offers.space.merges() {
            return Err(Error::Refused(
                "the strategy bfs lists lazily only if the problem has keys".into(),
            ));
        }
        if run.journal.is_some() {
            return Err(Error::Refused(
                "a lazy listing cannot be saved or shared out; use `Search::run`".into(),
            ));
        }
        let (meter, found) = Default::default();
        Ok(Self {
            run,
            which,
            meter,
            worker: None,
            found,
            found_any: false,
            progress: Progress::Going,
        })
    }

    /// After a limit has stopped the search, goes on from there with as much time and as many
    /// nodes again. The search for the optimum, if it was not over, begins anew.
    pub fn resume(&mut self) {
        if self.progress == Progress::Stopped {
            self.run.watch = Run::watch(self.run.problem, &self.run.options);
            (self.meter, self.progress) = (Meter::default(), Progress::Going);
        }
    }

    /// What the search has taken since it began or was last resumed.
    pub fn stats(&self) -> Stats {
        self.run.stats()
    }

    fn hire(&self) -> Option<Box<dyn Worker + 'p>> {
        let (problem, mut ignore) =
            (self.run.problem, |_: &Solution<'_, P>| ControlFlow::Continue(()));
        let scope =
            narrow(&self.run, self.which, &Output::new(&self.run, Amount::All, &mut ignore))?;
        let found = self.found.clone();
        let keep = move |moves: &[P::Move], end: &P::State| {
            found.set(Some(Solution::owned(problem, moves.to_vec(), end.clone())));
            ControlFlow::Break(())
        };
        let mut worker = depth_first::lister(problem, scope.rules, scope.gate, Box::new(keep));
        worker.load(&Job::WHOLE);
        Some(worker)
    }

    /// Searches until the next solution, a limit or the end.
    fn advance(&mut self) {
        if self.worker.is_none() {
            self.worker = self.hire();
        }
        let watch = &self.run.watch;
        let Some(worker) = &mut self.worker else {
            if !watch.is_over() {
                self.progress = Progress::Exhausted;
            }
            return;
        };
        while let Some(slice) = self.meter.next(watch) {
            let step = worker.advance(slice);
            self.meter.record(watch, step.nodes, worker.bytes());
            if step.is_done {
                self.run.note_cut(worker.was_cut());
                self.progress = Progress::Exhausted;
            }
            if step.is_done || step.is_paused {
                return;
            }
        }
    }
}

impl<'p, P: Problem> Iterator for Solutions<'p, P> {
    type Item = Result<Solution<'p, P>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.progress == Progress::Going {
            let limit = match catch(|| self.advance()).and_then(|()| self.run.watch.take_ending()) {
                Ok(limit) => limit,
                Err(fault) => {
                    self.progress = Progress::Ended;
                    return Some(Err(fault));
                }
            };
            if let Some(reason) = limit {
                self.progress = Progress::Stopped;
                return Some(Err(Error::Stopped(reason)));
            }
            if let Some(solution) = self.found.take() {
                self.found_any = true;
                return Some(Ok(solution));
            }
        }
        if self.progress != Progress::Exhausted {
            return None;
        }
        self.progress = Progress::Ended;
        let was_cut = self.run.status(None, self.found_any) == Status::Stopped(Reason::Depth);
        was_cut.then_some(Err(Error::Stopped(Reason::Depth)))
    }
}
