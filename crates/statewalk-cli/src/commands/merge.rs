//! `statewalk merge`

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use statewalk::{Cancel, Options, Part};
use statewalk_problems::{InputError, Source};

use super::json_file;
use crate::exit::{Exit, Failure};
use crate::output::{Output, Printer, Style};

/// Add up the counts of all the shards of a search, or take the best of their solutions
#[derive(clap::Args)]
#[command(after_help = "Example:
  for i in 1 2 3; do statewalk queens 14 --count --shard $i/3 --json > shard$i.json; done
  statewalk merge shard*.json")]
pub struct Arguments {
    /// The --json outputs of the shards, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    style: Style,
}

#[derive(Deserialize)]
struct AnyLine {
    r#type: String,
}

#[derive(Deserialize)]
struct ResultLine {
    shard: Option<Part>,
}

/// A shard's result, and the solution line before it.
struct Shard {
    part: Part,
    solution: Option<Value>,
}

impl Arguments {
    pub fn run(self) -> Result<Exit, Failure> {
        let shards: Vec<_> = self.files.iter().map(|path| read(path)).collect::<Result<_, _>>()?;
        let (parts, solutions): (Vec<_>, Vec<_>) =
            shards.into_iter().flatten().map(|shard| (shard.part, shard.solution)).unzip();
        let report =
            statewalk::merge(&parts).map_err(|cause| Failure::Search { label: None, cause })?;
        let (whole, options) = (report.part.as_ref(), Options::default());
        let best = whole.and_then(Part::best);
        let line = parts
            .iter()
            .zip(solutions)
            .find(|(part, _)| part.best() == best)
            .and_then(|(_, line)| line);
        Output::open(&Cancel::default(), |output| {
            let mut printer =
                Printer::new(output.section(0), self.style, None, parts[0].question(), &options);
            best.iter().try_for_each(|&(objective, moves)| {
                printer.saved_solution(objective, moves, line.as_ref())
            })?;
            printer.result(&report)
        })??;
        Ok(report.status.into())
    }
}

/// The shards in a file. Of one that was run again with its output appended, only the last result counts.
fn read(path: &Path) -> Result<Vec<Shard>, InputError> {
    let (source, mut shards, mut solution) = (Source::read(path)?, Vec::<Shard>::new(), None);
    for (number, line) in source.lines() {
        let result = match serde_json::from_str(line).map(|line: AnyLine| line.r#type).as_deref() {
            Ok("result") => line,
            Ok("solution") => {
                solution = Some(line);
                continue;
            }
            // A kill can leave half a line, to which the next run's output is then appended.
            _ => match line.rfind(r#"{"type":"result""#) {
                Some(start) => &line[start..],
                None => continue,
            },
        };
        let result: ResultLine = serde_json::from_str(result)
            .map_err(|cause| json_file::mistake(&source, number, &cause))?;
        let part = result.shard.ok_or_else(|| {
            source.error_at(number, "this result is not of a search with --shard")
        })?;
        shards.pop_if(|earlier| earlier.part.shard() == part.shard());
        shards.push(Shard {
            part,
            solution: solution.take().and_then(|line| serde_json::from_str(line).ok()),
        });
    }
    if shards.is_empty() {
        return Err(source.error(
            "there is no result line; the shard is not finished, was run without --json, or is no longer one object a line",
        ));
    }
    Ok(shards)
}
