//! Runs the program.

use std::process::Command;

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

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { exit: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
