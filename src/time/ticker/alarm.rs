//! Work that the timer interrupt does at set times.
//!
//! The timer runs fast only while an alarm is set, and for a second afterwards. Times are timer
//! counts that wrap, so no alarm may be set more than half an hour ahead.

use core::num::NonZeroU16;

use super::cpu::{self, FIRST_ALARM as FIRST, NEXT_FULL_TICK, QuickRoutine};
use super::{COUNTS_PER_SECOND, IRQ, listener_period, now, set_listener};
use crate::sys::{Global, irq, without_interrupts};

/// The timer's period while no alarm asks for one of its own: 6.9 ms.
const USUAL_PERIOD: u16 = 0x2000;
/// No alarm may ask for a longer period, since the others would be late: 10 ms.
pub const LONGEST_PERIOD: u16 = 11_932;
/// Each change of rate loses up to 50 µs, so a pause between two sounds changes nothing.
const LINGERING: u32 = COUNTS_PER_SECOND;

/// Ten minutes, which is well before times wrap.
const FAR_AHEAD: u32 = 600 * COUNTS_PER_SECOND;

pub(super) type Link = Global<Option<&'static Alarm>>;

/// A function that the timer interrupt calls when its time has come. asm/i8086/ticks.inc has the
/// first four fields too.
#[repr(C)]
pub struct Alarm {
    due: Global<u32>,
    /// Rings in the place of `ring` whenever it can.
    pub quick: Global<Option<QuickRoutine>>,
    next: Link,
    is_set: Global<bool>,
    /// Whether `ring` runs the program's own code. That may crash, and only a full tick can cope.
    is_programs: bool,
    /// Gets `tag`, and returns the counts from this ring's time to the next, or `None` to stop.
    ring: fn(u8) -> Option<u32>,
    tag: u8,
    period: Global<Option<NonZeroU16>>,
}

impl Alarm {
    /// An alarm whose function never ends the program.
    pub const fn new(ring: fn(u8) -> Option<u32>, tag: u8) -> Self {
        Self {
            due: Global::new(0),
            quick: Global::new(None),
            next: Global::new(None),
            is_set: Global::new(false),
            is_programs: false,
            ring,
            tag,
            period: Global::new(None),
        }
    }

    /// An alarm whose function calls the program's own code.
    pub const fn for_program(ring: fn(u8) -> Option<u32>, tag: u8) -> Self {
        Self { is_programs: true, ..Self::new(ring, tag) }
    }

    /// Has the alarm ring `delay` counts after the latest tick. With a `period` that divides its
    /// intervals it rings without jitter, unless another alarm asks for a shorter one.
    ///
    /// # Safety
    /// Interrupts must be off, and a `Ticker` must last until the alarm has stopped. Its function
    /// must keep to the rules of [`Hook::new`](irq::Hook::new).
    #[inline(always)]
    pub unsafe fn set(&'static self, delay: u32, period: Option<u16>) {
        match (FIRST.get(), period) {
            // Beside another alarm the timer is running as it should already.
            (Some(_), None) if !self.is_programs => self.link(delay),
            _ => self.link_and_plan(delay, period.and_then(NonZeroU16::new)),
        }
    }

    #[inline(always)]
    fn link(&'static self, delay: u32) {
        if !self.is_set.get() {
            self.is_set.set(true);
            self.next.set(FIRST.replace(Some(self)));
        }
        self.due.set(now().wrapping_add(delay));
        cpu::look_again();
    }

    #[inline(never)]
    fn link_and_plan(&'static self, delay: u32, period: Option<NonZeroU16>) {
        self.period.set(period);
        self.link(0);
        choose_period();
        // A change of rate counts as a tick.
        self.due.set(now().wrapping_add(delay));
        plan();
    }

    pub fn stop(&self) {
        without_interrupts(|| {
            if self.is_set.get() {
                self.unlink();
            }
        });
    }

    pub fn is_set(&self) -> bool {
        self.is_set.get()
    }

    /// When it is to ring, or while it rings, when it was to. Call it with interrupts off.
    pub fn due(&self) -> u32 {
        self.due.get()
    }

    /// Calls the quick routine, and returns its interval if there is one and it has done the work.
    ///
    /// # Safety
    /// Interrupts must be off, and all that the routine uses must be ready, as if the alarm were set.
    #[inline(always)]
    pub unsafe fn try_quick_routine(&self) -> Option<u32> {
        // SAFETY: the routine finds all as it does in a tick.
        unsafe { cpu::call(self.quick.get()?, self) }
    }

    fn is_due(&self, now: u32) -> bool {
        has_come(self.due.get(), now)
    }

    /// Leaves its own link as it is, so that a walk of the list can go on from it.
    fn unlink(&self) {
        self.is_set.set(false);
        let mut link = &FIRST;
        while let Some(alarm) = link.get() {
            if core::ptr::eq(alarm, self) {
                link.set(self.next.get());
                break;
            }
            link = &alarm.next;
        }
        if self.period.get().is_some() {
            self.period.set(None);
            choose_period();
        }
        if FIRST.get().is_none() {
            plan();
        }
    }

    /// Rings once, and moves on to the next time or stops.
    pub(super) extern "C" fn ring_once(&self) {
        match (self.ring)(self.tag) {
            Some(interval) => self.due.set(self.due.get().wrapping_add(interval)),
            None => self.unlink(),
        }
    }
}

fn has_come(time: u32, now: u32) -> bool {
    now.wrapping_sub(time) as i32 >= 0
}

fn all() -> impl Iterator<Item = &'static Alarm> {
    core::iter::successors(FIRST.get(), |alarm| alarm.next.get())
}

fn choose_period() {
    let period = all().filter_map(|it| it.period.get()).min().map_or(USUAL_PERIOD, NonZeroU16::get);
    // Once the timer has been handed back, only a new alarm may speed it up.
    if listener_period() != period.into() && (FIRST.get().is_some() || listener_period() != 0) {
        set_listener(Some(on_tick), period);
    }
}

/// Works out which tick must be a full one.
#[inline(never)]
fn plan() {
    let now = now();
    let mut soonest = if FIRST.get().is_none() { LINGERING } else { FAR_AHEAD } as i32;
    for alarm in all().filter(|alarm| alarm.is_programs) {
        soonest = soonest.min(alarm.due.get().wrapping_sub(now) as i32);
    }
    NEXT_FULL_TICK.set(now.wrapping_add(soonest as u32));
}

fn on_tick() {
    let now = now();
    if FIRST.get().is_none() {
        if has_come(NEXT_FULL_TICK.get(), now) {
            set_listener(None, 0);
        }
        return;
    }
    for alarm in all() {
        while alarm.is_set.get() && alarm.is_due(now) {
            alarm.ring_once();
            // Catching up gives way to the next tick, which would otherwise be lost.
            if irq::is_pending(IRQ) {
                break;
            }
        }
    }
    plan();
}
