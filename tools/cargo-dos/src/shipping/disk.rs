//! The four kinds of floppy disk, and mounting an image of one.

use std::fmt;
use std::io::Cursor;

use anyhow::Result;
use clap::ValueEnum;
use fatfs::{Date, DateTime, FatType, FileSystem, FormatVolumeOptions, FsOptions, Time};

pub const SECTOR_BYTES: usize = 512;
pub const ENTRY_BYTES: usize = 32;

pub type Volume<'a> = FileSystem<Cursor<&'a mut [u8]>>;

/// A double-sided disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Size {
    /// 5.25 inches: every PC, PCjr and Tandy 1000
    #[value(name = "360K", alias = "360")]
    K360,
    /// 3.5 inches, double density
    #[value(name = "720K", alias = "720")]
    K720,
    /// 5.25 inches, high density
    #[value(name = "1.2M", aliases = ["1.2", "1200", "1200K"])]
    K1200,
    /// 3.5 inches, high density
    #[value(name = "1.44M", aliases = ["1.44", "1440", "1440K"])]
    K1440,
}

impl Size {
    /// Tracks, sectors a track, sectors a cluster, root entries and the media byte, as FORMAT has them.
    fn geometry(self) -> (usize, u16, usize, u16, u8) {
        match self {
            Self::K360 => (40, 9, 2, 112, 0xFD),
            Self::K720 => (80, 9, 2, 112, 0xF9),
            Self::K1200 => (80, 15, 1, 224, 0xF9),
            Self::K1440 => (80, 18, 1, 224, 0xF0),
        }
    }

    pub fn bytes(self) -> usize {
        let (tracks, sectors, ..) = self.geometry();
        2 * tracks * usize::from(sectors) * SECTOR_BYTES
    }

    pub fn of_image(bytes: u64) -> Option<Self> {
        Self::value_variants().iter().copied().find(|size| size.bytes() as u64 == bytes)
    }

    /// An empty disk.
    pub fn format(self, label: &str, serial: u32) -> Result<Vec<u8>> {
        let (_, sectors, cluster, root_entries, media) = self.geometry();
        let mut padded = [b' '; 11];
        padded.iter_mut().zip(label.bytes()).for_each(|(place, byte)| *place = byte);
        let options = FormatVolumeOptions::new()
            .fat_type(FatType::Fat12)
            .heads(2)
            .sectors_per_track(sectors)
            .bytes_per_cluster((cluster * SECTOR_BYTES) as u32)
            .max_root_dir_entries(root_entries)
            .media(media)
            .volume_id(serial)
            .volume_label(padded);
        let mut image = vec![0; self.bytes()];
        fatfs::format_volume(Cursor::new(&mut image[..]), options)?;
        Ok(image)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}

/// Every file gets the first day that DOS knows, so that an image depends on its contents alone.
#[derive(Debug)]
struct FirstDay;

impl fatfs::TimeProvider for FirstDay {
    fn get_current_date(&self) -> Date {
        Date { year: 1980, month: 1, day: 1 }
    }

    fn get_current_date_time(&self) -> DateTime {
        DateTime {
            date: self.get_current_date(),
            time: Time { hour: 12, min: 0, sec: 0, millis: 0 },
        }
    }
}

/// Lets `work` change the files of `image`. Its boot sector stays as it is.
pub fn mount<T>(image: &mut [u8], work: impl FnOnce(&Volume) -> Result<T>) -> Result<T> {
    // Before DOS 4 these bytes are code or text, which fatfs would check, and write a flag into.
    const LATER_FIELDS: std::ops::Range<usize> = 0x1C..0x3E;
    let boot_sector = image[..SECTOR_BYTES].to_vec();
    image[LATER_FIELDS].fill(0);
    image[SECTOR_BYTES - 2..SECTOR_BYTES].copy_from_slice(&[0x55, 0xAA]);
    let options = FsOptions::new().time_provider(&FirstDay);
    let result =
        FileSystem::new(Cursor::new(&mut *image), options).map_err(Into::into).and_then(|volume| {
            let result = work(&volume)?;
            volume.unmount()?;
            Ok(result)
        });
    image[..SECTOR_BYTES].copy_from_slice(&boot_sector);
    result
}

/// The unused entries of the root folder. The label and long names use some too.
pub fn free_root_entries(image: &[u8]) -> usize {
    const DELETED: u8 = 0xE5;
    let word = |at: usize| usize::from(u16::from_le_bytes([image[at], image[at + 1]]));
    let root = (word(0x0E) + usize::from(image[0x10]) * word(0x16)) * word(0x0B);
    let entries = image.get(root..).unwrap_or_default().chunks(ENTRY_BYTES).take(word(0x11));
    entries.filter(|entry| matches!(entry[0], 0 | DELETED)).count()
}
