//! A row of the table: one piece of work, two ways to do it, and the goal.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use crate::external::External;

/// One comparison. Both sides compute a number, which must be the same.
pub struct Row {
    /// What filters match.
    pub name: &'static str,
    pub work: &'static str,
    pub peer: Peer,
    pub statewalk: Statewalk,
    pub goal: Goal,
}

pub enum Peer {
    /// The peer's name, and its work.
    Rust(&'static str, fn() -> u64),
    /// A peer too slow to wait for: its name, what its time is multiplied by, and a part of the
    /// work that returns the published answer to the whole.
    Extrapolated(&'static str, f64, fn() -> u64),
    /// The same formulation in Rust on statewalk's engine. Takes the number of threads.
    Engine(fn(usize) -> Result<u64>),
    External(External),
}

pub enum Statewalk {
    /// Takes the number of threads.
    Library(fn(usize) -> Result<u64>),
    /// The arguments, and the field of the JSON result that holds the answer.
    CommandLine(&'static [&'static str], &'static str),
    /// Makes the arguments for many instances, given a scratch folder. The answer is the sum of
    /// their objectives, times the number.
    Batch(fn(&Path) -> Result<Vec<OsString>>, f64),
    /// The whole process of the `statewalk` binary, compiling included.
    Model(Model),
}

pub struct Model {
    /// From the root of the repository.
    pub file: &'static str,
    pub arguments: &'static [&'static str],
    /// The field of the JSON result that holds the answer.
    pub field: &'static str,
    /// A file of parameters in the data folder.
    pub data: Option<&'static str>,
}

impl Model {
    pub const fn new(
        file: &'static str,
        arguments: &'static [&'static str],
        field: &'static str,
    ) -> Self {
        Self { file, arguments, field, data: None }
    }

    pub const fn with_data(self, file: &'static str) -> Self {
        Self { data: Some(file), ..self }
    }
}

pub struct Goal {
    /// How many times faster than the peer, on one thread and on two.
    pub speedups: [Option<f64>; 2],
    /// The most memory, in percent of the peer's.
    pub memory_percent: Option<u64>,
}

impl Goal {
    pub const fn on_one_thread(speedup: f64) -> Self {
        Self { speedups: [Some(speedup), None], memory_percent: None }
    }

    pub const fn on_two_threads(speedup: f64) -> Self {
        Self { speedups: [None, Some(speedup)], memory_percent: None }
    }

    pub const fn speedups(one_thread: f64, two_threads: f64) -> Self {
        Self { speedups: [Some(one_thread), Some(two_threads)], memory_percent: None }
    }

    pub const fn in_memory(self, percent: u64) -> Self {
        Self { memory_percent: Some(percent), ..self }
    }
}

impl Peer {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rust(name, _) | Self::Extrapolated(name, ..) => name,
            Self::Engine(_) => "the same in Rust",
            Self::External(peer) => peer.name(),
        }
    }
}

impl Row {
    /// Prints the answer of statewalk on `threads` threads, or without them that of the peer.
    /// Where statewalk's side is a model, the threads go to its twin in Rust.
    pub fn run_here(&self, threads: Option<usize>) -> Result<()> {
        match (threads, &self.statewalk, &self.peer) {
            (Some(threads), Statewalk::Library(work), _) => println!("{}", work(threads)?),
            (Some(threads), Statewalk::CommandLine(words, _), _) => {
                run_command_line(words.iter().map(OsString::from).collect(), threads)?;
            }
            (Some(threads), Statewalk::Batch(arguments, _), _) => {
                let scratch = TempDir::new()?;
                run_command_line(arguments(scratch.path())?, threads)?;
            }
            (None, _, Peer::Rust(_, work) | Peer::Extrapolated(_, _, work)) => {
                println!("{}", work())
            }
            (_, _, Peer::Engine(work)) => println!("{}", work(threads.unwrap_or(1))?),
            (Some(_), Statewalk::Model(model), _) => bail!("use `statewalk run {}`", model.file),
            (None, _, Peer::External(peer)) => bail!("{} is a program of its own", peer.name()),
        }
        Ok(())
    }
}

fn run_command_line(mut words: Vec<OsString>, threads: usize) -> Result<()> {
    words.insert(0, "statewalk".into());
    words.extend(["--json", "--quiet", "--threads", &threads.to_string()].map(OsString::from));
    let exit = statewalk_cli::run(words);
    ensure!(exit == 0, "statewalk ended with status {exit}");
    Ok(())
}
