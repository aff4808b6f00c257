//! Searches remember states where paths meet, and spare the memory where they do not.

use statewalk::keys::{self, Keys};
use statewalk::{Objective, Problem, Search, Shape, Strategy, Weighted};

/// Adds one of two numbers in each of `steps` steps. With a `base` of 1 most paths meet, and with 2 none.
struct Digits {
    steps: u64,
    base: u64,
    has_goals: bool,
}

impl Problem for Digits {
    /// The steps taken, and the sum.
    type State = [u64; 2];
    type Move = u64;

    fn start(&self) -> [u64; 2] {
        [0, 0]
    }

    fn moves<'p>(&'p self, _: &[u64; 2]) -> impl Iterator<Item = u64> + use<'p> {
        0..2
    }

    fn apply(&self, [taken, sum]: &mut [u64; 2], digit: &u64) -> bool {
        (*taken, *sum) = (*taken + 1, *sum * self.base + digit);
        *taken <= self.steps
    }

    fn is_goal(&self, [taken, _]: &[u64; 2]) -> bool {
        self.has_goals && *taken == self.steps
    }

    fn keys(&self) -> impl Keys<[u64; 2]> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }

    fn rank(&self, [taken, _]: &[u64; 2]) -> Option<u64> {
        Some(*taken)
    }
}

impl Weighted for Digits {
    type Cost = u64;

    /// Only the last move costs, so no bound cuts anything.
    fn cost(&self, [taken, sum]: &[u64; 2], digit: &u64) -> u64 {
        if taken + 1 == self.steps { 1 + sum + digit } else { 0 }
    }
}

#[test]
fn a_space_whose_paths_meet_is_not_searched_as_a_tree() {
    let digits = Digits { steps: 300, base: 1, has_goals: false };
    for (strategy, threads) in [(Strategy::DepthFirst, 1), (Strategy::Restarts, 3)] {
        let search = Search::new(&digits).strategy(strategy).threads(threads).node_limit(1 << 22);
        assert!(search.any().unwrap().proved().unwrap().is_none());
    }
}

#[test]
fn a_tree_with_keys_stores_few_of_its_states() {
    let digits = Digits { steps: 20, base: 2, has_goals: false };
    let report = Search::new(&digits).strategy(Strategy::DepthFirst).any().unwrap();
    assert!(report.stats.nodes > 1 << 21 && report.stats.memory < 8 << 20, "{:?}", report.stats);
}

#[test]
fn layers_hand_over_to_branch_and_bound_only_if_no_paths_meet() {
    for (steps, base, strategy) in [(20, 2, Strategy::BranchAndBound), (300, 1, Strategy::Layers)] {
        let digits = Digits { steps, base, has_goals: true };
        let report = Search::new(&digits).best().unwrap();
        assert_eq!(
            (report.stats.strategy, report.objective),
            (strategy, Some(Objective::Whole(1)))
        );
        assert!(report.proved().is_ok());
    }
}

/// Chooses eight digits, which are mixed into a sum that the last move pays for.
struct Mixer;

impl Problem for Mixer {
    /// The digits chosen, and the sum.
    type State = [u64; 2];
    type Move = u64;

    fn start(&self) -> [u64; 2] {
        [0, 0]
    }

    fn moves<'p>(&'p self, _: &[u64; 2]) -> impl Iterator<Item = u64> + use<'p> {
        0..12
    }

    fn apply(&self, [chosen, sum]: &mut [u64; 2], digit: &u64) -> bool {
        (*chosen, *sum) = (*chosen + 1, (*sum * 31 + digit * digit) % 20_011);
        true
    }

    fn is_goal(&self, [chosen, _]: &[u64; 2]) -> bool {
        *chosen == 8
    }

    fn keys(&self) -> impl Keys<[u64; 2]> {
        keys::whole()
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }
}

impl Weighted for Mixer {
    type Cost = u64;

    fn cost(&self, [chosen, sum]: &[u64; 2], digit: &u64) -> u64 {
        (sum + digit) % 7 + if *chosen == 7 { 100 + sum } else { 0 }
    }
}

#[test]
fn wide_layers_give_the_best_solution_on_any_number_of_threads() {
    let best = |strategy, threads| Search::new(&Mixer).strategy(strategy).threads(threads).best();
    let expected = best(Strategy::AStar, 1).unwrap().objective;
    for (strategy, threads) in [(Strategy::Layers, 1), (Strategy::Layers, 3), (Strategy::Beam, 2)] {
        let report = best(strategy, threads).unwrap();
        assert_eq!((report.objective, report.stats.threads), (expected, threads));
        let solution = report.proved().unwrap().unwrap();
        let paid =
            solution.states().zip(solution.moves()).map(|(at, digit)| Mixer.cost(&at, digit));
        assert_eq!(Some(Objective::Whole(paid.sum::<u64>() as i64)), expected);
    }
}
