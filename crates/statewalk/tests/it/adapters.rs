//! Costs for the problems that are made of closures, and the checking of estimates.

use proptest::prelude::*;
use statewalk::{FlawKind, Objective, Permutations, Search, check_estimates, weighted_from_fn};

use crate::seeded;

/// The total of every way to give the remaining rows a column each, off the diagonal.
fn totals(table: &[[u8; 5]; 5], placed: &[usize]) -> Vec<i64> {
    let Some(row) = table.get(placed.len()) else { return vec![0] };
    let free = (0..5).filter(|item| !placed.contains(item) && *item != placed.len());
    let after = |item| totals(table, &[placed, &[item]].concat());
    free.flat_map(|item| after(item).into_iter().map(move |rest| rest + i64::from(row[item])))
        .collect()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn permutations_find_the_least_and_the_most(table: [[u8; 5]; 5]) {
        let orders = Permutations::new(5, |placed, item| item != placed.len());
        let price = |placed: &[usize], item: usize| i64::from(table[placed.len()][item]);
        let all = totals(&table, &[]).into_iter();
        let cheap = orders.clone().with_cost(price);
        prop_assert_eq!(Search::new(&cheap).best()?.objective, all.clone().min().map(Objective::Whole));

        let most = |placed: &[usize]| totals(&table, placed).into_iter().max().unwrap_or(0);
        let rich = orders.clone().with_gain(price).with_estimate(most);
        prop_assert_eq!(Search::new(&rich).best()?.objective, all.max().map(Objective::Whole));
        prop_assert_eq!(check_estimates(&rich), Ok(()));
        let modest = orders.with_gain(price).with_estimate(|placed| most(placed) - 1);
        prop_assert_eq!(check_estimates(&modest).unwrap_err().kind, FlawKind::EstimateBeaten);
    }

    #[test]
    fn closures_find_the_cheapest_path(table: [[u8; 6]; 6], wrong in 0..6usize) {
        let cost = |from: usize, to: usize| i64::from(table[from][to]);
        let mut least = [10_000, 10_000, 10_000, 10_000, 10_000, 0];
        for step in 0..216 {
            let (from, to) = (step % 6, step / 6 % 6);
            least[from] = least[from].min(cost(from, to) + least[to]);
        }
        let blind = weighted_from_fn(0, |&from| (0..6).map(move |to| (to, cost(from, to))), |&at| at == 5);
        let guided = blind.clone().with_estimate(|&at| least[at]);
        prop_assert_eq!(Search::new(&blind).best()?.objective, Some(Objective::Whole(least[0])));
        prop_assert_eq!(Search::new(&guided).best()?.objective, Some(Objective::Whole(least[0])));
        prop_assert_eq!(check_estimates(&guided), Ok(()));

        let misled = blind.with_estimate(|&at| least[at] + 256 * i64::from(at == wrong));
        let flaw = check_estimates(&misled).unwrap_err();
        prop_assert_eq!(flaw.kind, FlawKind::EstimateBeaten);
        let culprit = flaw.moves.last().map_or("(0,", |step| &step[..3]);
        prop_assert_eq!(culprit, format!("({wrong},"));
    }
}
