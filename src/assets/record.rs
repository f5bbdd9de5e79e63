//! What `assets!` leaves in the ELF file for cargo-dos. None of it reaches the EXE.

use super::Asset;
use crate::graphics::{Palette, TileSheet};

/// As tools/cargo-dos/src/assets/record.rs reads it.
#[derive(Debug)]
#[repr(C)]
pub struct Record<const N: usize> {
    id: [u8; 4],
    /// For a level, its tile sheet. It is 0 if the asset shares none.
    palette: [u8; 4],
    length: [u8; 4],
    text: [u8; N],
}

impl<const N: usize> Record<N> {
    pub const fn new<T>(asset: &Asset<T>, palette: Option<&Asset<Palette>>, text: &str) -> Self {
        let palette = match palette {
            Some(palette) => palette.handle.id,
            None => 0,
        };
        Self {
            id: asset.handle.id.to_le_bytes(),
            palette: palette.to_le_bytes(),
            length: (N as u32).to_le_bytes(),
            text: *text.as_bytes().first_chunk().unwrap(),
        }
    }
}

/// A level's `tiles`, which its record has in the place of a palette.
pub const fn tiles(sheet: &Asset<TileSheet>) -> Asset<Palette> {
    Asset { handle: super::Handle { ..sheet.handle }, kind: core::marker::PhantomData }
}

/// The number that an asset is filed under: the FNV-1a hash of its path, and never 0.
pub(super) const fn id(module: &str, name: &str) -> u32 {
    const fn add(mut hash: u32, mut bytes: &[u8]) -> u32 {
        while let [byte, rest @ ..] = bytes {
            (hash, bytes) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), rest);
        }
        hash
    }
    add(add(0x811C_9DC5, module.as_bytes()), name.as_bytes()) | 1
}

#[cfg(target_os = "dos")]
#[doc(hidden)]
#[macro_export]
macro_rules! asset_record {
    ($asset:expr, $palette:expr, $text:expr) => {
        const _: () = {
            #[used]
            #[unsafe(link_section = ".m2v_assets")]
            static M2V_RECORD: $crate::assets::record::Record<{ $text.len() }> =
                $crate::assets::record::Record::new(&$asset, $palette, $text);
        };
    };
}

/// On the host only the types are checked.
#[cfg(not(target_os = "dos"))]
#[doc(hidden)]
#[macro_export]
macro_rules! asset_record {
    ($asset:expr, $palette:expr, $text:expr) => {
        const _: $crate::assets::record::Record<0> =
            $crate::assets::record::Record::new(&$asset, $palette, "");
    };
}
