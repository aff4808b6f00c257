//! The pieces of a cycle chosen so far, and the edges that they force and rule out.
//!
//! An edge is *open* until it is taken or ruled out. After [`Fragments::propagate`], every
//! unfinished node has more open edges than it needs, and no open edge would close a short cycle.

use super::circuit::Circuit;
use crate::graph::OrderedSet;

/// The state of a search for [`Tours`](super::Tours): paths that are to be joined into one cycle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fragments {
    pub(super) nodes: Vec<Node>,
    pub(super) is_open: Vec<bool>,
    /// The nodes that need one more edge.
    pub(super) tips: OrderedSet,
    pub(super) taken: Vec<u32>,
    /// For each arc taken, the far ends of the two fragments that it joined.
    joined: Vec<[u32; 2]>,
    closed: Vec<u32>,
    /// Nodes that may have no edge to spare.
    pending: Vec<u32>,
    /// How many of the arcs taken have been moves. The rest were forced, and are the next moves.
    pub(super) shown: usize,
    pub(super) choices: Vec<Choice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Node {
    pub open_edges: u32,
    pub needed_edges: u32,
    /// For a tip, the other end of its fragment; for a node without edges, itself.
    pub far_end: u32,
}

/// What is needed to take back a move that was not forced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Choice {
    pub taken: usize,
    closed: usize,
    /// Whether this choice and all before it agree with a tour that is known.
    pub is_guided: bool,
}

impl Fragments {
    /// What the fixed edges and the degrees force, or nothing if they contradict each other.
    pub(super) fn forced(circuit: &Circuit) -> Option<Self> {
        let mut fragments = Self::empty(circuit);
        for &[tail, head] in circuit.ties.iter().chain(&circuit.fixed_edges) {
            let arc = circuit.arcs.arc_between(tail, head)?;
            let is_taken = |&other: &u32| other == arc || other == circuit.twins[arc as usize];
            if fragments.is_open[arc as usize] {
                fragments.take(circuit, arc);
            } else if !fragments.taken.iter().any(is_taken) {
                return None;
            }
        }
        fragments.pending.extend(circuit.arcs.vertices());
        fragments.propagate(circuit).then_some(fragments)
    }

    pub(super) fn empty(circuit: &Circuit) -> Self {
        let arcs = &circuit.arcs;
        let node =
            |node| Node { open_edges: arcs.degree(node) as u32, needed_edges: 2, far_end: node };
        Self {
            nodes: arcs.vertices().map(node).collect(),
            is_open: vec![true; arcs.arc_count()],
            tips: OrderedSet::new(arcs.vertex_count()),
            taken: Vec::new(),
            joined: Vec::new(),
            closed: Vec::new(),
            pending: Vec::new(),
            shown: circuit.ties.len(),
            choices: Vec::new(),
        }
    }

    pub(super) fn begin_choice(&mut self, is_guided: bool) {
        self.choices.push(Choice { taken: self.taken.len(), closed: self.closed.len(), is_guided });
    }

    /// Undoes all that was done since the latest [`begin_choice`](Self::begin_choice).
    pub(super) fn undo_choice(&mut self, circuit: &Circuit) {
        let choice = self.choices.pop().expect("only a choice that was begun is undone");
        let joins = self.taken.drain(choice.taken..).zip(self.joined.drain(choice.taken..));
        for (arc, far_ends) in joins.rev() {
            for (end, far_end) in circuit.ends(arc).into_iter().zip(far_ends) {
                self.nodes[far_end as usize].far_end = end;
                self.nodes[end as usize].needed_edges += 1;
                self.nodes[end as usize].update_tips(end, &mut self.tips);
            }
        }
        for arc in self.closed.drain(choice.closed..) {
            for arc in [arc, circuit.twins[arc as usize]] {
                self.is_open[arc as usize] = true;
                self.nodes[circuit.arcs.head(arc) as usize].open_edges += 1;
            }
        }
        self.pending.clear();
    }

    /// Closes the edge of `arc`, if it is open.
    #[inline]
    pub(super) fn close(&mut self, circuit: &Circuit, arc: u32) {
        if !self.is_open[arc as usize] {
            return;
        }
        self.closed.push(arc);
        for arc in [arc, circuit.twins[arc as usize]] {
            self.is_open[arc as usize] = false;
            let end = circuit.arcs.head(arc);
            let node = &mut self.nodes[end as usize];
            node.open_edges -= 1;
            if node.open_edges <= node.needed_edges && node.needed_edges > 0 {
                self.pending.push(end);
            }
        }
    }

    /// Makes the open edge of `arc` part of the cycle.
    pub(super) fn take(&mut self, circuit: &Circuit, arc: u32) {
        let ends = circuit.ends(arc);
        let [one, other] = ends.map(|end| self.nodes[end as usize].far_end);
        self.taken.push(arc);
        self.joined.push([one, other]);
        self.nodes[one as usize].far_end = other;
        self.nodes[other as usize].far_end = one;
        for end in ends {
            self.nodes[end as usize].needed_edges -= 1;
            self.nodes[end as usize].update_tips(end, &mut self.tips);
        }
        self.close(circuit, arc);
        for end in ends {
            if self.nodes[end as usize].needed_edges == 0 {
                circuit.arcs.arcs_from(end).for_each(|arc| self.close(circuit, arc));
            }
        }
        if self.taken.len() + 1 < self.nodes.len()
            && let Some(shortcut) = circuit.arcs.arc_between(one.min(other), one.max(other))
        {
            self.close(circuit, shortcut);
        }
    }

    /// Takes the edges of nodes that have none to spare. Fails if one has too few.
    pub(super) fn propagate(&mut self, circuit: &Circuit) -> bool {
        while let Some(tail) = self.pending.pop() {
            let Node { open_edges, needed_edges, .. } = self.nodes[tail as usize];
            if open_edges < needed_edges {
                return false;
            }
            if open_edges == needed_edges
                && needed_edges > 0
                && let Some(arc) = self.open_arcs(circuit, tail).next()
            {
                self.take(circuit, arc);
            }
        }
        true
    }

    #[inline]
    pub(super) fn open_arcs<'a>(&'a self, circuit: &Circuit, tail: u32) -> OpenArcs<'a> {
        OpenArcs { arcs: circuit.arcs.arcs_from(tail), is_open: &self.is_open }
    }
}

pub(super) struct OpenArcs<'a> {
    arcs: std::ops::Range<u32>,
    is_open: &'a [bool],
}

impl Iterator for OpenArcs<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.arcs.find(|&arc| self.is_open[arc as usize])
    }
}

impl Node {
    #[inline]
    fn update_tips(self, number: u32, tips: &mut OrderedSet) {
        if self.needed_edges == 1 {
            tips.insert(number as usize);
        } else {
            tips.remove(number as usize);
        }
    }
}
