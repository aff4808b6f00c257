//! Output for programs: one JSON object a line.

use std::io;

use serde::Serialize;
use statewalk::erased::Found;
use statewalk::{Forecast, Objective, Part, Question, Report, Status, Summary};

use super::{Context, open_gap};

/// Appends a solution line, piece by piece so that every move's name passes through one buffer.
pub fn solution(
    context: &Context<'_>,
    found: &dyn Found,
    name: &mut String,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    out.extend(br#"{"type":"solution","#);
    if let Some(label) = context.label {
        out.extend(br#""instance":"#);
        serde_json::to_writer(&mut *out, label)?;
        out.push(b',');
    }
    out.extend(br#""moves":["#);
    for position in 0..found.length() {
        if position > 0 {
            out.push(b',');
        }
        name.clear();
        found.write_move(position, name).map_err(io::Error::other)?;
        serde_json::to_writer(&mut *out, name)?;
    }
    out.extend(br#"],"objective":"#);
    serde_json::to_writer(&mut *out, &found.objective())?;
    out.extend(br#","answer":"#);
    found.write_answer(out)?;
    out.extend(b"}\n");
    Ok(())
}

pub fn saved_solution(
    objective: Objective,
    moves: &[String],
    answer: Option<&serde_json::Value>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(tag = "type", rename = "solution")]
    struct Line<'a> {
        moves: &'a [String],
        objective: Objective,
        answer: Option<&'a serde_json::Value>,
    }
    write_line(&Line { moves, objective, answer }, out)
}

fn write_line(line: &impl Serialize, out: &mut Vec<u8>) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    out.push(b'\n');
    Ok(())
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "estimate")]
struct EstimateLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    instance: Option<&'a str>,
    #[serde(flatten)]
    forecast: Forecast,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "result")]
struct ResultLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    instance: Option<&'a str>,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    /// A string, since many readers would round a large number.
    count: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<Objective>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Objective>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<f64>,
    #[serde(flatten)]
    explored: Option<Explored<'a>>,
    nodes: u64,
    seconds: f64,
    strategy: &'a str,
    #[serde(flatten)]
    resources: Option<Resources>,
    /// What `statewalk merge` reads.
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<&'a Part>,
}

#[derive(Serialize)]
struct Explored<'a> {
    states: u64,
    depths: &'a [u64],
}

#[derive(Serialize)]
struct Resources {
    threads: usize,
    memory: usize,
}

/// Appends a result line.
pub fn result(
    context: &Context<'_>,
    report: &Report<Summary>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let Report { answer, stats, .. } = report;
    if let Some(forecast) = answer.forecast {
        return write_line(&EstimateLine { instance: context.label, forecast }, out);
    }
    let (status, reason) = match report.status {
        Status::Complete => ("complete", None),
        Status::Unsolvable => ("unsolvable", None),
        Status::Stopped(reason) => ("stopped", Some(reason.name())),
    };
    let explored = Explored { states: answer.depths.iter().sum(), depths: &answer.depths };
    let resources = Resources { threads: stats.threads, memory: stats.memory };
    let line = ResultLine {
        instance: context.label,
        status,
        reason,
        count: answer.count.to_string(),
        length: answer.length,
        objective: report.objective,
        bound: report.bound,
        gap: open_gap(context.question, report),
        explored: (context.question == Question::Explore).then_some(explored),
        nodes: stats.nodes,
        seconds: stats.elapsed.as_secs_f64(),
        strategy: stats.strategy.name(),
        resources: context.style.stats.then_some(resources),
        shard: report.part.as_ref().filter(|part| part.shard().is_some()),
    };
    write_line(&line, out)
}
