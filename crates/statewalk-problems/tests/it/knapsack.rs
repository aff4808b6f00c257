//! Knapsacks against trying every selection, and their two file formats.

use statewalk::{Amount, Objective, Question, Search, Which};
use statewalk_problems::Source;
use statewalk_problems::knapsack::{Goods, Knapsack, read_goods};
use std::ops::ControlFlow;

/// Each selection that fits, after its profit.
fn naive_selections(items: &[(u64, u64)], capacity: u64) -> Vec<(u64, Vec<u32>)> {
    let selections = (0..1u32 << items.len()).filter_map(|bits| {
        let taken: Vec<u32> = (0..items.len() as u32).filter(|at| bits >> at & 1 == 1).collect();
        let chosen = taken.iter().map(|&at| items[at as usize]);
        let (profit, weight) = chosen.fold((0, 0), |sum, item| (sum.0 + item.0, sum.1 + item.1));
        (weight <= capacity).then_some((profit, taken))
    });
    selections.collect()
}

#[test]
fn selections_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..600 {
        let item = |random: &mut fastrand::Rng| {
            let weight = random.u64(0..12) * (1 + round % 2);
            (if round % 3 == 0 { weight + random.u64(5..7) } else { random.u64(0..9) }, weight)
        };
        let items: Vec<_> = (0..random.usize(0..11)).map(|_| item(&mut random)).collect();
        let capacity = random.u64(0..50);
        let all = naive_selections(&items, capacity);
        let most = all.iter().map(|selection| selection.0).max().unwrap();
        let knapsack: Knapsack = Knapsack::new(Goods::whole(items, capacity)).unwrap();
        assert_eq!(Search::new(&knapsack).count().unwrap().proved().unwrap(), all.len().into());

        let best = Search::new(&knapsack).best().unwrap();
        assert_eq!(best.objective, Some(Objective::Whole(most as i64)));
        assert!(all.contains(&(most, knapsack.taken(best.proved().unwrap().unwrap().moves()))));

        let (solver, mut ties) = (statewalk::erased::weighted_solver(knapsack), 0);
        let question = Question::Solutions(Which::Best, Amount::All);
        let mut receiver = |_: &dyn statewalk::erased::Found| {
            ties += 1;
            ControlFlow::Continue(())
        };
        let _ = solver.solve(question, &Default::default(), 1, &mut receiver).unwrap();
        assert_eq!(ties, all.iter().filter(|selection| selection.0 == most).count());
    }
}

fn read(text: &str) -> Result<Vec<Goods>, String> {
    read_goods(&Source::new("k", text)).map_err(|error| error.to_string())
}

#[test]
fn decimal_weights_add_up_exactly() {
    let goods = read("3 0.3\n1.5 0.1\n2.25 .20\n3 0.3").unwrap().remove(0);
    assert!(Knapsack::<i64>::new(goods.clone()).is_err());
    let knapsack = Knapsack::<f64>::new(goods).unwrap();
    let best = Search::new(&knapsack).best().unwrap().proved().unwrap().unwrap();
    assert_eq!(knapsack.taken(best.moves()), [0, 1]);
}

#[test]
fn both_formats_give_the_same_goods() {
    let goods = Goods::whole([(5, 4), (6, 3)], 6);
    for text in [
        "2 6\n5 4\n6 3",
        "2 6\r\n5 4\r\n6 3\r\n1 0\r\n",
        "2;6\n\n5,4\n6\t3.0 # last",
        "Goods,\n2.0,6\n5e0,4\n6,3",
    ] {
        assert_eq!(read(text).unwrap(), std::slice::from_ref(&goods));
    }
    let named = Goods { name: Some("one".into()), ..goods };
    let text = "one\nn 2\nc 6\nz 99\ntime 0.00\n1,5,4,1\n2,6,3,1\n-----\n\n".repeat(2);
    assert_eq!(read(&text).unwrap(), [named.clone(), named]);
}

#[test]
fn errors_name_the_line_and_cause() {
    for (text, expected) in [
        ("", "k: no items"),
        ("3 6\n5 4\n6 3", "k:1: 3 items are announced, but 2 follow"),
        ("1 6\n5 -4", "k:2: `-4` is not a number"),
        ("1 6\n5,5 4", "k:2: `5,5` may be one number or several"),
        ("1 6\n5 4 3", "k:2: expected a profit and a weight, such as `12.5 7`, but found 3"),
        ("1 6\n5 4\n3 2", "k:3: line 1 announces 1 items, but more follow"),
        ("10000001 6", "k:1: `10000001` is not a number of items up to 10000000"),
        ("weight,profit\n1,6\n5,4", "k:1: the columns must be"),
        ("Goods 2024\n1 6\n5 4", "k:1: `Goods` is not a number of items up to 10000000; if this"),
        ("1 6\n5 99999999999999999999", "k:2: `99999999999999999999` has more than 18 digits"),
        ("a\nn 1\n1,5,4,0", "k:1: this instance needs one line `c CAPACITY`"),
        ("a\nn 1\nc 5\n2,5,4,0", "k:4: `2` is not the next index, 1"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn an_empty_cell_does_not_shift_the_columns() {
    for items in
        ["1,,4,1\n2,,6,0", "1;\"\";4;1\n2;4;6;0", "1\t\t4\t1\n2\t4\t6\t0", "1,5,,1\n2,4,6,0"]
    {
        let source = Source::new("goods.csv", format!("n 2\nc 10\n{items}"));
        let error = read_goods(&source).unwrap_err().to_string();
        assert!(error.starts_with("goods.csv:3:"), "{error}");
    }
}
