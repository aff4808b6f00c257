//! The moves of a wide state, each recorded as the words that it changes.

use std::cell::Cell;
use std::sync::Arc;

/// Most moves change no more words than this.
const USUAL_FLIPS: usize = 4;

/// The position of a word, and the bits of it that flip.
type Flip = (usize, u64);

/// A move from a wide state. Applying it twice takes it back.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct WideMove {
    /// Those that are not needed come last, and flip nothing.
    first: [Flip; USUAL_FLIPS],
    others: Option<Arc<[Flip]>>,
    pub price: i64,
    pub label: u64,
}

impl WideMove {
    #[inline(always)]
    pub fn apply(&self, state: &mut [u64]) {
        let mut flip = |&(word, bits): &Flip| state[word] ^= bits;
        self.first.iter().take_while(|(_, bits)| *bits != 0).for_each(&mut flip);
        self.others.iter().for_each(|others| others.iter().for_each(&mut flip));
    }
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
        let flips = self.changed[..changed].iter().map(|word| {
            let word = word.get() as usize;
            self.flags[word].set(0);
            (word, self.work[word].replace(self.parent[word]) ^ self.parent[word])
        });
        let mut flips = flips.filter(|&(_, bits)| bits != 0).fuse();
        match accepted {
            Some((price, label)) if self.skip == 0 => {
                let step = WideMove { first: Default::default(), others: None, price, label };
                let step = self.moves.push_mut(step);
                step.first.iter_mut().zip(&mut flips).for_each(|(slot, flip)| *slot = flip);
                if changed > USUAL_FLIPS {
                    step.others = Some(flips.collect());
                }
            }
            _ => {
                self.skip -= usize::from(accepted.is_some());
                flips.for_each(drop);
            }
        }
        self.moves.len() >= self.room
    }
}
