//! The sizes past which a model is refused.

/// The bytes of a model's text.
pub const SOURCE_BYTES: usize = 16 << 20;
/// How deep expressions, blocks and calls may nest.
pub const NESTING: usize = 1500;
/// The members of a set are below this.
pub const SET_MEMBERS: i64 = 4096;
/// The 64-bit words of one constant or local list, with ragged lists padded to their longest.
pub const LIST_WORDS: usize = 1 << 25;
/// The bits of a state.
pub const STATE_BITS: usize = 1 << 22;
/// The instructions of the compiled moves, goal or estimate, with every function call written out.
pub const INSTRUCTIONS: usize = 200_000;
