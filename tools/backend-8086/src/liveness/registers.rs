//! Which bytes of the 8086's registers, and which of its flags, are read later.

use rustc_hash::FxHashMap;

use crate::ir::{Alu, Condition, Shift, Width};
use crate::x86::{Arg, Callee, Ins, Line, Reg, Regs, Unary};

/// A bit for each low byte, each high byte and each group of flags.
pub type Parts = u32;

pub const CARRY: Parts = 1 << 16;
pub const OVERFLOW: Parts = 1 << 17;
pub const ZERO_AND_SIGN: Parts = 1 << 18;
pub const FLAGS: Parts = CARRY | OVERFLOW | ZERO_AND_SIGN;

pub fn whole(regs: impl Into<Regs>) -> Parts {
    Parts::from(regs.into().0) * 0x101
}

/// The registers of which any part is included.
pub fn registers(parts: Parts) -> Regs {
    Regs((parts | parts >> 8) as u8)
}

/// What reading an operand reads.
pub fn parts(arg: Arg) -> Parts {
    match arg {
        Arg::Low(reg) => 1 << reg as u8,
        Arg::High(reg) => 0x100 << reg as u8,
        _ => whole(arg.regs()),
    }
}

#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub reads: Parts,
    /// What the instruction changes, or may change.
    pub writes: Parts,
    /// The memory operand that the instruction writes.
    pub stores: Option<Arg>,
    /// Whether the instruction does more than write its operands, such as jump or push.
    pub acts: bool,
}

impl Effects {
    fn read(self, parts: Parts) -> Self {
        Self { reads: self.reads | parts, ..self }
    }

    fn change(self, parts: Parts) -> Self {
        Self { writes: self.writes | parts, ..self }
    }

    fn write(self, arg: Arg) -> Self {
        match arg {
            Arg::Mem(_) => Self { stores: Some(arg), ..self.read(parts(arg)) },
            Arg::Word(Reg::Sp) => Self { acts: true, ..self },
            _ => self.change(parts(arg)),
        }
    }

    fn update(self, arg: Arg) -> Self {
        self.read(parts(arg)).write(arg)
    }

    pub fn of(ins: Ins) -> Self {
        let (none, acts) = (Self::default(), Self { acts: true, ..Self::default() });
        let (ax, dx) = (whole(Reg::Ax), whole(Reg::Dx));
        match ins {
            Ins::Mov(_, to, from) => none.read(parts(from)).write(to),
            Ins::Alu(Alu::Compare, _, a, b) | Ins::Test(_, a, b) => {
                none.read(parts(a) | parts(b)).change(FLAGS)
            }
            Ins::Alu(alu, _, to, from) => {
                let carry = if matches!(alu, Alu::AddCarry | Alu::SubBorrow) { CARRY } else { 0 };
                let cancels = to == from && matches!(alu, Alu::Xor | Alu::SubBorrow);
                none.read(if cancels { carry } else { carry | parts(to) | parts(from) })
                    .write(to)
                    .change(FLAGS)
            }
            Ins::Unary(unary, _, arg) => match unary {
                Unary::Not => none.update(arg),
                Unary::Negate => none.update(arg).change(FLAGS),
                Unary::Increment | Unary::Decrement => none.update(arg).change(FLAGS & !CARRY),
                Unary::Divide => none.read(parts(arg) | ax | dx).change(ax | dx | FLAGS),
                _ => none.read(parts(arg) | ax).change(ax | dx | FLAGS),
            },
            // Lowering never reads a flag that a rotation, or a shift by zero, leaves alone.
            Ins::Shift(kind, _, arg, by_cl) => {
                let carry =
                    if matches!(kind, Shift::CarryLeft | Shift::CarryRight) { CARRY } else { 0 };
                none.update(arg)
                    .read(carry | if by_cl { parts(Arg::Low(Reg::Cx)) } else { 0 })
                    .change(FLAGS)
            }
            Ins::Lea(reg, mem) => none.read(whole(mem.regs)).write(Arg::Word(reg)),
            Ins::LoadWithEs(reg, mem) => acts.read(whole(mem.regs)).write(Arg::Word(reg)),
            Ins::StoreEs(arg) => acts.write(arg),
            Ins::Exchange(_, a, b) => none.update(a).update(b),
            Ins::Push(arg) => acts.read(parts(arg)),
            Ins::Pop(arg) => acts.write(arg),
            Ins::Cbw => none.read(parts(Arg::Low(Reg::Ax))).write(Arg::High(Reg::Ax)),
            Ins::Cwd => none.read(ax).change(dx),
            Ins::ComplementCarry => none.read(CARRY).change(CARRY),
            Ins::LoadString(width) => none
                .update(Arg::Word(Reg::Si))
                .change(if width == Width::Word { ax } else { ax & 0xFF }),
            Ins::Branch(condition, _) => acts.read(flags_for(condition)),
            Ins::Switch(reg) => acts.read(whole(reg)),
            Ins::Call(call) => {
                let pointer = if let Callee::Indirect(arg) = call.callee { parts(arg) } else { 0 };
                acts.read(whole(call.reads) | pointer).change(whole(call.changes) | FLAGS)
            }
            Ins::Return(_, results) => acts.read(whole(results)),
            Ins::Label(_) | Ins::Jump(_) | Ins::Case(_) | Ins::Stop => acts,
            Ins::FarJump(_) | Ins::FarReturn(_) | Ins::StoreSegment(_) => acts,
        }
    }
}

fn flags_for(condition: Condition) -> Parts {
    match condition.order() {
        None => ZERO_AND_SIGN,
        Some(order) if order.signed => ZERO_AND_SIGN | OVERFLOW,
        Some(order) if order.less == order.strict => CARRY,
        Some(_) => CARRY | ZERO_AND_SIGN,
    }
}

/// For each line of one function, what is read after it.
pub fn live_after(lines: &[Line]) -> Vec<Parts> {
    let mut after = vec![0; lines.len()];
    let mut at_label = FxHashMap::default();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        let mut live = 0;
        for (line, after) in lines.iter().zip(&mut after).rev() {
            live = if line.ins.leaves() { 0 } else { live };
            live |= line.ins.target().and_then(|label| at_label.get(&label)).unwrap_or(&0);
            *after = live;
            if let Ins::Label(label) = line.ins {
                changed |= at_label.insert(label, live) != Some(live);
            }
            let effects = Effects::of(line.ins);
            live = live & !effects.writes | effects.reads;
        }
    }
    after
}
