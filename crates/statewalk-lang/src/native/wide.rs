//! The moves of a wide state, each recorded as the words that it changes.

use std::cell::Cell;

use smallvec::SmallVec;

/// A move from a wide state. Applying it twice takes it back.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct WideMove {
    /// The position of each word, and the bits of it that flip.
    pub flips: SmallVec<[(usize, u64); 3]>,
    pub price: i64,
    pub label: u64,
}

/// Where compiled code tries moves. The cells are shared with that code.
///
/// Invariant: between moves, `work` is `parent` and no flag is set.
pub(super) struct Workbench<'a> {
    pub parent: &'a [u64],
    pub work: &'a [Cell<u64>],
    /// For each word, whether it is in `changed`.
    pub flags: &'a [Cell<u64>],
    pub changed: &'a [Cell<u64>],
    pub skip: usize,
    pub room: usize,
    pub moves: &'a mut Vec<WideMove>,
}

impl Workbench<'_> {
    /// Takes back a move that stored to `changed` words, and records it if it was accepted with a
    /// price and a label. Says whether there is room for no more.
    pub fn end_move(&mut self, changed: usize, accepted: Option<(i64, u64)>) -> bool {
        let mut flips = SmallVec::new();
        for word in self.changed[..changed].iter().map(|word| word.get() as usize) {
            let flip = self.work[word].replace(self.parent[word]) ^ self.parent[word];
            self.flags[word].set(0);
            if flip != 0 && accepted.is_some() {
                flips.push((word, flip));
            }
        }
        match accepted {
            Some(_) if self.skip > 0 => self.skip -= 1,
            Some((price, label)) => self.moves.push(WideMove { flips, price, label }),
            None => (),
        }
        self.moves.len() >= self.room
    }
}
