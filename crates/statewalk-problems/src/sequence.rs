//! Answers that are lists, written without an allocation for each solution.

use serde::{Serialize, Serializer};

/// Serializes the items that a function gives, without collecting them.
pub(crate) struct Sequence<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Sequence<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((self.0)())
    }
}
