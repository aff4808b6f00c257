//! Rules out most states as goals without a call of compiled code.

use crate::evaluate::misfit;
use crate::layout::{Layout, low_bits};
use crate::program::{ExprKind, Program, Root, Test};

/// Some bits that every goal has. The default is none.
#[derive(Default)]
pub(crate) struct Landmark {
    word: usize,
    mask: u64,
    bits: u64,
}

impl Landmark {
    /// Of a goal that begins with `variable == constant`. Where that fails, no more of it is evaluated.
    pub fn of(program: &Program, layout: &Layout) -> Option<Self> {
        let ExprKind::Test(Test::Equal, sides) = &program.goal.as_ref()?.conjuncts()[0].kind else {
            return None;
        };
        let (&ExprKind::Read(Root::Variable(variable)), Some(value)) =
            (&sides[0].kind, sides[1].constant())
        else {
            return None;
        };
        let (field, declared) = (&layout.fields[variable], &program.variables[variable]);
        misfit(value, &declared.lengths, declared.leaf).is_none().then_some(())?;
        let mut state = vec![0; layout.words];
        field.write(&mut state, &mut 0, value);
        let mask = low_bits(field.bits()) << field.shift;
        Some(Self { word: field.word, mask, bits: state[field.word] })
    }

    #[inline(always)]
    pub fn is_in(&self, state: &[u64]) -> bool {
        state[self.word] & self.mask == self.bits
    }
}
