//! Monks and monsters.

use statewalk::Search;
use statewalk::erased::Describe;
use statewalk_problems::river::River;

use crate::naive_walk::assert_same_space;

fn compare_with_the_rules(monks: i32, monsters: i32, seats: i32, boat_rule: bool) {
    let is_safe = |monks: i32, monsters: i32| monsters >= 0 && (monks == 0 || monks >= monsters);
    // A state is the left bank, and what the next crossing does to it: -1 or 1.
    let next = |&(left_monks, left_monsters, sign): &(i32, i32, i32)| {
        let loads = (0..=seats).flat_map(|m| (0..=seats - m).map(move |x| (m, x)));
        loads
            .filter(|&(m, x)| m + x > 0 && (!boat_rule || is_safe(m, x)))
            .map(|(m, x)| (left_monks + sign * m, left_monsters + sign * x, -sign))
            .filter(|&(m, x, _)| is_safe(m, x) && is_safe(monks - m, monsters - x))
            .collect()
    };
    let river =
        River::new(monks as u32, monsters as u32, seats as u32).unwrap().boat_rule(boat_rule);
    assert_same_space(&river, 7, (monks, monsters, -1), next, |&(m, x, _)| m + x == 0);
}

#[test]
fn every_small_puzzle_follows_the_rules() {
    for (monks, monsters) in (0..6).flat_map(|monks| (0..6).map(move |monsters| (monks, monsters)))
    {
        for seats in 1..5 {
            compare_with_the_rules(monks, monsters, seats, false);
            compare_with_the_rules(monks, monsters, seats, true);
        }
    }
}

fn drawing(monks: u32, monsters: u32, seats: u32) -> String {
    let river = River::new(monks, monsters, seats).unwrap();
    let solution = Search::new(&river).shortest().unwrap().answer.unwrap();
    let mut drawing = String::new();
    river.draw(&solution, &mut drawing).unwrap();
    drawing
}

#[test]
fn draws_banks_and_boat() {
    let expected = r"   MX |\__/~~~~~~~~~~|      M is a monk, X a monster
1     |~~~~~\MX/ -> ~|
      |~~~~~~~~~~\__/| MX
";
    assert_eq!(drawing(1, 1, 2), expected);
}

#[test]
fn draws_crowds_as_numbers() {
    assert!(drawing(20, 13, 40).contains(r"\20M 13X/ ->"));
}
