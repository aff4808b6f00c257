//! Finds a shortest solution by depth-first searches under changing depth limits.
//!
//! Invariant: no solution has fewer than `least` moves. The limit rises in strides that keep each
//! round about twice the work of the last; once a solution is known, it halves the gap.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::{Rules, list};
use crate::Problem;
use crate::engine::Run;
use crate::runtime::lock;

type Path<P> = (Vec<<P as Problem>::Move>, <P as Problem>::State);

/// A shortest solution's moves and last state. `prove` is told each new least length.
pub(in crate::engine) fn find_shortest<P: Problem>(
    run: &Run<'_, P>,
    prove: &dyn Fn(usize),
) -> Option<Path<P>> {
    if run.offers.has_fixed_length {
        let (found, was_cut) = find_within(run, run.max_depth());
        run.note_cut(was_cut);
        return found;
    }
    let (mut least, mut stride, mut last_work) = (0, 1, 0);
    let mut best: Option<Path<P>> = None;
    loop {
        let limit = match &best {
            Some((moves, _)) if moves.len() == least => return best,
            Some((moves, _)) => least.midpoint(moves.len() - 1),
            None => run.max_depth().min(least + stride - 1),
        };
        let nodes_before = run.watch.nodes();
        let (found, was_cut) = find_within(run, limit);
        if found.is_some() {
            best = found;
            continue;
        }
        if run.watch.is_over() {
            return None;
        }
        if best.is_none() && (!was_cut || limit == run.max_depth()) {
            run.note_cut(was_cut);
            return None;
        }
        least = limit + 1;
        prove(least);
        let work = run.watch.nodes() - nodes_before;
        stride = if 2 * work < 3 * last_work {
            2 * stride
        } else if work > 4 * last_work {
            stride.div_ceil(2)
        } else {
            stride
        };
        last_work = work;
    }
}

/// Any solution of at most `max_depth` moves, and whether that limit cut a path.
fn find_within<P: Problem>(run: &Run<'_, P>, max_depth: usize) -> (Option<Path<P>>, bool) {
    let found = Mutex::new(None);
    let was_cut =
        list(run, run.crew, Rules { max_depth, ..Rules::new(run, true) }, None, &|moves, end| {
            *lock(&found) = Some((moves.to_vec(), end.clone()));
            ControlFlow::Break(())
        });
    (lock(&found).take(), was_cut)
}
