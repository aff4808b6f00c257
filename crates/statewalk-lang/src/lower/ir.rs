//! The low-level code that lowering makes: 64-bit registers, words of memory, labels and jumps.

use std::cmp::{max, min};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Reg(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operand {
    Reg(Reg),
    Imm(i64),
}

impl From<i64> for Operand {
    fn from(value: i64) -> Self {
        Self::Imm(value)
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Self {
        Self::Reg(reg)
    }
}

/// Arithmetic wraps, shifts take their amount modulo 64, and comparisons give 0 or 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    /// Toward zero. The divisor is not 0, and the quotient fits.
    Div,
    Rem,
    UnsignedDiv,
    UnsignedRem,
    And,
    AndNot,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    SignedShiftRight,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    UnsignedLess,
    /// These four ignore their second operand.
    CountOnes,
    TrailingZeros,
    LeadingZeros,
    Reverse,
}

impl Op {
    pub fn fold(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::Div | Self::UnsignedDiv => a.checked_div(b).unwrap_or(0),
            Self::Rem | Self::UnsignedRem => a.checked_rem(b).unwrap_or(0),
            Self::And => a & b,
            Self::AndNot => a & !b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a.wrapping_shl(b as u32),
            Self::ShiftRight => (a as u64).wrapping_shr(b as u32) as i64,
            Self::SignedShiftRight => a.wrapping_shr(b as u32),
            Self::Min => min(a, b),
            Self::Max => max(a, b),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::UnsignedLess => ((a as u64) < b as u64).into(),
            Self::CountOnes => a.count_ones().into(),
            Self::TrailingZeros => a.trailing_zeros().into(),
            Self::LeadingZeros => a.leading_zeros().into(),
            Self::Reverse => a.reverse_bits(),
        }
    }
}

/// The functions of `native::helpers` that compiled code calls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Helper {
    Poll,
    FirstSubset,
    NextSubset,
    Intern,
    EndWideMove,
}

#[derive(Debug)]
pub(crate) enum Inst {
    Copy(Reg, Operand),
    Op(Reg, Op, Operand, Operand),
    /// `Add`, `Sub` or `Mul`, which jumps to [`FAULT`] on overflow.
    Checked(Reg, Op, Operand, Operand),
    Select(Reg, Operand, Operand, Operand),
    /// The word at an index from a base address, and whether that memory never changes.
    Load(Reg, Operand, Operand, bool),
    Store(Operand, Operand, Operand),
    /// Copies a number of words, at least two, to the first address from the second.
    CopyWords(Operand, Operand, usize),
    Call(Reg, Helper, Vec<Operand>),
    Label(Label),
    Jump(Label),
    /// Jumps if the operand's being nonzero is as given.
    JumpIf(Operand, bool, Label),
    Return(Operand),
    /// Code that was written after what follows it.
    Hole(Vec<Self>),
}

/// A function takes this many arguments, in its first registers.
pub(crate) const ARGUMENTS: u32 = 6;
pub(crate) const STATE: Reg = Reg(0);
pub(crate) const SCRATCH: Reg = Reg(1);
pub(crate) const CONTEXT: Reg = Reg(2);
pub(crate) const EXTRA: [Reg; 3] = [Reg(3), Reg(4), Reg(5)];

/// Where code goes on a mistake, and when a limit has struck, and what it then returns.
pub(crate) const FAULT: Label = Label(0);
pub(crate) const STOP: Label = Label(1);
pub(crate) const FAULTED: i64 = i64::MIN;
pub(crate) const STOPPED: i64 = i64::MIN + 1;

/// One function.
#[derive(Debug)]
pub(crate) struct Routine {
    pub code: Vec<Inst>,
    pub size: usize,
    pub registers: u32,
    pub labels: u32,
    pub scratch_words: usize,
}
