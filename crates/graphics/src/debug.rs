//! `Debug` for the types that hold pixels or tables. It shows their shape, and not their contents.

use core::fmt::{Debug, Formatter, Result};

use embedded_io::{Read, Seek};

use crate::embedded::Mapped;
use crate::picture::{Decoder, Encoder};
use crate::text::{ColorFont, TextLines};
use crate::{
    BlendTable, Canvas, ColorFinder, Converter, DepthBuffer, Font, PaletteFitter, Shade,
    ShadeTable, Sprite, SpriteSheet, SubSurface, Surface, TextWriter, Texture, TileMap, TileSet,
    TileSheet, Tiles, Wrapped,
};

/// Shows a type by its name and by what the listed methods return.
macro_rules! debug_by_methods {
    ($([$($generics:tt)*] $name:ident $(<$($argument:tt),*>)? { $($method:ident),* })*) => {$(
        impl<$($generics)*> Debug for $name $(<$($argument),*>)? {
            fn fmt(&self, out: &mut Formatter<'_>) -> Result {
                out.debug_struct(stringify!($name))
                    $(.field(stringify!($method), &self.$method()))*
                    .finish_non_exhaustive()
            }
        }
    )*};
}

debug_by_methods! {
    [] Canvas { width, height, format }
    [] Surface { width, height, format }
    [] SubSurface<'_> { width, height, format, clip_rect }
    [B] Wrapped<B> { width, height, format }
    [] Sprite { width, height, format, is_compiled }
    [] SpriteSheet { len, tile_size }
    [] TileSet<'_> { tile_size }
    [] TileSheet { count, tile_size }
    [] TileMap { columns, rows }
    [] Font { width, height }
    [] ColorFont { width, height }
    [] TextLines<'_, '_> { rest }
    [] TextWriter<'_> { position, bounds }
    [] BlendTable { format }
    [] ShadeTable {}
    [] Shade {}
    [] Texture { width, height, format }
    [] DepthBuffer { bounds }
    [] ColorFinder {}
    [] Converter {}
    [] PaletteFitter {}
    [R: Read + Seek] Decoder<R> { width, height, format, depth }
    [] Encoder<'_> {}
    [C, F] Mapped<'_, C, F> {}
}
