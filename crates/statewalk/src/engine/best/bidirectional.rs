//! Dijkstra's algorithm from both ends, which meets in the middle. It uses no estimate.
//!
//! Precondition: keys are complete, costs are not negative, and the problem can be reversed.
//!
//! Invariant: a solution better than the incumbent costs at least the sum of the two queues' least.

use std::ops::ControlFlow;

use super::queue::Queue;
use super::{Costs, Incumbent};
use crate::engine::Run;
use crate::keys::Keys;
use crate::problem::Total;
use crate::runtime::{Countdown, Watch};
use crate::store::{Table, hash_of};
use crate::{Problem, fail};

struct Node<S, T> {
    state: S,
    spent: T,
    parent: usize,
}

struct Side<'a, P: Problem, Key, T> {
    problem: &'a P,
    /// Never changed, so a path that was met stays as it was. A cheaper path makes a new node.
    nodes: Vec<Node<P::State, T>>,
    cheapest: Table<Key, usize>,
    queue: Queue<usize>,
}

impl<'a, P: Problem, Key: std::hash::Hash + Eq + Clone, T: Total> Side<'a, P, Key, T> {
    fn new(problem: &'a P) -> Self {
        Self {
            problem,
            nodes: Vec::new(),
            cheapest: Table::default(),
            queue: Queue::new(T::ZERO.priority()),
        }
    }

    fn find(&self, key: &Key) -> Option<usize> {
        self.cheapest.get(hash_of(key), key).copied()
    }

    /// Adds a node if it is the cheapest yet for its key, and returns its number.
    fn reach(
        &mut self,
        key: &Key,
        state: &P::State,
        spent: T,
        parent: usize,
        watch: &Watch,
    ) -> Option<usize> {
        self.cheapest.reserve(1, watch).then_some(())?;
        let number = self.nodes.len();
        let (cheapest, is_new) = self.cheapest.get_or_insert(hash_of(key), key, || number);
        (is_new || spent.priority() < self.nodes[*cheapest].spent.priority()).then(|| {
            *cheapest = number;
            self.nodes.push(Node { state: state.clone(), spent, parent });
            self.queue.push(spent.priority(), number);
            number
        })
    }

    /// The states from a node back to this side's start.
    fn states_from(&self, node: usize) -> impl Iterator<Item = &P::State> {
        std::iter::successors(self.nodes.get(node), |node| self.nodes.get(node.parent))
            .map(|node| &node.state)
    }

    fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.nodes) + self.queue.bytes()
    }
}

/// Searches until the incumbent is proved best or a limit strikes.
pub(super) fn search<P: Problem, W: Costs<P>>(
    run: &Run<'_, P>,
    incumbent: &Incumbent<'_, P::Move, W::Total>,
) {
    let (keys, watch) = (run.problem.keys(), &run.watch);
    let reversed =
        run.problem.reversed().unwrap_or_else(|| fail("the problem can no longer be reversed"));
    let mut sides = [Side::new(run.problem), Side::new(&reversed)];
    let mut meeting = None;
    let mut reach = |sides: &mut [Side<'_, P, _, W::Total>; 2],
                     side: usize,
                     state: &P::State,
                     spent: W::Total,
                     parent| {
        let key = keys.key(state);
        if let Some(own) = sides[side].reach(&*key, state, spent, parent, watch)
            && let Some(other) = sides[1 - side].find(&key)
            && let total = spent.plus(sides[1 - side].nodes[other].spent)
            && total < incumbent.cutoff(false)
            && incumbent.offer(total, |_| ())
        {
            meeting = Some(if side == 0 { [own, other] } else { [other, own] });
        }
    };
    for side in 0..2 {
        let start = sides[side].problem.start();
        reach(&mut sides, side, &start, Total::ZERO, usize::MAX);
    }

    let mut countdown = Countdown::default();
    while !watch.is_over() {
        let least = sides.each_mut().map(|side| side.queue.advance().map(W::Total::from_priority));
        let bound = if let [Some(forward), Some(backward)] = least {
            forward.plus_bound(backward)
        } else {
            Total::MOST
        };
        countdown.tick();
        if bound >= incumbent.cutoff(false) || countdown.is_spent() {
            incumbent.prove(bound);
            if incumbent.is_proved()
                || countdown.renew(watch, sides.iter().map(Side::bytes).sum()).is_break()
            {
                break;
            }
        }
        let side = usize::from(sides[1].queue.len() < sides[0].queue.len());
        let Some(number) = sides[side].queue.pop() else { continue };
        let (problem, node) = (sides[side].problem, &sides[side].nodes[number]);
        let (state, spent) = (node.state.clone(), node.spent);
        if sides[side].find(&keys.key(&state)) == Some(number) {
            let _ = W::successors(problem, &state, |_, child, price| {
                reach(&mut sides, side, child, W::pay(problem, spent, price), number);
                countdown.count_node();
                if countdown.is_overdue() {
                    countdown.renew(watch, sides.iter().map(Side::bytes).sum())
                } else {
                    ControlFlow::Continue(())
                }
            });
        }
    }
    countdown.retire(watch);
    watch.release(sides.iter().map(|side| side.cheapest.bytes()).sum());

    if let Some([forward, backward]) = meeting {
        let mut states: Vec<_> = sides[0].states_from(forward).collect();
        states.reverse();
        states.extend(sides[1].states_from(backward).skip(1));
        incumbent.set_moves(moves_through::<P, W>(run.problem, &states[1..]));
    }
}

/// The cheapest moves from the start through states with the keys of `states`.
fn moves_through<P: Problem, W: Costs<P>>(problem: &P, states: &[&P::State]) -> Vec<P::Move> {
    let (keys, mut state) = (problem.keys(), problem.start());
    let step_to = |next: &&P::State| {
        let arriving = problem.moves(&state).filter(|step| {
            let mut child = state.clone();
            problem.apply(&mut child, step) && keys.key(&child) == keys.key(next)
        });
        let step = arriving.min_by_key(|step| W::price(problem, &state, step).to_ordered());
        let step = step.unwrap_or_else(|| {
            fail("the reversed problem has a move that the problem cannot make")
        });
        problem.apply(&mut state, &step);
        step
    };
    states.iter().map(step_to).collect()
}
