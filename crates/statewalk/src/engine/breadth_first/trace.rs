//! Finds the moves of a path again, since layers store only each state's parent.

use super::layers::Nodes;
use super::sieve::Node;
use crate::engine::{Run, Taker};
use crate::keys::Keys;
use crate::runtime::Meter;
use crate::{Problem, fail};

/// Gives `take` a path to each of the last layer's states at `ends`. Says whether it took all.
pub(super) fn paths_to<P: Problem>(
    run: &Run<'_, P>,
    nodes: &Nodes<P::State>,
    ends: &[usize],
    take: &Taker<'_, P>,
) -> bool {
    let keys = run.problem.keys();
    let (mut meter, mut positions, mut moves) = (Meter::default(), Vec::new(), Vec::new());
    ends.iter().enumerate().all(|(taken, &end)| {
        positions.clear();
        (1..=nodes.depth()).rev().fold(end, |position, depth| {
            positions.push(position);
            nodes.layer(depth)[position].parent as usize
        });
        let mut state = nodes.layer(0)[0].state.clone();
        moves.clear();
        moves.extend((1..).zip(positions.iter().rev()).map(|(depth, &position)| {
            step_to(run, &keys, &mut state, &nodes.layer(depth)[..=position])
        }));
        (taken == 0 || meter.next(&run.watch).is_some()) && take(&moves, &state).is_continue()
    })
}

/// Makes the move from `state` to the last node of `layer`.
fn step_to<P: Problem>(
    run: &Run<'_, P>,
    keys: &impl Keys<P::State>,
    state: &mut P::State,
    layer: &[Node<P::State>],
) -> P::Move {
    let mut children = run.problem.moves(state).filter_map(|step| {
        let mut child = state.clone();
        run.problem.apply(&mut child, &step).then_some((step, child))
    });
    let found = layer.split_last().and_then(|(next, earlier)| {
        if run.offers.space.merges() {
            children.find(|(_, child)| keys.key(child) == keys.key(&next.state))
        } else {
            // In a tree all the children of a state are kept, side by side and in order.
            children.nth(earlier.iter().rev().take_while(|node| node.parent == next.parent).count())
        }
    });
    drop(children);
    let (step, child) =
        found.unwrap_or_else(|| fail("the problem gave different moves for the same state"));
    *state = child;
    step
}
