//! The flags that every problem takes, and the request that they resolve to.
//!
//! The flag structs have plain comments, since clap would make doc comments the description of
//! every subcommand.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use statewalk::{Amount, Checkpoint, Options, Portion, Question, Strategy, Which};
use statewalk_problems::InputError;

use crate::output::{Files, Style};

/// All that the user asked for, but the problem.
pub struct Request {
    /// `None` leaves the question to each instance.
    pub question: Option<Question>,
    pub options: Options,
    /// 0 means one for each core.
    pub threads: usize,
    pub style: Style,
    pub files: Files,
}

impl Request {
    /// The question that a problem's model should suit. A forecast is of a count.
    pub fn question_to_model(&self) -> Option<Question> {
        self.question.map(|question| {
            if question == Question::Forecast {
                Question::Solutions(Which::Any, Amount::Count)
            } else {
                question
            }
        })
    }
}

#[derive(Args)]
pub struct RequestFlags {
    #[command(flatten)]
    question: QuestionFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    files: Files,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
struct QuestionFlags {
    /// Only solutions with the fewest moves
    #[arg(long)]
    shortest: bool,
    /// Only solutions of least cost or most gain
    #[arg(long)]
    best: bool,
    /// Solutions in move order, the same on any number of threads
    #[arg(long)]
    first: bool,
    /// List up to K solutions
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// List every solution
    #[arg(long)]
    all: bool,
    /// Count the solutions without listing them
    #[arg(long)]
    count: bool,
    /// Draw K solutions, each uniformly at random
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// Ignore the goal, and count the reachable states at each distance
    #[arg(long)]
    explore: bool,
    /// Predict in a second or two the number of solutions, and the nodes and time to count them
    #[arg(long, conflicts_with_all = ["shortest", "best", "first", "limit", "all", "sample", "explore", "distinct"])]
    estimate: bool,
    /// Visit each state once, which gives one solution for each goal state
    #[arg(long)]
    distinct: bool,
    /// Let a path go on through a goal
    #[arg(long)]
    past_goals: bool,
    /// Consider only paths of at most N moves
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
struct SearchFlags {
    /// Use up to N threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Stop each instance after this long, such as 500ms, 10s or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Stop before holding more than this, such as 64MiB or 2GiB [default: most of what is free]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
    /// Stop each instance after trying about N moves
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// The way to search; one that could give a wrong answer is refused
    #[arg(long, value_name = "NAME", default_value_t, value_parser = strategy_parser())]
    strategy: Strategy,
    /// Fix the random choices
    #[arg(long, value_name = "S", default_value_t)]
    seed: u64,
    /// Save the search in FILE as it goes, and go on from there if FILE exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "60s", requires = "checkpoint")]
    checkpoint_every: Duration,
    /// Run only share I of N, counting from 1; `statewalk merge` puts their --json outputs together
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<Portion>,
}

impl RequestFlags {
    pub fn resolve(self) -> Result<Request, InputError> {
        let Self { question, search, style, files } = self;
        let options = Options {
            strategy: search.strategy,
            max_depth: question.max_depth,
            distinct: question.distinct,
            past_goals: question.past_goals,
            seed: search.seed,
            time_limit: search.time_limit,
            node_limit: search.node_limit,
            memory_limit: search.memory_limit.map(|size| size.0.try_into().unwrap_or(usize::MAX)),
            checkpoint: search
                .checkpoint
                .map(|path| Checkpoint { path, every: search.checkpoint_every }),
            portion: search.shard,
            ..Options::default()
        };
        let threads = search.threads.map_or(0, usize::from);
        Ok(Request { question: question.resolve()?, options, threads, style, files })
    }
}

impl QuestionFlags {
    fn resolve(&self) -> Result<Option<Question>, InputError> {
        if self.estimate {
            return Ok(Some(Question::Forecast));
        }
        let which = at_most_one(
            [
                self.shortest.then_some(("--shortest", Which::Shortest)),
                self.best.then_some(("--best", Which::Best)),
                self.first.then_some(("--first", Which::First)),
            ],
            "each says which solutions are wanted",
        )?;
        let amount = at_most_one(
            [
                self.limit.map(|limit| ("--limit", Amount::UpTo(limit))),
                self.all.then_some(("--all", Amount::All)),
                self.count.then_some(("--count", Amount::Count)),
                self.sample.map(|size| ("--sample", Amount::Sample(size))),
            ],
            "each says how many solutions are wanted",
        )?;
        if self.first && self.count {
            return Err(conflict("--first", "--count", "a count has no order"));
        }
        if self.first && self.sample.is_some() {
            return Err(conflict("--first", "--sample", "a sample is in random order"));
        }
        if self.explore {
            let about_solutions = (which.map(|(flag, _)| flag))
                .or(amount.map(|(flag, _)| flag))
                .or(self.distinct.then_some("--distinct"))
                .or(self.past_goals.then_some("--past-goals"));
            return match about_solutions {
                Some(flag) => Err(conflict("--explore", flag, "exploring looks for no solutions")),
                None => Ok(Some(Question::Explore)),
            };
        }
        Ok((which.is_some() || amount.is_some()).then(|| {
            let which = which.map_or(Which::Any, |(_, which)| which);
            Question::Solutions(which, amount.map_or(Amount::ONE, |(_, amount)| amount))
        }))
    }
}

/// A flag that was given, with what it stands for.
type Choice<T> = Option<(&'static str, T)>;

fn at_most_one<T>(
    choices: impl IntoIterator<Item = Choice<T>>,
    reason: &str,
) -> Result<Choice<T>, InputError> {
    let mut given = choices.into_iter().flatten();
    match (given.next(), given.next()) {
        (Some((one, _)), Some((other, _))) => Err(conflict(one, other, reason)),
        (choice, _) => Ok(choice),
    }
}

fn conflict(one: &str, other: &str, reason: &str) -> InputError {
    InputError::new(format_args!("{one} cannot be used with {other}: {reason}"))
}

/// A number without a unit is seconds.
fn parse_time(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|cause| cause.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|cause| cause.to_string()),
    }
}

fn parse_shard(text: &str) -> Result<Portion, &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers
        .map(|(index, count)| Portion::Shard { index, count })
        .ok_or("expected two numbers, such as 3/16")
}

fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.iter().map(|strategy| strategy.name())).map(|name| {
        let named = Strategy::ALL.iter().find(|strategy| strategy.name() == name);
        *named.expect("only the strategies' names are possible")
    })
}
