//! A problem that passes every call on to another, and notes the tree that the calls make.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;

use super::numbered::{Numbered, Numbers};
use super::{Fate, Node, Recording};
use crate::dominance::Dominance;
use crate::keys::Keys;
use crate::plan::{Offers, Space};
use crate::{Estimate, Patience, Problem, Question, Sense, Shape, Weighted};

const LONGEST_STATE: usize = 400;
const MOST_STATE_BYTES: usize = 1 << 20;

/// A node's state. It owns memory, so engines measure the process and leave it out of lock step.
#[derive(Clone)]
pub(super) struct Place {
    node: u32,
    numbers: Numbers,
    resources: Arc<[i64]>,
}

/// What the engines have done with a node.
struct Entry {
    from: Option<(u32, u32)>,
    depth: usize,
    place: Option<Place>,
    fate: Fate,
}

pub(super) struct StandIn<'a> {
    problem: &'a dyn Numbered,
    offers: Offers,
    shape: Shape,
    entries: RefCell<Vec<Entry>>,
    names: RefCell<IndexSet<String>>,
    /// The node that each move, by its name, leads to from a node.
    children: RefCell<HashMap<(u32, u32), u32>>,
    starting_solution: Cell<Option<Vec<u32>>>,
}

impl<'a> StandIn<'a> {
    pub fn new(problem: &'a dyn Numbered, question: Question) -> Self {
        let offers = problem.offers();
        let shape = match offers.space {
            // Its own keys never repeat, and this lets counts be remembered by the canonical ones.
            Space::Tree if offers.knows_futures && question != Question::Explore => Shape::Acyclic,
            Space::Tree => Shape::Tree,
            Space::Acyclic => Shape::Acyclic,
            Space::Paths | Space::Cyclic => Shape::Cyclic,
        };
        let (entries, names, children, starting_solution) = Default::default();
        Self { problem, offers, shape, entries, names, children, starting_solution }
    }

    fn add(&self, from: Option<(u32, u32)>, numbers: Option<Numbers>, fate: Fate) -> u32 {
        let node = self.entries.borrow().len() as u32;
        let place = numbers.map(|numbers| Place {
            node,
            numbers,
            resources: self.problem.resources(numbers.state).into(),
        });
        let is_goal = numbers.is_some_and(|numbers| self.problem.is_goal(numbers.state));
        let entries = &mut *self.entries.borrow_mut();
        let depth = from.map_or(0, |(parent, _)| entries[parent as usize].depth + 1);
        entries.push(Entry { from, depth, place, fate: if is_goal { Fate::Goal } else { fate } });
        node
    }

    /// The node that `step` leads to. If it is new, `make` gives its state or why it has none.
    fn child(
        &self,
        parent: &Place,
        step: u32,
        make: impl FnOnce() -> Result<Numbers, Fate>,
    ) -> u32 {
        let name = self.names.borrow_mut().insert_full(self.problem.name(step)).0 as u32;
        *self.children.borrow_mut().entry((parent.node, name)).or_insert_with(|| {
            let made = make();
            self.add(Some((parent.node, name)), made.ok(), made.err().unwrap_or(Fate::Unvisited))
        })
    }

    fn place(&self, node: u32) -> Option<Place> {
        self.entries.borrow()[node as usize].place.clone()
    }

    /// Gives a node `fate` if it has one of those `before`.
    fn note(&self, place: &Place, fate: Fate, before: &[Fate]) {
        let entry = &mut self.entries.borrow_mut()[place.node as usize];
        if before.contains(&entry.fate) {
            entry.fate = fate;
        }
    }

    fn expand(&self, place: &Place, seed: Option<u64>) -> impl Iterator<Item = u32> + use<'a> {
        let mut moves = self.problem.moves(place.numbers.state, seed).peekable();
        let fate = if moves.peek().is_some() { Fate::Expanded } else { Fate::DeadEnd };
        self.note(place, fate, &[Fate::Unvisited, Fate::Cut]);
        moves
    }

    /// With `cuts_the_rest`, what the search left unexpanded could not have been better.
    pub fn finish(&self, max_depth: Option<usize>, cuts_the_rest: bool) -> Recording {
        let entries = self.entries.take();
        let repeats_by = |entry: &Entry| {
            let numbers = entry.place.as_ref()?.numbers;
            Some(if self.offers.knows_futures { numbers.canonical_key } else { numbers.key })
        };
        let was_entered = |entry: &&Entry| matches!(entry.fate, Fate::Expanded | Fate::DeadEnd);
        let mut met: HashSet<_> = entries.iter().filter(was_entered).map(repeats_by).collect();
        let (mut known, mut states, mut bytes) = (IndexSet::new(), Vec::new(), 0);
        let mut node = |entry: &Entry| {
            let fate = match entry.fate {
                Fate::Unvisited | Fate::Goal if entry.depth > max_depth.unwrap_or(usize::MAX) => {
                    Fate::Cut
                }
                Fate::Unvisited if !met.insert(repeats_by(entry)) => Fate::Repeat,
                Fate::Unvisited if cuts_the_rest => Fate::Cut,
                fate => fate,
            };
            let state = entry.place.as_ref().map(|Place { numbers, .. }| {
                let (state, is_new) = known.insert_full(if self.offers.space.merges() {
                    numbers.key
                } else {
                    numbers.state
                });
                if is_new {
                    let json = (bytes < MOST_STATE_BYTES).then(|| self.problem.json(numbers.state));
                    bytes += json.iter().flatten().map(String::len).sum::<usize>();
                    states.push(json.flatten().filter(|json| json.len() <= LONGEST_STATE));
                }
                state as u32
            });
            Node { from: entry.from, state, fate }
        };
        let nodes = entries.iter().map(&mut node).collect();
        let moves = self.names.take().into_iter().collect();
        Recording { nodes, moves, states, ..Recording::default() }
    }
}

impl<'a> Problem for StandIn<'a> {
    type State = Place;
    type Move = u32;

    fn start(&self) -> Place {
        if self.entries.borrow().is_empty() {
            self.add(None, Some(self.problem.start()), Fate::Unvisited);
        }
        self.place(0).expect("the start has a state")
    }

    fn moves<'p>(&'p self, place: &Place) -> impl Iterator<Item = u32> + use<'p, 'a> {
        self.expand(place, None)
    }

    fn varied_moves<'p>(
        &'p self,
        place: &Place,
        seed: u64,
    ) -> impl Iterator<Item = u32> + use<'p, 'a> {
        self.expand(place, Some(seed))
    }

    fn apply(&self, place: &mut Place, &step: &u32) -> bool {
        let make = || self.problem.apply(place.numbers.state, step).ok_or(Fate::Refused);
        let child = self.place(self.child(place, step, make));
        self.note(place, Fate::Expanded, &[Fate::Unvisited]);
        child.map(|child| *place = child).is_some()
    }

    fn is_goal(&self, place: &Place) -> bool {
        self.problem.is_goal(place.numbers.state)
    }

    fn keys(&self) -> impl Keys<Place> {
        PlaceKeys { pick: |numbers| numbers.key, is_complete: self.offers.space != Space::Paths }
    }

    fn canonical_keys(&self) -> impl Keys<Place> {
        PlaceKeys { pick: |numbers| numbers.canonical_key, is_complete: self.offers.knows_futures }
    }

    fn shape(&self) -> Shape {
        self.shape
    }

    fn rank(&self, place: &Place) -> Option<u64> {
        self.problem.rank(place.numbers.state)
    }

    fn has_fixed_length(&self) -> bool {
        self.offers.has_fixed_length
    }

    fn is_hopeless(&self) -> bool {
        self.problem.is_hopeless()
    }

    fn passes_goals(&self) -> bool {
        self.problem.passes_goals()
    }

    fn multiplicity(&self, place: &Place, &step: &u32) -> u32 {
        let times = self.problem.multiplicity(place.numbers.state, step);
        if times == 0 {
            self.child(place, step, || Err(Fate::Repeat));
        }
        times
    }
}

impl Weighted for StandIn<'_> {
    type Cost = f64;

    fn cost(&self, place: &Place, &step: &u32) -> f64 {
        self.problem.price(place.numbers.state, step)
    }

    fn sense(&self) -> Sense {
        if self.offers.terms.is_gain { Sense::MostGain } else { Sense::LeastCost }
    }

    fn estimate(&self, place: &Place) -> Estimate<f64> {
        match self.problem.bound(place.numbers.state) {
            None => Estimate::DeadEnd,
            Some(bound) if self.offers.terms.is_blind || bound.is_infinite() => Estimate::Unknown,
            Some(bound) => Estimate::Bound(if self.offers.terms.is_gain { -bound } else { bound }),
        }
    }

    fn has_unit_costs(&self) -> bool {
        self.offers.terms.is_unit
    }

    fn repeats_are_rare(&self) -> bool {
        self.offers.terms.repeats_are_rare
    }

    fn dominance(&self) -> impl Dominance<Place> {
        Resources(self.problem.resource_count())
    }

    fn prepare(&self, patience: &Patience<'_>) {
        self.starting_solution.set(self.problem.prepare(patience));
    }

    fn starting_solution(&self, _: &Patience<'_>) -> Option<Vec<u32>> {
        self.starting_solution.take()
    }

    fn note_cut(&self, place: &Place) {
        self.note(place, Fate::Cut, &[Fate::Unvisited]);
    }
}

struct PlaceKeys {
    pick: fn(&Numbers) -> u32,
    is_complete: bool,
}

impl Keys<Place> for PlaceKeys {
    type Key = u32;

    fn key<'s>(&self, place: &'s Place) -> Cow<'s, u32> {
        Cow::Owned((self.pick)(&place.numbers))
    }

    fn is_complete(&self) -> bool {
        self.is_complete
    }
}

struct Resources(usize);

impl Dominance<Place> for Resources {
    type Group = u32;

    fn resource_count(&self) -> usize {
        self.0
    }

    fn group(&self, place: &Place) -> u32 {
        place.numbers.group
    }

    fn resource(&self, place: &Place, index: usize) -> i64 {
        place.resources[index]
    }
}
