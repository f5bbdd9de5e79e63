//! Reading a map of the Tiled editor.

mod document;
mod json;
mod objects;

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Cursor};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use tiled::{
    ChunkData, DrawOrder, FillMode, LayerTileData, LayerType, Map, ObjectTile, RenderOrder,
    TileLayer, TileRenderSize, Tileset,
};

use super::files::{Files, plain};
use super::scene::{Art, Cutout, Layer, Object, Pair, Scene, Stamp, Value};
use super::scene::{difference, pixel, product, sum};
use document::Element;

pub fn read(path: &Path, files: &mut Files) -> Result<Scene> {
    let map = tiled::Loader::with_reader(Restater { files, map: path }).load_tmx_map(path);
    let map = map.map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => anyhow!("{err}"),
        tiled::Error::InvalidTileFound => anyhow!("a layer has fewer tiles than its size needs"),
        other => anyhow!("{other}"),
    })?;
    let cell = [map.tile_width, map.tile_height].map(i64::from);
    let [first, count] = extent(&map);
    let scene = Scene {
        cell,
        size: product(count, cell).map(|side| side.min(i32::MAX.into())),
        background: map.background_color.map(rgb).unwrap_or_default(),
        properties: objects::properties(&map.properties, &map.user_type),
        ..Scene::default()
    };
    scene.grid(cell)?;
    let mut reader = TiledReader { map: &map, files, scene, arts: HashMap::new() };
    let top = Layer::new(Vec::new());
    for layer in map.layers() {
        let added = reader.add(layer, &top, difference([0, 0], product(first, cell)));
        added.with_context(|| format!("layer {:?}", layer.name))?;
    }
    reader.name_tiles()?;
    Ok(reader.scene)
}

/// Gives the `tiled` crate each file in the form that it reads.
struct Restater<'a, 'b> {
    files: &'a mut Files<'b>,
    map: &'a Path,
}

impl Restater<'_, '_> {
    fn restate(&mut self, path: &Path, text: &str) -> Result<String> {
        let mut root = match text.starts_with('<') {
            true => Element::parse(text)?,
            false => json::root(&*self.files.json(path)?),
        };
        ensure!(path != self.map || root.name != "tileset", "this is a tile set, not a map");
        ensure!(path != self.map || root.name == "map", "this is not a Tiled or LDtk map");
        root.restate()?;
        Ok(root.to_string())
    }
}

impl tiled::ResourceReader for Restater<'_, '_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Cursor<String>> {
        let xml = self.files.text(path).and_then(|text| match self.restate(path, &text) {
            Err(error) if path != self.map => Err(error.context(path.display().to_string())),
            outcome => outcome,
        });
        xml.map(Cursor::new).map_err(|error| io::Error::other(format!("{error:#}")))
    }
}

fn rgb(color: tiled::Color) -> [u8; 3] {
    [color.red, color.green, color.blue]
}

/// The first cell and the number of cells. An infinite map ends where its tiles do.
fn extent(map: &Map) -> [Pair; 2] {
    if map.width > 0 {
        return [[0, 0], [map.width, map.height].map(i64::from)];
    }
    let (mut layers, mut places): (Vec<_>, Vec<Pair>) = (map.layers().collect(), Vec::new());
    while let Some(layer) = layers.pop() {
        match layer.layer_type() {
            LayerType::Group(group) => layers.extend(group.layers()),
            LayerType::Tiles(tiles) => places.extend(cells(&tiles).iter().map(|cell| cell.0)),
            _ => {}
        }
    }
    let along = |axis: usize| places.iter().map(move |place| place[axis]);
    let first = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    [first, difference([0, 1].map(|axis| along(axis).max().map_or(0, |last| last + 1)), first)]
}

/// The cells that have a tile, in no order.
fn cells(layer: &TileLayer) -> Vec<(Pair, LayerTileData)> {
    let TileLayer::Infinite(layer) = layer else { return Vec::new() };
    let [width, height] = [ChunkData::WIDTH, ChunkData::HEIGHT].map(|side| side as i32);
    let mut cells = Vec::new();
    for ((left, top), chunk) in layer.chunk_data() {
        for (x, y) in (0..width * height).map(|at| (at % width, at / width)) {
            let place = [left * width + x, top * height + y].map(i64::from);
            cells.extend(chunk.get_tile_data(x, y).map(|tile| (place, *tile)));
        }
    }
    cells
}

struct TiledReader<'a, 'b> {
    map: &'a Map,
    files: &'a mut Files<'b>,
    scene: Scene,
    /// The art of each tile that has been met, by its set's number and its ID.
    arts: HashMap<(usize, u32), usize>,
}

impl TiledReader<'_, '_> {
    /// Adds a layer of `group`, which is moved by `offset`.
    fn add(&mut self, from: tiled::Layer, group: &Layer, offset: Pair) -> Result<()> {
        let offset = sum(offset, [from.offset_x, from.offset_y].map(pixel));
        let tint = from.tint_color.map_or([255; 4], |it| [it.red, it.green, it.blue, it.alpha]);
        let mut layer = Layer {
            names: group.names.iter().chain([&from.name]).cloned().collect(),
            is_visible: group.is_visible && from.visible,
            parallax: [group.parallax[0] * from.parallax_x, group.parallax[1] * from.parallax_y],
            tint: [0, 1, 2, 3].map(|at| group.tint[at] * f32::from(tint[at]) / 255.0),
            properties: group.properties.clone(),
            stamps: Vec::new(),
        };
        layer.tint[3] *= from.opacity;
        layer.properties.extend(objects::properties(&from.properties, &from.user_type));
        let mode = &from.blend_mode;
        ensure!(mode == "normal" || !layer.is_visible, "its blend mode, {mode}, cannot be shown");
        match from.layer_type() {
            LayerType::Group(members) => {
                return members.layers().try_for_each(|member| self.add(member, &layer, offset));
            }
            LayerType::Objects(members) => {
                let is_scenery = layer.properties.get("scenery") == Some(&Value::TRUE);
                for member in members.objects() {
                    let mut object = objects::object(&member, offset);
                    if let Some(tile) = member.get_tile().filter(|_| is_scenery && member.visible) {
                        let stamp = self.stamp_object(&object, &tile, member.opacity);
                        layer.stamps.push(stamp.with_context(|| format!("object {}", object.id))?);
                        continue;
                    }
                    object.layer.clone_from(&from.name);
                    object.is_visible &= layer.is_visible;
                    self.scene.objects.push(object);
                }
                if members.draw_order == DrawOrder::TopDown {
                    layer.stamps.sort_by_key(|stamp| stamp.corner[1] + stamp.size[1]);
                }
            }
            LayerType::Image(picture) => {
                let Some(image) = picture.image.as_ref().filter(|_| layer.is_visible) else {
                    return Ok(());
                };
                let whole = self.whole(image)?;
                let (size, repeats) = (whole.size, [picture.repeat_x, picture.repeat_y]);
                let art = self.scene.add_art(Art { frames: vec![(whole, 0)], ..Art::default() });
                layer.stamps.push(Stamp { art, corner: offset, size, repeats, ..Stamp::default() });
            }
            LayerType::Tiles(tiles) => {
                let [across, down] = match self.map.render_order {
                    RenderOrder::RightDown => [1, 1],
                    RenderOrder::RightUp => [1, -1],
                    RenderOrder::LeftDown => [-1, 1],
                    RenderOrder::LeftUp => [-1, -1],
                };
                let mut cells = cells(&tiles);
                cells.sort_by_key(|([x, y], _)| (y * down, x * across));
                for ([x, y], tile) in cells {
                    let stamp = self.stamp(&tile, sum(product([x, y], self.scene.cell), offset));
                    layer.stamps.push(stamp.with_context(|| format!("the cell at {x}, {y}"))?);
                }
            }
        }
        self.scene.layers.push(layer);
        Ok(())
    }

    /// A tile stands on the bottom left corner of its cell, whose top left is at `place`.
    fn stamp(&mut self, tile: &LayerTileData, place: Pair) -> Result<Stamp> {
        let (set, cell) = (&self.map.tilesets()[tile.tileset_index()], self.scene.cell);
        let art = self.art(tile.tileset_index(), tile.id())?;
        let own = self.scene.arts[art].frames[0].0.size;
        let room = if set.tile_render_size == TileRenderSize::Grid { cell } else { own };
        let mut scale = [0, 1].map(|axis| room[axis] as f64 / own[axis] as f64);
        if set.fill_mode == FillMode::PreserveAspectFit {
            scale = [scale[0].min(scale[1]); 2];
        }
        let scaled = |pair: Pair| [0, 1].map(|axis| pixel(pair[axis] as f64 * scale[axis]));
        let turned = |[x, y]: Pair| if tile.flip_d { [y, x] } else { [x, y] };
        let (room, size) = (turned(room), turned(scaled(own)));
        let margin = difference(room, size).map(|spare| spare / 2);
        let offset = sum(margin, scaled([set.offset_x, set.offset_y].map(i64::from)));
        Ok(Stamp {
            art,
            corner: sum([place[0], place[1] + cell[1] - room[1]], offset),
            size,
            marks: [place, cell],
            is_transposed: tile.flip_d,
            flips: [tile.flip_h, tile.flip_v],
            ..Stamp::default()
        })
    }

    fn stamp_object(&mut self, object: &Object, tile: &ObjectTile, opacity: f32) -> Result<Stamp> {
        let &Object { corner, size, flips, rotation, .. } = object;
        ensure!(rotation == 0, "it is rotated, and so cannot be scenery");
        // A template may reach the same file by another path.
        let name = |set: &Tileset| (plain(&set.source), set.name.clone());
        let set = self.map.tilesets().iter().position(|it| name(it) == name(tile.get_tileset()));
        let art = self.art(set.context("the map lacks its template's tile set")?, tile.id())?;
        let fade = ((1.0 - opacity) * 255.0).round() as u8;
        Ok(Stamp { art, corner, size, marks: [corner, size], flips, fade, ..Stamp::default() })
    }

    fn art(&mut self, set_number: usize, id: u32) -> Result<usize> {
        if let Some(art) = self.arts.get(&(set_number, id)) {
            return Ok(*art);
        }
        let set = &self.map.tilesets()[set_number];
        let mut art = Art::default();
        if let Some(tile) = set.get_tile(id) {
            art.properties = objects::properties(&tile.properties, &tile.user_type);
            if tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty()) {
                art.properties.entry("collision".into()).or_insert(Value::TRUE);
            }
            for frame in tile.animation.iter().flatten() {
                art.frames.push((self.cutout(set, frame.tile_id)?, frame.duration));
            }
        }
        if art.frames.is_empty() {
            art.frames.push((self.cutout(set, id)?, 0));
        }
        let art = self.scene.add_art(art);
        self.arts.insert((set_number, id), art);
        Ok(art)
    }

    fn cutout(&mut self, set: &Tileset, id: u32) -> Result<Cutout> {
        let missing = || format!("the tile set {:?} has no tile {id}", set.name);
        let Some(image) = &set.image else {
            let tile = set.get_tile(id).with_context(missing)?;
            let whole = self.whole(tile.image.as_ref().with_context(missing)?)?;
            let part = tile.image_rect.filter(|part| part.width > 0 && part.height > 0);
            let Some(part) = part else { return Ok(whole) };
            let [x, y, width, height] = [part.x, part.y, part.width, part.height].map(i64::from);
            return Ok(Cutout { corner: [x, y], size: [width, height], ..whole });
        };
        let whole = self.whole(image)?;
        let size = [set.tile_width, set.tile_height].map(i64::from);
        let [margin, spacing, id] = [set.margin, set.spacing, id].map(i64::from);
        let step = size.map(|side| side + spacing);
        let [columns, rows] = [0, 1].map(|axis| (whole.size[axis] - margin + spacing) / step[axis]);
        ensure!(columns > 0 && id < columns * rows, missing());
        let corner = sum(product([id % columns, id / columns], step), [margin; 2]);
        Ok(Cutout { corner, size, ..whole })
    }

    fn whole(&mut self, image: &tiled::Image) -> Result<Cutout> {
        self.files.whole(&image.source, image.transparent_colour.map(rgb))
    }

    /// Names the first tile of each class, in the tile sets that the layers use.
    fn name_tiles(&mut self) -> Result<()> {
        for number in self.arts.keys().map(|key| key.0).collect::<BTreeSet<_>>() {
            let tiles = self.map.tilesets()[number].tiles();
            let classes: BTreeSet<_> =
                tiles.map(|(id, tile)| (id, tile.user_type.clone())).collect();
            for (id, class) in classes {
                if !class.is_empty() && !self.scene.named.contains_key(&class) {
                    let art = self.art(number, id)?;
                    self.scene.named.insert(class, art);
                }
            }
        }
        Ok(())
    }
}
