//! Subset sums and matrices with given sums, against trying every set of bits.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use statewalk::Search;
use statewalk::erased::Describe;
use statewalk_problems::Source;
use statewalk_problems::matrix::Matrix;
use statewalk_problems::subset_sum::{SubsetSum, read_numbers};

fn assert_answers<P>(problem: &P, expected: &[Value])
where
    P: Describe<State: Send + Sync, Move: Send + Sync> + Sync,
{
    let found: Vec<Value> = Search::new(problem)
        .solutions()
        .unwrap()
        .map(|solution| json!(problem.answer(&solution.unwrap())))
        .collect();
    assert_eq!(found.len(), expected.len());
    assert!(expected.iter().all(|answer| found.contains(answer)));
    assert_eq!(Search::new(problem).count().unwrap().proved().unwrap(), expected.len().into());
}

fn drawing<P>(problem: &P) -> String
where
    P: Describe<State: Send + Sync, Move: Send + Sync> + Sync,
{
    let mut drawing = String::new();
    problem.draw(&Search::new(problem).shortest().unwrap().answer.unwrap(), &mut drawing).unwrap();
    drawing
}

#[test]
fn finds_exactly_the_subsets() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let numbers: Vec<u64> =
            (0..random.usize(0..9)).map(|_| random.u64(1..5) * random.u64(1..4)).collect();
        let target = random.u64(0..30);
        let subsets = (0..1 << numbers.len())
            .map(|bits| (1..=numbers.len()).filter(|at| bits >> (at - 1) & 1 == 1).collect())
            .filter(|set: &Vec<_>| set.iter().map(|at| numbers[at - 1]).sum::<u64>() == target);
        let expected: Vec<Value> = subsets.map(|set| json!(set)).collect();
        assert_answers(&SubsetSum::new(numbers, target).unwrap(), &expected);
    }
}

#[test]
fn totals_may_pass_64_bits() {
    let sums = SubsetSum::new(vec![u64::MAX, 1, u64::MAX - 1], u64::MAX).unwrap();
    assert_answers(&sums, &[json!([1]), json!([2, 3])]);
}

#[test]
fn finds_exactly_the_matrices() {
    let mut by_sums = BTreeMap::<_, Vec<Value>>::new();
    for bits in 0..1 << 12 {
        let cells = [0, 4, 8].map(|row| [0, 1, 2, 3].map(|column| bits >> (row + column) & 1));
        let rows = cells.map(|row| row.iter().sum::<u16>());
        let columns = [0, 1, 2, 3].map(|column| cells.iter().map(|row| row[column]).sum::<u16>());
        by_sums.entry((rows, columns)).or_default().push(json!(cells));
    }
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let sums = ([(); 3].map(|()| random.u16(0..6)), [(); 4].map(|()| random.u16(0..5)));
        by_sums.entry(sums).or_default();
    }
    for ((rows, columns), expected) in by_sums {
        assert_answers(&Matrix::new(rows.into(), columns.into()).unwrap(), &expected);
    }
}

#[test]
fn draws_sums_and_margins() {
    assert_eq!(
        drawing(&SubsetSum::new(vec![5, 7, 100], 105).unwrap()),
        " 5 + 100 = 105\n#1    #3\n"
    );
    let matrix = Matrix::new(vec![1, 2], vec![2, 1]).unwrap();
    assert_eq!(drawing(&matrix), " 1 0 | 1\n 1 1 | 2\n ----+\n 2 1\n");
}

#[test]
fn reads_numbers_or_names_the_fault() {
    let read = |text| read_numbers(&Source::new("n", text)).map_err(|error| error.to_string());
    assert_eq!(read("# weights\r\n1, 2; 3\r\n\r\n\"400\", 500"), Ok(vec![1, 2, 3, 400, 500]));
    assert!(read("1\n1,234").unwrap_err().starts_with("n:2: `1,234` may be one number"));
    assert!(read("12,50\n7,25").unwrap_err().starts_with("n:1: `12,50` may be one number"));
    assert!(read("1\n\n0").unwrap_err().starts_with("n:3: `0` is not"));
    for numbered in ["id;amount\n1;10\n2;20", "1. 10\n2. 20\n3. 30"] {
        assert!(read(numbered).unwrap_err().contains("may number the rows"));
    }
    assert_eq!(read("\n").unwrap_err(), "n: no numbers");
}
