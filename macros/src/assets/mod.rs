//! `assets!`: a constant for each asset, and a record of it for cargo-dos, which does the work.

mod players;

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Error, Expr, ExprLit, FieldValue, Ident, Lit, Member, RangeLimits, Result, Token,
    Visibility, braced,
};

const KINDS: &[&str] = &[
    "Palette",
    "Surface",
    "Frames",
    "Sprite",
    "SpriteSheet",
    "Font",
    "ColorFont",
    "Bytes",
    "Sound",
    "Music",
    "Level",
    "TileSheet",
];

pub struct Assets(Vec<Asset>);

struct Asset {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    kind: Ident,
    options: Punctuated<FieldValue, Token![,]>,
}

impl Parse for Assets {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut assets = Vec::new();
        while !input.is_empty() {
            let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
            let (name, _, kind) = (input.parse()?, input.parse::<Token![:]>()?, input.parse()?);
            let options;
            braced!(options in input);
            let options = Punctuated::parse_terminated(&options)?;
            assets.push(Asset { attributes, visibility, name, kind, options });
            if input.peek(Token![,]) || input.peek(Token![;]) {
                input.parse::<proc_macro2::Punct>()?;
            }
        }
        Ok(Self(assets))
    }
}

impl Assets {
    pub fn expand(&self) -> TokenStream {
        self.0.iter().flat_map(|it| it.expand().unwrap_or_else(Error::into_compile_error)).collect()
    }
}

impl Asset {
    fn expand(&self) -> Result<TokenStream> {
        let Self { attributes, visibility, name, kind, .. } = self;
        if !KINDS.iter().any(|known| kind == known) {
            return Err(Error::new(
                kind.span(),
                format!("an asset is one of {}", KINDS.join(", ")),
            ));
        }
        let (mut palette, mut file) = (quote!(None), quote!(""));
        let (mut keys, mut fields) = (Vec::new(), Vec::new());
        let (is_audio, mut players) = (kind == "Sound" || kind == "Music", BTreeSet::new());
        for FieldValue { member, expr, .. } in &self.options {
            let key = match member {
                Member::Named(key) if !keys.contains(&key) => key,
                _ => return Err(Error::new_spanned(member, "name each option, and only once")),
            };
            keys.push(key);
            if kind == "Level" && key == "palette" {
                return Err(Error::new_spanned(key, "give the palette to the level's `tiles`"));
            } else if kind == "Level" && key == "tiles" {
                palette = quote!(Some(&::move2vid::assets::record::tiles(&#expr)));
                continue;
            } else if key == "palette" {
                palette = quote!(Some(&#expr));
                continue;
            } else if key == "file" {
                file = quote!(#expr);
            } else if is_audio {
                players::add(&mut players, key, expr)?;
            }
            fields.push(format!("\"{key}\":{}", json(expr)?));
        }
        let options = format!("{{{}}}", fields.join(","));
        let line = quote_spanned!(name.span()=> line!());
        let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        let (name_text, kind_text) = (name.to_string(), kind.to_string());
        let asset = quote!(::move2vid::assets::Asset::new(module_path!(), #name_text, #file));
        let (holder, value, recorded) = if is_audio {
            let module = if kind == "Sound" { quote!(effects) } else { quote!(music) };
            let players = players.iter().map(|player| format_ident!("{player}"));
            let players = quote!(&[#(::move2vid::sound::player::#module::#players),*]);
            let value = quote!(::move2vid::assets::AudioAsset { asset: #asset, players: #players });
            (quote!(AudioAsset), value, quote!(#name.asset))
        } else {
            (quote!(Asset), asset, quote!(#name))
        };
        Ok(quote! {
            #(#attributes)*
            #visibility const #name: ::move2vid::assets::#holder<::move2vid::assets::kinds::#kind> =
                #value;

            // Cargo reuses a build that was copied or moved, though the folder below has changed.
            // It does watch this variable, in which cargo-dos gives the workspace's folder.
            const _: ::core::option::Option<&str> = option_env!("M2V_WORKSPACE");

            #(#conditions)*
            ::move2vid::asset_record!(#recorded, #palette, concat!(
                env!("CARGO_MANIFEST_DIR"), "\0", file!(), ":", #line, "\0",
                #name_text, "\0", #kind_text, "\0", #options,
            ));
        })
    }
}

/// A range becomes `{"first":…,"last":…}`.
fn json(value: &Expr) -> Result<String> {
    let number = |end: &Option<Box<Expr>>| match end.as_deref() {
        Some(Expr::Lit(ExprLit { lit: Lit::Int(number), .. })) => number.base10_parse::<i64>(),
        _ => Err(Error::new_spanned(value, "a range needs a number at each end")),
    };
    let list = |items: &Punctuated<Expr, Token![,]>| {
        Ok(format!("[{}]", items.iter().map(json).collect::<Result<Vec<_>>>()?.join(",")))
    };
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => {
            let escape = |unit| match u8::try_from(unit) {
                Ok(byte @ b' '..=b'~') if !b"\"\\".contains(&byte) => char::from(byte).into(),
                _ => format!("\\u{unit:04x}"),
            };
            Ok(format!("\"{}\"", text.value().encode_utf16().map(escape).collect::<String>()))
        }
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => Ok(number.base10_digits().into()),
        Expr::Lit(ExprLit { lit: Lit::Bool(flag), .. }) => Ok(flag.value.to_string()),
        Expr::Array(array) => list(&array.elems),
        Expr::Tuple(tuple) => list(&tuple.elems),
        Expr::Group(group) => json(&group.expr),
        Expr::Range(range) => {
            let is_open = matches!(range.limits, RangeLimits::HalfOpen(_));
            let (first, last) = (number(&range.start)?, number(&range.end)? - i64::from(is_open));
            Ok(format!("{{\"first\":{first},\"last\":{last}}}"))
        }
        _ => Err(Error::new_spanned(
            value,
            "write the value out: a string, a number, true or false, a range or a list",
        )),
    }
}
