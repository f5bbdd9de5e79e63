//! Work that the timer interrupt does at set times.
//!
//! The timer runs fast only while an alarm is set, and for a second afterwards. Times are timer
//! counts that wrap, so no alarm may be set more than half an hour ahead.

use super::cpu::{self, QuickRoutine};
use super::{COUNTS_PER_SECOND, IRQ, listener_period, now, set_listener};
use crate::sys::{Global, irq, without_interrupts};

/// The timer's period while no alarm asks for one of its own: 6.9 ms.
const USUAL_PERIOD: u16 = 0x2000;
/// No alarm may ask for a longer period, since the others would be late: 10 ms.
pub const LONGEST_PERIOD: u16 = 11_932;
/// Each change of rate loses up to 50 µs, so a pause between two sounds changes nothing.
const LINGERING: u32 = COUNTS_PER_SECOND;

type Link = Global<Option<&'static Alarm>>;

/// The list of the alarms that are set.
static FIRST: Link = Global::new(None);
/// When the first alarm without a quick routine is due.
static NEXT_DUE: Global<u32> = Global::new(0);
static QUICK: Link = Global::new(None);

/// A function that the timer interrupt calls when its time has come. asm/i8086/ticks.inc has the
/// first two fields too.
#[repr(C)]
pub struct Alarm {
    due: Global<u32>,
    /// Rings in the place of `ring` whenever it can. Only one alarm that is set may have one.
    pub quick: Global<Option<QuickRoutine>>,
    /// Gets `tag`, and returns the counts from this ring's time to the next, or `None` to stop.
    ring: fn(u8) -> Option<u32>,
    tag: u8,
    is_set: Global<bool>,
    period: Global<Option<u16>>,
    next: Link,
}

impl Alarm {
    pub const fn new(ring: fn(u8) -> Option<u32>, tag: u8) -> Self {
        Self {
            due: Global::new(0),
            quick: Global::new(None),
            ring,
            tag,
            is_set: Global::new(false),
            period: Global::new(None),
            next: Global::new(None),
        }
    }

    /// Has the alarm ring `delay` counts after the latest tick. With a `period` that divides its
    /// intervals it rings without jitter, unless another alarm asks for a shorter one.
    ///
    /// # Safety
    /// A `Ticker` must last until the alarm has stopped. Its function must keep to the rules of
    /// [`Hook::new`](irq::Hook::new).
    pub unsafe fn set(&'static self, delay: u32, period: Option<u16>) {
        without_interrupts(|| {
            if !self.is_set.replace(true) {
                self.next.set(FIRST.replace(Some(self)));
            }
            self.period.set(period);
            // A change of rate counts as a tick, so it comes first.
            choose_period();
            self.due.set(now().wrapping_add(delay));
            plan();
        });
    }

    pub fn stop(&self) {
        without_interrupts(|| {
            if self.is_set.get() {
                self.unlink();
                plan();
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
            choose_period();
        }
    }

    /// Rings until it has caught up. It gives way to the next tick, which would otherwise be lost.
    fn ring_until(&self, now: u32) {
        while let Some(interval) = (self.ring)(self.tag) {
            self.due.set(self.due.get().wrapping_add(interval));
            if !self.is_due(now) || irq::is_pending(IRQ) {
                return;
            }
        }
        self.unlink();
    }
}

fn has_come(time: u32, now: u32) -> bool {
    now.wrapping_sub(time) as i32 >= 0
}

fn all() -> impl Iterator<Item = &'static Alarm> {
    core::iter::successors(FIRST.get(), |alarm| alarm.next.get())
}

fn choose_period() {
    let period = all().filter_map(|alarm| alarm.period.get()).min().unwrap_or(USUAL_PERIOD);
    // Once the timer has been handed back, only a new alarm may speed it up.
    if listener_period() != period.into() && (FIRST.get().is_some() || listener_period() != 0) {
        set_listener(Some(on_tick), period);
    }
}

/// Works out which ticks can pass without a look at the list.
fn plan() {
    let now = now();
    let (mut soonest, mut quick) = (LINGERING as i32, None);
    for alarm in all() {
        if alarm.quick.get().is_some() {
            quick = Some(alarm);
        } else {
            soonest = soonest.min(alarm.due.get().wrapping_sub(now) as i32);
        }
    }
    let due = now.wrapping_add(soonest as u32);
    NEXT_DUE.set(due);
    QUICK.set(quick);
    cpu::expect(due, quick);
}

fn on_tick() {
    let now = now();
    if !has_come(NEXT_DUE.get(), now) && !QUICK.get().is_some_and(|alarm| alarm.is_due(now)) {
        return;
    }
    if FIRST.get().is_none() {
        return set_listener(None, 0);
    }
    for alarm in all() {
        if alarm.is_set.get() && alarm.is_due(now) {
            alarm.ring_until(now);
        }
    }
    plan();
}
