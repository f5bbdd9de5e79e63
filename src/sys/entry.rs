//! What `#[move2vid::main]` expands to, and what `main` may return.

use ufmt::{uDisplay, uwrite};

use super::exit_with_message;

/// A type that `main` can return.
pub trait Termination {
    /// Gives the exit code, or exits with a message.
    fn report(self) -> u8;
}

impl Termination for () {
    fn report(self) -> u8 {
        0
    }
}

impl Termination for u8 {
    fn report(self) -> u8 {
        self
    }
}

impl<T: Termination, E: uDisplay> Termination for Result<T, E> {
    fn report(self) -> u8 {
        match self {
            Ok(value) => value.report(),
            Err(error) => exit_with_message(1, &|out| {
                let Ok(()) = uwrite!(out, "{}", error);
            }),
        }
    }
}

#[cfg(target_os = "dos")]
#[doc(hidden)]
#[macro_export]
macro_rules! entry_point {
    ($main:ident) => {
        #[unsafe(no_mangle)]
        fn m2v_main() -> u8 {
            $crate::sys::Termination::report($main())
        }
    };
}

/// On the host a program builds, so that plain `cargo` and editors work, but does not run.
#[cfg(not(target_os = "dos"))]
#[doc(hidden)]
#[macro_export]
macro_rules! entry_point {
    ($main:ident) => {
        #[unsafe(export_name = "main")]
        extern "C" fn m2v_host_main() -> i32 {
            let _ = || $crate::sys::Termination::report($main());
            $crate::sys::refuse_host()
        }
    };
}

#[cfg(not(target_os = "dos"))]
#[doc(hidden)]
pub fn refuse_host() -> i32 {
    std::eprintln!("This is a DOS program: build it with `cargo dos build`.");
    1
}
