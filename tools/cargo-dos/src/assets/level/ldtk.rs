//! Reading a level of an LDtk project.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ldtk2::{FieldInstance, LayerInstance, Level, TileInstance, TilesetDefinition};
use serde::Deserialize;
use serde_json::Value as Json;

use super::files::Files;
use super::scene::{Art, Cutout, Layer, Object, Pair, Properties, Scene, Stamp, Value};
use super::scene::{difference, pixel, product, sum};
use crate::assets::color;

const DAMAGED: &str = "this LDtk file is damaged";

pub fn is_project(json: &Json) -> bool {
    json["jsonVersion"].is_string()
}

/// Reads the level called `name`, which a project with only one does not need.
pub fn read(path: &Path, name: Option<&str>, files: &mut Files) -> Result<Scene> {
    let (project, folder) = (files.json(path)?, path.parent().unwrap_or(path));
    let version = project["jsonVersion"].as_str().unwrap_or_default();
    ensure!(!version.starts_with("0."), "it is from LDtk {version}; save it in 1.0 or later");
    let mut level = choose(&project, name)?.clone();
    if let Some(file) = level["externalRelPath"].as_str().map(str::to_owned) {
        level = Json::clone(&*files.json(&folder.join(&file)).context(file)?);
    }
    give_tiles_alpha(&mut level);
    let level = Level::deserialize(level).context(DAMAGED)?;
    let layers = level.layer_instances.as_deref().unwrap_or_default();

    let is_drawn = |it: &&LayerInstance| tiles(it).next().is_some() || !it.int_grid_csv.is_empty();
    let grid = layers.iter().filter(is_drawn).map(|layer| layer.grid_size).min();
    let scene = Scene {
        cell: [grid.or(project["defaultGridSize"].as_i64()).context(DAMAGED)?; 2],
        size: pair(&[level.px_wid, level.px_hei])?,
        background: color::parse(&level.bg_color).context(DAMAGED)?,
        ..Scene::default()
    };
    scene.grid(scene.cell)?;
    let entities = layers.iter().rev().flat_map(|layer| &layer.entity_instances);
    let ids = entities.map(|entity| entity.iid.as_str()).zip(1..).collect();
    let mut reader =
        LdtkReader { project: &project, folder, files, scene, ids, arts: HashMap::new() };
    reader.add_background(&level)?;
    for layer in layers.iter().rev() {
        reader.add(layer).with_context(|| format!("layer {:?}", layer.identifier))?;
    }
    let grid = project["defaultGridSize"].as_i64().unwrap_or(0);
    let mut properties = reader.fields(&level.field_instances, [grid; 2], [0, 0]);
    let world = Value::Point(pair(&[level.world_x, level.world_y])?);
    properties.entry("world".into()).or_insert(world);
    Ok(Scene { properties, ..reader.scene })
}

fn each(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

fn levels(project: &Json) -> impl Iterator<Item = &Json> {
    [project].into_iter().chain(each(&project["worlds"])).flat_map(|world| each(&world["levels"]))
}

fn choose<'a>(project: &'a Json, name: Option<&str>) -> Result<&'a Json> {
    let is_named =
        |it: &&Json| name.is_none_or(|name| it["identifier"] == name || it["iid"] == name);
    let names: Vec<_> = levels(project).filter_map(|level| level["identifier"].as_str()).collect();
    match (&levels(project).filter(is_named).collect::<Vec<_>>()[..], name) {
        ([level], _) => Ok(level),
        ([], Some(name)) => bail!("it has no level {name:?}, only {names:?}"),
        (_, Some(name)) => bail!("several worlds have a level {name:?}; give its IID instead"),
        (_, None) => bail!("`level` must name one of {names:?}"),
    }
}

/// Early versions of LDtk 1 give a tile no alpha, which the `ldtk2` crate requires.
fn give_tiles_alpha(level: &mut Json) {
    fn each_mut<'a>(json: &'a mut Json, key: &str) -> impl Iterator<Item = &'a mut Json> + use<'a> {
        json.get_mut(key).and_then(Json::as_array_mut).into_iter().flatten()
    }
    for layer in each_mut(level, "layerInstances") {
        for key in ["gridTiles", "autoLayerTiles"] {
            for tile in each_mut(layer, key).filter_map(Json::as_object_mut) {
                tile.entry("a").or_insert(1.into());
            }
        }
    }
}

fn tiles(layer: &LayerInstance) -> impl Iterator<Item = &TileInstance> {
    layer.auto_layer_tiles.iter().chain(&layer.grid_tiles)
}

fn pair(numbers: &[i64]) -> Result<Pair> {
    let fits = |pair: &Pair| pair.iter().all(|number| i32::try_from(*number).is_ok());
    numbers.try_into().ok().filter(fits).context(DAMAGED)
}

struct LdtkReader<'a, 'b> {
    project: &'a Json,
    folder: &'a Path,
    files: &'a mut Files<'b>,
    scene: Scene,
    /// The number of each of the level's entities, by its IID.
    ids: HashMap<&'a str, u32>,
    /// The art of each tile and IntGrid value that has been met, by its definition's UID.
    arts: HashMap<(i64, i64), usize>,
}

impl<'a> LdtkReader<'a, '_> {
    fn definition(&self, kind: &str, uid: i64) -> Result<&'a Json> {
        each(&self.project["defs"][kind]).find(|it| it["uid"] == uid).context(DAMAGED)
    }

    fn add_background(&mut self, level: &Level) -> Result<()> {
        let (Some(file), Some(place)) = (&level.bg_rel_path, &level.bg_pos) else { return Ok(()) };
        let (&[x, y, width, height], &[across, down]) = (&place.crop_rect[..], &place.scale[..])
        else {
            bail!(DAMAGED);
        };
        let whole = self.files.whole(&self.folder.join(file), None)?;
        let repeats = [matches!(level.level_bg_pos, Some(ldtk2::BgPos::Repeat)); 2];
        let (part, size) = match repeats[0] {
            true => (whole.clone(), whole.size),
            false => (
                Cutout { corner: [x, y].map(pixel), size: [width, height].map(pixel), ..whole },
                [width * across, height * down].map(pixel),
            ),
        };
        let art = self.scene.add_art(Art { frames: vec![(part, 0)], ..Art::default() });
        let stamp =
            Stamp { art, corner: pair(&place.top_left_px)?, size, repeats, ..Stamp::default() };
        self.scene.layers.push(Layer { stamps: vec![stamp], ..Layer::new(Vec::new()) });
        Ok(())
    }

    fn add(&mut self, from: &LayerInstance) -> Result<()> {
        let definition = self.definition("layers", from.layer_def_uid)?;
        let offset = pair(&[from.px_total_offset_x, from.px_total_offset_y])?;
        let grid = pair(&[from.grid_size; 2])?;
        let lag = ["parallaxFactorX", "parallaxFactorY"].map(|key| definition[key].as_f64());
        let mut layer = Layer {
            is_visible: from.visible,
            parallax: lag.map(|lag| 1.0 - lag.unwrap_or(0.0) as f32),
            tint: [1.0, 1.0, 1.0, from.opacity as f32],
            ..Layer::new(vec![from.identifier.clone()])
        };
        if tiles(from).next().is_some() {
            ensure!(
                layer.parallax == [1.0; 2]
                    || definition["parallaxScaling"] != true
                    || !from.visible,
                "its parallax scaling cannot be shown; turn that off"
            );
            let set = self.definition("tilesets", from.tileset_def_uid.context(DAMAGED)?)?;
            let set = TilesetDefinition::deserialize(set).context(DAMAGED)?;
            for tile in tiles(from) {
                let (art, place) = (self.art(&set, tile.t)?, sum(pair(&tile.px)?, offset));
                let size = pair(&[set.tile_grid_size; 2])?;
                let (flips, fade) = ([1, 2].map(|bit| tile.f & bit != 0), (1.0 - tile.a) * 255.0);
                let (marks, fade) = ([place, size], fade.round() as u8);
                layer.stamps.push(Stamp {
                    art,
                    corner: place,
                    size,
                    marks,
                    flips,
                    fade,
                    ..Stamp::default()
                });
            }
            for tag in &set.enum_tags {
                if let Some(&id) = tag.tile_ids.iter().min() {
                    let art = self.art(&set, id)?;
                    self.scene.named.entry(tag.enum_value_id.clone()).or_insert(art);
                }
            }
        }
        for (&value, at) in from.int_grid_csv.iter().zip(0..).filter(|cell| *cell.0 != 0) {
            ensure!(from.c_wid > 0, DAMAGED);
            let place = sum(product([at % from.c_wid, at / from.c_wid], grid), offset);
            let art = self.mark(from, definition, value);
            layer.stamps.push(Stamp { art, marks: [place, grid], ..Stamp::default() });
        }
        self.scene.layers.push(layer);
        self.add_entities(from, grid, offset)
    }

    fn add_entities(&mut self, layer: &LayerInstance, grid: Pair, offset: Pair) -> Result<()> {
        for entity in &layer.entity_instances {
            let size = pair(&[entity.width, entity.height])?;
            let pivot = |axis: usize| entity.pivot.get(axis).unwrap_or(&0.0) * size[axis] as f64;
            let mut properties = self.fields(&entity.field_instances, grid, offset);
            for tag in &entity.tags {
                properties.entry(tag.clone()).or_insert(Value::TRUE);
            }
            self.scene.objects.push(Object {
                id: self.ids[entity.iid.as_str()],
                class: entity.identifier.clone(),
                layer: layer.identifier.clone(),
                corner: difference(sum(pair(&entity.px)?, offset), [0, 1].map(pivot).map(pixel)),
                size,
                is_visible: layer.visible,
                properties,
                ..Object::default()
            });
        }
        Ok(())
    }

    fn art(&mut self, set: &TilesetDefinition, id: i64) -> Result<usize> {
        if let Some(art) = self.arts.get(&(set.uid, id)) {
            return Ok(*art);
        }
        let name = &set.identifier;
        let file = set.rel_path.as_ref();
        let file = file.with_context(|| format!("the tile set {name:?} has no picture file"))?;
        let whole = self.files.whole(&self.folder.join(file), None)?;
        let ([side, spacing], [id, columns]) =
            (pair(&[set.tile_grid_size, set.spacing])?, pair(&[id, set.c_wid])?);
        ensure!(columns > 0, DAMAGED);
        let corner = product([id % columns, id / columns], [side + spacing; 2]);
        let corner = sum(pair(&corner)?, pair(&[set.padding; 2])?);
        let tags = set.enum_tags.iter().filter(|tag| tag.tile_ids.contains(&id));
        let data = set.custom_data.iter().filter(|data| data.tile_id == id);
        let properties = (tags.map(|tag| (tag.enum_value_id.clone(), Value::TRUE)))
            .chain(data.map(|it| ("data".into(), Value::Text(it.data.clone()))));
        let frames = vec![(Cutout { corner, size: [side; 2], ..whole }, 0)];
        let art = self.scene.add_art(Art { frames, properties: properties.collect() });
        self.arts.insert((set.uid, id), art);
        Ok(art)
    }

    /// An IntGrid value gives its cell the layer's name as a number, and its own name as true.
    fn mark(&mut self, layer: &LayerInstance, definition: &Json, value: i64) -> usize {
        *self.arts.entry((layer.layer_def_uid, value)).or_insert_with(|| {
            let own = each(&definition["intGridValues"]).find(|it| it["value"] == value);
            let name = own.and_then(|it| it["identifier"].as_str());
            let mut properties: Properties =
                name.map(|it| (it.into(), Value::TRUE)).into_iter().collect();
            properties.insert(layer.identifier.clone(), Value::number(value as f64));
            self.scene.add_art(Art { frames: Vec::new(), properties })
        })
    }

    /// Points count cells of `grid`, from `offset`.
    fn fields(&self, fields: &[FieldInstance], grid: Pair, offset: Pair) -> Properties {
        let mut all = Properties::new();
        for FieldInstance { identifier: name, field_instance_type: kind, value, .. } in fields {
            let Some(value) = value else { continue };
            let items = each(value).zip(0..).map(|(item, at)| (format!("{name}.{at}"), item));
            for (name, json) in items.chain([(name.clone(), value)]) {
                let value = match json {
                    Json::Bool(flag) => Some(Value::number(*flag)),
                    Json::Number(number) => number.as_f64().map(Value::number),
                    Json::String(text) if matches!(&kind[..], "Color" | "Array<Color>") => {
                        color::parse(text).map(Value::color)
                    }
                    Json::String(text) => Some(Value::Text(text.clone())),
                    Json::Array(items) => Some(Value::number(items.len() as u32)),
                    _ if json["entityIid"].is_string() => self.reference(json),
                    _ => (json["cx"].as_f64().zip(json["cy"].as_f64()))
                        .map(|(x, y)| Value::Point(sum(product([x, y].map(pixel), grid), offset))),
                };
                all.extend(value.map(|value| (name, value)));
            }
        }
        all
    }

    /// An entity's number or, if it is in another level, that level's name.
    fn reference(&self, json: &Json) -> Option<Value> {
        if let Some(id) = self.ids.get(json["entityIid"].as_str()?) {
            return Some(Value::number(*id));
        }
        let level = levels(self.project).find(|level| level["iid"] == json["levelIid"])?;
        Some(Value::Text(level["identifier"].as_str()?.into()))
    }
}
