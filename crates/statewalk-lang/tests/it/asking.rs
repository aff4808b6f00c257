//! Compiles models and asks them questions.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use statewalk::{Amount, Error, Options, Question, Report, Summary, Which};
use statewalk_lang::{Model, ModelError, Parameter};

pub const COUNT: Question = Question::Solutions(Which::Any, Amount::Count);

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

/// Compiles with parameters written as `NAME=VALUE`.
pub fn compile(name: &str, text: &str, arguments: &[&str]) -> Result<Model, ModelError> {
    let pairs = arguments.iter().map(|argument| argument.split_once('=').unwrap());
    let parameters: Vec<_> =
        pairs.map(|(name, value)| (name.into(), Parameter::Literal(value.into()))).collect();
    Model::compile(name, text, &parameters, &Options::default())
}

#[track_caller]
pub fn model(text: &str) -> Model {
    compile("test.walk", text, &[]).unwrap_or_else(|error| panic!("{error}"))
}

pub struct Answer {
    pub report: Report<Summary>,
    /// The moves of each solution, with spaces between them.
    pub solutions: Vec<String>,
    pub drawing: String,
}

impl Answer {
    /// The number of states, the number of solutions or the objective: whichever was asked for.
    pub fn figure(self, question: Question) -> String {
        let objective = self.report.objective;
        let summary = self.report.proved().unwrap();
        match question {
            Question::Explore => summary.depths.iter().sum::<u64>().to_string(),
            Question::Solutions(_, Amount::Count) => summary.count.to_string(),
            Question::Solutions(Which::Best, _) => objective.unwrap().to_f64().to_string(),
            _ => summary.length.unwrap().to_string(),
        }
    }
}

pub fn ask(model: &Model, question: Question, options: &Options) -> Result<Answer, Error> {
    let (mut solutions, mut drawing) = (Vec::new(), String::new());
    let report = model.solver().solve(question, options, 1, &mut |found| {
        solutions.push(found.move_names().join(" "));
        found.draw(&mut drawing).unwrap();
        ControlFlow::Continue(())
    })?;
    Ok(Answer { report, solutions, drawing })
}

pub fn figure(model: &Model, question: Question) -> String {
    ask(model, question, &Options::default()).unwrap().figure(question)
}

/// Every solution, in move order.
#[track_caller]
pub fn listed(text: &str) -> Answer {
    ask(&model(text), Question::Solutions(Which::First, Amount::All), &Options::default())
        .unwrap_or_else(|error| panic!("{error}"))
}

/// Checks that compiling or exploring fails, with a message that has all these parts.
#[track_caller]
pub fn assert_fails(text: &str, parts: &[&str]) {
    let message = match compile("test.walk", text, &[]) {
        Ok(model) => {
            ask(&model, Question::Explore, &Options::default()).err().expect(text).to_string()
        }
        Err(error) => error.to_string(),
    };
    assert_mentions(&message, parts);
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in:\n{message}");
    }
}
