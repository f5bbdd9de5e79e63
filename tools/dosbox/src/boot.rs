//! Starting a real DOS from a floppy, with the machine's folder as its hard disk.

use crate::assemble::POWER_OFF;
use anyhow::{Context, Result, ensure};
use std::{
    ffi::OsString,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

pub(crate) const FLOPPY: &str = "a.img";
pub(crate) const HARD_DISK: &str = "c.img";

const SECTOR_BYTES: u32 = 512;
const SECTORS: u32 = 63;
const HEADS: u32 = 16;
const CYLINDERS: u32 = 40;
/// The partition starts on the second track.
const PARTITION_SECTORS: u32 = CYLINDERS * HEADS * SECTORS - SECTORS;

/// A DOS to boot in place of DOSBox-X's own. Drive `B:` has no disk in it. Needs mtools.
#[derive(Clone, Debug)]
#[must_use]
pub struct Boot {
    floppy: PathBuf,
    config: Vec<String>,
    pub(crate) in_qemu: bool,
}

impl Boot {
    /// Boots a copy of the image `floppy`, with a `CONFIG.SYS` and an `AUTOEXEC.BAT` of its own.
    pub fn new(floppy: impl Into<PathBuf>) -> Self {
        Self { floppy: floppy.into(), config: Vec::new(), in_qemu: false }
    }

    /// Adds a line to `CONFIG.SYS`. Drivers can be loaded from `C:`.
    pub fn config(mut self, line: impl Into<String>) -> Self {
        self.config.push(line.into());
        self
    }

    /// Uses QEMU instead of DOSBox-X. Of the machine's settings only `memsize` then counts. Times
    /// are in whole ticks, and only the host's time-out ends a hang. There are no recordings, raw
    /// scancodes or mouse buttons.
    pub fn in_qemu(self) -> Self {
        Self { in_qemu: true, ..self }
    }

    /// What DOSBox-X's own shell must do to boot.
    pub(crate) fn dosbox_lines() -> [String; 4] {
        [
            format!("imgmount 0 {FLOPPY} -t floppy -fs none"),
            "imgmount 1 empty -t floppy -fs none".to_owned(),
            format!("imgmount 2 {HARD_DISK} -fs none -size 512,{SECTORS},{HEADS},{CYLINDERS}"),
            "boot -l a".to_owned(),
        ]
    }

    /// Leaves both images in `harness`. The hard disk holds `drive_c`, and `start` is run on it.
    pub(crate) fn make_disks(&self, drive_c: &Path, harness: &Path, start: &str) -> Result<()> {
        let entries = fs::read_dir(drive_c)?.map(|entry| Ok(entry?.path()));
        let entries = entries.collect::<Result<Vec<_>>>()?;
        let scratch = tempfile::tempdir_in(drive_c)?;
        let [floppy, disk] = [FLOPPY, HARD_DISK].map(|name| scratch.path().join(name));

        let original = fs::read(&self.floppy);
        fs::write(&floppy, original.with_context(|| self.floppy.display().to_string())?)?;
        // The switches skip the wait for F5 or F8.
        let config = format!(
            "SWITCHES=/F /N\r\n{}\r\nSHELL=A:\\COMMAND.COM /E:512 /P\r\n",
            self.config.join("\r\n")
        );
        let autoexec = format!("@echo off\r\nc:\r\n{start}\r\nA:\\POWEROFF\r\n");
        for (name, bytes) in [
            ("CONFIG.SYS", config.as_bytes()),
            ("AUTOEXEC.BAT", autoexec.as_bytes()),
            ("POWEROFF.COM", POWER_OFF.bytes()?),
        ] {
            let file = scratch.path().join(name);
            fs::write(&file, bytes)?;
            mtools(Command::new("mcopy").args(["-o", "-i"]).arg(&floppy).arg(file).arg("::"))?;
        }

        let mut file = File::create(&disk)?;
        file.write_all(&partition_table())?;
        file.set_len(((PARTITION_SECTORS + SECTORS) * SECTOR_BYTES).into())?;
        let shape = format!("-T {PARTITION_SECTORS} -h {HEADS} -s {SECTORS} -H {SECTORS} ::");
        mtools(Command::new("mformat").arg("-i").arg(partition(&disk)).args(shape.split(' ')))?;
        mtools(Command::new("mcopy").arg("-si").arg(partition(&disk)).args(entries).arg("::"))?;

        fs::rename(floppy, harness.join(FLOPPY))?;
        Ok(fs::rename(disk, harness.join(HARD_DISK))?)
    }

    /// Copies what is on the hard disk back to `drive_c`.
    pub(crate) fn read_disk(drive_c: &Path, harness: &Path) -> Result<()> {
        let disk = partition(&harness.join(HARD_DISK));
        mtools(Command::new("mcopy").arg("-snoi").arg(disk).arg("::*").arg(drive_c))
    }
}

fn partition_table() -> Vec<u8> {
    const FAT16_UNDER_32_MB: u8 = 4;
    let last = [HEADS - 1, SECTORS, CYLINDERS - 1].map(|number| number as u8);
    let mut sector = vec![0; 0x1BE];
    sector.extend([0x80, 1, 1, 0, FAT16_UNDER_32_MB, last[0], last[1], last[2]]);
    sector.extend([SECTORS, PARTITION_SECTORS].into_iter().flat_map(u32::to_le_bytes));
    sector.resize(0x1FE, 0);
    sector.extend([0x55, 0xAA]);
    sector
}

fn partition(disk: &Path) -> OsString {
    let mut name = disk.as_os_str().to_owned();
    name.push(format!("@@{}", SECTORS * SECTOR_BYTES));
    name
}

fn mtools(command: &mut Command) -> Result<()> {
    let output = command.output().context("cannot start mtools")?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}
