//! The `statewalk` command line as a library, so that other programs can offer the same one.
//!
//! The arguments become a request and the instances of one problem. Each instance is searched,
//! and what it finds is printed in the order of the instances.

mod batch;
mod commands;
mod exit;
mod identity;
mod instances;
mod interrupt;
mod output;
mod overwrites;
mod request;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand, arg, value_parser};
use clap_complete::Shell;

use commands::{ProblemCommand, check, merge};
use exit::{Exit, Failure};
pub use output::verdict;
use output::{Files, Style};
use request::{Request, RequestFlags};
use statewalk::erased::Solver;
use statewalk::{Options, Question};

const EXAMPLES: &str = "\
Examples:
  statewalk river --all
  statewalk jugs 3 5 --target 4
  statewalk run examples/hanoi.walk discs=5
  statewalk jugs --help

Exit status: 0 complete, 1 unsolvable, 2 bad usage or input, 3 stopped by a limit, 130 interrupted.";

/// Runs a command line, whose first word is the program's name, and returns its exit status.
///
/// It writes to standard output and standard error, and takes over Ctrl-C for the process.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
    let outcome = match command().try_get_matches_from(&words) {
        Ok(matches) => dispatch(&matches, &words),
        Err(usage) => Err(usage.into()),
    };
    outcome.unwrap_or_else(Failure::report) as u8
}

/// The problem that a subcommand and its own arguments describe, modeled to suit any `question`.
///
/// # Errors
/// With the message for the user, if the words or a file are bad or there is not exactly one instance.
pub fn built_in(
    words: &[String],
    question: Option<Question>,
    options: &Options,
) -> Result<Box<dyn Solver>, String> {
    let problems =
        ProblemCommand::augment_subcommands(Command::new("statewalk").no_binary_name(true));
    let problem = problems
        .try_get_matches_from(words)
        .and_then(|matches| ProblemCommand::from_arg_matches(&matches));
    let first_paragraph = |usage: clap::Error| {
        usage.to_string().trim_start_matches("error: ").split("\n\n").take(1).collect::<String>()
    };
    let request = Request {
        question,
        options: options.clone(),
        threads: 0,
        style: Style::default(),
        files: Files::default(),
    };
    let instances =
        problem.map_err(first_paragraph)?.instances(&request).map_err(|cause| cause.to_string())?;
    match instances.count() {
        1 => instances.make(0).map(|instance| instance.solver).map_err(|cause| cause.to_string()),
        count => Err(format!("expected one instance, but there are {count}")),
    }
}

fn command() -> Command {
    let completions = Command::new("completions")
        .about("Print a script that completes these commands in a shell")
        .arg(arg!(<SHELL> "The shell").value_parser(value_parser!(Shell)))
        .after_help("Example:\n  source <(statewalk completions bash)");
    ProblemCommand::augment_subcommands(Command::new("statewalk"))
        .mut_subcommands(RequestFlags::augment_args)
        .subcommand(check::Arguments::augment_args(Command::new("check")))
        .subcommand(merge::Arguments::augment_args(Command::new("merge")))
        .subcommand(completions)
        .about("Searches state spaces, and says whether the answer is proved")
        .long_about(None)
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

fn dispatch(matches: &ArgMatches, words: &[OsString]) -> Result<Exit, Failure> {
    match matches.subcommand().expect("a subcommand is required") {
        ("completions", flags) => complete(*flags.get_one("SHELL").expect("SHELL is required")),
        ("check", flags) => check::Arguments::from_arg_matches(flags)?.run(),
        ("merge", flags) => merge::Arguments::from_arg_matches(flags)?.run(),
        (name, flags) => {
            overwrites::check(flags)?;
            let mut request = RequestFlags::from_arg_matches(flags)?.resolve()?;
            request.files.title = Files::title_of(words);
            if request.options.checkpoint.is_some() || request.options.portion.is_some() {
                let problems = ProblemCommand::augment_subcommands(Command::new("statewalk"));
                request.options.identity = identity::of(
                    name,
                    problems.find_subcommand(name).expect("it was matched"),
                    flags,
                )?;
            }
            let instances = ProblemCommand::from_arg_matches(matches)?.instances(&request)?;
            instances.notes().iter().for_each(|note| output::remark("note", note));
            batch::solve(&instances, &request)
        }
    }
}

fn complete(shell: Shell) -> Result<Exit, Failure> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "statewalk", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Complete)
}
