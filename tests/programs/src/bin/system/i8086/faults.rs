//! The one CPU exception that an 8086 has, and an abort.

use alloc::rc::Rc;
use core::hint::black_box;
use core::num::NonZero;

use move2vid::prelude::*;

pub fn raise(name: &str) -> Result<()> {
    match name {
        "divide" => divide(),
        // The count has 16 bits, and aborts instead of wrapping.
        "abort" => {
            let shared = Rc::new(0_u8);
            (0..=u16::MAX).for_each(|_| core::mem::forget(black_box(&shared).clone()));
        }
        _ => return Err(error!("no way out is named {}", name)),
    }
    Err(error!("{} did not fault", name))
}

#[inline(never)]
pub fn divide() {
    // SAFETY: it faults on purpose, and the compiler cannot see that it will.
    let zero = unsafe { NonZero::new_unchecked(black_box(0_u16)) };
    // A slot for the quotient would still hold some old word, which could pass for a caller.
    assert!(black_box(1_u16) / zero != 3);
}
