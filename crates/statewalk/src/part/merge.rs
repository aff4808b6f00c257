//! Puts the finished parts of a search together.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Part;
use crate::{Amount, BigUint, Error, Question, Reason, Report, Stats, Status, Summary, Which};

/// The answer of a whole search: the sum of its parts' counts, or the best of their solutions. The
/// report's own part stands for the whole, and has that solution.
///
/// # Errors
/// Unless the parts are all of one search, all finished, and each there exactly once.
pub fn merge(parts: &[Part]) -> Result<Report<Summary>, Error> {
    let first = parts.first().ok_or_else(|| Error::Saved("there are no shards to merge".into()))?;
    for part in parts {
        let flaw = match part {
            _ if part.format > Part::FORMAT => "was written by a later version of statewalk",
            _ if part.fingerprint != first.fingerprint => {
                "is of another problem, data, question or number of shards than the first"
            }
            _ if !part.is_finished => "is not finished",
            _ => continue,
        };
        return Err(Error::Saved(format!("{} {flaw}", name(&part.share))));
    }
    check_cover(&parts.iter().map(|part| part.share.as_slice()).collect::<Vec<_>>(), &[])?;

    let mut whole =
        Part { share: Vec::new(), count: BigUint::ZERO, nodes: 0, seconds: 0.0, ..first.clone() };
    for part in parts {
        whole.learn_from(part);
        whole.count += &part.count;
        whole.was_cut |= part.was_cut;
        (whole.nodes, whole.seconds) =
            (whole.nodes.saturating_add(part.nodes), whole.seconds + part.seconds);
    }
    let (objective, length) =
        whole.best().map(|(objective, moves)| (objective, moves.len())).unzip();
    if let Question::Solutions(_, Amount::ONE) = whole.question {
        whole.count = u8::from(objective.is_some()).into();
    }
    let status = match whole.count.bits() {
        0 if whole.was_cut => Status::Stopped(Reason::Depth),
        0 => Status::Unsolvable,
        _ => Status::Complete,
    };
    let elapsed = Duration::try_from_secs_f64(whole.seconds).unwrap_or_default();
    let stats =
        Stats { strategy: whole.strategy, nodes: whole.nodes, elapsed, threads: 1, memory: 0 };
    let answer = Summary { count: whole.count.clone(), length, ..Summary::default() };
    let bound = objective.filter(|_| {
        matches!(whole.question, Question::Solutions(Which::Shortest | Which::Best, _))
    });
    Ok(Report { answer, status, objective, bound, stats, part: Some(whole) })
}

fn name(share: &[(u32, u32)]) -> String {
    let steps: Vec<_> = share.iter().map(|(index, count)| format!("{index}/{count}")).collect();
    if steps.is_empty() {
        "the whole search".into()
    } else {
        format!("shard {}", steps.join(", part "))
    }
}

/// Checks that `shares`, which all begin with `prefix`, make up that share exactly.
fn check_cover(shares: &[&[(u32, u32)]], prefix: &[(u32, u32)]) -> Result<(), Error> {
    let refuse = |flaw| Err(Error::Saved(format!("{} {flaw}", name(prefix))));
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    shares
        .iter()
        .for_each(|share| groups.entry(share.get(prefix.len()).copied()).or_default().push(*share));
    match groups.keys().next() {
        None => refuse("is missing"),
        Some(None) if shares.len() == 1 => Ok(()),
        Some(&Some((_, count)))
            if groups
                .keys()
                .flatten()
                .all(|&(index, of)| of == count && (1..=count).contains(&index)) =>
        {
            let check = |index| {
                check_cover(
                    groups.get(&Some((index, count))).map_or(&[], Vec::as_slice),
                    &[prefix, &[(index, count)]].concat(),
                )
            };
            (1..=count).try_for_each(check)
        }
        Some(_) => refuse("is given more than once"),
    }
}
