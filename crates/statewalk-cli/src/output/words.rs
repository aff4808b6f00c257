//! Output for people: drawings, then a line that says what was found and whether it is proved.

use std::fmt::{self, Display, Write};

use bytesize::ByteSize;
use statewalk::erased::Found;
use statewalk::{Amount, Forecast, Options, Part, Question, Report, Stats, Status, Summary, Which};

use super::progress::{duration, roughly};
use super::{Context, open_gap};

/// Appends the drawing of the `number`th solution, under a heading if several were asked for.
pub fn solution(
    context: &Context<'_>,
    found: &dyn Found,
    number: u64,
    out: &mut String,
) -> fmt::Result {
    if !matches!(context.question, Question::Solutions(_, Amount::ONE)) {
        write_label(context, out)?;
        writeln!(out, "Solution {number}")?;
    }
    found.draw(out)?;
    writeln!(out)
}

/// Appends the result line, with the table of an exploration and the statistics if wanted.
pub fn result(context: &Context<'_>, report: &Report<Summary>, out: &mut String) -> fmt::Result {
    if context.question == Question::Explore && !context.style.quiet && has_counted_states(report) {
        writeln!(out, "distance        states")?;
        for (distance, states) in report.answer.depths.iter().enumerate() {
            writeln!(out, "{distance:8}{states:14}")?;
        }
        writeln!(out)?;
    }
    write_label(context, out)?;
    let sentence = verdict(context.question, context.options, report);
    let saved = context
        .options
        .checkpoint
        .as_ref()
        .filter(|_| report.part.as_ref().is_some_and(|part| !part.is_finished()));
    let hint = saved
        .map(|checkpoint| format!(" The same command goes on from {}.", checkpoint.path.display()));
    writeln!(out, "{sentence}{}", hint.unwrap_or_default())?;
    if context.style.stats {
        write_stats(&report.stats, out)?;
    }
    Ok(())
}

/// The sentence that says what was found, and whether it is proved.
pub fn verdict(question: Question, options: &Options, report: &Report<Summary>) -> String {
    let within = options.max_depth.map(|depth| format!(" within {}", plural(depth, "move")));
    let mut scope = within.unwrap_or_default();
    match question {
        Question::Explore => exploration(report, &scope),
        Question::Forecast => forecast(report),
        Question::Solutions(which, amount) => {
            if options.distinct && amount != Amount::ONE {
                scope += ", one for each goal state";
            }
            match report.part.as_ref().and_then(Part::shard) {
                Some((index, count)) => {
                    format!("Shard {index}/{count}: {}", share(report, which, amount))
                }
                None => solutions(report, which, amount, &scope),
            }
        }
    }
}

fn write_label(context: &Context<'_>, out: &mut String) -> fmt::Result {
    context.label.map_or(Ok(()), |label| write!(out, "{label}: "))
}

fn forecast(report: &Report<Summary>) -> String {
    match report.answer.forecast {
        None => "No estimate could be made: no random path came to an end in time.".into(),
        Some(Forecast { is_exact: true, nodes, seconds, .. }) => {
            format!(
                "No estimate was needed: counting {} took {} nodes and {}.",
                plural(&report.answer.count, "solution"),
                roughly(nodes),
                duration(seconds)
            )
        }
        Some(Forecast { solutions, nodes, seconds, .. }) => format!(
            "Estimate, not a proof: about {} solutions. Counting them one by one takes about {} nodes and {} on {}.",
            roughly(solutions),
            roughly(nodes),
            duration(seconds),
            plural(report.stats.threads, "thread"),
        ),
    }
}

/// What a shard found, which says nothing of the search as a whole.
fn share(report: &Report<Summary>, which: Which, amount: Amount) -> String {
    let found = match report.objective {
        Some(_) if which == Which::Shortest => {
            format!("a solution of {}", plural(report.answer.length.unwrap_or(0), "move"))
        }
        Some(objective) if amount == Amount::ONE => {
            format!("a solution with objective {objective}")
        }
        _ => plural(&report.answer.count, "solution"),
    };
    match report.status {
        Status::Stopped(reason) => format!("stopped by {reason}, with {found} so far."),
        _ => format!(
            "finished with {found}. `statewalk merge` takes the --json output of all shards."
        ),
    }
}

fn has_counted_states(report: &Report<Summary>) -> bool {
    report.answer.depths.iter().any(|&states| states > 0)
}

fn exploration(report: &Report<Summary>, scope: &str) -> String {
    let depths = &report.answer.depths;
    let states = plural(depths.iter().sum::<u64>(), "state");
    let farthest = plural(depths.len().saturating_sub(1), "move");
    match report.status {
        Status::Stopped(reason) if !has_counted_states(report) => {
            format!("Stopped by {reason} with no count of the states reached.")
        }
        Status::Stopped(reason) => format!(
            "Stopped by {reason} after reaching {states}, up to {farthest} away; there may be more."
        ),
        _ => format!("Exactly {states} can be reached{scope}, up to {farthest} away (proved)."),
    }
}

fn solutions(report: &Report<Summary>, which: Which, amount: Amount, scope: &str) -> String {
    let Report { answer: Summary { count, length, .. }, objective, bound, .. } = report;
    let size = match (which, objective, length) {
        (Which::Best, Some(total), _) => format!(" with objective {total}"),
        (_, _, Some(length)) if amount == Amount::ONE || which == Which::Shortest => {
            format!(" of {}", plural(length, "move"))
        }
        _ => String::new(),
    };
    let found = format!("{}{size}{scope}", plural(count, "solution"));
    let optimal = match which {
        Which::Shortest => ", proved shortest",
        Which::Best => ", proved best",
        Which::Any | Which::First => "",
    };
    let floor = match (which, bound) {
        (Which::Shortest, Some(bound)) => {
            format!(" None takes fewer than {}.", plural(bound, "move"))
        }
        (Which::Best, Some(bound)) => match open_gap(Question::Solutions(which, amount), report) {
            Some(gap) => format!(" None is better than {bound}, a gap of {:.2}%.", 100.0 * gap),
            None => format!(" None is better than {bound}."),
        },
        _ => String::new(),
    };
    match (report.status, amount) {
        (Status::Unsolvable, _) => "There is no solution (proved).".into(),
        (Status::Stopped(reason), _) if count.bits() == 0 && objective.is_some() => {
            format!("Stopped by {reason}, knowing only that there is a solution{size}.{floor}")
        }
        (Status::Stopped(reason), _) if count.bits() == 0 => {
            format!("Stopped by {reason} before finding a solution; one may exist.{floor}")
        }
        (Status::Stopped(reason), Amount::ONE) => {
            format!("Stopped by {reason} with a solution{size}; there may be a better one.{floor}")
        }
        (Status::Stopped(reason), _) => {
            format!("Stopped by {reason} after finding {found}; there may be more.{floor}")
        }
        (Status::Complete, Amount::ONE) if which == Which::First => {
            format!("Found a solution{size}, the first in move order{scope}.")
        }
        (Status::Complete, Amount::ONE) => format!("Found a solution{size}{optimal}{scope}."),
        (Status::Complete, Amount::Sample(_)) => {
            format!("Drew {found}{optimal}, each uniformly at random.")
        }
        (Status::Complete, Amount::UpTo(limit)) if *count == limit.into() => {
            format!("Found {found}{optimal}; there may be more.")
        }
        (Status::Complete, _) => format!("Found {found}{optimal}; there are no others (proved)."),
    }
}

fn write_stats(stats: &Stats, out: &mut String) -> fmt::Result {
    writeln!(
        out,
        "{} in {:.3?} by {} on {}, holding up to {}.",
        plural(stats.nodes, "node"),
        stats.elapsed,
        stats.strategy,
        plural(stats.threads, "thread"),
        ByteSize(stats.memory as u64),
    )
}

fn plural(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
