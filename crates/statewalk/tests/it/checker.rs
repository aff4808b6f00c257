//! The checker finds each mistake that it looks for.

use std::cell::Cell;

use statewalk::keys::{self, Keys};
use statewalk::{Estimate, FlawKind, Problem, Shape, Weighted, check, check_estimates};

/// Counts up to 9, with one mistake or none.
struct Counter {
    mistake: Option<FlawKind>,
    calls: Cell<u32>,
}

impl Counter {
    fn has(&self, mistake: FlawKind) -> bool {
        self.mistake == Some(mistake)
    }
}

impl Problem for Counter {
    type State = u32;
    type Move = u32;
    const IN_PLACE: bool = true;

    fn start(&self) -> u32 {
        0
    }

    fn moves<'p>(&'p self, _: &u32) -> impl Iterator<Item = u32> + use<'p> {
        self.calls.set(self.calls.get() + 1);
        let is_swapped = self.has(FlawKind::UnstableMoves) && self.calls.get().is_multiple_of(7);
        let stride = u32::from(!self.has(FlawKind::Cycle));
        if is_swapped { [2, stride] } else { [stride, 2] }.into_iter()
    }

    fn apply(&self, count: &mut u32, stride: &u32) -> bool {
        let fits = *count + stride <= 9;
        if fits || self.has(FlawKind::RefusalChanges) {
            *count += stride;
        }
        fits
    }

    fn undo(&self, count: &mut u32, stride: &u32) {
        *count -= if *count == 7 && self.has(FlawKind::UndoDiffers) { 1 } else { *stride };
    }

    fn is_goal(&self, count: &u32) -> bool {
        *count == 9
    }

    fn keys(&self) -> impl Keys<u32> {
        keys::dense(if self.has(FlawKind::KeyOutOfRange) { 9 } else { 10 }, |&count| {
            u64::from(count)
        })
    }

    fn shape(&self) -> Shape {
        Shape::Acyclic
    }
}

impl Weighted for Counter {
    type Cost = u32;

    fn cost(&self, _: &u32, _: &u32) -> u32 {
        1
    }

    fn estimate(&self, &count: &u32) -> Estimate<u32> {
        match count {
            3 if self.has(FlawKind::FalseDeadEnd) => Estimate::DeadEnd,
            4 if self.has(FlawKind::EstimateBeaten) => Estimate::Bound(4),
            _ => Estimate::Bound((9 - count).div_ceil(2)),
        }
    }
}

#[test]
fn each_mistake_is_found() {
    use FlawKind::*;
    for mistake in [
        None,
        Some(UndoDiffers),
        Some(RefusalChanges),
        Some(UnstableMoves),
        Some(Cycle),
        Some(KeyOutOfRange),
        Some(EstimateBeaten),
        Some(FalseDeadEnd),
    ] {
        let counter = Counter { mistake: mistake.clone(), calls: Cell::new(0) };
        let found = check(&counter).and_then(|()| check_estimates(&counter));
        assert_eq!(found.err().map(|flaw| flaw.kind), mistake);
    }
}
