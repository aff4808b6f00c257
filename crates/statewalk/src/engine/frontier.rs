//! The top of a tree: cut into jobs for shards, and hashed to tell one search from another.
//!
//! Both depend on the problem alone, never on time, threads or a seed.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::Run;
use super::spot::Spot;
use crate::Problem;
use crate::part::Job;

/// Only this many children of one state become jobs of their own.
const MOST_CHILDREN: usize = 1 << 12;
const MOST_DEPTH: usize = 1 << 10;
/// The size of the walks that sample the order of moves.
const WALKS: u64 = 3;
const WALK_DEPTH: u64 = 24;
const WALK_WIDTH: usize = 32;

/// Jobs that make up the whole tree, at least `wanted` if it has so many states, in move order.
pub(super) fn cut<P: Problem>(run: &Run<'_, P>, wanted: usize) -> Vec<Job> {
    let keys = run.problem.keys();
    let (mut waiting, mut jobs) = (VecDeque::from([Spot::start(run, &keys)]), Vec::new());
    let mut expansions_left = 16 * wanted + MOST_DEPTH;
    while waiting.len() < wanted
        && expansions_left > 0
        && !run.watch.is_cancelled()
        && let Some(spot) = waiting.pop_front()
    {
        expansions_left -= 1;
        if !spot.goes_on(run) || spot.path.len() >= MOST_DEPTH {
            jobs.push(Job::subtree(spot.path));
            continue;
        }
        if run.problem.is_goal(&spot.state) {
            jobs.push(Job { to: Some(0), ..Job::subtree(spot.path.clone()) });
        }
        let first = waiting.len();
        let _ = spot.children(run, &keys, &mut |child| {
            if waiting.len() - first == MOST_CHILDREN {
                jobs.push(Job::siblings(spot.path.clone(), child.position..usize::MAX));
                return Break(());
            }
            waiting.push_back(spot.go_to(&keys, &child));
            Continue(())
        });
    }
    jobs.extend(waiting.into_iter().map(|spot| Job::subtree(spot.path)));
    jobs.sort_by_cached_key(|job| job.span());
    jobs
}

/// A hash of `description` and of the moves along a few fixed walks.
pub(super) fn fingerprint<P: Problem>(
    run: &Run<'_, P>,
    description: &str,
    name: &dyn Fn(&P::Move) -> String,
) -> String {
    let (keys, mut hash) = (run.problem.keys(), Xxh3::new());
    hash.update(description.as_bytes());
    for walk in 0..WALKS {
        let mut spot = Spot::start(run, &keys);
        for depth in 0..WALK_DEPTH {
            let mut children = Vec::new();
            if spot.goes_on(run) {
                let _ = spot.children(run, &keys, &mut |child| {
                    hash.update(format!("{} {}\n", child.position, name(child.step)).as_bytes());
                    children.push(spot.go_to(&keys, &child));
                    if children.len() < WALK_WIDTH { Continue(()) } else { Break(()) }
                });
            }
            let Some(choice) = xxh3_64(&(walk * WALK_DEPTH + depth).to_le_bytes())
                .checked_rem(children.len() as u64)
            else {
                break;
            };
            spot = children.swap_remove(choice as usize);
        }
    }
    format!("{:032x}", hash.digest128())
}
