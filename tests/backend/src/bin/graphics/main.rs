//! The library's decoders, converter and drawing, as a realistic body of code.
#![cfg_attr(target_os = "dos", no_std, no_main)]

#[cfg(target_os = "dos")]
extern crate alloc;

#[cfg(target_os = "dos")]
#[allow(unused, reason = "the program uses only a part")]
#[path = "../../../../../src/graphics/mod.rs"]
mod graphics;
#[cfg(target_os = "dos")]
#[allow(unused, reason = "the program uses only a part")]
#[path = "../../../../../src/text.rs"]
mod text;
#[cfg(target_os = "dos")]
mod viewer;

/// The library's own, but with all memory in the near heap.
#[cfg(target_os = "dos")]
#[allow(unused, reason = "the program uses only a part")]
mod sys {
    include!(concat!(env!("OUT_DIR"), "/sys.rs"));
    pub use far::*;

    pub mod ports {
        pub unsafe fn write_word(_port: u16, _word: u16) {
            unreachable!("the program has no screen");
        }
    }
}

#[cfg(target_os = "dos")]
backend_tests::export!(graphics, main);

/// The pictures are linked in, each after a word with its length.
#[cfg(target_os = "dos")]
fn main(out: &mut backend_tests::Output) {
    unsafe extern "C" {
        safe static PICTURES: [u8; viewer::PICTURE_BYTES];
    }
    viewer::show_all(out, &PICTURES);
}

#[cfg(not(target_os = "dos"))]
fn main() {}
