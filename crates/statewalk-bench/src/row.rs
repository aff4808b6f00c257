//! A row of the table: one piece of work, two ways to do it, and the goal.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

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
    /// A file in the peers folder, and the arguments for which it prints the answer.
    C(&'static str, &'static [&'static str]),
}

pub enum Statewalk {
    /// Takes the number of threads.
    Library(fn(usize) -> Result<u64>),
    /// The arguments, and the field of the JSON result that holds the answer.
    CommandLine(&'static [&'static str], &'static str),
    /// Makes the arguments for many instances, given a scratch folder. The answer is the sum of
    /// their objectives, times the number.
    Batch(fn(&Path) -> Result<Vec<OsString>>, f64),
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
            Self::Rust(name, _) | Self::Extrapolated(name, ..) | Self::C(name, _) => name,
        }
    }
}

impl Row {
    /// Prints the answer of statewalk on `threads` threads, or without them that of the peer.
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
            (None, _, Peer::C(file, _)) => bail!("{file} is a program of its own"),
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
