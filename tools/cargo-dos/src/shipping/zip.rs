//! Zip files that depend on nothing but their contents.

use std::io::Write;

use anyhow::Result;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::Contents;

/// Noon on 1 January 1980, which is a date that DOS knows in every time zone.
const FIRST_DAY: i64 = 315_576_000;

/// A zip of `contents`, with the emulator's configuration at `conf_path`.
pub fn write(contents: &Contents, conf_path: &str, conf: &str) -> Result<Vec<u8>> {
    let files = contents.0.iter().map(|(path, item)| (path.replace('\\', "/"), &item.bytes[..]));
    of_files(files.chain([(conf_path.into(), conf.as_bytes())]))
}

/// A path that ends in a slash is an empty folder.
pub fn of_files<'a>(files: impl Iterator<Item = (String, &'a [u8])>) -> Result<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (path, bytes) in files {
        if path.ends_with('/') {
            archive
                .new_dir(path.as_str())
                .last_modified(UtcDateTime::from_unix(FIRST_DAY))
                .create()?;
            continue;
        }
        let (mut entry, config) = (archive.new_file(path.as_str()))
            .compression_method(CompressionMethod::DEFLATE)
            .last_modified(UtcDateTime::from_unix(FIRST_DAY))
            .start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::best()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}
