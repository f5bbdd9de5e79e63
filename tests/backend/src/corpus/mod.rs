//! Ordinary Rust. Nothing that these programs print depends on the width of `usize`.

pub mod collections;
pub mod crates;
pub mod dispatch;
pub mod float_order;
pub mod float_text;
pub mod floats;
pub mod formatting;
pub mod graphics;
pub mod integers;
pub mod memory;

macro_rules! programs {
    ($($name:ident),*) => {
        /// Every program in this module.
        pub const PROGRAMS: &[$crate::Program] = &[$((stringify!($name), $name::main)),*];

        /// Exports them from a binary.
        #[macro_export]
        macro_rules! export_corpus {
            () => { $($crate::export!($name, $crate::corpus::$name::main);)* };
        }
    };
}

programs! {
    collections, crates, dispatch, float_order, float_text, floats, formatting, graphics, integers,
    memory
}
