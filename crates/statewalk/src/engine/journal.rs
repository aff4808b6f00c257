//! Keeps the [`Part`] of a search that is saved or shared out, and writes its checkpoints.
//!
//! Invariant: the part's totals are those of exactly the paths outside its open jobs, and every
//! solution that it counts has been flushed by the receiver.

use std::sync::Mutex;
use std::time::Duration;

use super::{Run, frontier};
use crate::part::{Best, Job, load, save};
use crate::runtime::lock;
use crate::search::Namer;
use crate::{
    Amount, BigUint, Error, Objective, Part, Portion, Problem, Question, Reason, Solution, stop,
};

/// The jobs that each shard is dealt. Fewer where a bound makes each state dear.
const JOBS_PER_SHARD: usize = 512;
const BOUNDED_JOBS_PER_SHARD: usize = 48;
const MOST_JOBS: usize = 1 << 18;

pub(super) struct Journal<'p, P: Problem> {
    name: Namer<'p, P>,
    question: Question,
    book: Mutex<Option<Book>>,
}

struct Book {
    part: Part,
    /// What the part had taken when this run began.
    nodes_before: u64,
    seconds_before: f64,
    saved_at: Duration,
}

impl<'p, P: Problem> Journal<'p, P> {
    pub fn new(name: Namer<'p, P>, question: Question) -> Self {
        Self { name, question, book: Mutex::new(None) }
    }

    /// Finds or makes the part, once the problem is prepared, and returns it.
    pub fn open(&self, run: &Run<'_, P>) -> Part {
        let options = &run.options;
        let fresh = self.fresh(run);
        if run.watch.is_cancelled() {
            // The problem may be half prepared, and so not the one that was saved.
            stop(Reason::Interrupt);
        }
        let saved = options
            .checkpoint
            .as_ref()
            .and_then(|checkpoint| load(&checkpoint.path).unwrap_or_else(|error| error.raise()));
        if let (Some(saved), Some(checkpoint)) = (&saved, &options.checkpoint)
            && (saved.fingerprint != fresh.fingerprint || saved.share != fresh.share)
        {
            let cause = "this checkpoint is of another problem, data, question, strategy or shard";
            Error::Saved(format!("{}: {cause}", checkpoint.path.display())).raise();
        }
        let is_new = saved.is_none();
        let part = saved.unwrap_or(fresh);
        let book = Book {
            nodes_before: part.nodes,
            seconds_before: part.seconds,
            saved_at: Duration::ZERO,
            part: part.clone(),
        };
        *lock(&self.book) = Some(book);
        if is_new {
            self.update(run, true, |_| ());
        }
        part
    }

    fn fresh(&self, run: &Run<'_, P>) -> Part {
        let (options, strategy) = (&run.options, run.strategy());
        let per_shard = if strategy.optimizes() { BOUNDED_JOBS_PER_SHARD } else { JOBS_PER_SHARD };
        let description = serde_json::json!([
            options.identity,
            self.question,
            strategy,
            options.max_depth,
            options.past_goals
        ]);
        let own = frontier::fingerprint(run, &description.to_string(), &*self.name);
        let (shards, roots) = match &options.portion {
            Some(Portion::Rest(part)) if part.fingerprint.starts_with(&own) => {
                return Part::clone(part);
            }
            Some(Portion::Rest(_)) => {
                Error::Saved("this part is of another problem, data, question or strategy".into())
                    .raise()
            }
            &Some(Portion::Shard { count, .. } | Portion::Unstarted(count)) => {
                (count, frontier::cut(run, MOST_JOBS.min(per_shard * count as usize)))
            }
            None => (0, vec![Job::WHOLE]),
        };
        // Shards fit together only if they were cut from the same jobs.
        let cut =
            xxhash_rust::xxh3::xxh3_64(serde_json::json!([shards, roots]).to_string().as_bytes());
        let whole = Part {
            format: Part::FORMAT,
            fingerprint: format!("{own}-{cut:016x}"),
            question: self.question,
            strategy,
            is_gain: run.offers.terms.is_gain,
            share: Vec::new(),
            open: roots.clone(),
            roots,
            is_finished: false,
            count: BigUint::ZERO,
            was_cut: false,
            nodes: 0,
            seconds: 0.0,
            best: None,
            bound: None,
            round: None,
        };
        match options.portion {
            Some(Portion::Shard { index, count }) => {
                whole.divide(count).swap_remove(index as usize - 1)
            }
            _ => whole,
        }
    }

    pub fn read<T>(&self, read: impl FnOnce(&Part) -> T) -> Option<T> {
        lock(&self.book).as_ref().map(|book| read(&book.part))
    }

    /// The time since the start of this run at which the next checkpoint is due.
    pub fn next_save(&self, run: &Run<'_, P>) -> Option<Duration> {
        Some(
            lock(&self.book)
                .as_ref()?
                .saved_at
                .saturating_add(run.options.checkpoint.as_ref()?.every),
        )
    }

    /// Changes the part, and with `saves` writes the checkpoint.
    pub fn update(&self, run: &Run<'_, P>, saves: bool, change: impl FnOnce(&mut Part)) {
        let mut book = lock(&self.book);
        let Some(book) = book.as_mut() else { return };
        change(&mut book.part);
        book.part.nodes = book.nodes_before + run.watch.nodes();
        book.part.seconds = book.seconds_before + run.watch.elapsed().as_secs_f64();
        if let Some(checkpoint) = run.options.checkpoint.as_ref().filter(|_| saves) {
            let flushed = run.options.observer.as_ref().map_or(Ok(()), |observer| observer.flush());
            let flushed = flushed.map_err(|cause| {
                Error::Saved(format!(
                    "cannot write the solutions, so the checkpoint stays as it was: {cause}"
                ))
            });
            flushed
                .and_then(|()| save(&checkpoint.path, &book.part))
                .unwrap_or_else(|error| error.raise());
            book.saved_at = run.watch.elapsed();
        }
    }

    /// Records that the search is over, with its final count.
    pub fn finish(&self, run: &Run<'_, P>, count: &BigUint) {
        let wants_one = matches!(self.question, Question::Solutions(_, Amount::ONE));
        self.update(run, self.read(|part| !part.is_finished) == Some(true), |part| {
            (part.is_finished, part.roots, part.open, part.round) =
                (true, Vec::new(), Vec::new(), None);
            part.count = if wants_one { BigUint::ZERO } else { count.clone() };
            part.was_cut = run.was_cut();
        });
    }

    pub fn best(&self, objective: Objective, moves: &[P::Move]) -> Best {
        Best { objective, moves: moves.iter().map(&*self.name).collect() }
    }

    /// The moves of a saved solution.
    pub fn replay(&self, problem: &P, best: &Best) -> Vec<P::Move> {
        Solution::named(problem, &best.moves, &*self.name).moves().to_vec()
    }
}
