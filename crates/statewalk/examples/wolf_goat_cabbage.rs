//! A puzzle in closures. A farmer ferries a wolf, a goat and a cabbage, one at a time, and may not
//! leave the goat alone with either of the others.

use statewalk::{Error, Search, from_fn};

// A state is the set of those on the far bank.
const FARMER: u8 = 1;
const WOLF: u8 = 2;
const GOAT: u8 = 4;
const CABBAGE: u8 = 8;
const NAMES: [(u8, &str); 4] =
    [(FARMER, "farmer"), (WOLF, "wolf"), (GOAT, "goat"), (CABBAGE, "cabbage")];

fn main() -> Result<(), Error> {
    let together = |far: u8, group: u8| far & group == 0 || far & group == group;
    let is_safe = |far| {
        together(far, FARMER | GOAT)
            || !together(far, GOAT | WOLF) && !together(far, GOAT | CABBAGE)
    };
    let crossings = |&far: &u8| {
        let loads = [FARMER, FARMER | WOLF, FARMER | GOAT, FARMER | CABBAGE].into_iter();
        loads
            .filter(move |&load| together(far, load))
            .map(move |load| far ^ load)
            .filter(|&far| is_safe(far))
    };
    let puzzle = from_fn(0, crossings, |&far| far == FARMER | WOLF | GOAT | CABBAGE);

    let solution = Search::new(&puzzle).shortest()?.proved()?.expect("the puzzle has a solution");
    for far in solution.states() {
        let bank = |side: u8| {
            let present = NAMES.iter().filter(|&(who, _)| side & who != 0);
            present.map(|&(_, name)| name).collect::<Vec<_>>().join(" ")
        };
        println!("{:>24} ~~~ {}", bank(!far), bank(far));
    }
    Ok(())
}
