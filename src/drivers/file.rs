//! Loading a driver file behind a copy of asm/driver/gate.asm, and calling it through that.

use alloc::boxed::Box;
use alloc::string::String;

use move2vid_text::format;
use ufmt::uwrite;

use super::DriverProblem;
use super::check::{self, HEAD_BYTES, Kind};
use super::code::{DriverCode, EntryPoint};
use super::kit::format::{Arguments, entry};
use crate::env;
use crate::fs::{File, FileError, Read};
use crate::graphics::loops;
use crate::sys::real::{self, Address, Registers};
use crate::sys::{self, DosMemory, FarPtr};

/// A whole number of paragraphs.
const GATE: &[u8] = cfg_select! {
    target_os = "dos" => include_bytes!(concat!(env!("OUT_DIR"), "/gate.bin")),
    _ => &[],
};
const PREPARE: u16 = 0;
const ARGUMENTS_AT: u16 = 4;
const FAULT_PANIC: u16 = 2;
/// The gate keeps a copy of so much of any image.
const SMALLEST_IMAGE: u32 = 98;
/// A driver's fault ends the program with the exit code of a panic.
const CRASH_CODE: u8 = 101;

/// The path of a driver that may be in the current folder, beside the program, or in a folder
/// `DRIVERS` within or beside the program's. If it is in none of them, that is `name` itself.
pub fn find(name: &str) -> String {
    let mut folder = env::program_path();
    while folder.pop().is_some_and(|last| last != '\\') {}
    let paths = [
        name.into(),
        format!("{}\\{}", folder, name),
        format!("{}\\DRIVERS\\{}", folder, name),
        format!("{}\\..\\DRIVERS\\{}", folder, name),
    ];
    paths.into_iter().find(|path| File::open(path).is_ok()).unwrap_or_else(|| name.into())
}

/// Checks the file at `path`, and loads it into conventional memory without running any of it.
#[inline(never)]
pub fn load(path: &str, kind: &Kind) -> Result<DriverCode, DriverProblem> {
    let mut file = File::open(path)?;
    let length = file.measure()?;
    let mut piece = [0; HEAD_BYTES];
    // A device has no length, and might wait for input.
    let mut count = if length == 0 { 0 } else { file.read(&mut piece)? };
    let is_stamped = check::check(&piece, length, kind).map_err(DriverProblem::Unusable)?;
    let has_blocks = check::has_blocks(&piece, is_stamped);

    let bytes = GATE.len() as u32 + length.max(SMALLEST_IMAGE);
    let memory = DosMemory::new(bytes).map_err(|_| FileError::OutOfMemory)?;
    let (gate, length) = (memory.address().segment, length as u16);
    let segment = gate + (GATE.len() / 16) as u16;
    let mut loaded = 0;
    while count > 0 && count <= usize::from(length - loaded) {
        // SAFETY: the piece fits the rest of the image.
        unsafe {
            loops::copy(FarPtr::from_real(segment, loaded), FarPtr::from_slice(&piece), count)
        };
        loaded += count as u16;
        count = file.read(&mut piece)?;
    }
    if loaded < length {
        return Err(DriverProblem::Unusable(check::CUT_OFF));
    }
    let entries = EntryPoint { run: through_gate, context: gate.into() };
    // SAFETY: the memory starts with room for the gate, and this call runs none of the driver.
    unsafe {
        loops::copy(memory.start(), FarPtr::from_slice(GATE), GATE.len());
        entries.call(PREPARE, &[kind.letter.into(), is_stamped.into()]);
    }
    let image = Some((segment, length));
    Ok(DriverCode { entries, is_stamped, has_blocks, image, _owner: Box::new(memory) })
}

unsafe fn through_gate(gate: usize, entry: u16, arguments: &Arguments) -> u32 {
    let (gate, &[ax, dx, cx, si, ..]) = (gate as u16, arguments);
    // SAFETY: the gate is still in memory, and has room for the arguments. Entries that an
    // interrupt may call leave those alone.
    let result = unsafe {
        if !matches!(entry, entry::MAIN | entry::VSYNC | entry::SET_VPAGE | entry::VGA_SELECT) {
            FarPtr::from_real(gate, ARGUMENTS_AT).write(*arguments);
        }
        real::call_far(
            Address::new(gate, 0),
            &Registers {
                bx: entry,
                cx,
                dx,
                si,
                flags: Registers::QUIET_START,
                ..Registers::ax(ax)
            },
        )
    };
    // A DPMI host that refuses the call leaves the registers as they were.
    if result.cx != 0 && result.bx != entry {
        report(&result);
    }
    u32::from(result.dx) << 16 | u32::from(result.ax)
}

/// After either fault the driver cannot be trusted to draw or read anything more.
fn report(result: &Registers) -> ! {
    sys::exit_with_message(CRASH_CODE, &|out| {
        out.put(match result.bx as u8 {
            b'V' => "the video",
            b'P' => "the pointer",
            _ => "the switcher",
        });
        if result.cx == FAULT_PANIC {
            let Ok(()) = uwrite!(out, " driver panicked at line {}", result.si);
        } else {
            out.put(" driver overflowed its stack");
        }
    })
}
