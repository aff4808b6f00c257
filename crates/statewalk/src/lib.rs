//! A state-space search engine. Describe a state, its moves and a goal once, then ask for one
//! solution, all of them, their number, the shortest or the cheapest.
//!
//! ```
//! use statewalk::{Search, from_fn};
//!
//! // Get from 1 to 100 by adding 1 or tripling.
//! let problem = from_fn(1, |&n| [n + 1, n * 3].into_iter().filter(|&n| n <= 100), |&n| n == 100);
//! let search = Search::new(&problem);
//!
//! let shortest = search.shortest()?.proved()?.expect("100 can be reached");
//! assert_eq!(shortest.moves(), [3, 9, 10, 11, 33, 99, 100]);
//! assert_eq!(search.count()?.proved()?, 402u32.into());
//! # Ok::<(), statewalk::Error>(())
//! ```
//!
//! - [`from_fn`], [`weighted_from_fn`] and [`Permutations`] make small problems; implement
//!   [`Problem`] for the rest.
//! - [`Search`] holds the options and asks the questions.
//! - Every answer comes in a [`Report`] that says whether it is proved.
//! - [`check`] and [`check_estimates`] try a problem for the mistakes that would make answers wrong.

mod check;
mod engine;
pub mod erased;
mod error;
mod observer;
mod part;
mod pattern_database;
mod plan;
mod problem;
mod recording;
mod report;
mod request;
mod runtime;
mod search;
mod solution;
mod store;

pub use check::{Flaw, FlawKind, check, check_estimates};
pub use engine::Solutions;
pub use error::{Error, fail, stop};
pub use num_bigint::BigUint;
pub use observer::{Improvement, Observer, Progress};
pub use part::{Checkpoint, Part, Portion, merge};
pub use pattern_database::{Abstraction, PatternDatabase};
pub use problem::{
    Arrangement, Bits, Cost, Estimate, FromFn, Patience, Permutations, Problem, Sense, Shape,
    Weighted, WeightedFromFn, WeightedPermutations, dominance, from_fn, keys, weighted_from_fn,
};
pub use report::{Forecast, Objective, Reason, Report, Stats, Status, Summary};
pub use request::{Amount, Cancel, Options, Question, Strategy, Which};
pub use runtime::default_memory_limit;
pub use search::Search;
pub use solution::Solution;
