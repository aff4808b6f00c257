//! The planner: turns a question, the options and what a problem offers into a sound strategy.
//!
//! Every rule about which shortcut may serve which question stands in this file.

use crate::keys::Keys;
use crate::{Amount, Error, Options, Problem, Question, Shape, Strategy, Which};

/// What a problem offers the planner.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Offers {
    pub space: Space,
    pub has_fixed_length: bool,
}

/// What can be known about repeated states.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Space {
    /// There are none.
    Tree,
    /// A path must not repeat a key, but equal keys do not mean equal futures.
    Paths,
    /// Keys are complete, and no path returns to one of its states.
    Acyclic,
    /// Keys are complete.
    Cyclic,
}

impl Space {
    /// Whether equal keys may be treated as one state.
    pub fn merges(self) -> bool {
        matches!(self, Self::Acyclic | Self::Cyclic)
    }
}

/// How depth-first search treats a state that it has seen before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// It does not look.
    Ignore,
    /// No state twice on a path.
    NotOnPath,
    /// The same paths, but a state that led nowhere stays blocked until the path above it changes.
    NotOnPathOrBlocked,
    /// Each state once; under a depth limit, again if it is reached in fewer moves.
    Once,
    /// Like `Once`, but only to save time, so each thread has its own memory and may forget.
    OnceIfCheap,
}

fn space_of<S, K: Keys<S>>(keys: &K, shape: Shape) -> Space {
    match shape {
        _ if !K::PRESENT => Space::Tree,
        Shape::Tree => Space::Tree,
        _ if !keys.is_complete() => Space::Paths,
        Shape::Acyclic => Space::Acyclic,
        Shape::Cyclic => Space::Cyclic,
    }
}

impl Offers {
    pub fn of<P: Problem>(problem: &P) -> Self {
        Self {
            space: space_of(&problem.keys(), problem.shape()),
            has_fixed_length: problem.has_fixed_length(),
        }
    }

    pub fn default_question(self) -> Question {
        let which = if self.space == Space::Cyclic { Which::Shortest } else { Which::Any };
        Question::Solutions(which, Amount::ONE)
    }

    /// The cheapest treatment of repeats that misses no solution that is wanted.
    pub fn repeats(self, wants_one: bool, distinct: bool) -> Repeats {
        match self.space {
            Space::Tree => Repeats::Ignore,
            Space::Paths => Repeats::NotOnPath,
            Space::Acyclic if wants_one => Repeats::OnceIfCheap,
            _ if wants_one || distinct => Repeats::Once,
            Space::Acyclic => Repeats::Ignore,
            Space::Cyclic => Repeats::NotOnPathOrBlocked,
        }
    }

    /// The strategy to run, which is never `Auto`, or the reason why the request is unsound.
    pub fn plan(self, question: Question, options: &Options) -> Result<Strategy, Error> {
        if options.distinct && self.space == Space::Paths {
            return Err(Error::Refused(format!("cannot visit each state once: {PATH_ONLY}")));
        }
        if matches!(question, Question::Solutions(_, Amount::UpTo(0))) {
            return Err(Error::Refused(
                "the number of solutions asked for must be at least 1".into(),
            ));
        }
        let strategy = match options.strategy {
            Strategy::Auto => self.choose(question, options),
            named => named,
        };
        match self.objection(strategy, question, options) {
            Some(reason) => {
                Err(Error::Refused(format!("the strategy {strategy} does not apply: {reason}")))
            }
            None => Ok(strategy),
        }
    }

    fn choose(self, question: Question, options: &Options) -> Strategy {
        let merges = self.space.merges();
        match question {
            Question::Explore if merges => Strategy::BreadthFirst,
            Question::Explore | Question::Solutions(Which::First, _) => Strategy::DepthFirst,
            Question::Solutions(which, amount) => {
                let any_will_do = which == Which::Any || self.has_fixed_length;
                if amount == Amount::ONE && any_will_do && self.space != Space::Cyclic {
                    Strategy::Restarts
                } else if merges && (options.distinct || !any_will_do || amount == Amount::ONE) {
                    Strategy::BreadthFirst
                } else {
                    Strategy::DepthFirst
                }
            }
        }
    }

    fn objection(
        self,
        strategy: Strategy,
        question: Question,
        options: &Options,
    ) -> Option<&'static str> {
        use Question::{Explore, Solutions};
        let one_path_per_state = options.distinct || self.space == Space::Tree;
        match (strategy, question) {
            (Strategy::BreadthFirst, _) if self.space == Space::Paths => Some(PATH_ONLY),
            (Strategy::BreadthFirst | Strategy::Restarts, Solutions(Which::First, _)) => {
                Some("it does not follow move order")
            }
            (Strategy::BreadthFirst, Solutions(Which::Any, amount))
                if amount != Amount::ONE && !one_path_per_state =>
            {
                Some(
                    "it visits each state once, so it would miss solutions; ask for the shortest or distinct ones",
                )
            }
            (Strategy::DepthFirst, Explore) if self.space.merges() => {
                Some("it does not find distances")
            }
            (Strategy::Restarts, Solutions(which, Amount::ONE))
                if which == Which::Any || self.has_fixed_length =>
            {
                None
            }
            (Strategy::Restarts, _) => Some("it only finds any one solution"),
            _ => None,
        }
    }
}

const PATH_ONLY: &str =
    "this problem's keys only keep a path from crossing itself, and do not identify states";
