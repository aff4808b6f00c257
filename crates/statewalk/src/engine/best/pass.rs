//! One pass through the layers, which may be cut to a width.
//!
//! Invariant: layers are expanded in order of rank, which every move increases, so all the paths to
//! a state have met before it is expanded. Where a problem has no ranks, the depth serves.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Costs;
use super::judge::Judge;
use super::layer::{Entry, Layer, Weeding};
use super::least_costs::LeastCosts;
use super::shelves::{Outbox, Shelves};
use super::trail::{Link, Trail};
use crate::dominance::Dominance;
use crate::engine::Run;
use crate::keys::Keys;
use crate::plan::Space;
use crate::problem::Total;
use crate::runtime::{Countdown, Crew, lock, with_best_instructions};
use crate::{Problem, fail};

/// A pass gives up after this many layers for each unit of width, so that a beam in an endless
/// space gets to widen.
const LAYERS_PER_WIDTH: usize = 1 << 14;
/// A narrower layer is not worth the start of threads.
const SHARE_FROM: usize = 1 << 12;
/// The parents that a thread takes at once.
const CHUNK: usize = 256;

/// The layer in hand, as one piece from each shelf.
type Pieces<S, K, T> = [Layer<S, <K as Keys<S>>::Key, T>];

type Kit<S, T> = (Countdown, Outbox<S, T>);

pub(super) struct Pass<'a, P: Problem, W: Costs<P>, K: Keys<P::State>, D> {
    run: &'a Run<'a, P>,
    judge: Judge<'a, P, W>,
    width: usize,
    shelves: Shelves<'a, P::State, K, D, W::Total>,
    trail: Trail,
    /// What the first thread keeps from layer to layer. It also declares the memory.
    own: Mutex<Kit<P::State, W::Total>>,
    /// The entries of the layer in hand.
    in_hand: usize,
    /// The threads for it.
    crew: Crew,
    /// Where most children are repeats, a state is estimated only once they are merged.
    defers: bool,
    /// The children that went into the layers so far, and the states that came out.
    pub children: usize,
    pub states: usize,
}

/// One thread's means.
struct Hand<'h, 'a, P: Problem, W: Costs<P>> {
    judge: Judge<'a, P, W>,
    countdown: &'h mut Countdown,
    outbox: &'h mut Outbox<P::State, W::Total>,
    is_first: bool,
}

impl<'a, P: Problem, W: Costs<P>, K: Keys<P::State>, D: Dominance<P::State>> Pass<'a, P, W, K, D> {
    pub fn new(
        run: &'a Run<'a, P>,
        judge: Judge<'a, P, W>,
        weeding: Weeding<K, D>,
        width: usize,
    ) -> Self {
        let threads = if width <= SHARE_FROM { 1 } else { run.crew.size() };
        let shelves = Shelves::new(threads, weeding, &run.watch);
        let (trail, own, in_hand, defers, children, states) = Default::default();
        Self {
            run,
            judge,
            width,
            shelves,
            trail,
            own,
            in_hand,
            crew: Crew::ALONE,
            defers,
            children,
            states,
        }
    }

    /// Returns the least outlook of the states that were cut, or `None` if a limit struck.
    pub fn sweep(&mut self, least: &mut LeastCosts<P::State, K, W::Total>) -> Option<W::Total> {
        let (watch, start) = (&self.run.watch, self.run.problem.start());
        self.share(&|hand| {
            self.consider(hand, &start, Total::ZERO, Link::START, None);
            Continue(())
        });
        let mut pieces: Vec<_> = (0..self.shelves.len()).map(|_| Layer::default()).collect();
        let (mut least_cut, mut layers) = (W::Total::MOST, 0);
        while !watch.is_over()
            && let Some(rank) = self.shelves.take_least(&mut pieces)
        {
            self.finish_layer(&mut pieces, least);
            self.shelves.reclaim(&mut pieces);
            layers += 1;
            let width = if layers / LAYERS_PER_WIDTH < self.width { self.width } else { 0 };
            least_cut = least_cut.lesser(cut(&mut pieces, width));
            self.expand_layer(&pieces, rank, least);
        }
        pieces.into_iter().for_each(|piece| piece.free(watch));
        (!watch.is_over()).then_some(least_cut)
    }

    fn take_in_hand(&mut self, pieces: &Pieces<P::State, K, W::Total>) {
        self.in_hand = pieces.iter().map(Layer::len).sum();
        let is_spread = pieces.iter().all(|piece| piece.len() < self.in_hand);
        self.crew =
            if self.in_hand >= SHARE_FROM && is_spread { self.run.crew } else { Crew::ALONE };
    }

    fn share(&self, work: &dyn Fn(&mut Hand<'_, 'a, P, W>) -> ControlFlow<()>) {
        let (crew, watch) = (self.crew, &self.run.watch);
        crew.run(watch, &|member| {
            member.recruit();
            let (is_first, mut fresh) = (member.index == 0, Default::default());
            let mut own = is_first.then(|| lock(&self.own));
            let (countdown, outbox) = own.as_deref_mut().unwrap_or(&mut fresh);
            self.shelves.open(outbox, member.index, crew.size());
            let _ = work(&mut Hand { judge: self.judge.deputy(), countdown, outbox, is_first });
            self.shelves.close(outbox);
            fresh.0.retire(watch);
        });
    }

    /// Leaves only the states that are worth expanding.
    fn finish_layer(
        &mut self,
        pieces: &mut Pieces<P::State, K, W::Total>,
        least: &LeastCosts<P::State, K, W::Total>,
    ) {
        let children: usize = pieces.iter().map(|piece| piece.pushed).sum();
        self.take_in_hand(pieces);
        let (pieces, states) = (Mutex::new(pieces.iter_mut()), AtomicUsize::new(0));
        let next_piece = || lock(&pieces).next();
        self.share(&|hand| {
            while let Some(piece) = next_piece() {
                piece.finish(&self.shelves.weeding, &self.run.watch);
                states.fetch_add(piece.len(), Relaxed);
                for entry in piece.entries.iter_mut().filter(|entry| entry.outlook == Total::LEAST)
                {
                    self.tick(hand)?;
                    entry.outlook =
                        hand.judge.outlook(&entry.state, entry.spent).unwrap_or(Total::MOST);
                }
                piece.entries.retain(|entry| {
                    entry.outlook < hand.judge.cutoff
                        && least.is_improved_by(&entry.state, entry.spent)
                });
            }
            Continue(())
        });
        let states = states.into_inner();
        (self.children, self.states) = (self.children + children, self.states + states);
        self.defers = children > 2 * states && matches!(self.shelves.weeding, Weeding::ByKey(_));
    }

    fn expand_layer(
        &mut self,
        pieces: &Pieces<P::State, K, W::Total>,
        rank: u64,
        least: &mut LeastCosts<P::State, K, W::Total>,
    ) {
        self.take_in_hand(pieces);
        let (mut chunks, next) = (Vec::new(), AtomicUsize::new(0));
        for parents in pieces.iter().flat_map(|piece| piece.entries.chunks(CHUNK)) {
            chunks.push((self.trail.next_number(), parents));
            for parent in parents {
                least.improve(&parent.state, parent.spent, &self.run.watch);
                self.trail.push(parent.link);
            }
        }
        self.share(&|hand| {
            while let Some(&(first, parents)) = chunks.get(next.fetch_add(1, Relaxed)) {
                with_best_instructions(
                    #[inline(always)]
                    || self.expand(hand, first, parents, rank),
                )?;
                self.shelves.tidy(hand.outbox);
            }
            Continue(())
        });
    }

    /// Expands `parents`, whose numbers in the trail begin with `first`.
    #[inline(always)]
    fn expand(
        &self,
        hand: &mut Hand<'_, 'a, P, W>,
        first: u32,
        parents: &[Entry<P::State, W::Total>],
        rank: u64,
    ) -> ControlFlow<()> {
        let problem = self.run.problem;
        for (number, parent) in (first..).zip(parents) {
            self.tick(hand)?;
            W::successors(
                problem,
                &parent.state,
                #[inline(always)]
                |position, child, price| {
                    let spent = W::pay(problem, parent.spent, price);
                    self.consider(hand, child, spent, Link::new(number, position), Some(rank));
                    hand.countdown.count_node();
                    if hand.countdown.is_overdue() { self.renew(hand) } else { Continue(()) }
                },
            )?;
        }
        Continue(())
    }

    #[inline(always)]
    fn consider(
        &self,
        hand: &mut Hand<'_, 'a, P, W>,
        state: &P::State,
        spent: W::Total,
        link: Link,
        parent_rank: Option<u64>,
    ) {
        let (Run { problem, offers, .. }, judge) = (self.run, &mut hand.judge);
        let outlook = if self.defers { Some(Total::LEAST) } else { judge.outlook(state, spent) };
        let Some(outlook) = outlook.filter(|_| !judge.ends_at(state, spent, link)) else { return };
        let rank = problem.rank(state).filter(|_| offers.space != Space::Cyclic);
        let rank = rank.unwrap_or_else(|| parent_rank.map_or(0, |rank| rank + 1));
        if Some(rank) <= parent_rank {
            fail("a move does not increase the rank");
        }
        self.shelves.post(hand.outbox, rank, Entry { state: state.clone(), spent, outlook, link });
    }

    #[inline(always)]
    fn tick(&self, hand: &mut Hand<'_, 'a, P, W>) -> ControlFlow<()> {
        hand.countdown.tick();
        if hand.countdown.is_spent() { self.renew(hand) } else { Continue(()) }
    }

    #[cold]
    fn renew(&self, hand: &mut Hand<'_, 'a, P, W>) -> ControlFlow<()> {
        let in_hand = self.in_hand * size_of::<Entry<P::State, W::Total>>();
        let bytes =
            if hand.is_first { self.shelves.bytes() + in_hand + self.trail.bytes() } else { 0 };
        hand.countdown.renew(&self.run.watch, bytes)
    }

    pub fn finish(self) {
        lock(&self.own).0.retire(&self.run.watch);
        self.shelves.free();
        self.judge.conclude(&self.trail);
    }
}

/// Keeps the `width` most promising entries, and returns the least outlook of the others.
fn cut<S, Key, T: Total>(pieces: &mut [Layer<S, Key, T>], width: usize) -> T {
    let is_too_wide = pieces.iter().map(|piece| piece.entries.len()).sum::<usize>() > width;
    let ([Layer { entries, .. }, others @ ..], true) = (pieces, is_too_wide) else {
        return T::MOST;
    };
    others.iter_mut().for_each(|other| entries.append(&mut other.entries));
    let (_, first_cut, _) = entries
        .select_nth_unstable_by_key(width, |entry| (entry.outlook.to_ordered(), entry.tie_break()));
    let outlook = first_cut.outlook;
    entries.truncate(width);
    outlook
}
