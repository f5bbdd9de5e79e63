//! The real-mode recorder of asm/input/recorder.asm, and its queue.

use core::mem::offset_of;

use crate::input::mouse;
use crate::sys::key_watch::{self, KeyEntry};
use crate::sys::real::{self, Address, Registers};
use crate::sys::{DosMemory, FarPtr, Global, SystemError, at_exit, typing, without_interrupts};

const CODE: &[u8] = cfg_select! {
    target_os = "dos" => include_bytes!(concat!(env!("OUT_DIR"), "/recorder.bin")),
    _ => &[],
};
/// As many as a byte can count, so that the indices wrap by themselves.
const RECORDS: usize = 256;
/// The bits of the mouse driver's events that are presses and releases.
const BUTTON_EVENTS: u16 = 0x7E;

/// The start of the recorder's block.
#[derive(Clone, Copy)]
#[repr(C)]
struct RecorderHead {
    next_handler: Address,
    key_head: Address,
    key_events: Address,
    on_key: u16,
    on_mouse: u16,
    catch_up: u16,
    queue: u16,
    seen_typing: u16,
    seen_keys: u8,
    is_busy: u8,
    head: u8,
    tail: u8,
}

/// One entry of the queue.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Record {
    pub kind: u8,
    /// The BIOS's flags for Shift, Ctrl and Alt.
    pub shifts: u8,
    /// A key and whether it went down, or a character and its scan code, or the mouse's place.
    pub words: [u16; 2],
}

impl Record {
    pub const KEY: u8 = 0;
    pub const TYPED: u8 = 1;
    /// A further character from the same key, as when a dead key does not suit its letter.
    pub const TYPED_MORE: u8 = 2;
    /// Plus twice the button's number, and 1 if it came up.
    pub const BUTTON: u8 = 3;
}

/// What `stop` has to undo.
#[derive(Clone, Copy)]
struct Hooks {
    entry: KeyEntry,
    ours: Address,
    old: Address,
    has_mouse: bool,
}

static HOOKS: Global<Option<Hooks>> = Global::new(None);

/// The running recorder. The keyboard must be open for as long as it lives.
#[derive(Debug)]
pub struct Recorder {
    memory: DosMemory,
    queue: FarPtr,
}

impl Recorder {
    /// Starts recording. With `has_mouse`, the DOS mouse driver must be there.
    pub fn start(has_mouse: bool) -> Result<Self, SystemError> {
        if HOOKS.get().is_some() {
            return Err(SystemError::InUse("event queue"));
        }
        let memory = DosMemory::new((CODE.len() + RECORDS * size_of::<Record>()) as u32)?;
        let (entry, within) =
            (key_watch::whole_key_entry(), |at| Address::new(memory.address().segment, at));
        let (old, [key_head, key_events]) = (real::vector(entry as u8), key_watch::queue());
        at_exit(stop);
        // SAFETY: the block has room for the code, which starts with its header. That is whole before
        // any interrupt can reach it, and `stop` takes the hooks out before the block is freed.
        unsafe {
            move2vid_far::copy(memory.start(), FarPtr::from_slice(CODE), CODE.len());
            let header = RecorderHead {
                next_handler: old,
                key_head,
                key_events,
                seen_typing: real::bios_word(typing::TAIL),
                seen_keys: key_head.far().read(),
                ..memory.start().read()
            };
            memory.start().write(header);
            let ours = within(header.on_key);
            HOOKS.set(Some(Hooks { entry, ours, old, has_mouse }));
            key_watch::set_vector(entry, ours);
            if has_mouse {
                mouse::set_handler(BUTTON_EVENTS, within(header.on_mouse));
            }
            let queue = within(header.queue).far();
            Ok(Self { memory, queue })
        }
    }

    fn byte(&self, offset: usize) -> u8 {
        // SAFETY: the offsets are those of the header's bytes.
        unsafe { self.memory.start().offset(offset as u32).read() }
    }

    /// How many records are waiting.
    pub fn waiting(&self) -> u8 {
        without_interrupts(|| {
            self.byte(offset_of!(RecorderHead, head))
                .wrapping_sub(self.byte(offset_of!(RecorderHead, tail)))
        })
    }

    /// Records what has come by other ways than the keyboard's interrupt: the releases that a PCjr
    /// has lost, and characters that a resident program has typed.
    pub fn catch_up(&self) {
        key_watch::release_lost_keys();
        // SAFETY: the header names the handler's index, and a routine that only fills the queue.
        unsafe {
            let header: RecorderHead = self.memory.start().read();
            if header.seen_keys != header.key_head.far().read::<u8>()
                || header.seen_typing != real::bios_word(typing::TAIL)
            {
                let routine = Address::new(self.memory.address().segment, header.catch_up);
                real::call_far(routine, &Registers::ax(0));
            }
        }
    }

    /// Takes the oldest record.
    pub fn take(&self) -> Option<Record> {
        if self.byte(offset_of!(RecorderHead, head)) == self.byte(offset_of!(RecorderHead, tail)) {
            return None;
        }
        // SAFETY: the queue has a record for every index, and no handler moves the tail meanwhile.
        without_interrupts(|| unsafe {
            let tail = self.byte(offset_of!(RecorderHead, tail));
            let record = self.queue.offset((usize::from(tail) * size_of::<Record>()) as u32).read();
            self.memory
                .start()
                .offset(offset_of!(RecorderHead, tail) as u32)
                .write(tail.wrapping_add(1));
            Some(record)
        })
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        stop();
    }
}

fn stop() {
    let Some(Hooks { entry, ours, old, has_mouse }) = HOOKS.replace(None) else { return };
    // SAFETY: with no events to report, the mouse driver calls nothing. `old` is the handler that was
    // there, unless the keyboard has been closed first, and has put back an older one.
    unsafe {
        if has_mouse {
            mouse::set_handler(0, Address::default());
        }
        if real::vector(entry as u8) == ours {
            key_watch::set_vector(entry, old);
        }
    }
}
