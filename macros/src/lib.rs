//! The procedural macros of move2vid, which re-exports them.

mod assets;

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

/// Declares pictures and palettes for `cargo dos` to convert. The `assets` module has an example.
#[proc_macro]
pub fn assets(input: TokenStream) -> TokenStream {
    parse_macro_input!(input as assets::Assets).expand().into()
}
