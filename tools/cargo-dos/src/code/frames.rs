//! Where each instruction has its return address, since programs keep no frame pointers.
//!
//! The compiler's call frame information says so for the 386's Rust and C, and the back end for the
//! 8086's Rust. For assembly, it is found by following the stack pointer through the code.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use dosbox::Frame;
use gimli::{BaseAddresses, CfaRule, CieOrFde, DebugFrame, UnwindSection};
use iced_x86::{
    FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, OpKind, Register,
};
use object::{Object, ObjectSection};

use super::MachineCode;

pub struct Frames {
    pub at_each_byte: Vec<Option<Frame>>,
    /// Whether the compiler or the back end has described each byte.
    is_described: Vec<bool>,
}

impl Frames {
    pub fn of(code: &MachineCode) -> Result<Self> {
        let bytes = code.end() as usize;
        let mut tracer = Tracer {
            code,
            frames: vec![None; bytes],
            is_done: vec![false; bytes],
            popped: HashMap::new(),
            calls: Vec::new(),
            switches: HashMap::new(),
            info: InstructionInfoFactory::new(),
        };
        match &code.elf {
            Some(elf) => tracer.take_from_compiler(elf)?,
            None => tracer.take_from_back_end(),
        }
        let is_described = tracer.is_done.clone();
        for (start, name) in &code.functions {
            let sp = (name != "_start").then_some(0);
            tracer.trace(*start, Stack { sp, ..Stack::AT_ENTRY });
        }
        tracer.trace_the_rest();
        Ok(Self { at_each_byte: tracer.frames, is_described })
    }

    /// The frame at `offset`, if that is in code that had to be traced.
    pub fn traced(&self, offset: u32) -> Option<Frame> {
        let at = offset as usize;
        self.at_each_byte.get(at)?.filter(|_| !self.is_described[at])
    }
}

/// What is known of the stack before an instruction, as distances below the return address.
#[derive(Clone, Copy)]
struct Stack {
    sp: Option<u32>,
    bp: Option<u32>,
    /// Where the caller's BP has been pushed, or 0.
    saved_bp: u8,
}

impl Stack {
    const AT_ENTRY: Self = Self { sp: Some(0), bp: None, saved_bp: 0 };

    fn raised(self, bytes: i32) -> Self {
        Self { sp: self.sp.and_then(|sp| sp.checked_add_signed(bytes.wrapping_neg())), ..self }
    }
}

struct Tracer<'a> {
    code: &'a MachineCode,
    frames: Vec<Option<Frame>>,
    is_done: Vec<bool>,
    /// The results of `popped_by`.
    popped: HashMap<u32, Option<u16>>,
    /// The targets of calls that are yet to be traced. Not all of them have names.
    calls: Vec<u32>,
    /// The stack at each function's last indirect jump.
    switches: HashMap<u32, Stack>,
    info: InstructionInfoFactory,
}

impl Tracer<'_> {
    fn take_from_compiler(&mut self, elf: &[u8]) -> Result<()> {
        let elf = object::File::parse(elf)?;
        let Some(section) = elf.section_by_name(".debug_frame") else { return Ok(()) };
        let mut section = DebugFrame::new(section.data()?, gimli::LittleEndian);
        section.set_address_size(4);
        let (bases, mut context) = (BaseAddresses::default(), gimli::UnwindContext::new());
        let mut entries = section.entries(&bases);
        while let Some(entry) = entries.next()? {
            let CieOrFde::Fde(entry) = entry else { continue };
            let entry = entry.parse(DebugFrame::cie_from_offset)?;
            let (start, end) = (entry.initial_address() as u32, entry.end_address() as u32);
            let mut code = self.code.instructions(start).take_while(|(at, _)| *at < end);
            // The functions that the linker has dropped are all at 0, and the compiler does not know
            // that inline assembly pushes the flags.
            if start == 0 || code.any(|(_, found)| found.mnemonic() == Mnemonic::Pushfd) {
                continue;
            }
            let mut rows = entry.rows(&section, &bases, &mut context)?;
            while let Some(row) = rows.next_row()? {
                let CfaRule::RegisterAndOffset { register, offset } = *row.cfa() else { continue };
                // A function that aligns its stack keeps its frame in EBP.
                let bytes = (register == gimli::X86::ESP).then(|| offset as u32 - 4);
                let saved_ebp = match row.register(gimli::X86::EBP) {
                    gimli::RegisterRule::Offset(offset) => (-4 - offset) as u8,
                    _ => 0,
                };
                let frame = Frame { bytes, saved_ebp, is_far: false };
                self.set(row.start_address() as usize, row.end_address() as usize, Some(frame));
            }
        }
        Ok(())
    }

    /// Code that functions share gets the frame of the one that it lies in.
    fn take_from_back_end(&mut self) {
        let all = self.code.unwind.frames.iter();
        let (shared, own): (Vec<_>, Vec<_>) = all.partition(|it| it.stands_for.is_some());
        for found in shared.into_iter().chain(own) {
            let frame =
                Frame { bytes: Some(found.depth.into()), saved_ebp: 0, is_far: found.is_far };
            self.set(found.code.start as usize, found.code.end as usize, Some(frame));
        }
    }

    fn set(&mut self, start: usize, end: usize, frame: Option<Frame>) {
        for at in start..end.min(self.frames.len()) {
            (self.frames[at], self.is_done[at]) = (frame, true);
        }
    }

    /// Traces what only calls without a name lead to, and then what only pointers do: the cases of
    /// a `match`, or else a nameless function.
    fn trace_the_rest(&mut self) {
        for at in 0..self.code.end() {
            while let Some(target) = self.calls.pop() {
                self.trace(target, Stack::AT_ENTRY);
            }
            if !self.is_done[at as usize] {
                let switch = self.switches.get(&self.code.function_at(at).0);
                self.trace(at, switch.copied().unwrap_or(Stack::AT_ENTRY));
            }
        }
    }

    /// Follows every path from `start` until it meets code that is done.
    fn trace(&mut self, start: u32, stack: Stack) {
        let mut paths = vec![(start, stack)];
        while let Some((at, stack)) = paths.pop() {
            if self.is_done.get(at as usize) != Some(&false) {
                continue;
            }
            let found = self.code.decode(at);
            let frame = stack.sp.map(|bytes| Frame {
                bytes: Some(bytes),
                saved_ebp: stack.saved_bp,
                is_far: false,
            });
            self.set(at as usize, at as usize + found.len().max(1), frame);
            let after = match found.flow_control() {
                FlowControl::Call => self.after_call(self.code.target(at, &found), stack),
                FlowControl::IndirectCall => Some(stack),
                FlowControl::IndirectBranch => {
                    self.switches.insert(self.code.function_at(at).0, stack);
                    None
                }
                _ => Some(self.after(&found, stack)),
            };
            if let Some(after) = after {
                paths.extend(self.successors(at, &found).map(|next| (next, after)));
            }
        }
    }

    /// Where the instruction at `at` can go on, apart from into a call.
    fn successors(&self, at: u32, found: &Instruction) -> impl Iterator<Item = u32> + use<> {
        use FlowControl::{
            ConditionalBranch, Exception, IndirectBranch, Return, UnconditionalBranch,
        };
        let (flow, next) = (found.flow_control(), at + found.len() as u32);
        let jumps = matches!(flow, ConditionalBranch | UnconditionalBranch);
        let stops = matches!(flow, UnconditionalBranch | IndirectBranch | Return | Exception)
            || found.mnemonic() == Mnemonic::Call && self.code.functions.contains_key(&next);
        jumps.then(|| self.code.target(at, found)).into_iter().chain((!stops).then_some(next))
    }

    /// The stack after a call of `target`, unless that never returns.
    fn after_call(&mut self, target: u32, stack: Stack) -> Option<Stack> {
        self.calls.push(target);
        self.popped_by(target).map(|bytes| stack.raised(bytes.into()))
    }

    /// The bytes of arguments that the function at `start` pops, unless it never returns.
    fn popped_by(&mut self, start: u32) -> Option<u16> {
        if let Some(known) = self.popped.get(&start) {
            return *known;
        }
        let (mut paths, mut seen, mut popped) = (vec![start], HashSet::new(), None);
        while let Some(at) = paths.pop() {
            let found = self.code.decode(at);
            match found.flow_control() {
                FlowControl::Return => {
                    popped = Some(if found.op_count() == 1 { found.immediate16() } else { 0 });
                    break;
                }
                FlowControl::IndirectBranch => popped = Some(0),
                _ => paths.extend(self.successors(at, &found).filter(|next| seen.insert(*next))),
            }
        }
        self.popped.insert(start, popped);
        popped
    }

    /// The stack after an instruction that is no call.
    fn after(&mut self, found: &Instruction, stack: Stack) -> Stack {
        let is = |register: Register, wanted| register.full_register32() == wanted;
        let writes = |access| !matches!(access, OpAccess::Read | OpAccess::CondRead);
        let written =
            self.info.info(found).used_registers().iter().filter(|it| writes(it.access()));
        let changes_bp = { written }.any(|it| is(it.register(), Register::EBP));
        let (target, source) = (found.op0_register(), found.op1_register());
        let signed =
            |value: u64| if target.is_gpr16() { (value as i16).into() } else { value as i32 };
        let from_bp = |bytes| Stack { sp: stack.bp, ..stack }.raised(bytes);
        let number = found.try_immediate(1).ok().filter(|_| found.op1_kind() != OpKind::Register);
        if !is(target, Register::ESP) || matches!(found.mnemonic(), Mnemonic::Cmp | Mnemonic::Push)
        {
            let copies_sp = found.mnemonic() == Mnemonic::Mov && is(source, Register::ESP);
            let bp = if changes_bp { stack.sp.filter(|_| copies_sp) } else { stack.bp };
            let after = Stack { bp, ..stack.raised(found.stack_pointer_increment()) };
            let saves_bp = found.mnemonic() == Mnemonic::Push && is(target, Register::EBP);
            return match after.sp.and_then(|sp| sp.try_into().ok()) {
                Some(saved_bp) if saves_bp && stack.saved_bp == 0 => Stack { saved_bp, ..after },
                _ => after,
            };
        }
        match (found.mnemonic(), number) {
            (Mnemonic::Add, Some(bytes)) => stack.raised(signed(bytes)),
            (Mnemonic::Sub, Some(bytes)) => stack.raised(signed(bytes).wrapping_neg()),
            (Mnemonic::Inc, _) => stack.raised(1),
            (Mnemonic::Dec, _) => stack.raised(-1),
            (Mnemonic::Mov, _) if is(source, Register::EBP) => from_bp(0),
            (Mnemonic::Lea, _) if is(found.memory_base(), Register::EBP) => {
                from_bp(signed(found.memory_displacement64()))
            }
            _ => Stack { sp: None, ..stack },
        }
    }
}
