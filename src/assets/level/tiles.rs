//! Loading the tile sheet of some levels, and the properties of its tiles.

use alloc::vec::Vec;
use core::fmt;

use super::properties::{Properties, Table};
use super::{Asset, AssetError, Problem, Version, with_room, words};
use crate::assets::version::Purpose;
use crate::graphics::{PixelFormat, Tile, TileFrame, TileGroup, TileSheet};

/// Where the table has the numbers of tiles and of kinds, and the first tile.
const COUNTS: u32 = 4;
const FIRST: u32 = 8;
/// The tiles' entries that are read at once.
const BATCH: usize = 32;

impl Asset<TileSheet> {
    /// Reads the tiles of all the levels that name this sheet, in `format`, with their animations.
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load(&self, format: PixelFormat) -> Result<TileSheet, AssetError> {
        self.handle.read(format, |version| read_sheet(version, format))
    }

    /// Reads the properties of the tiles, which are the same in every pixel format.
    ///
    /// # Errors
    /// If the asset cannot be read, or memory is short.
    pub fn properties(&self) -> Result<TileProperties, AssetError> {
        self.handle.read(PixelFormat::RGB888, |version| {
            version.start_durations()?;
            let [_duration, width, height, _has_mask] = words(&mut version.pack)?;
            Ok(TileProperties { table: Table::read(&mut version.pack)?, size: (width, height) })
        })
    }
}

fn read_sheet(version: &mut Version, format: PixelFormat) -> Result<TileSheet, Problem> {
    version.start_durations()?;
    let [_duration, width, height, has_mask] = words(&mut version.pack)?;
    drop(Table::read(&mut version.pack)?);
    let mut script = Vec::new();
    while let [index @ ..=Tile::MAX_INDEX, is_front, count] = words(&mut version.pack)? {
        let mut frames = with_room(count.into())?;
        for _ in 0..count {
            let [index, millis] = words(&mut version.pack)?;
            frames.push(TileFrame { index, millis });
        }
        script.push((index, is_front != 0, frames));
    }

    let mut sheet = TileSheet::new(version.next_frame()?, width.into(), height.into())?;
    if has_mask != 0 {
        // Only in direct colour does a mask differ from a picture.
        let mask = if format.is_indexed() {
            version.next_frame()
        } else {
            version.next_picture(Purpose::Mask)
        };
        sheet = sheet.with_mask(mask?);
    }
    for (index, is_front, frames) in script {
        sheet.animate(index, &frames);
        if is_front {
            sheet.put_in_front(index);
        }
    }
    Ok(sheet)
}

/// What the editor says about the tiles of a [`TileSheet`] asset.
///
/// A tile of the sheet is a whole cell of a level, and has the properties of all the editor's tiles
/// and layers in that cell. A class counts as a property that is true.
#[derive(Clone)]
pub struct TileProperties {
    table: Table,
    size: (u16, u16),
}

impl TileProperties {
    /// The width and height of each tile, in pixels.
    pub fn tile_size(&self) -> (u16, u16) {
        self.size
    }

    /// The tiles whose property `name` is true, or any number but 0. Make a group once, and use it
    /// in every frame.
    pub fn group(&self, name: &str) -> TileGroup {
        self.group_where(&|properties| properties.is(name))
    }

    /// The tiles whose properties pass `test`.
    #[inline(never)]
    pub fn group_where(&self, test: &dyn Fn(&Properties) -> bool) -> TileGroup {
        let mut group = TileGroup::new(self.size);
        for (passes, index) in self.classify(test).into_iter().zip(0..) {
            if passes {
                group.insert(Tile::new(index));
            }
        }
        group
    }

    /// What `judge` makes of each tile's properties, by the tile's index. Tiles with equal properties
    /// share one call, so this is much quicker than [`of`](Self::of) for each.
    pub fn classify<T: Copy + Default>(&self, judge: impl Fn(&Properties) -> T) -> Vec<T> {
        let [tiles, kinds] = self.counts();
        let verdicts: Vec<_> = (0..kinds).map(|kind| judge(&self.of_kind(kind))).collect();
        let mut all = alloc::vec![T::default(); tiles.into()];
        // Each read of far memory is a call, so the entries come in batches.
        for (batch, first) in all.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
            let entries: [[u16; 2]; BATCH] =
                self.table.values(FIRST + u32::from(first * 4_u16), tiles - first);
            for (verdict, [kind, _]) in batch.iter_mut().zip(&entries) {
                *verdict = verdicts.get(usize::from(*kind)).copied().unwrap_or_default();
            }
        }
        all
    }

    /// The properties of `tile`. One that the sheet lacks has none.
    pub fn of(&self, tile: Tile) -> Properties {
        self.of_kind(self.entry(tile)[0])
    }

    /// The editor's first tile with that class, or in LDtk with that tag, alone on the background
    /// colour. The sheet has it even if no level shows it.
    pub fn named(&self, class: &str) -> Option<Tile> {
        let bits = Properties::at(&self.table, self.table.long(0)).int(class)?;
        Some(Tile::from_bits(bits as u16))
    }

    /// What is left of a cell that holds `tile`, once the editor's tiles with the property
    /// `removable` are taken out of it. If it has none, that is `tile` itself.
    pub fn beneath(&self, tile: Tile) -> Tile {
        match Tile::from_bits(self.entry(tile)[1]) {
            beneath if beneath.is_empty() => beneath,
            beneath => Tile::from_bits(beneath.to_bits() ^ tile.with_index(0).to_bits()),
        }
    }

    /// The numbers of tiles and of kinds.
    fn counts(&self) -> [u16; 2] {
        self.table.value(COUNTS)
    }

    /// The tile's kind, and what is beneath it.
    #[inline(never)]
    fn entry(&self, tile: Tile) -> [u16; 2] {
        match tile.index() {
            index if index < self.counts()[0] => self.table.value(FIRST + u32::from(index * 4)),
            index => [0, Tile::new(index).to_bits()],
        }
    }

    fn of_kind(&self, kind: u16) -> Properties {
        let place = FIRST + (u32::from(self.counts()[0]) + u32::from(kind)) * 4;
        Properties::at(&self.table, self.table.long(place))
    }
}

impl fmt::Debug for TileProperties {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("TileProperties").field("tiles", &self.counts()[0]).finish_non_exhaustive()
    }
}
