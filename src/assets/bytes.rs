//! Loading a file that was attached as it is.

use move2vid_far::FarBytes;

use super::version::Version;
use super::{Asset, AssetError, Problem};
use crate::graphics::{PixelFormat, SurfaceError};

impl Asset<FarBytes> {
    /// Reads the file's bytes into far memory.
    ///
    /// # Errors
    /// If the asset cannot be read, or memory is short.
    pub fn load(&self) -> Result<FarBytes, AssetError> {
        // Bytes have one version, whose depth of 0 suits any format.
        self.handle.read(PixelFormat::INDEXED1, read)
    }
}

fn read(Version { pack, entry, .. }: &mut Version) -> Result<FarBytes, Problem> {
    let length = entry.length();
    let bytes = FarBytes::zeroed(length).or(Err(SurfaceError::OutOfMemory { bytes: length }))?;
    pack.start_stream(entry.pixels)?;
    // SAFETY: `bytes` was just allocated with that length, and nothing else refers to it.
    unsafe { pack.read_far(bytes.start(), length)? };
    Ok(bytes)
}
