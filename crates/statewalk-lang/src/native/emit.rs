//! Translates low-level code for Cranelift.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I64, I64X2};
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FunctionBuilder, Variable};

use super::helpers;
use crate::lower::ir::{ARGUMENTS, FAULT, Inst, Label, Op, Operand, Reg, Routine, STOP};

/// That of a function from `arguments` words to one.
pub(super) fn signature(arguments: usize, convention: CallConv) -> Signature {
    Signature {
        params: vec![AbiParam::new(I64); arguments],
        returns: vec![AbiParam::new(I64)],
        call_conv: convention,
    }
}

struct Emitter<'a, 'f> {
    builder: &'a mut FunctionBuilder<'f>,
    /// Made on first use, since lowering leaves many unused.
    variables: Vec<Option<Variable>>,
    blocks: Vec<Option<Block>>,
    /// Whether the current block has had its last instruction.
    is_closed: bool,
}

pub(super) fn emit(routine: &Routine, builder: &mut FunctionBuilder<'_>) {
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let (variables, blocks) =
        (vec![None; routine.registers as usize], vec![None; routine.labels as usize]);
    let mut emitter = Emitter { builder, variables, blocks, is_closed: false };
    for argument in 0..ARGUMENTS {
        emitter.set(Reg(argument), emitter.builder.block_params(entry)[argument as usize]);
    }
    routine.code.iter().for_each(|inst| emitter.inst(inst));
    builder.seal_all_blocks();
}

impl Emitter<'_, '_> {
    fn variable(&mut self, reg: Reg) -> Variable {
        *self.variables[reg.0 as usize].get_or_insert_with(|| self.builder.declare_var(I64))
    }

    fn set(&mut self, reg: Reg, value: Value) {
        let variable = self.variable(reg);
        self.builder.def_var(variable, value);
    }

    fn get(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Imm(value) => self.builder.ins().iconst(I64, value),
            Operand::Reg(reg) => {
                let variable = self.variable(reg);
                self.builder.use_var(variable)
            }
        }
    }

    fn block(&mut self, label: Label) -> Block {
        *self.blocks[label.0 as usize].get_or_insert_with(|| self.builder.create_block())
    }

    fn branch(&mut self, condition: Value, when: bool, label: Label) {
        let (target, next) = (self.block(label), self.builder.create_block());
        let (yes, no) = if when { (target, next) } else { (next, target) };
        self.builder.ins().brif(condition, yes, &[], no, &[]);
        self.builder.switch_to_block(next);
        self.builder.seal_block(next);
    }

    /// An address and an offset from it.
    fn address(&mut self, base: Operand, index: Operand) -> (Value, i32) {
        let base = self.get(base);
        if let Operand::Imm(index @ 0..0x1000_0000) = index {
            return (base, 8 * index as i32);
        }
        let (index, three) = (self.get(index), self.get(3.into()));
        let bytes = self.builder.ins().ishl(index, three);
        (self.builder.ins().iadd(base, bytes), 0)
    }

    fn inst(&mut self, inst: &Inst) {
        match *inst {
            Inst::Hole(ref filling) => filling.iter().for_each(|inst| self.inst(inst)),
            Inst::Label(label) => {
                let block = self.block(label);
                if !std::mem::take(&mut self.is_closed) {
                    self.builder.ins().jump(block, &[]);
                }
                self.builder.switch_to_block(block);
                if label == FAULT || label == STOP {
                    self.builder.set_cold_block(block);
                }
            }
            // A hole can end with a jump, ahead of code that was written before that was known.
            _ if self.is_closed => (),
            Inst::Copy(reg, value) => {
                let value = self.get(value);
                self.set(reg, value);
            }
            Inst::Op(reg, op, a, b) => {
                let (a, b) = (self.get(a), self.get(b));
                let result = self.op(op, a, b);
                self.set(reg, result);
            }
            Inst::Checked(reg, op, a, b) => {
                let (a, b) = (self.get(a), self.get(b));
                let (result, overflows) = match op {
                    Op::Add => self.builder.ins().sadd_overflow(a, b),
                    Op::Sub => self.builder.ins().ssub_overflow(a, b),
                    _ => self.builder.ins().smul_overflow(a, b),
                };
                self.set(reg, result);
                self.branch(overflows, true, FAULT);
            }
            Inst::Select(reg, condition, yes, no) => {
                let [condition, yes, no] = [condition, yes, no].map(|operand| self.get(operand));
                let result = self.builder.ins().select(condition, yes, no);
                self.set(reg, result);
            }
            Inst::Load(reg, base, index, is_fixed) => {
                let (address, offset) = self.address(base, index);
                // Never `can_move`: the index may be valid only after a check.
                let flags = if is_fixed {
                    MemFlagsData::trusted().with_readonly()
                } else {
                    MemFlagsData::trusted()
                };
                let word = self.builder.ins().load(I64, flags, address, offset);
                self.set(reg, word);
            }
            Inst::Store(base, index, value) => {
                let ((address, offset), value) = (self.address(base, index), self.get(value));
                self.builder.ins().store(MemFlagsData::trusted(), value, address, offset);
            }
            Inst::CopyWords(to, from, words) => {
                let (to, from, flags) = (self.get(to), self.get(from), MemFlagsData::new());
                for word in (0..words).step_by(2) {
                    let offset = 8 * word.min(words - 2) as i32;
                    let pair = self.builder.ins().load(I64X2, flags.with_notrap(), from, offset);
                    self.builder.ins().store(flags.with_notrap(), pair, to, offset);
                }
            }
            Inst::Call(reg, helper, ref arguments) => {
                let arguments: Vec<_> =
                    arguments.iter().map(|&argument| self.get(argument)).collect();
                let signature = self.builder.import_signature(signature(
                    arguments.len(),
                    self.builder.func.signature.call_conv,
                ));
                let callee = self.get((helpers::address(helper) as i64).into());
                let call = self.builder.ins().call_indirect(signature, callee, &arguments);
                self.set(reg, self.builder.inst_results(call)[0]);
            }
            Inst::Jump(label) => {
                let block = self.block(label);
                self.builder.ins().jump(block, &[]);
                self.is_closed = true;
            }
            Inst::JumpIf(condition, when, label) => {
                let condition = self.get(condition);
                self.branch(condition, when, label);
            }
            Inst::Return(result) => {
                let result = self.get(result);
                self.builder.ins().return_(&[result]);
                self.is_closed = true;
            }
        }
    }

    fn op(&mut self, op: Op, a: Value, b: Value) -> Value {
        let ins = self.builder.ins();
        let condition = match op {
            Op::Add => return ins.iadd(a, b),
            Op::Sub => return ins.isub(a, b),
            Op::Mul => return ins.imul(a, b),
            Op::Div => return ins.sdiv(a, b),
            Op::Rem => return ins.srem(a, b),
            Op::UnsignedDiv => return ins.udiv(a, b),
            Op::UnsignedRem => return ins.urem(a, b),
            Op::And => return ins.band(a, b),
            Op::AndNot => {
                let complement = ins.bnot(b);
                return self.builder.ins().band(a, complement);
            }
            Op::Or => return ins.bor(a, b),
            Op::Xor => return ins.bxor(a, b),
            Op::ShiftLeft => return ins.ishl(a, b),
            Op::ShiftRight => return ins.ushr(a, b),
            Op::SignedShiftRight => return ins.sshr(a, b),
            Op::Min => return ins.smin(a, b),
            Op::Max => return ins.smax(a, b),
            Op::CountOnes => return ins.popcnt(a),
            Op::TrailingZeros => return ins.ctz(a),
            Op::LeadingZeros => return ins.clz(a),
            Op::Reverse => return ins.bitrev(a),
            Op::Equal => IntCC::Equal,
            Op::Unequal => IntCC::NotEqual,
            Op::Less => IntCC::SignedLessThan,
            Op::AtMost => IntCC::SignedLessThanOrEqual,
            Op::UnsignedLess => IntCC::UnsignedLessThan,
        };
        let truth = ins.icmp(condition, a, b);
        self.builder.ins().uextend(I64, truth)
    }
}
