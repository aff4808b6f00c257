//! Each question as a careful programmer would answer it, with a fast hasher.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashMapExt};
use statewalk::BigUint;

use super::spaces::Space;

/// The distance of the nearest goal, keeping each state's parent. Without `seeks`, the number of states.
pub fn breadth_first<S: Space>(space: &S, seeks: bool) -> usize {
    let mut states = vec![space.start()];
    let mut parents = HashMap::from_iter([(space.start(), 0)]);
    let (mut layer, mut distance) = (0..1, 0);
    while !layer.is_empty() {
        distance += 1;
        for parent in layer.clone() {
            for (child, _) in space.next(&states[parent]) {
                if seeks && space.is_goal(&child) {
                    return distance;
                }
                parents.entry(child).or_insert_with_key(|child| {
                    states.push(child.clone());
                    parent as u32
                });
            }
        }
        layer = layer.end..states.len();
    }
    states.len()
}

pub fn count<S: Space>(space: &S) -> BigUint {
    fn plainly<S: Space>(space: &S, state: &S::State) -> u64 {
        let below = |(child, _)| if space.is_goal(&child) { 1 } else { plainly(space, &child) };
        space.next(state).map(below).sum()
    }
    fn add<S: Space>(
        space: &S,
        state: S::State,
        known: &mut HashMap<S::State, BigUint>,
        total: &mut BigUint,
    ) {
        if let Some(count) = known.get(&state) {
            return *total += count;
        }
        let mut count = BigUint::from(space.is_goal(&state));
        if count.bits() == 0 {
            space.next(&state).for_each(|(child, _)| add(space, child, known, &mut count));
        }
        *total += &count;
        known.insert(state, count);
    }
    if S::IS_TREE {
        return plainly(space, &space.start()).into();
    }
    let mut total = BigUint::ZERO;
    add(space, space.start(), &mut HashMap::new(), &mut total);
    total
}

pub fn dijkstra<S: Space<State: Ord>>(space: &S) -> Option<u32> {
    let mut least = HashMap::from_iter([(space.start(), (0, space.start()))]);
    let mut queue = BinaryHeap::from([Reverse((0, space.start()))]);
    while let Some(Reverse((spent, state))) = queue.pop() {
        if space.is_goal(&state) {
            return Some(spent);
        }
        if least[&state].0 < spent {
            continue;
        }
        for (child, cost) in space.next(&state) {
            let known = least.entry(child.clone()).or_insert_with(|| (u32::MAX, state.clone()));
            if spent + cost < known.0 {
                *known = (spent + cost, state.clone());
                queue.push(Reverse((spent + cost, child)));
            }
        }
    }
    None
}
