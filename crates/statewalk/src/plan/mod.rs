//! The planner. Every rule about which shortcut may serve which question stands in this folder.

mod repeats;
mod strategy;

pub(crate) use repeats::{Memo, Repeats};

use crate::keys::Keys;
use crate::{Amount, Problem, Question, Shape, Which};

/// What a problem offers the planner.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Offers {
    pub space: Space,
    pub has_fixed_length: bool,
    /// Whether the keys or the canonical keys tell when two states have equal futures.
    pub knows_futures: bool,
    pub has_dense_keys: bool,
    /// Those of the costs that the question is about.
    pub terms: Terms,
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

/// What a problem says about its costs.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Terms {
    pub is_gain: bool,
    /// Each move costs 1.
    pub is_unit: bool,
    /// Each move costs 1, and there is no estimate.
    pub is_blind: bool,
    pub repeats_are_rare: bool,
    pub has_dominance: bool,
}

impl Terms {
    pub const UNIT: Self = Self {
        is_gain: false,
        is_unit: true,
        is_blind: true,
        repeats_are_rare: false,
        has_dominance: false,
    };
}

impl Offers {
    pub fn of<P: Problem>(problem: &P, terms: Terms) -> Self {
        Self::with_keys(problem, &problem.keys(), terms)
    }

    fn with_keys<P: Problem, K: Keys<P::State>>(problem: &P, keys: &K, terms: Terms) -> Self {
        let space = match problem.shape() {
            _ if !K::PRESENT => Space::Tree,
            Shape::Tree => Space::Tree,
            _ if !keys.is_complete() => Space::Paths,
            Shape::Acyclic => Space::Acyclic,
            Shape::Cyclic => Space::Cyclic,
        };
        // A tree's own keys never repeat, so only canonical ones can be of use there.
        let knows_futures =
            problem.canonical_keys().is_complete() && (space != Space::Tree || !K::PRESENT);
        Self {
            space,
            has_fixed_length: problem.has_fixed_length(),
            knows_futures,
            has_dense_keys: K::DENSE,
            terms,
        }
    }

    pub fn default_question(self) -> Question {
        let which = match self.space {
            _ if !self.terms.is_blind => Which::Best,
            Space::Cyclic => Which::Shortest,
            _ => Which::Any,
        };
        Question::Solutions(which, Amount::ONE)
    }
}
