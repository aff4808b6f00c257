//! Measuring water with unmarked jugs.

mod drawing;
mod levels;
mod puzzle;

use statewalk::Problem;
use statewalk::keys::Keys;

use crate::InputError;
pub use levels::Levels;
use levels::{Jug, LevelKeys};
pub use puzzle::{Goal, Puzzle};

/// Jugs are filled, emptied and poured into each other until they hold what is wanted.
///
/// A state takes `WORDS` 64-bit words; [`Puzzle::words`] says how many a puzzle needs.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::jugs::{Goal, Jugs, Puzzle};
///
/// let jugs: Jugs = Jugs::new(Puzzle::new([3, 5], Goal::InAnyJug(4)))?;
/// let solution = Search::new(&jugs).shortest()?.proved()?.unwrap();
/// assert_eq!(solution.moves().len(), 6);
/// assert!(jugs.amounts(*solution.end()).eq([3, 4]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Jugs<const WORDS: usize = 1> {
    puzzle: Puzzle,
    jugs: Vec<Jug>,
    actions: Vec<Action>,
}

/// A move. Jugs count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Fills a jug from the tap.
    Fill(u16),
    /// Empties a jug down the drain.
    Empty(u16),
    /// Pours the first jug into the second until the one is empty or the other is full.
    Pour(u16, u16),
}

impl<const WORDS: usize> Jugs<WORDS> {
    /// Fails if the parts of `puzzle` do not fit together, or its levels do not fit `WORDS` words.
    pub fn new(puzzle: Puzzle) -> Result<Self, InputError> {
        puzzle.validate()?;
        if puzzle.words() > WORDS {
            let (needed, limit) = (puzzle.words() * 64, WORDS * 64);
            return Err(InputError::new(format!(
                "too many large jugs: their levels take {needed} bits, and the limit is {limit}"
            )));
        }
        let jugs: Vec<_> = Jug::pack(&puzzle.capacities).collect();
        let numbers = 0..jugs.len() as u16;
        let mut actions = Vec::new();
        if puzzle.has_tap {
            actions.extend(numbers.clone().map(Action::Fill));
            actions.extend(numbers.clone().map(Action::Empty));
        }
        for from in numbers.clone() {
            actions
                .extend(numbers.clone().filter(|&to| to != from).map(|to| Action::Pour(from, to)));
        }
        Ok(Self { puzzle, jugs, actions })
    }

    /// How much each jug holds.
    #[inline]
    pub fn amounts(&self, levels: Levels<WORDS>) -> impl Iterator<Item = u64> {
        self.jugs.iter().map(move |jug| levels.of(jug))
    }
}

impl<const WORDS: usize> Problem for Jugs<WORDS> {
    type State = Levels<WORDS>;
    type Move = Action;

    fn start(&self) -> Levels<WORDS> {
        let mut levels = Levels::EMPTY;
        self.jugs.iter().zip(&self.puzzle.start).for_each(|(jug, &amount)| levels.add(jug, amount));
        levels
    }

    #[inline]
    fn moves<'p>(&'p self, _: &Levels<WORDS>) -> impl Iterator<Item = Action> + use<'p, WORDS> {
        self.actions.iter().copied()
    }

    /// Refuses an action that would move no water.
    #[inline]
    fn apply(&self, levels: &mut Levels<WORDS>, &action: &Action) -> bool {
        let jug = |number: u16| &self.jugs[usize::from(number)];
        let moved;
        match action {
            Action::Fill(to) => {
                moved = levels.room_in(jug(to));
                levels.add(jug(to), moved);
            }
            Action::Empty(from) => {
                moved = levels.of(jug(from));
                levels.take(jug(from), moved);
            }
            Action::Pour(from, to) => {
                moved = levels.of(jug(from)).min(levels.room_in(jug(to)));
                levels.take(jug(from), moved);
                levels.add(jug(to), moved);
            }
        }
        moved > 0
    }

    #[inline]
    fn is_goal(&self, levels: &Levels<WORDS>) -> bool {
        match &self.puzzle.goal {
            Goal::InAnyJug(amount) => self.amounts(*levels).any(|held| held == *amount),
            Goal::InJug { jug, amount } => levels.of(&self.jugs[*jug]) == *amount,
            Goal::Levels(amounts) => self.amounts(*levels).eq(amounts.iter().copied()),
        }
    }

    fn keys(&self) -> impl Keys<Levels<WORDS>> {
        LevelKeys::new(&self.jugs)
    }

    fn is_hopeless(&self) -> bool {
        self.puzzle.is_hopeless()
    }
}
