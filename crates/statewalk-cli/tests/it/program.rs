//! Runs the program.

use std::path::Path;
use std::process::{Child, Command};

use serde_json::Value;

pub struct Run {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The program with the blank-separated arguments of `line`.
pub fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
    command.args(line.split_whitespace());
    command
}

pub fn run(line: &str) -> Run {
    Run::of(&mut command(line))
}

/// The same with `folder` as the working directory.
pub fn run_in(folder: impl AsRef<Path>, line: &str) -> Run {
    Run::of(command(line).current_dir(folder))
}

pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { exit: output.status.code().unwrap(), stdout, stderr }
    }

    /// The last line, as JSON.
    pub fn result(&self) -> Value {
        self.json().pop().unwrap_or_else(|| panic!("no result: {}", self.stderr))
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.exit == 2 && self.stderr.contains(cause), "{}: {}", self.exit, self.stderr);
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
