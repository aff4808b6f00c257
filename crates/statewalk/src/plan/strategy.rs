//! Chooses a strategy, or says why the one that was named would be unsound.

use super::{Memo, Offers, Repeats, Space};
use crate::Question::{Explore, Forecast, Solutions};
use crate::Strategy::*;
use crate::{Amount, Error, Options, Portion, Problem, Question, Strategy, Which};

const MOST_SHARDS: u32 = 1 << 16;
const PATH_ONLY: &str =
    "this problem's keys only keep a path from crossing itself, and do not identify states";

/// What takes some work to find out, and so is asked only where it matters.
pub(crate) trait Probes {
    fn has_ranks(&self) -> bool;
    fn is_reversible(&self) -> bool;
}

impl<P: Problem> Probes for P {
    fn has_ranks(&self) -> bool {
        self.rank(&self.start()).is_some()
    }

    fn is_reversible(&self) -> bool {
        self.reversed().is_some()
    }
}

impl Strategy {
    /// Whether it works by improving an incumbent.
    pub(crate) fn optimizes(self) -> bool {
        matches!(self, AStar | IdaStar | BranchAndBound | Layers | Beam | Bidirectional)
    }
}

impl Offers {
    /// The strategy to run, which is never `Auto`, or the reason why the request is unsound.
    pub fn plan(
        self,
        question: Question,
        options: &Options,
        probes: &dyn Probes,
    ) -> Result<Strategy, Error> {
        if options.distinct && self.space == Space::Paths {
            return Err(Error::Refused(format!("cannot visit each state once: {PATH_ONLY}")));
        }
        if matches!(question, Solutions(_, Amount::UpTo(0) | Amount::Sample(0))) {
            return Err(Error::Refused(
                "the number of solutions asked for must be at least 1".into(),
            ));
        }
        let is_saved = options.checkpoint.is_some() || options.portion.is_some();
        let strategy = match options.strategy {
            Auto | DepthFirst if question == Forecast => DepthFirst,
            Auto if is_saved && self.must_optimize(question) => self.depth_first_optimizer(),
            Auto if is_saved => DepthFirst,
            Auto => self.choose(question, options, probes),
            DepthFirst if self.must_optimize(question) => self.depth_first_optimizer(),
            Layers
                if !self.must_optimize(question)
                    && matches!(question, Solutions(_, amount) if self.counts_forward(amount, options, probes)) =>
            {
                DepthFirst
            }
            // With no costs and no estimate, that is what they do.
            AStar | Layers if self.terms.is_blind && question != Explore => BreadthFirst,
            named => named,
        };
        if let Some(reason) =
            self.objection_to_saving(strategy, question, options).filter(|_| is_saved)
        {
            return Err(Error::Refused(format!(
                "this search cannot be saved or shared out: {reason}"
            )));
        }
        match self.objection(strategy, question, options, probes) {
            Some(reason) => {
                let strategy = if options.strategy == Auto { strategy } else { options.strategy };
                Err(Error::Refused(format!("the strategy {strategy} does not apply: {reason}")))
            }
            None => Ok(strategy),
        }
    }

    /// Whether a count is first tried layer by layer. Without ranks the depth serves, which is the
    /// same on all paths to a state if all solutions are equally long.
    pub fn counts_forward(self, amount: Amount, options: &Options, probes: &dyn Probes) -> bool {
        let is_plain = matches!(options.strategy, Auto | Layers)
            && options.max_depth.is_none()
            && options.checkpoint.is_none()
            && options.portion.is_none();
        amount == Amount::Count
            && is_plain
            && self.memo(options.distinct) == Memo::Always
            && self.repeats(false, options.distinct) == Repeats::Ignore
            && (self.has_fixed_length || probes.has_ranks())
    }

    /// What takes over from `strategy` when storing states takes too much memory or is of no use.
    pub fn fallback(self, strategy: Strategy, options: &Options) -> Option<Strategy> {
        let may_change = options.strategy == Auto && !options.distinct && !self.terms.is_blind;
        match strategy {
            AStar if may_change => Some(IdaStar),
            Layers if may_change => Some(BranchAndBound),
            _ => None,
        }
    }

    /// Whether some solutions are not among those that the question is about.
    fn must_optimize(self, question: Question) -> bool {
        matches!(question, Solutions(Which::Shortest | Which::Best, _))
            && !(self.terms.is_unit && self.has_fixed_length)
    }

    fn depth_first_optimizer(self) -> Strategy {
        let terms = self.terms;
        if terms.is_unit || (terms.repeats_are_rare && !terms.is_gain) {
            IdaStar
        } else {
            BranchAndBound
        }
    }

    fn choose(self, question: Question, options: &Options, probes: &dyn Probes) -> Strategy {
        let merges = self.space.merges();
        match question {
            Explore if merges => BreadthFirst,
            Explore | Forecast | Solutions(Which::First, _) => DepthFirst,
            Solutions(_, amount) if self.must_optimize(question) => {
                self.choose_optimizer(amount, options, probes)
            }
            Solutions(_, Amount::ONE) if self.space == Space::Cyclic => BreadthFirst,
            Solutions(_, Amount::ONE) => Restarts,
            Solutions(_, Amount::Sample(_)) => DepthFirst,
            Solutions(..) if merges && options.distinct => BreadthFirst,
            Solutions(..) => DepthFirst,
        }
    }

    fn choose_optimizer(self, amount: Amount, options: &Options, probes: &dyn Probes) -> Strategy {
        let (terms, merges) = (self.terms, self.space.merges());
        let (wants_one, is_limited) = (amount == Amount::ONE, options.max_depth.is_some());
        let needs_states = options.distinct && !wants_one;
        if merges
            && terms.is_unit
            && (terms.is_blind || is_limited)
            && (needs_states || !terms.repeats_are_rare)
        {
            // Dense spaces are small, and a bit set sweeps them faster than two searches meet.
            let meets = wants_one && !is_limited && !self.has_dense_keys && probes.is_reversible();
            return if meets { Bidirectional } else { BreadthFirst };
        }
        let weeds = self.cheapest_path_will_do()
            || (self.space == Space::Tree && terms.has_dominance && wants_one);
        if is_limited || !weeds || (terms.repeats_are_rare && !needs_states) {
            self.depth_first_optimizer()
        } else if self.space != Space::Cyclic && (terms.is_gain || probes.has_ranks()) {
            Layers
        } else {
            AStar
        }
    }

    /// A saved search is its open jobs and its totals, so it must depend on nothing else.
    fn objection_to_saving(
        self,
        strategy: Strategy,
        question: Question,
        options: &Options,
    ) -> Option<&'static str> {
        let Solutions(which, amount) = question else {
            return Some("only a search for solutions can be");
        };
        Some(match (amount, &options.portion) {
            (_, &Some(Portion::Shard { index, count })) if index == 0 || index > count => {
                "a shard's number must be from 1 to the number of shards"
            }
            (
                _,
                Some(
                    Portion::Shard { count: MOST_SHARDS.., .. }
                    | Portion::Unstarted(0 | MOST_SHARDS..),
                ),
            ) => "the number of shards must be from 1 to 65535",
            _ if !matches!(strategy, DepthFirst | IdaStar | BranchAndBound) => {
                "only the strategies dfs, idastar and branch-and-bound can be"
            }
            _ if options.distinct && self.space.merges() => {
                "visiting each state once takes the set of all states"
            }
            (Amount::Sample(_), _) => "a sample takes the whole count first",
            _ if amount != Amount::ONE && matches!(which, Which::Shortest | Which::Best) => {
                "all the shortest or best solutions take two stages; ask for one"
            }
            (Amount::UpTo(_), Some(_)) if !self.must_optimize(question) => {
                "each share would stop at its own number; ask for all, their count or, where they differ in cost, the best"
            }
            (_, Some(_)) if which == Which::First => "shares have no order among them",
            _ => return None,
        })
    }

    fn objection(
        self,
        strategy: Strategy,
        question: Question,
        options: &Options,
        probes: &dyn Probes,
    ) -> Option<&'static str> {
        let Solutions(which, amount) = question else {
            return match strategy {
                DepthFirst if question == Forecast && !options.distinct => None,
                _ if question == Forecast => {
                    Some("a forecast is of a depth-first count of all solutions")
                }
                BreadthFirst if self.space == Space::Paths => Some(PATH_ONLY),
                BreadthFirst => None,
                DepthFirst if !self.space.merges() => None,
                _ => Some("it does not find the distance of every state"),
            };
        };
        let stores_states =
            matches!(strategy, BreadthFirst | AStar | Layers | Beam | Bidirectional);
        let is_optimal = matches!(which, Which::Shortest | Which::Best);
        let one_path_per_state = options.distinct || self.space == Space::Tree;
        Some(match strategy {
            DepthFirst => return None,
            _ if which == Which::First => "it does not follow move order",
            Restarts if amount == Amount::ONE && !self.must_optimize(question) => return None,
            Restarts => "it only finds any one solution",
            _ if stores_states && self.space == Space::Paths => PATH_ONLY,
            BreadthFirst if is_optimal && !self.terms.is_unit => {
                "it finds the fewest moves, and these moves have costs"
            }
            BreadthFirst
                if matches!(amount, Amount::Sample(_)) && !(is_optimal && self.space.merges()) =>
            {
                "it samples only the shortest solutions of a problem with keys"
            }
            BreadthFirst if is_optimal || amount == Amount::ONE || one_path_per_state => {
                return None;
            }
            BreadthFirst => {
                "it visits each state once, so it would miss solutions; ask for the shortest or distinct ones"
            }
            _ if !is_optimal && amount != Amount::ONE => {
                "it finds only the shortest or best solutions"
            }
            _ if stores_states && options.max_depth.is_some() => {
                "it keeps the cheapest path to a state, which may be too long for the depth limit"
            }
            _ if stores_states && self.terms.is_gain && self.space == Space::Cyclic => {
                "with gains and cycles, the best path to a state may not begin the best solution"
            }
            Beam if self.terms.is_blind => {
                "it needs costs or an estimate to choose the states that it keeps"
            }
            Layers if self.space == Space::Cyclic => "it needs a space without cycles",
            Bidirectional
                if self.terms.is_gain || !self.space.merges() || !probes.is_reversible() =>
            {
                "it needs costs, complete keys, one goal state and moves that can be reversed"
            }
            IdaStar | BranchAndBound | Bidirectional
                if options.distinct && amount != Amount::ONE && self.space.merges() =>
            {
                "it cannot visit each state once and still find the best for each goal"
            }
            _ => return None,
        })
    }
}
