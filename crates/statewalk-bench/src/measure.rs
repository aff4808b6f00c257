//! Runs the sides of a row as child processes, and takes their time and memory.

use std::io::read_to_string;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use wait4::Wait4;

use crate::data;
use crate::external::Toolbox;
use crate::row::{Model, Peer, Row, Statewalk};

/// A quick row is repeated until it has taken this long, however few repeats were asked for.
const LEAST_ROW_TIME: Duration = Duration::from_secs(2);
/// An external peer that takes longer than this is run only once.
const SLOW_PEER_SECONDS: f64 = 20.0;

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
    /// Beside statewalk on one thread and on two. They differ only for [`Peer::Engine`].
    pub peer: [Cost; 2],
    /// On one thread and on two.
    pub statewalk: [Cost; 2],
}

pub struct Runner {
    pub toolbox: Toolbox,
    /// The `statewalk` program.
    pub binary: PathBuf,
    pub repeats: u32,
}

impl Runner {
    /// The first thing that the row's peer needs and that is not installed.
    pub fn missing_tool(&self, row: &Row) -> Option<&'static str> {
        let Peer::External(peer) = row.peer else { return None };
        peer.missing_tool(&self.toolbox)
    }

    /// Fails if the answers differ.
    pub fn compare(&self, row: &Row) -> Result<Comparison> {
        let scratch = TempDir::new()?;
        let mut peer_commands = match row.peer {
            Peer::Rust(..) | Peer::Extrapolated(..) => vec![this_program(row)?],
            Peer::Engine(_) => on_one_thread_and_two(|| this_program(row))?,
            Peer::External(peer) => vec![peer.build(&self.toolbox, scratch.path())?],
        };
        let mut our_commands = on_one_thread_and_two(|| match &row.statewalk {
            Statewalk::Model(model) => self.model_command(model),
            _ => this_program(row),
        })?;
        let (mut peer, mut statewalk) = ([Cost::UNMEASURED; 2], [Cost::UNMEASURED; 2]);
        let (began, mut rounds, mut answer) = (Instant::now(), 0, None);
        let mut agree = |found: u64, command: &Command| {
            let first = *answer.get_or_insert(found);
            ensure!(found == first, "the peer says {first}, {command:?} says {found}");
            Ok(())
        };
        while rounds < self.repeats || began.elapsed() < LEAST_ROW_TIME {
            for (command, cost) in peer_commands.iter_mut().zip(&mut peer) {
                let found = match row.peer {
                    Peer::External(_) if rounds > 0 && cost.seconds > SLOW_PEER_SECONDS => continue,
                    Peer::External(peer) => peer.read_answer(&run(command, cost)?)?,
                    _ => run(command, cost)?.trim().parse()?,
                };
                agree(found, command)?;
            }
            for (command, cost) in our_commands.iter_mut().zip(&mut statewalk) {
                agree(read_answer(&row.statewalk, &run(command, cost)?)?, command)?;
            }
            rounds += 1;
        }
        if let Peer::Extrapolated(_, factor, _) = row.peer {
            peer[0].seconds *= factor;
        }
        peer[1] = peer[peer_commands.len() - 1];
        Ok(Comparison { answer: answer.context("nothing was run")?, peer, statewalk })
    }

    fn model_command(&self, model: &Model) -> Result<Command> {
        let binary = &self.binary;
        ensure!(binary.is_file(), "{} is missing; build it or use --binary", binary.display());
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(model.file);
        let mut command = Command::new(binary);
        command.arg("run").arg(file).args(model.arguments).args(["--json", "--quiet"]);
        if let Some(name) = model.data {
            command.arg("--data").arg(data::path(name));
        }
        Ok(command)
    }
}

fn on_one_thread_and_two(make: impl Fn() -> Result<Command>) -> Result<Vec<Command>> {
    let on_threads = |threads| {
        let mut command = make()?;
        command.args(["--threads", threads]);
        Ok(command)
    };
    ["1", "2"].into_iter().map(on_threads).collect()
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
        Statewalk::CommandLine(_, field) | Statewalk::Model(Model { field, .. }) => {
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
