//! Estimates the size of a tree and its number of solutions from random probes.
//!
//! A probe is Knuth's estimator with a population: it keeps a random few of the children at each
//! depth, each standing for those that were dropped. Its estimates are unbiased, and a population
//! gets past dead ends that would end a single walk.

use std::ops::ControlFlow::{Break, Continue};

use fastrand::Rng;

use crate::Problem;
use crate::engine::Run;
use crate::engine::gate::{Fare, Turnstile};
use crate::engine::spot::Spot;
use crate::keys::Keys;

const MOST_POPULATION: usize = 256;
const MOST_CHILDREN: usize = 1 << 16;
/// Work is located by this many of its first moves.
const PREFIX: usize = 16;

/// What one probe, or the sum of several, says.
#[derive(Default)]
pub(super) struct Findings {
    /// The sum of the probes' populations. The others are weighted by them.
    pub weight: f64,
    pub nodes: f64,
    pub solutions: f64,
    /// Where the nodes are: the beginnings of paths, each with its share.
    pub places: Vec<(Vec<usize>, f64)>,
}

/// Probes with their types erased.
pub(super) trait Prober {
    /// Expands one state. Returns a probe's findings when that ends it.
    fn step(&mut self) -> Option<Findings>;
}

struct Member<S, Key> {
    spot: Spot<S, Key>,
    fare: Fare,
    /// For how many symmetric paths it stands.
    symmetry: f64,
}

struct Probes<'a, P: Problem, K: Keys<P::State>> {
    run: &'a Run<'a, P>,
    keys: K,
    turnstile: Turnstile<'a, P>,
    uses_symmetry: bool,
    random: Rng,
    population: usize,
    /// Those of this depth that are still to be expanded, and for how many states each stands.
    members: Vec<Member<P::State, K::Key>>,
    weight: f64,
    /// A uniform sample of the children met so far, and their number.
    children: Vec<Member<P::State, K::Key>>,
    met: usize,
    findings: Findings,
}

pub(super) fn prober<'a, P: Problem>(
    run: &'a Run<'a, P>,
    turnstile: Turnstile<'a, P>,
    uses_symmetry: bool,
) -> Box<dyn Prober + 'a> {
    let (members, children, findings) = Default::default();
    let (keys, random) = (run.problem.keys(), Rng::with_seed(run.options.seed));
    Box::new(Probes {
        run,
        keys,
        turnstile,
        uses_symmetry,
        random,
        population: 0,
        members,
        weight: 1.0,
        children,
        met: 0,
        findings,
    })
}

impl<P: Problem, K: Keys<P::State>> Prober for Probes<'_, P, K> {
    fn step(&mut self) -> Option<Findings> {
        if let Some(member) = self.members.pop() {
            self.expand(&member);
        } else if self.children.is_empty() {
            // The first probes are small, so that there soon is an estimate.
            self.population = (2 * self.population).clamp(1, MOST_POPULATION);
            let weight = self.population as f64;
            let start = Member {
                spot: Spot::start(self.run, &self.keys),
                fare: self.turnstile.at_start(),
                symmetry: 1.0,
            };
            (self.members, self.weight) = (vec![start], weight);
            return Some(std::mem::replace(
                &mut self.findings,
                Findings { weight, ..Findings::default() },
            ));
        } else {
            self.weight *= std::mem::take(&mut self.met) as f64 / self.children.len() as f64;
            std::mem::swap(&mut self.members, &mut self.children);
        }
        None
    }
}

impl<P: Problem, K: Keys<P::State>> Probes<'_, P, K> {
    fn expand(&mut self, member: &Member<P::State, K::Key>) {
        let (problem, Member { spot, fare, symmetry }) = (self.run.problem, member);
        if problem.is_goal(&spot.state) && self.turnstile.accepts(*fare) {
            self.findings.solutions += self.weight * symmetry;
        }
        if !spot.goes_on(self.run) {
            return;
        }
        let nodes = self.weight * problem.moves(&spot.state).take(MOST_CHILDREN).count() as f64;
        self.findings.nodes += nodes;
        self.findings.places.push((spot.path.iter().copied().take(PREFIX).collect(), nodes));
        let _ = spot.children(self.run, &self.keys, &mut |child| {
            let times =
                if self.uses_symmetry { problem.multiplicity(&spot.state, child.step) } else { 1 };
            let fare = self.turnstile.follow(*fare, &spot.state, child.step);
            if let Some(fare) =
                self.turnstile.admit(fare, child.state, spot.path.len() + 1).filter(|_| times > 0)
            {
                self.met += 1;
                let place = if self.met <= self.population {
                    self.children.len()
                } else {
                    self.random.usize(..self.met)
                };
                if place < self.population {
                    self.children.push(Member {
                        spot: spot.go_to(&self.keys, &child),
                        fare,
                        symmetry: symmetry * f64::from(times),
                    });
                    if place + 1 < self.children.len() {
                        self.children.swap_remove(place);
                    }
                }
            }
            if child.position < MOST_CHILDREN { Continue(()) } else { Break(()) }
        });
    }
}

impl Findings {
    pub fn add(&mut self, other: Self) {
        self.weight += other.weight;
        self.nodes += other.nodes;
        self.solutions += other.solutions;
        self.places.extend(other.places);
    }
}
