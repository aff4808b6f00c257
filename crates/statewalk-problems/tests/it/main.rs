//! Tests of the problems through their public API, against naive oracles.

mod jugs;
mod naive_walk;
mod river;
