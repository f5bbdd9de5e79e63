//! The `main` of a test program. It runs the case whose number is in `M2V_CASE`, or lists them all.

use super::{RESULTS_HANDLE, send};
use crate::{env, sys};

/// A test or a benchmark, as its attribute describes it.
pub trait Case {
    /// Whether it is a benchmark.
    const IS_BENCH: bool;
    /// The function's path, and then its options, each after a tab.
    const DESCRIPTION: &str;

    /// Runs the function, and returns its exit code.
    fn run() -> u8;
}

type Described = (&'static str, fn() -> u8);

/// A case as one of the two runners sees it. The other's cases stay out of the program.
pub trait Runnable<const IS_BENCH: bool> {
    /// The description and the function, if it is for this runner.
    fn get(&self) -> Option<Described>;
}

impl<T: Case, const IS_BENCH: bool> Runnable<IS_BENCH> for T {
    fn get(&self) -> Option<Described> {
        const { if T::IS_BENCH == IS_BENCH { Some((T::DESCRIPTION, T::run)) } else { None } }
    }
}

/// The runner of `cargo dos test`.
pub fn run_tests(entries: &[&dyn Runnable<false>]) {
    run(entries);
}

/// The runner of `cargo dos bench`.
pub fn run_benches(entries: &[&dyn Runnable<true>]) {
    run(entries);
}

fn run<const IS_BENCH: bool>(entries: &[&dyn Runnable<IS_BENCH>]) {
    let mut cases = entries.iter().filter_map(|entry| entry.get());
    // A variable, so that a test which calls `main` finds an empty command line.
    let chosen = env::var("M2V_CASE").and_then(|number| number.parse::<u16>().ok());
    if let Some((_, run)) = chosen.and_then(|number| cases.nth(number.into())) {
        sys::exit(run());
    }
    for (description, _) in cases {
        send(RESULTS_HANDLE, &|out| {
            out.put(description);
            out.put("\n");
        });
    }
}

#[cfg(target_os = "dos")]
#[doc(hidden)]
#[macro_export]
macro_rules! register_case {
    ($case:ident) => {
        #[test_case]
        #[allow(non_upper_case_globals)]
        const $case: $case = $case {};
    };
}

/// On the host a case is only type-checked.
#[cfg(not(target_os = "dos"))]
#[doc(hidden)]
#[macro_export]
macro_rules! register_case {
    ($case:ident) => {
        #[allow(non_upper_case_globals)]
        const _: fn() -> u8 = <$case as $crate::testing::Case>::run;
    };
}
