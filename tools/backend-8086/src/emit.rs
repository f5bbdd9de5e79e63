//! Writes out the translated code, once everything has an address.

use anyhow::{Context, Result, ensure};

use crate::ir::{Fixed, Width};
use crate::relax::{Form, Placement};
use crate::verify;
use crate::x86::{Ins, Label, Line, Sink, encode};

const LONG_JUMP: u8 = 0xE9;

pub fn emit(
    lines: &[Line],
    placement: &Placement,
    address: &dyn Fn(Fixed) -> u16,
) -> Result<Vec<u8>> {
    let mut out = Writer { bytes: Vec::new(), placement, address, detour: None };
    for (at, line) in lines.iter().enumerate() {
        let start = out.bytes.len();
        let form = placement.forms[at];
        out.detour = if let Form::Via(hub) = form { Some(placement.hub(hub) as u16) } else { None };
        let mut instructions = 1;
        match (line.ins, form) {
            (Ins::Label(_) | Ins::Stop, _) => continue,
            (Ins::Jump(label), Form::Long) => out.long_jump(label),
            (Ins::Branch(condition, label), Form::Long) => {
                out.detour = Some(placement.offsets[at + 1] as u16);
                encode(Ins::Branch(condition.inverse(), label), &mut out);
                out.long_jump(label);
                instructions = 2;
            }
            (ins, _) => encode(ins, &mut out),
        }
        if !matches!(line.ins, Ins::Case(_)) {
            let context = || format!("the back end made a mistake in {:?}", line.ins);
            ensure!(
                verify::only_8086(&out.bytes[start..]).with_context(context)? == instructions,
                context()
            );
        }
    }
    Ok(out.bytes)
}

struct Writer<'a> {
    bytes: Vec<u8>,
    placement: &'a Placement,
    address: &'a dyn Fn(Fixed) -> u16,
    /// Where a short jump goes in place of its label.
    detour: Option<u16>,
}

impl Writer<'_> {
    fn after(&self, width: Width) -> u16 {
        (self.placement.offsets[0] as usize + self.bytes.len()) as u16 + width.bytes()
    }

    fn locate(&self, label: Label) -> u16 {
        match label {
            Label::Symbol(symbol) => (self.address)(symbol),
            Label::Local(_) => self.placement.offsets[self.placement.labels[&label]] as u16,
        }
    }

    fn long_jump(&mut self, label: Label) {
        self.byte(LONG_JUMP);
        self.distance(label, Width::Word);
    }
}

impl Sink for Writer<'_> {
    fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    fn word(&mut self, word: Fixed) {
        self.bytes.extend((self.address)(word).to_le_bytes());
    }

    fn offset(&mut self, label: Label) {
        self.word(Fixed::number(self.locate(label)));
    }

    fn next_offset(&mut self) {
        self.word(Fixed::number(self.after(Width::Word)));
    }

    fn distance(&mut self, label: Label, width: Width) {
        let target = self.detour.filter(|_| width == Width::Byte).unwrap_or(self.locate(label));
        let distance = target.wrapping_sub(self.after(width));
        match width {
            Width::Byte => {
                self.byte(i8::try_from(distance as i16).expect("short jumps reach") as u8)
            }
            Width::Word => self.word(Fixed::number(distance)),
        }
    }
}
