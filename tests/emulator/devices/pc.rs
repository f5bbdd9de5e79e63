//! The machines that a device test can run on, each with its own build of the programs.

use cargo_dos::Cpu;
use dosbox::Machine;

use crate::support::{machine, machine_8086};

/// About the speed of a 4.77 MHz 8088.
const SLOWEST: u32 = 315;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pc {
    /// The 386 build. All others have the 8086 build.
    I386,
    /// An 8088 with a CGA.
    Xt,
    /// As slow, with no mouse.
    Pcjr,
    Tandy,
    /// A fast 8086 with an S3 card.
    Svga,
    /// A 286, which has the second interrupt controller and an 8254.
    At,
}

impl Pc {
    pub fn cpu(self) -> Cpu {
        if self == Self::I386 { Cpu::I386 } else { Cpu::I8086 }
    }

    pub fn is_slow(self) -> bool {
        matches!(self, Self::Xt | Self::Pcjr)
    }

    /// The name of the folder that `test` has on this machine.
    pub fn test_name(self, test: &str) -> String {
        format!("{test}-{self:?}")
    }

    pub fn machine(self, test: &str, programs: &[&str]) -> Machine {
        let test = &self.test_name(test);
        let with = |adapter, cycles| machine_8086(test, adapter, programs).cycles(cycles);
        match self {
            Self::I386 => machine(test, programs),
            Self::Xt => with("cga", SLOWEST),
            Self::Pcjr => with("pcjr", SLOWEST).set("dos", "int33", false),
            Self::Tandy => with("tandy", 3000),
            Self::Svga => with("svga_s3", 10_000),
            Self::At => with("svga_s3", 10_000).set("cpu", "cputype", 286),
        }
    }
}

/// Makes a test of the function `$check` for each of the machines.
macro_rules! test_on {
    ($check:ident: $($pc:ident),+) => {
        #[expect(non_snake_case)]
        mod $check {
            $(#[test] fn $pc() -> anyhow::Result<()> { super::$check(super::Pc::$pc) })+
        }
    };
}
pub(crate) use test_on;
