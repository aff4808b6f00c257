//! Solves the instances of a command line: a few in turn on all threads, or many side by side.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{panic, thread};

use statewalk::erased::Found;
use statewalk::{Cancel, Options};
use statewalk_problems::InputError;
use statewalk_report::Recorder;

use crate::exit::{Exit, Failure};
use crate::instances::{Instance, Instances};
use crate::interrupt;
use crate::output::{Monitor, Output, Printer, remark};
use crate::request::Request;

/// With this many instances for each thread, few threads are left idle by uneven instances, and a
/// thread of its own serves an instance better than shared work does.
const INSTANCES_TO_KEEP_A_THREAD_BUSY: usize = 4;

/// Solves and prints every instance, until one fails or the user interrupts.
pub fn solve(instances: &Instances, request: &Request) -> Result<Exit, Failure> {
    let Options { checkpoint, portion, .. } = &request.options;
    let recorder = request.files.recorder()?;
    if instances.count() > 1 && (checkpoint.is_some() || portion.is_some() || recorder.is_some()) {
        let cause = format_args!(
            "--checkpoint, --shard, --report and --dot take one instance, but there are {}",
            instances.count()
        );
        return Err(InputError::new(cause).into());
    }
    if checkpoint.is_some() {
        interrupt::include_termination();
    }
    let cancel = interrupt::switch();
    let workers = worker_count(instances.count(), request.threads);
    let mut options = Options { cancel: Some(cancel.clone()), ..request.options.clone() };
    let mut threads = request.threads;
    if workers > 1 {
        let memory = options.memory_limit.unwrap_or_else(statewalk::default_memory_limit);
        options.memory_limit = Some(memory / workers);
        threads = 1;
    }
    let (next, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let mut batch = Batch { instances, request, options, threads, recorder, cancel, next, failed };

    let exit = Output::open(cancel, |output| {
        let shows_progress = workers == 1 && !request.style.quiet;
        let monitor = Monitor::new(output.clone(), shows_progress, batch.recorder.clone());
        batch.options.observer = Some(Arc::new(monitor));
        batch.run(workers, output)
    })??;
    match instances.count().saturating_sub(batch.next.into_inner()) {
        0 => Ok(exit),
        left => {
            remark("note", format_args!("{left} of {} instances not started", instances.count()));
            Ok(Exit::Interrupted)
        }
    }
}

/// How many instances to search at a time.
fn worker_count(instances: usize, threads: usize) -> usize {
    if instances < INSTANCES_TO_KEEP_A_THREAD_BUSY {
        return 1;
    }
    let threads = NonZero::new(threads).or_else(|| thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZero::get);
    if instances >= threads * INSTANCES_TO_KEEP_A_THREAD_BUSY { threads } else { 1 }
}

struct Batch<'a> {
    instances: &'a Instances,
    request: &'a Request,
    /// The options and threads of one search.
    options: Options,
    threads: usize,
    recorder: Option<Arc<Recorder>>,
    cancel: &'a Cancel,
    /// The first instance that no worker has taken.
    next: AtomicUsize,
    failed: AtomicBool,
}

/// The highest exit status, or a failure with the index of its instance.
type Outcome = Result<Exit, (usize, Failure)>;

impl Batch<'_> {
    fn run(&self, workers: usize, output: &Output) -> Result<Exit, Failure> {
        let mut outcomes = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || self.work(output)).ok();
            let others: Vec<_> = (1..workers).map_while(spawn).collect();
            let mut outcomes = vec![self.work(output)];
            for other in others {
                outcomes.push(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            outcomes
        });
        outcomes.sort_by_key(|outcome| outcome.as_ref().err().map(|&(index, _)| index));
        outcomes.into_iter().try_fold(Exit::Complete, |highest, outcome| {
            outcome.map(|exit| highest.max(exit)).map_err(|(_, failure)| failure)
        })
    }

    fn work(&self, output: &Output) -> Outcome {
        let mut highest = Exit::Complete;
        while !self.cancel.is_cancelled() && !self.failed.load(Ordering::Relaxed) {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index >= self.instances.count() {
                break;
            }
            match self.solve_one(index, output) {
                Ok(exit) => highest = highest.max(exit),
                Err(failure) => {
                    self.failed.store(true, Ordering::Relaxed);
                    return Err((index, failure));
                }
            }
        }
        Ok(highest)
    }

    fn solve_one(&self, index: usize, output: &Output) -> Result<Exit, Failure> {
        let section = output.section(index);
        let Instance { solver, label } = self.instances.make(index)?;
        let question = self.request.question.unwrap_or_else(|| solver.default_question());
        let style = self.request.style;
        let mut printer = Printer::new(section, style, label.as_deref(), question, &self.options);

        let mut print_failure = None;
        let mut receiver = |found: &dyn Found| {
            self.recorder.iter().for_each(|recorder| _ = recorder.solution(found));
            print_failure = printer.solution(found).err();
            if print_failure.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let report = solver.solve(question, &self.options, self.threads, &mut receiver);
        let report = report.map_err(|cause| Failure::Search { label: label.clone(), cause })?;
        print_failure.map_or_else(|| printer.result(&report), Err)?;
        if let Some(recorder) = &self.recorder {
            self.request.files.write(recorder, &*solver, question, &self.options, &report)?;
        }
        Ok(report.status.into())
    }
}
