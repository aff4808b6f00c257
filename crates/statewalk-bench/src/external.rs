//! Peers that are programs of their own: how each is built and run, and where it prints its answer.
//!
//! They are built before the clock starts, and those in C get every instruction of this processor,
//! which statewalk does not.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::data;

#[derive(Clone, Copy)]
pub enum External {
    /// A file in the peers' folder, and the arguments for which it prints the answer.
    C(&'static str, &'static [&'static str]),
    /// Counts the states of a Promela file, less those it passes through to set up the start.
    Spin { file: &'static str, sizes: [&'static str; 2], setup_states: u64 },
    /// Counts the states of a Murphi file, on two threads.
    Rumur(&'static str),
    /// A model of `didp.py`, and its file in the data folder.
    Didp(&'static str, &'static str),
    /// Only starts and ends, so the known answer is given here.
    IdlePython(u64),
}

/// Where the peers are found.
pub struct Toolbox {
    pub sources: PathBuf,
    /// An interpreter that can import `didppy`.
    pub python: PathBuf,
}

impl External {
    pub fn name(self) -> &'static str {
        match self {
            Self::C(file, _) => file,
            Self::Spin { .. } => "SPIN",
            Self::Rumur(_) => "Rumur",
            Self::Didp(..) => "didppy",
            Self::IdlePython(_) => "`python3 -c pass`",
        }
    }

    /// The first thing that this peer needs and that is not installed.
    pub fn missing_tool(self, toolbox: &Toolbox) -> Option<&'static str> {
        let works = |command: &mut Command| command.output().is_ok_and(|ran| ran.status.success());
        let programs: &[_] = match self {
            Self::C(..) => &["gcc"],
            Self::Spin { .. } => &["spin", "gcc"],
            Self::Rumur(_) => &["rumur", "gcc"],
            Self::IdlePython(_) => &["python3"],
            Self::Didp(..) => {
                let imports = works(Command::new(&toolbox.python).args(["-c", "import didppy"]));
                return (!imports).then_some("didppy (see --python)");
            }
        };
        let starts = |program| Command::new(program).arg("--version").output().is_ok();
        programs.iter().copied().find(|&program| !starts(program))
    }

    /// Builds the peer in `scratch`, and returns the command to time.
    pub fn build(self, toolbox: &Toolbox, scratch: &Path) -> Result<Command> {
        let step = |words: &str, source: &Path| build_step(words, source, scratch);
        let mut command = Command::new(scratch.join("a.out"));
        match self {
            Self::C(file, words) => {
                step("gcc -O3 -march=native", &toolbox.source(file)?)?;
                command.args(words);
            }
            Self::Spin { file, sizes, .. } => {
                step("spin -a", &toolbox.source(file)?)?;
                step("gcc -O2 -DSAFETY -DNOREDUCE", Path::new("pan.c"))?;
                command.args(sizes).current_dir(scratch);
            }
            Self::Rumur(file) => {
                step("rumur --deadlock-detection off --threads 2 -o v.c", &toolbox.source(file)?)?;
                step("gcc -std=c11 -O3 -march=native -mcx16 -pthread", Path::new("v.c"))?;
            }
            Self::Didp(model, file) => {
                command = Command::new(&toolbox.python);
                command.arg(toolbox.source("didp.py")?).arg(model).arg(data::path(file));
            }
            Self::IdlePython(_) => {
                // `python3` may be a version manager's script, which is slower than Python itself.
                let question = ["-c", "import sys; print(sys.executable)"];
                let interpreter = Command::new("python3").args(question).output()?.stdout;
                command = Command::new(String::from_utf8(interpreter)?.trim());
                command.args(["-c", "pass"]);
            }
        }
        Ok(command)
    }

    pub fn read_answer(self, printed: &str) -> Result<u64> {
        let number_before = |label: &str| -> Result<u64> {
            let (before, _) = printed.rsplit_once(label).context("the peer counted no states")?;
            Ok(before.split_whitespace().next_back().unwrap_or_default().parse()?)
        };
        Ok(match self {
            Self::C(..) | Self::Didp(..) => printed.trim().parse()?,
            Self::Spin { setup_states, .. } => number_before(" states, stored")? - setup_states,
            Self::Rumur(_) => number_before(" states, ")?,
            Self::IdlePython(answer) => answer,
        })
    }
}

impl Toolbox {
    fn source(&self, file: &str) -> Result<PathBuf> {
        let source = self.sources.join(file);
        let advice = || format!("{} is missing; name its folder with --peers", source.display());
        source.canonicalize().with_context(advice)
    }
}

fn build_step(words: &str, source: &Path, scratch: &Path) -> Result<()> {
    let (program, options) = words.split_once(' ').expect("every step has options");
    let mut command = Command::new(program);
    let ran = command.args(options.split(' ')).arg(source).current_dir(scratch).output()?;
    let said = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    ensure!(ran.status.success(), "{command:?} failed:\n{said}");
    Ok(())
}
