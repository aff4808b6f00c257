//! Runs the sides of a row as child processes, and takes their time and memory.

use std::io::read_to_string;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use wait4::Wait4;

use crate::data;
use crate::row::{Peer, Row, Statewalk};

/// The least wall time and the highest peak of resident memory over some runs.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: u64,
}

impl Cost {
    const UNMEASURED: Self = Self { seconds: f64::INFINITY, bytes: 0 };
}

pub struct Comparison {
    pub answer: u64,
    pub peer: Cost,
    /// On one thread and on two.
    pub statewalk: [Cost; 2],
}

pub struct Runner {
    peers: PathBuf,
    repeats: u32,
    scratch: TempDir,
}

impl Runner {
    pub fn new(peers: PathBuf, repeats: u32) -> Result<Self> {
        Ok(Self { peers, repeats, scratch: TempDir::new()? })
    }

    /// Fails if the answers differ.
    pub fn compare(&self, row: &Row) -> Result<Comparison> {
        let mut peer_command = match row.peer {
            Peer::Rust(..) | Peer::Extrapolated(..) => this_program(row)?,
            Peer::C(file, words) => self.compile(file, words)?,
        };
        let (mut answer, mut peer, mut statewalk) = (0, Cost::UNMEASURED, [Cost::UNMEASURED; 2]);
        for _ in 0..self.repeats {
            answer = run(&mut peer_command, &mut peer)?.trim().parse()?;
            for (threads, cost) in ["1", "2"].into_iter().zip(&mut statewalk) {
                let printed = run(this_program(row)?.args(["--threads", threads]), cost)?;
                let ours = read_answer(&row.statewalk, &printed)?;
                ensure!(ours == answer, "the peer says {answer}, --threads {threads} says {ours}");
            }
        }
        if let Peer::Extrapolated(_, factor, _) = row.peer {
            peer.seconds *= factor;
        }
        Ok(Comparison { answer, peer, statewalk })
    }

    /// The peer gets every instruction of this processor, which statewalk does not.
    fn compile(&self, file: &str, words: &[&str]) -> Result<Command> {
        let (source, program) = (self.peers.join(file), self.scratch.path().join("peer"));
        ensure!(source.is_file(), "{} is missing; name its folder with --peers", source.display());
        let mut gcc = Command::new("gcc");
        gcc.args(["-O3", "-march=native", "-o"]).args([&program, &source]);
        ensure!(gcc.status().context("cannot run gcc")?.success(), "gcc failed on {file}");
        let mut command = Command::new(program);
        command.args(words);
        Ok(command)
    }
}

fn this_program(row: &Row) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["--only", row.name, "--data"]).arg(data::path(""));
    Ok(command)
}

/// Returns what the command prints, and takes the run into `cost`.
fn run(command: &mut Command, cost: &mut Cost) -> Result<String> {
    let began = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let printed = read_to_string(child.stdout.take().context("no pipe from the child")?)?;
    let ended = child.wait4()?;
    ensure!(ended.status.success(), "{command:?} ended with {}", ended.status);
    cost.seconds = cost.seconds.min(began.elapsed().as_secs_f64());
    cost.bytes = cost.bytes.max(ended.rusage.maxrss);
    Ok(printed)
}

fn read_answer(side: &Statewalk, printed: &str) -> Result<u64> {
    Ok(match side {
        Statewalk::Library(_) => printed.trim().parse()?,
        Statewalk::CommandLine(_, field) => {
            serde_json::from_str::<Value>(printed)?[field].to_string().trim_matches('"').parse()?
        }
        Statewalk::Batch(_, scale) => {
            let objective = |line| {
                let result: Value = serde_json::from_str(line)?;
                result["objective"].as_f64().context("a result has no objective")
            };
            (printed.lines().map(objective).sum::<Result<f64>>()? * scale).round() as u64
        }
    })
}
