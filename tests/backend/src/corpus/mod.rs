//! Ordinary Rust. Nothing that these programs print depends on the width of `usize`.

pub mod collections;
pub mod crates;
pub mod dispatch;
pub mod float_text;
pub mod floats;
pub mod formatting;
pub mod integers;
pub mod memory;

crate::programs!(export_corpus, corpus: collections, crates, dispatch, float_text, floats, formatting, integers, memory);
