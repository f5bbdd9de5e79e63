//! What tests and benchmarks expand to.

use proc_macro::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::{Attribute, Error, Expr, ExprLit, ItemFn, Lit, LitInt, LitStr, Meta, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Test,
    Bench,
}

pub fn expand(kind: Kind, arguments: TokenStream, item: TokenStream) -> TokenStream {
    try_expand(kind, arguments, item).unwrap_or_else(|error| error.into_compile_error().into())
}

fn try_expand(kind: Kind, arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let mut function: ItemFn = syn::parse(item)?;
    let mut options = Options::default();
    syn::meta::parser(|argument| options.read_argument(&argument)).parse(arguments)?;
    for attribute in std::mem::take(&mut function.attrs) {
        if !options.read_attribute(&attribute)? {
            function.attrs.push(attribute);
        }
    }

    let (name, is_bench) = (&function.sig.ident, kind == Kind::Bench);
    if function.sig.inputs.len() != usize::from(is_bench) {
        let takes =
            if is_bench { "a benchmark takes a `&mut Bencher`" } else { "a test takes nothing" };
        return Err(Error::new_spanned(&function.sig, takes));
    }
    let bencher = is_bench.then(|| quote!(&mut ::move2vid::testing::Bencher::new()));
    let call = quote!(::move2vid::sys::Termination::report(#name(#bencher)));
    let description = format!("::{}{}", name.unraw(), options.0);
    let case = format_ident!("__move2vid_{}", name.unraw());
    let expanded = quote! {
        #[cfg(test)]
        #function

        #[cfg(test)]
        #[allow(non_camel_case_types, dead_code)]
        pub(crate) struct #case {}

        #[cfg(test)]
        impl ::move2vid::testing::Case for #case {
            const IS_BENCH: bool = #is_bench;
            const DESCRIPTION: &str = ::core::concat!(::core::module_path!(), #description);

            fn run() -> u8 {
                #call
            }
        }

        #[cfg(test)]
        ::move2vid::register_case!(#case);
    };
    Ok(expanded.into())
}

/// A tab and `name=value` for each, as cargo-dos reads them.
#[derive(Default)]
struct Options(String);

impl Options {
    fn add(&mut self, name: &str, value: &str) {
        self.0 += &format!("\t{name}={}", value.replace(['\t', '\r', '\n'], " "));
    }

    fn read_argument(&mut self, argument: &ParseNestedMeta) -> Result<()> {
        let name = argument.path.require_ident()?.to_string();
        let value = match name.as_str() {
            "keys" | "machine" | "sound" => argument.value()?.parse::<LitStr>()?.value(),
            "cycles" | "timeout" => {
                let number: LitInt = argument.value()?.parse()?;
                number.base10_parse::<std::num::NonZeroU32>()?.to_string()
            }
            _ => {
                return Err(
                    argument.error("expected `keys`, `machine`, `sound`, `cycles` or `timeout`")
                );
            }
        };
        self.add(&name, &value);
        Ok(())
    }

    /// Whether it is one of those that only the standard test runner knows.
    fn read_attribute(&mut self, attribute: &Attribute) -> Result<bool> {
        let mut known = ["ignore", "should_panic"].into_iter();
        let Some(name) = known.find(|name| attribute.path().is_ident(name)) else {
            return Ok(false);
        };
        let value = match &attribute.meta {
            Meta::Path(_) => String::new(),
            Meta::NameValue(pair) => text_of(&pair.value)?,
            Meta::List(list) => text_of(&list.parse_args::<syn::MetaNameValue>()?.value)?,
        };
        self.add(name, &value);
        Ok(true)
    }
}

fn text_of(value: &Expr) -> Result<String> {
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Ok(text.value()),
        _ => Err(Error::new_spanned(value, "expected a string")),
    }
}
