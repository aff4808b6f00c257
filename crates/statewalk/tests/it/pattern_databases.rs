//! Pattern databases against costs found by relaxing every move until nothing changes.

use std::sync::OnceLock;

use proptest::prelude::*;
use statewalk::{Abstraction, Cancel, Patience, PatternDatabase, Problem, Search, Weighted};

use crate::seeded;

/// State `n` is the variant `n % variants` of the entry `n / variants`.
#[derive(Debug)]
struct Graph {
    entries: usize,
    variants: usize,
    goals: Vec<usize>,
    /// From, to and cost.
    moves: Vec<(usize, usize, u8)>,
}

impl Abstraction for Graph {
    const MAX_COST: u8 = 3;

    fn entries(&self) -> usize {
        self.entries
    }
    fn variants(&self) -> usize {
        self.variants
    }
    fn goals(&self) -> impl Iterator<Item = (usize, usize)> {
        self.goals.iter().map(|goal| (goal / self.variants, goal % self.variants))
    }
    fn predecessors(&self, entry: usize, variants: u64, mut visit: impl FnMut(usize, usize, u8)) {
        let state = entry * self.variants + variants.ilog2() as usize;
        for &(from, _, cost) in self.moves.iter().filter(|&&(_, to, _)| to == state) {
            visit(from / self.variants, from % self.variants, cost);
        }
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    (1..40usize, 1..6usize).prop_flat_map(|(entries, variants)| {
        let states = entries * variants;
        let moves = prop::collection::vec((0..states, 0..states, 0..4u8), 0..3 * states);
        (prop::collection::vec(0..states, 0..3), moves).prop_map(move |(goals, moves)| Graph {
            entries,
            variants,
            goals,
            moves,
        })
    })
}

fn chain(entries: usize) -> Graph {
    let moves = (1..entries).map(|state| (state, state - 1, 3)).collect();
    Graph { entries, variants: 1, goals: vec![0], moves }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn holds_the_least_cost_of_each_entry(graph in graphs()) {
        let mut least = vec![u32::MAX; graph.entries * graph.variants];
        graph.goals.iter().for_each(|&goal| least[goal] = 0);
        for _ in 0..least.len() {
            for &(from, to, cost) in &graph.moves {
                least[from] = least[from].min(least[to].saturating_add(cost.into()));
            }
        }
        let database = PatternDatabase::build(&graph);
        for (entry, variants) in least.chunks(graph.variants).enumerate() {
            let cost = database.cost(entry).map_or(u32::MAX, u32::from);
            prop_assert_eq!(Some(&cost), variants.iter().min());
        }
    }
}

#[test]
fn a_cost_too_high_to_store_is_lowered() {
    let database = PatternDatabase::build(&chain(200));
    assert_eq!([84, 85, 199].map(|entry| database.cost(entry)), [252, 254, 254].map(Some));
}

/// A single move, whose preparation tries to build a table.
struct Builder {
    graph: Graph,
    cancel: Option<Cancel>,
    was_built: OnceLock<bool>,
}

impl Problem for Builder {
    type State = bool;
    type Move = ();

    fn start(&self) -> bool {
        false
    }
    fn moves<'p>(&'p self, _: &bool) -> impl Iterator<Item = ()> + use<'p> {
        std::iter::once(())
    }
    fn apply(&self, has_moved: &mut bool, (): &()) -> bool {
        !std::mem::replace(has_moved, true)
    }
    fn is_goal(&self, has_moved: &bool) -> bool {
        *has_moved
    }
}

impl Weighted for Builder {
    type Cost = u32;

    fn cost(&self, _: &bool, (): &()) -> u32 {
        1
    }
    fn prepare(&self, patience: &Patience<'_>) {
        self.cancel.iter().for_each(Cancel::cancel);
        let database = PatternDatabase::build_within(&self.graph, patience);
        self.was_built.get_or_init(|| database.is_some());
    }
}

#[test]
fn building_obeys_the_limits_of_the_search() {
    let is_built = |entries, is_cancelled: bool| {
        let (graph, cancel) = (Graph { entries, ..chain(5) }, Cancel::default());
        let own_cancel = is_cancelled.then(|| cancel.clone());
        let problem = Builder { graph, cancel: own_cancel, was_built: OnceLock::new() };
        let _ = Search::new(&problem).cancel_on(&cancel).memory_limit(1 << 26).best().unwrap();
        problem.was_built.get().copied()
    };
    assert_eq!(is_built(5, false), Some(true));
    assert_eq!(is_built(5, true), Some(false));
    assert_eq!(is_built(1 << 28, false), Some(false));
}
