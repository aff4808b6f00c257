//! `statewalk run`

use std::time::{Duration, Instant};

use statewalk::erased::{Picture, Receiver, Recording, Solver};
use statewalk::{Amount, Error, Options, Question, Reason, Report, Stats, Status, Summary, Which};
use statewalk_lang::ModelError;
use statewalk_problems::InputError;

use super::model_file::ModelFile;
use crate::instances::Instances;
use crate::interrupt;
use crate::request::Request;

/// Solve your own puzzle, written in the model language
#[derive(clap::Args)]
#[command(after_help = "Examples:
  statewalk run examples/queens.walk n=12 --count
  statewalk run examples/tour.walk distance=@distances.csv
  statewalk run examples/knapsack.walk --data items.json")]
pub struct Arguments {
    #[command(flatten)]
    model: ModelFile,
}

impl Arguments {
    pub fn instances(self, request: &Request) -> Result<Instances, InputError> {
        let began = Instant::now();
        let options =
            Options { cancel: Some(interrupt::switch().clone()), ..request.options.clone() };
        match self.model.compile(&options)? {
            Ok(model) => {
                let findings = if request.style.stats { model.findings() } else { Vec::new() };
                Ok(Instances::one(model.solver()).with_notes(findings))
            }
            Err(ModelError::Stopped(reason)) => {
                Ok(Instances::one(Box::new(Uncompiled(reason, began.elapsed()))))
            }
            Err(mistakes) => Err(InputError::new(mistakes)),
        }
    }
}

/// A model whose constants took up the time limit. It still gets its result line.
struct Uncompiled(Reason, Duration);

impl Solver for Uncompiled {
    fn default_question(&self) -> Question {
        Question::Solutions(Which::Any, Amount::ONE)
    }

    fn solve(
        &self,
        _: Question,
        options: &Options,
        _: usize,
        _: &mut Receiver<'_>,
    ) -> Result<Report<Summary>, Error> {
        let stats =
            Stats { strategy: options.strategy, nodes: 0, elapsed: self.1, threads: 1, memory: 0 };
        Ok(Report {
            answer: Summary::default(),
            status: Status::Stopped(self.0),
            objective: None,
            bound: None,
            part: None,
            stats,
        })
    }

    fn replay(&self, _: &[String], _: &mut Receiver<'_>) -> Result<(), Error> {
        Err(Error::Stopped(self.0))
    }

    fn record(&self, _: Question, _: &Options) -> Recording {
        Recording::default()
    }

    fn picture(&self) -> Option<Picture> {
        None
    }
}
