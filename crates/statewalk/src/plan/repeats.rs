//! Which memory of states each kind of depth-first search may use.

use super::{Offers, Space};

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
    /// Like `Once`, but only to save time, so it may skip looking and may forget.
    OnceIfCheap,
}

/// When the count below a state holds for every path to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Memo {
    Never,
    /// If no move below it was refused for being on the path, and none cut by the depth limit.
    /// Then no cycle can be reached from it, so no path to it can be in the way.
    UnlessBlocked,
    Always,
}

impl Offers {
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

    pub fn memo(self, distinct: bool) -> Memo {
        match self.space {
            _ if !self.knows_futures || (distinct && self.space.merges()) => Memo::Never,
            Space::Cyclic => Memo::UnlessBlocked,
            _ => Memo::Always,
        }
    }

    /// The treatment of repeats in branch and bound and IDA*.
    ///
    /// In an `exact_round` the threshold is the proved bound. With unit costs no path with a cycle
    /// can then reach a goal, so if cycles are rare it is cheaper not to look for them.
    pub fn repeats_under_bounds(self, exact_round: bool) -> Repeats {
        match self.space {
            Space::Tree | Space::Acyclic => Repeats::Ignore,
            Space::Cyclic if exact_round && self.terms.is_unit && self.terms.repeats_are_rare => {
                Repeats::Ignore
            }
            Space::Cyclic | Space::Paths => Repeats::NotOnPath,
        }
    }

    /// Whether, of two paths to a state, the cheaper is always the better start of a solution.
    /// With gains and cycles it is not, since it may have used up more of the states.
    pub fn cheapest_path_will_do(self) -> bool {
        self.space.merges() && !(self.terms.is_gain && self.space == Space::Cyclic)
    }

    /// Whether branch and bound and IDA* keep the least cost of each state.
    pub fn stores_arrivals(self) -> bool {
        self.cheapest_path_will_do() && !self.terms.repeats_are_rare
    }
}
