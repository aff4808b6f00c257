//! The plainest search of a space with cycles, to compare problems with.

use statewalk::{Problem, Search};

/// Asserts that `problem` has as many solutions of at most `depth` moves as the space that the
/// other arguments describe, and as many reachable states.
pub fn assert_same_space<S: PartialEq>(
    problem: &impl Problem,
    depth: usize,
    start: S,
    next: impl Fn(&S) -> Vec<S>,
    is_goal: impl Fn(&S) -> bool,
) {
    let mut states = vec![start];
    let solutions = count(&mut states, depth, &next, &is_goal);
    assert_eq!(Search::new(problem).max_depth(depth).count().unwrap().answer, solutions.into());

    let mut expanded = 0;
    while expanded < states.len() {
        for child in next(&states[expanded]) {
            if !states.contains(&child) {
                states.push(child);
            }
        }
        expanded += 1;
    }
    let depths = Search::new(problem).explore().unwrap().proved().unwrap();
    assert_eq!(depths.iter().sum::<u64>(), states.len() as u64);
    let shortest = Search::new(problem).shortest().unwrap().proved().unwrap();
    assert_eq!(shortest.is_some(), states.iter().any(is_goal));
}

fn count<S: PartialEq>(
    path: &mut Vec<S>,
    depth: usize,
    next: &impl Fn(&S) -> Vec<S>,
    is_goal: &impl Fn(&S) -> bool,
) -> u64 {
    let state = path.last().unwrap();
    if is_goal(state) {
        return 1;
    }
    let mut total = 0;
    for child in next(state) {
        if path.len() <= depth && !path.contains(&child) {
            path.push(child);
            total += count(path, depth, next, is_goal);
            path.pop();
        }
    }
    total
}
