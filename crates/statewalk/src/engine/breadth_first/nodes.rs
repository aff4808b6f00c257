//! The states of all layers, and enough about their parents to find them again.
//!
//! Children come in nearly the order of their parents, so most layers record the parent of only one
//! state in a hundred or so. That saves a third to a half of the memory for small states.

use crate::store::reserve_huge;

const SAMPLE_EVERY: usize = 128;

#[derive(Clone)]
pub(super) struct Node<S> {
    pub state: S,
    /// Its position in the layer before.
    pub parent: u32,
}

/// States in order, with the parents of some.
pub(super) struct Piece<S> {
    states: Vec<S>,
    /// A state's position, and that of its parent in the layer before. In order.
    parents: Vec<(usize, u32)>,
}

impl<S> Default for Piece<S> {
    fn default() -> Self {
        Self { states: Vec::new(), parents: Vec::new() }
    }
}

impl<S> Piece<S> {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val::<[_]>(&self.states) + size_of_val::<[_]>(&self.parents)
    }

    pub fn take_from(&mut self, fresh: &mut Vec<Node<S>>, keeps_all_parents: bool) {
        let parents = (self.len()..).zip(&*fresh).map(|(position, node)| (position, node.parent));
        if keeps_all_parents {
            self.parents.extend(parents)
        } else {
            self.parents.extend(parents.step_by(SAMPLE_EVERY))
        }
        reserve_huge(&mut self.states, fresh.len());
        self.states.extend(fresh.drain(..).map(|node| node.state));
    }
}

pub(super) struct Nodes<S> {
    all: Piece<S>,
    /// Where each layer begins.
    starts: Vec<usize>,
}

impl<S> Default for Nodes<S> {
    fn default() -> Self {
        Self { all: Piece::default(), starts: Vec::new() }
    }
}

impl<S> Nodes<S> {
    /// The layer of the start alone.
    pub fn new(start: S) -> Self {
        // Enough for a tiny search to allocate only once.
        let room = (1024 / size_of::<S>().max(8)).max(1);
        let all = Piece { states: Vec::with_capacity(room), parents: Vec::with_capacity(room / 2) };
        let mut nodes = Self { all, starts: Vec::with_capacity(32) };
        nodes.begin_layer();
        nodes.all.states.push(start);
        nodes
    }

    /// The distance of the last layer.
    pub fn depth(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn layer(&self, depth: usize) -> &[S] {
        &self.all.states
            [self.starts[depth]..self.starts.get(depth + 1).copied().unwrap_or(self.all.len())]
    }

    /// A position in the layer before that is near the parent of a state, and whether it is exact.
    pub fn near_parent(&self, depth: usize, position: usize) -> (usize, bool) {
        let (parents, state) = (&self.all.parents, self.starts[depth] + position);
        // That is where it stands as long as no parent has been left out.
        if let Some(&(_, parent)) = parents.get(state - 1).filter(|(sampled, _)| *sampled == state)
        {
            return (parent as usize, true);
        }
        let (sampled, parent) =
            parents[parents.partition_point(|&(sampled, _)| sampled <= state) - 1];
        (parent as usize, sampled == state)
    }

    pub fn bytes(&self) -> usize {
        self.all.bytes() + size_of_val::<[_]>(&self.starts)
    }

    /// Drops the layers so far, but not the count of them.
    pub fn forget(&mut self) {
        self.all.states.clear();
        self.all.parents.clear();
    }

    pub fn begin_layer(&mut self) {
        self.starts.push(self.all.len());
    }

    /// Moves `piece` to the end of the last layer.
    pub fn append(&mut self, piece: &mut Piece<S>) {
        let offset = self.all.len();
        self.all
            .parents
            .extend(piece.parents.drain(..).map(|(position, parent)| (offset + position, parent)));
        reserve_huge(&mut self.all.states, piece.len());
        self.all.states.append(&mut piece.states);
    }
}
