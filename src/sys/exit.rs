//! The one exit path. A return, an error, a panic, a fault and Ctrl-C all end here.

use super::stream::{STANDARD_ERROR, Stream};
use super::{FarPtr, Global, shim, target, typing};

/// The exit code after Ctrl-C or Ctrl-Break, as in Unix shells.
const BREAK_CODE: u8 = 130;
const MAX_HOOKS: usize = 24;

type ExitHook = Option<fn()>;

static HOOKS: [Global<ExitHook>; MAX_HOOKS] = [const { Global::new(None) }; MAX_HOOKS];
static FIRST_HOOK: Global<ExitHook> = Global::new(None);
static LEAVING: Global<bool> = Global::new(false);
static CTRL_C_IS_A_KEY: Global<bool> = Global::new(false);

/// Registers `hook` to run on every exit path: a return from `main`, an error, a panic, a CPU fault
/// and Ctrl-C. Hooks run newest first. Registering the same function again changes nothing.
///
/// Destructors do not run after a panic or [`exit`], so this is where hardware is put to rest.
///
/// # Panics
/// If 24 hooks are registered already. The library uses up to 14.
pub fn at_exit(hook: fn()) {
    let is_place =
        |found: Option<fn()>| found.is_none_or(|found| core::ptr::fn_addr_eq(found, hook));
    match HOOKS.iter().find(|slot| is_place(slot.get())) {
        Some(slot) => slot.set(Some(hook)),
        None => panic!("too many exit hooks"),
    }
}

/// Has `hook` run before all others. It is a pointer so that only its users link it.
pub(super) fn before_exit_hooks(hook: fn()) {
    FIRST_HOOK.set(Some(hook));
}

/// Runs the exit hooks, which restore the machine, and ends the program with exit code `code`.
/// Destructors do not run.
pub fn exit(code: u8) -> ! {
    run_hooks();
    // SAFETY: the hooks have undone all that DOS and the host do not undo themselves.
    unsafe { shim::__exit(code) }
}

/// Puts the machine back, lets `explain` write a line to standard error, and exits.
pub(crate) fn exit_with_message(code: u8, explain: &dyn Fn(&mut Stream)) -> ! {
    run_hooks();
    let mut out = Stream::new(STANDARD_ERROR);
    explain(&mut out);
    out.put("\n");
    // There is nowhere left to report a failure.
    let _ = out.flush();
    exit(code)
}

/// Each hook is taken before it runs, so that one which panics does not stop the others.
fn run_hooks() {
    if let Some(hook) = FIRST_HOOK.get() {
        hook();
    }
    LEAVING.set(true);
    // SAFETY: the code that turned them off never goes on, and calls to DOS turn them on anyway.
    unsafe { shim::enable() };
    for slot in HOOKS.iter().rev() {
        if let Some(hook) = slot.replace(None) {
            hook();
        }
    }
}

/// Exits with code 130 if the user has pressed Ctrl-C or Ctrl-Break.
///
/// The library calls this when it presents, sleeps, prints or reads the keyboard. A long
/// computation that does none of those can call it too.
pub fn exit_on_break() {
    // DOS notices Ctrl-C only while it reads or writes the console, which games do not.
    let typed = !CTRL_C_IS_A_KEY.get() && target::has_ctrl_c();
    if (take_break() || typed) && !LEAVING.get() {
        typing::discard();
        exit(BREAK_CODE);
    }
}

/// Whether Ctrl-C or Ctrl-Break has reached its handler since the last call.
fn take_break() -> bool {
    const BIOS_BREAK_FLAG: u16 = 0x71;
    let flag = target::break_flag();
    // SAFETY: the flag lasts as long as the program. Handlers write it, hence the volatile access.
    unsafe {
        let pressed = flag.read_volatile() != 0;
        if pressed {
            flag.write_volatile(0);
            // FreeDOS watches the BIOS's own flag too, and would print "^C" afterwards.
            FarPtr::from_real(0x40, BIOS_BREAK_FLAG).write(0_u8);
        }
        pressed
    }
}

pub(crate) fn treat_ctrl_c_as_key(is_key: bool) {
    CTRL_C_IS_A_KEY.set(is_key);
}
