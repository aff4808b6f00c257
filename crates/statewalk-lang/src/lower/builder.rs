//! Appends instructions, folding constants and dropping code that cannot be reached.

use super::ir::{
    ARGUMENTS, FAULT, FAULTED, Helper, Inst, Label, Op, Operand, Reg, Routine, STOP, STOPPED,
};
use Operand::Imm;

pub(super) struct Builder {
    code: Vec<Inst>,
    /// Whether the end of the code can be reached.
    pub is_live: bool,
    /// The instructions so far, and those of them that must not run unless they are meant to.
    pub size: usize,
    pub effects: usize,
    registers: u32,
    is_targeted: Vec<bool>,
}

/// A point to roll back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    len: usize,
    is_live: bool,
    pub size: usize,
    pub effects: usize,
}

/// A place for code that can only be written later.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hole(usize);

impl Builder {
    pub fn new() -> Self {
        Self {
            code: Vec::new(),
            is_live: true,
            size: 0,
            effects: 0,
            registers: ARGUMENTS,
            is_targeted: vec![false; 2],
        }
    }

    pub fn finish(mut self, scratch_words: usize) -> Routine {
        for (label, status) in [(FAULT, FAULTED), (STOP, STOPPED)] {
            self.place(label);
            self.leave(status);
        }
        Routine {
            code: self.code,
            size: self.size,
            registers: self.registers,
            labels: self.is_targeted.len() as u32,
            scratch_words,
        }
    }

    fn push(&mut self, inst: Inst) {
        if self.is_live {
            self.size += 1;
            let is_pure = matches!(
                inst,
                Inst::Copy(..) | Inst::Op(..) | Inst::Select(..) | Inst::Load(..) | Inst::Store(..)
            );
            self.effects += usize::from(!is_pure);
            self.is_live = !matches!(inst, Inst::Jump(_) | Inst::Return(_));
            self.code.push(inst);
        }
    }

    fn define(&mut self, inst: impl FnOnce(Reg) -> Inst) -> Operand {
        let reg = self.register();
        self.push(inst(reg));
        reg.into()
    }

    pub fn mark(&self) -> Mark {
        Mark { len: self.code.len(), is_live: self.is_live, size: self.size, effects: self.effects }
    }

    pub fn roll_back(&mut self, mark: Mark) {
        self.code.truncate(mark.len);
        (self.is_live, self.size, self.effects) = (mark.is_live, mark.size, mark.effects);
    }

    pub fn hole(&mut self) -> Hole {
        self.code.push(Inst::Hole(Vec::new()));
        Hole(self.code.len() - 1)
    }

    /// Directs what is written next into a hole, until [`close`](Self::close) gets the result.
    pub fn open(&mut self) -> (Vec<Inst>, bool) {
        (std::mem::take(&mut self.code), std::mem::replace(&mut self.is_live, true))
    }

    pub fn close(&mut self, hole: Hole, (outer, was_live): (Vec<Inst>, bool)) {
        let filling = std::mem::replace(&mut self.code, outer);
        (self.code[hole.0], self.is_live) = (Inst::Hole(filling), was_live);
    }

    pub fn register(&mut self) -> Reg {
        self.registers += 1;
        Reg(self.registers - 1)
    }

    /// A new register that starts with `value`.
    pub fn variable(&mut self, value: impl Into<Operand>) -> Reg {
        let reg = self.register();
        self.set(reg, value);
        reg
    }

    pub fn set(&mut self, reg: Reg, value: impl Into<Operand>) {
        self.push(Inst::Copy(reg, value.into()));
    }

    /// What `reg` holds now, whatever it is set to later.
    pub fn get(&mut self, reg: Reg) -> Operand {
        self.variable(reg).into()
    }

    pub fn update(&mut self, reg: Reg, op: Op, operand: impl Into<Operand>) {
        let value = self.op(op, reg, operand);
        self.set(reg, value);
    }

    pub fn op(&mut self, op: Op, a: impl Into<Operand>, b: impl Into<Operand>) -> Operand {
        use Op::*;
        match (op, a.into(), b.into()) {
            (_, Imm(a), Imm(b)) => Imm(op.fold(a, b)),
            (
                Add | Sub | Or | Xor | AndNot | ShiftLeft | ShiftRight | SignedShiftRight,
                a,
                Imm(0),
            )
            | (Mul | UnsignedDiv, a, Imm(1))
            | (And, a, Imm(-1))
            | (Add | Or | Xor, Imm(0), a)
            | (And, Imm(-1), a) => a,
            (And | Mul, _, Imm(0)) | (And | AndNot | Mul | ShiftLeft | ShiftRight, Imm(0), _) => {
                Imm(0)
            }
            (_, a, b) => self.define(|reg| Inst::Op(reg, op, a, b)),
        }
    }

    /// 1 for 0 and 0 for 1. A comparison that was just made is made the other way instead.
    pub fn negate(&mut self, truth: Operand) -> Operand {
        match self.code.last() {
            Some(&Inst::Op(reg, op @ (Op::Equal | Op::Unequal), a, b))
                if truth == reg.into() && self.is_live =>
            {
                self.size -= 1;
                self.op(if op == Op::Equal { Op::Unequal } else { Op::Equal }, a, b)
            }
            _ => self.op(Op::Equal, truth, 0),
        }
    }

    /// `op` over all the `operands`, starting from `first`.
    pub fn fold(
        &mut self,
        op: Op,
        first: impl Into<Operand>,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Operand {
        operands.into_iter().fold(first.into(), |all, operand| self.op(op, all, operand))
    }

    pub fn checked(&mut self, op: Op, a: Operand, b: Operand) -> Operand {
        self.is_targeted[FAULT.0 as usize] = true;
        self.define(|reg| Inst::Checked(reg, op, a, b))
    }

    pub fn select(
        &mut self,
        condition: Operand,
        yes: impl Into<Operand>,
        no: impl Into<Operand>,
    ) -> Operand {
        match (condition, yes.into(), no.into()) {
            (Imm(0), _, no) => no,
            (Imm(_), yes, _) => yes,
            (_, yes, no) if yes == no => yes,
            (_, yes, no) => self.define(|reg| Inst::Select(reg, condition, yes, no)),
        }
    }

    /// The one of `options` at `index`, or 0 if there is none.
    pub fn pick(&mut self, options: &[Operand], index: Operand) -> Operand {
        (0..).zip(options).fold(Imm(0), |picked, (position, &option)| {
            let is_it = self.op(Op::Equal, index, position);
            self.select(is_it, option, picked)
        })
    }

    pub fn load(
        &mut self,
        base: impl Into<Operand>,
        index: impl Into<Operand>,
        is_fixed: bool,
    ) -> Operand {
        self.define(|reg| Inst::Load(reg, base.into(), index.into(), is_fixed))
    }

    pub fn store(
        &mut self,
        base: impl Into<Operand>,
        index: impl Into<Operand>,
        value: impl Into<Operand>,
    ) {
        self.push(Inst::Store(base.into(), index.into(), value.into()));
    }

    pub fn copy_words(&mut self, to: impl Into<Operand>, from: Operand, words: usize) {
        self.push(Inst::CopyWords(to.into(), from, words));
    }

    /// The address of the word at `index` from `base`.
    pub fn address(&mut self, base: impl Into<Operand>, index: impl Into<Operand>) -> Operand {
        let bytes = self.op(Op::Mul, index, 8);
        self.op(Op::Add, base, bytes)
    }

    pub fn call(&mut self, helper: Helper, arguments: Vec<Operand>) -> Operand {
        self.define(|reg| Inst::Call(reg, helper, arguments))
    }

    pub fn label(&mut self) -> Label {
        self.is_targeted.push(false);
        Label(self.is_targeted.len() as u32 - 1)
    }

    /// Places a label after all the jumps to it.
    pub fn place(&mut self, label: Label) {
        if self.is_targeted[label.0 as usize] {
            self.is_live = true;
            self.push(Inst::Label(label));
        }
    }

    /// Places a new label for jumps back.
    pub fn loop_head(&mut self) -> Label {
        let label = self.label();
        self.push(Inst::Label(label));
        label
    }

    pub fn jump(&mut self, label: Label) {
        self.jump_if(Imm(1), true, label);
    }

    /// Jumps if `condition`'s being nonzero is `when`.
    pub fn jump_if(&mut self, condition: Operand, when: bool, label: Label) {
        let inst = match condition {
            Imm(known) if (known != 0) != when => return,
            Imm(_) => Inst::Jump(label),
            _ => Inst::JumpIf(condition, when, label),
        };
        self.is_targeted[label.0 as usize] |= self.is_live;
        self.push(inst);
    }

    /// Jumps if `op` on `a` and `b` being nonzero is `when`.
    pub fn jump_on(
        &mut self,
        op: Op,
        a: impl Into<Operand>,
        b: impl Into<Operand>,
        when: bool,
        label: Label,
    ) {
        let condition = self.op(op, a, b);
        self.jump_if(condition, when, label);
    }

    pub fn leave(&mut self, result: impl Into<Operand>) {
        self.push(Inst::Return(result.into()));
    }
}
