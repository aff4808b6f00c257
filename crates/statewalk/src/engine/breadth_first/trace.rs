//! Finds the moves of a path again, since layers store only states.

use std::ops::ControlFlow;

use super::nodes::Nodes;
use crate::engine::{Run, Taker};
use crate::keys::Keys;
use crate::runtime::Meter;
use crate::{Problem, fail};

const UNSTABLE: &str = "the problem gave different moves for the same state";

/// Gives `take` a path to each of the last layer's states at `ends`. Says whether it took all.
pub(super) fn paths_to<P: Problem>(
    run: &Run<'_, P>,
    keys: impl Keys<P::State>,
    nodes: &Nodes<P::State>,
    ends: &[usize],
    take: &Taker<'_, P>,
) -> bool {
    let tracer = Tracer { run, keys, nodes };
    let (mut meter, mut positions, mut moves) =
        (Meter::default(), Vec::with_capacity(nodes.depth()), Vec::new());
    ends.iter().enumerate().all(|(taken, &end)| {
        positions.clear();
        (1..=nodes.depth()).rev().fold(end, |position, depth| {
            positions.push(position);
            tracer.parent(depth, position)
        });
        let mut state = nodes.layer(0)[0].clone();
        moves.clear();
        moves.extend(
            positions
                .iter()
                .rev()
                .enumerate()
                .map(|(before, &position)| tracer.step(&mut state, before + 1, position)),
        );
        (taken == 0 || meter.next(&run.watch).is_some()) && take(&moves, &state).is_continue()
    })
}

struct Tracer<'a, P: Problem, K> {
    run: &'a Run<'a, P>,
    keys: K,
    nodes: &'a Nodes<P::State>,
}

impl<P: Problem, K: Keys<P::State>> Tracer<'_, P, K> {
    /// The position of a parent of the state at `position` in the layer at `depth`.
    fn parent(&self, depth: usize, position: usize) -> usize {
        let near = match self.nodes.near_parent(depth, position) {
            (parent, true) => return parent,
            (near, false) => near,
        };
        let (layer, wanted) =
            (self.nodes.layer(depth - 1), self.keys.key(&self.nodes.layer(depth)[position]));
        let stop_at_wanted = |child: &P::State| {
            if self.keys.key(child) == wanted {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let outward = (0..layer.len())
            .flat_map(|distance| [near + distance, near.wrapping_sub(distance + 1)]);
        let mut candidates = outward.filter(|&at| at < layer.len());
        candidates
            .find(|&at| self.run.problem.successors(&layer[at], stop_at_wanted).is_break())
            .unwrap_or_else(|| fail(UNSTABLE))
    }

    /// Makes the move from `state` to the one at `position` in the layer at `depth`.
    fn step(&self, state: &mut P::State, depth: usize, position: usize) -> P::Move {
        let problem = self.run.problem;
        let mut children = problem.moves(state).filter_map(|step| {
            let mut child = state.clone();
            problem.apply(&mut child, &step).then_some((step, child))
        });
        let found = if self.run.offers.space.merges() {
            let wanted = self.keys.key(&self.nodes.layer(depth)[position]);
            children.find(|(_, child)| self.keys.key(child) == wanted)
        } else {
            // In a tree all the children of a state are kept, side by side and in order.
            let parent = self.parent(depth, position);
            children.nth(
                (0..position)
                    .rev()
                    .take_while(|&earlier| self.parent(depth, earlier) == parent)
                    .count(),
            )
        };
        drop(children);
        let (step, child) = found.unwrap_or_else(|| fail(UNSTABLE));
        *state = child;
        step
    }
}
