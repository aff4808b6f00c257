//! A search as a value that can be saved, divided, sent elsewhere and merged.

mod file;
mod job;
mod merge;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use file::{load, save};
pub(crate) use job::Job;
pub use merge::merge;
use serde::{Deserialize, Serialize};

use crate::{BigUint, Objective, Question, Strategy};

/// The file in which a search is saved as it goes, and from which it goes on if the file exists.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Checkpoint {
    /// It is replaced atomically, so it always holds a whole checkpoint.
    pub path: PathBuf,
    /// The time between saves. There is also one at the start, at a limit and at the end.
    pub every: Duration,
}

/// Which portion of a search to run. The report then has a [`Part`].
#[derive(Debug, Clone, PartialEq)]
pub enum Portion {
    /// A fixed share of the tree, the same on every machine and number of threads.
    Shard {
        /// From 1.
        index: u32,
        /// The number of shards.
        count: u32,
    },
    /// None of it, but the part is ready to be [divided](Part::divide) into about this many.
    Unstarted(u32),
    /// What is left of this part.
    Rest(Box<Part>),
}

/// A share of a search: what is left of it to do, and what was found in the rest.
///
/// It serializes with `serde`, and only the same problem, data and question can run it.
///
/// ```
/// use statewalk::{Amount, Permutations, Question, Search, Which, merge};
///
/// let problem = Permutations::new(7, |placed, item| item != placed.len());
/// let parts = Search::new(&problem).split(Question::Solutions(Which::Any, Amount::Count), 4)?;
/// // Each of these could run on another machine.
/// let run = |part| Search::new(&problem).run_part(part)?.into_part();
/// let finished = parts.into_iter().map(run).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(merge(&finished)?.proved()?.count, 1854u32.into());
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub(crate) format: u32,
    /// A hash of the problem, its data, the question and the order of moves.
    pub(crate) fingerprint: String,
    pub(crate) question: Question,
    pub(crate) strategy: Strategy,
    pub(crate) is_gain: bool,
    /// Which of how many it was, each time that the search was divided.
    pub(crate) share: Vec<(u32, u32)>,
    /// All of its jobs, which each round of IDA* begins from, and those still open.
    pub(crate) roots: Vec<Job>,
    pub(crate) open: Vec<Job>,
    pub(crate) is_finished: bool,
    #[serde(with = "decimal")]
    pub(crate) count: BigUint,
    pub(crate) was_cut: bool,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    /// Where one solution is wanted, the best so far.
    pub(crate) best: Option<Best>,
    pub(crate) bound: Option<Objective>,
    /// The round that the open jobs belong to, if one is under way.
    pub(crate) round: Option<Round>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    pub objective: Objective,
    /// By their names.
    pub moves: Vec<String>,
}

/// A round of IDA* or branch and bound. An absent total is endless.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Round {
    pub threshold: Option<Objective>,
    pub least_beyond: Option<Objective>,
}

impl Part {
    /// The version of the format in which parts are written.
    pub const FORMAT: u32 = 1;

    /// The question that it is a part of.
    pub fn question(&self) -> Question {
        self.question
    }

    /// Whether nothing is left to do.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Its number from 1, and the number of shares, when the search was first divided.
    pub fn shard(&self) -> Option<(u32, u32)> {
        self.share.first().copied()
    }

    /// The total and the names of the moves of its best solution, where one solution is wanted.
    pub fn best(&self) -> Option<(Objective, &[String])> {
        self.best.as_ref().map(|best| (best.objective, best.moves.as_slice()))
    }

    /// Takes over the best solution of another part of the search if that is better, to prune with.
    pub fn learn_from(&mut self, other: &Self) {
        if self.fingerprint == other.fingerprint && other.is_ahead_of(self) {
            self.best.clone_from(&other.best);
        }
    }

    fn is_ahead_of(&self, other: &Self) -> bool {
        match (&self.best, &other.best) {
            (Some(own), Some(other)) => self.prefers(own.objective, other.objective),
            (own, _) => own.is_some(),
        }
    }

    fn prefers(&self, one: Objective, other: Objective) -> bool {
        if self.is_gain { one > other } else { one < other }
    }

    /// Exactly `count` parts that together stand for this one. Those with nothing to do are finished.
    pub fn divide(self, count: u32) -> Vec<Self> {
        // The open jobs of a round of IDA* are only those of that round, so it is divided by its
        // roots. If it has only one, it stays whole, or that round would begin anew forever.
        let restarts_round = self.strategy == Strategy::IdaStar;
        let whole = (restarts_round && self.roots.len() == 1).then(|| self.clone());
        let mut jobs =
            Job::scatter(if restarts_round { &self.roots } else { &self.open }, count as usize)
                .into_iter();
        let blank = Self {
            roots: Vec::new(),
            open: Vec::new(),
            round: self.round.filter(|_| !restarts_round),
            ..self
        };
        let piece = |index| {
            let jobs = jobs.next().unwrap_or_default();
            let share = [&blank.share[..], &[(index, count)]].concat();
            let piece = match &whole {
                Some(whole) if index == 1 => Self { share, ..whole.clone() },
                _ => Self {
                    share,
                    is_finished: jobs.is_empty(),
                    roots: jobs.clone(),
                    open: jobs,
                    ..blank.clone()
                },
            };
            if index == 1 {
                piece
            } else {
                Self { count: BigUint::ZERO, nodes: 0, seconds: 0.0, ..piece }
            }
        };
        (1..=count).map(piece).collect()
    }
}

/// A count as a string of digits, which any reader of JSON keeps exact.
mod decimal {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::BigUint;

    pub fn serialize<S: Serializer>(count: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(count)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigUint, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
