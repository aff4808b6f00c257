//! What the program prints, for people or as JSON.

mod files;
mod json;
mod ordered;
mod progress;
mod words;

use std::fmt::Display;
use std::io::{self, Write};

use statewalk::erased::Found;
use statewalk::{Objective, Options, Question, Report, Summary};

pub use files::Files;
pub use ordered::Output;
use ordered::Section;
pub use progress::Monitor;
pub use words::verdict;

// How results are shown. A doc comment would become the description of every subcommand.
#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print only the result line
    #[arg(long)]
    pub quiet: bool,
    /// Also print what the search took: nodes, time, threads and memory
    #[arg(long)]
    pub stats: bool,
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn remark(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

/// What is needed to word the answer about one instance.
struct Context<'a> {
    style: Style,
    label: Option<&'a str>,
    question: Question,
    options: &'a Options,
}

/// Prints the solutions and the result of one instance.
pub struct Printer<'a> {
    section: Section<'a>,
    context: Context<'a>,
    printed: u64,
    /// Buffers that serve every solution, so that a listing does not allocate.
    text: String,
    bytes: Vec<u8>,
}

impl<'a> Printer<'a> {
    pub fn new(
        section: Section<'a>,
        style: Style,
        label: Option<&'a str>,
        question: Question,
        options: &'a Options,
    ) -> Self {
        let context = Context { style, label, question, options };
        Self { section, context, printed: 0, text: String::new(), bytes: Vec::new() }
    }

    pub fn solution(&mut self, found: &dyn Found) -> io::Result<()> {
        if self.context.style.quiet {
            return Ok(());
        }
        self.printed += 1;
        if self.context.style.json {
            json::solution(&self.context, found, &mut self.text, &mut self.bytes)?;
        } else {
            words::solution(&self.context, found, self.printed, &mut self.text)
                .map_err(io::Error::other)?;
        }
        self.send();
        Ok(())
    }

    /// Prints a solution that is known only by its moves' names, and perhaps by its `line` of JSON.
    pub fn saved_solution(
        &mut self,
        objective: Objective,
        moves: &[String],
        line: Option<&serde_json::Value>,
    ) -> io::Result<()> {
        let answer = line.and_then(|line| line.get("answer"));
        match self.context.style {
            Style { quiet: true, .. } => (),
            Style { json: true, .. } => {
                json::saved_solution(objective, moves, answer, &mut self.bytes)?
            }
            _ => {
                self.text = format!(
                    "Moves: {}\n{}\n",
                    moves.join(", "),
                    answer.map_or(String::new(), |answer| format!("Answer: {answer}\n"))
                )
            }
        }
        self.send();
        Ok(())
    }

    pub fn result(&mut self, report: &Report<Summary>) -> io::Result<()> {
        if self.context.style.json {
            json::result(&self.context, report, &mut self.bytes)?;
        } else {
            words::result(&self.context, report, &mut self.text).map_err(io::Error::other)?;
        }
        self.send();
        Ok(())
    }

    fn send(&mut self) {
        self.section.write(if self.context.style.json {
            &self.bytes
        } else {
            self.text.as_bytes()
        });
        self.text.clear();
        self.bytes.clear();
    }
}

/// How far from the best a stopped search's answer may be.
fn open_gap(question: Question, report: &Report<Summary>) -> Option<f64> {
    let seeks_best = matches!(question, Question::Solutions(statewalk::Which::Best, _));
    report.gap().filter(|&gap| seeks_best && gap > 0.0)
}
