//! The two targets.

use std::fmt;

/// The oldest CPU that a program is to run on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Cpu {
    /// 32-bit protected mode
    #[default]
    #[value(name = "386")]
    I386,
    /// 16-bit real mode, also for the 8088
    #[value(name = "8086", alias = "8088")]
    I8086,
}

impl Cpu {
    /// The target file in the move2vid package.
    pub(crate) fn target_file(self) -> String {
        format!("i{self}-unknown-dos.json")
    }

    /// Cargo's flags for the standard library and the profiles.
    pub(crate) fn cargo_flags(self) -> Vec<String> {
        let mut flags = vec!["-Zbuild-std=core,alloc".to_owned()];
        if self == Self::I386 {
            flags.push("-Zbuild-std-features=compiler-builtins-mem".into());
            return flags;
        }
        // Nothing fits 64 KB otherwise, so a debug build differs only in its checks.
        flags.push("-Zbuild-std-features=compiler-builtins-mem,optimize_for_size".into());
        flags.push("-Zprofile-rustflags".into());
        let settings = [
            "opt-level='z'",
            "lto='fat'",
            "codegen-units=1",
            "incremental=false",
            // The back end takes the program as bitcode. Build scripts are linked as usual.
            "rustflags=['-Clinker-plugin-lto']",
            "build-override.rustflags=[]",
        ];
        for profile in ["dev", "release"] {
            flags.extend(settings.map(|setting| format!("--config=profile.{profile}.{setting}")));
        }
        flags
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::I386 { "386" } else { "8086" })
    }
}
