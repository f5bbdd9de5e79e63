//! Loading levels and their tile sheets. docs/levels.md has the format.

mod objects;
mod properties;
mod tiles;

pub use objects::{Object, Objects};
pub use properties::Properties;
pub use tiles::TileProperties;

use alloc::vec::Vec;

use move2vid_far::FarArray;

use super::pack::{Pack, with_room};
use super::version::Version;
use super::{Asset, AssetError, Problem};
use crate::graphics::{PixelFormat, Rect, SurfaceError, TileMap};
use properties::Table;

/// A map from Tiled or LDtk. Its cells and its objects are in far memory.
///
/// ```no_run
/// use move2vid::prelude::*;
///
/// move2vid::assets! {
///     TILES: TileSheet { colors256: "fit", colors16: "ega", colors4: "cga" }
///     CAVE: Level { from: "levels/cave.tmx", tiles: TILES }
/// }
///
/// let level = CAVE.load()?;
/// let walls = TILES.properties()?.group("solid");
/// let mut hero = level.objects.find("hero").ok_or("the level has no hero")?.bounds;
/// hero = hero.translated(walls.slide(&level.map, hero, Point::new(0, 4)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Level {
    /// The editor's layers that scroll with the camera, merged. These cells have the properties.
    pub map: TileMap,
    /// The parallax layers behind `map`, back to front. Most levels have none.
    pub backgrounds: Vec<LevelLayer>,
    /// The parallax layers before `map`, back to front. Most levels have none.
    pub foregrounds: Vec<LevelLayer>,
    /// The whole level, in pixels.
    pub bounds: Rect,
    /// The objects of Tiled, or the entities of LDtk.
    pub objects: Objects,
    /// The map's own properties.
    pub properties: Properties,
}

/// One or more of a level's layers, which scroll at a speed of their own.
#[derive(Debug)]
#[non_exhaustive]
pub struct LevelLayer {
    /// The cells, as tiles of the level's sheet.
    pub map: TileMap,
    /// How far it scrolls across and down while the camera moves 256 pixels.
    pub speed: (u16, u16),
}

impl Asset<Level> {
    /// Reads the level. It suits its tile sheet in every pixel format.
    ///
    /// # Errors
    /// If the asset cannot be read, or memory is short.
    pub fn load(&self) -> Result<Level, AssetError> {
        // A level has one version, whose depth of 0 suits any format.
        self.handle.read(PixelFormat::INDEXED1, read)
    }
}

fn read(Version { pack, entry, .. }: &mut Version) -> Result<Level, Problem> {
    pack.start_stream(entry.pixels)?;
    let [columns, rows, width, height, count, main] = words(pack)?;
    let mut backgrounds = layers(pack, columns, rows, count.min(main.saturating_add(1)))?;
    let map = backgrounds.pop().ok_or(Problem::Damaged)?.map;
    let foregrounds = layers(pack, columns, rows, count.saturating_sub(main).saturating_sub(1))?;
    let table = Table::read(pack)?;
    let pixels = |cells: u16, each: u16| i32::from(cells) * i32::from(each);
    Ok(Level {
        map,
        backgrounds,
        foregrounds,
        bounds: Rect::new(0, 0, pixels(columns, width), pixels(rows, height)),
        properties: Properties::at(&table, table.long(0)),
        objects: Objects(table),
    })
}

#[inline(never)]
fn layers(
    pack: &mut Pack,
    columns: u16,
    rows: u16,
    count: u16,
) -> Result<Vec<LevelLayer>, Problem> {
    let mut layers = with_room(count.into())?;
    for _ in 0..count {
        let [across, down] = words(pack)?;
        let cells = far_bytes(pack, (u32::from(columns) * u32::from(rows)).saturating_mul(2))?;
        let cells = cells.cast().or(Err(Problem::Damaged))?;
        let map = TileMap::from_cells(columns.into(), rows.into(), cells)?;
        layers.push(LevelLayer { map, speed: (across, down) });
    }
    Ok(layers)
}

/// The stream's next `N` words.
fn words<const N: usize>(pack: &mut Pack) -> Result<[u16; N], Problem> {
    let mut words = [0; N];
    pack.read(bytemuck::cast_slice_mut(&mut words)).map(|()| words)
}

/// The stream's next `length` bytes.
#[inline(never)]
fn far_bytes(pack: &mut Pack, length: u32) -> Result<FarArray<u8>, Problem> {
    let bytes = FarArray::zeroed(length).or(Err(SurfaceError::OutOfMemory { bytes: length }))?;
    // SAFETY: `bytes` was just allocated with that length, and nothing else refers to it.
    unsafe { pack.read_far(bytes.start(), length)? };
    Ok(bytes)
}
