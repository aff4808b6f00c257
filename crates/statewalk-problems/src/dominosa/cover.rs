//! Exact cover by placements of three items each, narrowed by deduction.

/// Placements that must be chosen so that each item is in exactly one.
#[derive(Debug, Clone)]
pub(super) struct Cover {
    items_of: Vec<[u32; 3]>,
    placements_of: Vec<Vec<u32>>,
}

impl Cover {
    pub fn new(items: usize, items_of: Vec<[u32; 3]>) -> Self {
        let mut placements_of = vec![Vec::new(); items];
        for (placement, items) in (0..).zip(&items_of) {
            for &item in items {
                placements_of[item as usize].push(placement);
            }
        }
        Self { items_of, placements_of }
    }

    pub fn items_of(&self, placement: u32) -> [u32; 3] {
        self.items_of[placement as usize]
    }

    fn overlap(&self, first: u32, second: u32) -> bool {
        self.items_of(first).iter().any(|item| self.items_of(second).contains(item))
    }
}

/// An item with more options than this rarely has a placement that overlaps them all.
const MAX_OPTIONS_TO_COMPARE: usize = 4;

/// The placements that are still possible. A domino is laid when its rivals are all dropped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidates {
    is_possible: Vec<bool>,
    /// For each item, how many possible placements cover it.
    option_counts: Vec<u32>,
    /// The trail, which is also the queue of changes to draw conclusions from.
    dropped: Vec<u32>,
    /// The length of the trail before each choice.
    marks: Vec<usize>,
    is_contradictory: bool,
}

impl Candidates {
    pub(super) fn new(cover: &Cover) -> Self {
        let mut state = Self {
            is_possible: vec![true; cover.items_of.len()],
            option_counts: cover.placements_of.iter().map(|all| all.len() as u32).collect(),
            dropped: Vec::new(),
            marks: Vec::new(),
            is_contradictory: false,
        };
        let mut items = 0..cover.placements_of.len() as u32;
        state.is_contradictory =
            !(items.all(|item| state.protect(cover, item)) && state.propagate(cover, 0));
        state
    }

    pub(super) fn remaining(&self) -> impl Iterator<Item = u32> {
        (0..self.is_possible.len() as u32).filter(|&index| self.is_possible[index as usize])
    }

    /// Every item has an option, so if there are only enough to go around, each has just one.
    pub(super) fn is_exact(&self, cover: &Cover) -> bool {
        let remaining = self.is_possible.len() - self.dropped.len();
        !self.is_contradictory && 3 * remaining == cover.placements_of.len()
    }

    /// The options of the open item with the fewest. Ties go to the highest `rank` of its impact.
    pub(super) fn choices(&self, cover: &Cover, mut rank: impl FnMut(u64) -> u64) -> Vec<u32> {
        let fewest = self.option_counts.iter().filter(|&&count| count > 1).min();
        let Some(fewest) = fewest.filter(|_| !self.is_contradictory) else { return Vec::new() };
        let tied = (0..).zip(&self.option_counts).filter(|&(_, count)| count == fewest);
        let best = tied.max_by_key(|&(item, _)| rank(self.impact(cover, item)));
        best.into_iter().flat_map(|(item, _)| self.options(cover, item)).collect()
    }

    /// How much deciding `item` is likely to force. A product favors items that force much
    /// whichever option is taken.
    fn impact(&self, cover: &Cover, item: u32) -> u64 {
        let pressure = |item: u32| 16u64 >> self.option_counts[item as usize].min(4);
        let impact_of = |option: u32| -> u64 {
            let others = cover.items_of(option).into_iter().filter(|&other| other != item);
            let rivals = others.flat_map(|other| self.options(cover, other));
            let rivals = rivals.filter(|&rival| rival != option);
            1 + rivals.flat_map(|rival| cover.items_of(rival)).map(pressure).sum::<u64>()
        };
        self.options(cover, item).take(2).map(impact_of).product()
    }

    /// Commits to `placement`, or changes nothing if that leads to a contradiction.
    pub(super) fn choose(&mut self, cover: &Cover, placement: u32) -> bool {
        let mark = self.dropped.len();
        self.marks.push(mark);
        for &rival in &cover.placements_of[cover.items_of(placement)[0] as usize] {
            if rival != placement && self.is_possible[rival as usize] {
                self.rule_out(cover, rival);
            }
        }
        let is_consistent = self.propagate(cover, mark);
        if !is_consistent {
            self.take_back(cover);
        }
        is_consistent
    }

    pub(super) fn take_back(&mut self, cover: &Cover) {
        let mark = self.marks.pop().expect("only a choice that was made is taken back");
        for placement in self.dropped.drain(mark..) {
            self.is_possible[placement as usize] = true;
            for item in cover.items_of(placement) {
                self.option_counts[item as usize] += 1;
            }
        }
    }

    fn options(&self, cover: &Cover, item: u32) -> impl Iterator<Item = u32> {
        let all = cover.placements_of[item as usize].iter().copied();
        all.filter(|&placement| self.is_possible[placement as usize])
    }

    fn rule_out(&mut self, cover: &Cover, placement: u32) {
        self.is_possible[placement as usize] = false;
        self.dropped.push(placement);
        for item in cover.items_of(placement) {
            self.option_counts[item as usize] -= 1;
        }
    }

    /// Draws the conclusions from the trail after `next`. Returns `false` on a contradiction.
    fn propagate(&mut self, cover: &Cover, mut next: usize) -> bool {
        while let Some(&placement) = self.dropped.get(next) {
            if !cover.items_of(placement).into_iter().all(|item| self.protect(cover, item)) {
                return false;
            }
            next += 1;
        }
        true
    }

    /// Drops each placement that would leave `item` no option, and tells whether it has any.
    /// With one option left, this is what lays a forced domino.
    fn protect(&mut self, cover: &Cover, item: u32) -> bool {
        let count = self.option_counts[item as usize] as usize;
        if count == 0 || count > MAX_OPTIONS_TO_COMPARE {
            return count > 0;
        }
        let mut options = [0; MAX_OPTIONS_TO_COMPARE];
        options.iter_mut().zip(self.options(cover, item)).for_each(|(slot, found)| *slot = found);
        for shared in cover.items_of(options[0]) {
            if shared == item || self.option_counts[shared as usize] == 1 {
                continue;
            }
            for &rival in &cover.placements_of[shared as usize] {
                if self.is_possible[rival as usize]
                    && !cover.items_of(rival).contains(&item)
                    && options[1..count].iter().all(|&option| cover.overlap(rival, option))
                {
                    self.rule_out(cover, rival);
                }
            }
        }
        true
    }
}
