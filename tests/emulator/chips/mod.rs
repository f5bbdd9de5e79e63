//! Music and effects on the OPL, the SN76489 and the speaker, and the timer that they share.

mod controls;
mod field_faults;
mod logs;
mod pieces;
pub mod ways_out;

use dosbox::{Card, Machine, Outcome};

use crate::devices::pc::Pc;
use crate::devices::printed;

/// A machine with CHIPS and that card.
fn machine(pc: Pc, card: Card, test: &str) -> Machine {
    pc.machine(&format!("chips-{test}-{card:?}"), &["chips"]).card(card)
}

/// The device that CHIPS has named, and the lines after that.
#[track_caller]
fn report(outcome: &Outcome) -> (&str, &str) {
    let text = printed(outcome);
    text.split_once('\n').unwrap_or((text, ""))
}

/// Makes a test of the function `$check` for each machine and card.
macro_rules! test_with {
    ($check:ident: $($(#[$attribute:meta])* $name:ident = ($pc:ident, $card:ident)),+ $(,)?) => {
        mod $check {$(
            #[test]
            $(#[$attribute])*
            fn $name() -> anyhow::Result<()> {
                super::$check(crate::devices::pc::Pc::$pc, dosbox::Card::$card)
            }
        )+}
    };
}
use test_with;
