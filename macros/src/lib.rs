//! The procedural macros of move2vid, which re-exports them.

mod assets;
mod case;
mod format;

use proc_macro::TokenStream;
use quote::quote;
use syn::{ItemFn, parse::Nothing, parse_macro_input};

/// Marks the function that a program starts in.
///
/// It takes no arguments and returns `()`, an exit code as `u8`, or a `Result` of either. An
/// error is printed as one line once the text screen is back, and the exit code is then 1.
#[proc_macro_attribute]
pub fn main(arguments: TokenStream, item: TokenStream) -> TokenStream {
    parse_macro_input!(arguments as Nothing);
    let function = parse_macro_input!(item as ItemFn);
    let name = &function.sig.ident;
    quote! {
        #function

        ::move2vid::entry_point!(#name);
    }
    .into()
}

/// Declares pictures, palettes and data for `cargo dos` to attach. The `assets` module has an example.
#[proc_macro]
pub fn assets(input: TokenStream) -> TokenStream {
    parse_macro_input!(input as assets::Assets).expand().into()
}

/// Marks a test, which `cargo dos test` runs in the emulator, on a machine of its own.
///
/// It takes no arguments and returns what `main` may. It fails by a panic, an error or an exit code
/// other than 0. `#[ignore]` and `#[should_panic]` work as usual, below this attribute.
///
/// | Argument | Gives the test |
/// |---|---|
/// | `keys = "right:500 shot:moved esc"` | Keys and screenshots, as for `cargo dos run --keys` |
/// | `machine = "cga"` | A video adapter |
/// | `sound = "adlib"` | A sound card |
/// | `cycles = 315` | A speed |
/// | `timeout = 120` | That many emulated seconds |
#[proc_macro_attribute]
pub fn test(arguments: TokenStream, item: TokenStream) -> TokenStream {
    case::expand(case::Kind::Test, arguments, item)
}

/// Marks a benchmark, which `cargo dos bench` runs in the emulator.
///
/// The function takes a `&mut Bencher` and returns what `main` may. The attribute takes the
/// arguments `keys`, `machine`, `sound`, `cycles` and `timeout`, which [`macro@test`] describes.
#[proc_macro_attribute]
pub fn bench(arguments: TokenStream, item: TokenStream) -> TokenStream {
    case::expand(case::Kind::Bench, arguments, item)
}

/// Expands a format string and its arguments, for `print!` and the other formatting macros.
#[doc(hidden)]
#[proc_macro]
pub fn expand_format(input: TokenStream) -> TokenStream {
    let call = parse_macro_input!(input as format::Call);
    call.expand().unwrap_or_else(syn::Error::into_compile_error).into()
}
