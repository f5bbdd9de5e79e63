//! Tiled's objects and custom properties.

use move2vid_graphics::ObjectShape;
use tiled::{ObjectAlignment, ObjectShape as Drawn, PropertyValue};

use crate::assets::level::scene::{Object, Pair, Properties, Value, difference, pixel, sum};

/// Custom properties, and a true one for the `class` unless that is empty.
pub fn properties(from: &tiled::Properties, class: &str) -> Properties {
    let mut all = Properties::new();
    if !class.is_empty() {
        all.insert(class.into(), Value::TRUE);
    }
    from.iter().for_each(|(name, value)| add(&mut all, name.clone(), value));
    all
}

/// The members of a class and the items of a list become `name.member` and `name.0`.
fn add(all: &mut Properties, name: String, value: &PropertyValue) {
    let value = match value {
        PropertyValue::BoolValue(flag) => Value::number(*flag),
        PropertyValue::FloatValue(number) => Value::number(*number),
        PropertyValue::IntValue(number) => Value::number(*number),
        PropertyValue::ObjectValue(id) => Value::number(*id),
        PropertyValue::ColorValue(it) => Value::color([it.red, it.green, it.blue]),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
            Value::Text(text.clone())
        }
        PropertyValue::ListValue(items) => {
            items.iter().zip(0..).for_each(|(item, at)| add(all, format!("{name}.{at}"), item));
            Value::number(items.len() as u32)
        }
        PropertyValue::ClassValue { properties, .. } => {
            properties.iter().for_each(|(member, it)| add(all, format!("{name}.{member}"), it));
            Value::TRUE
        }
    };
    all.insert(name, value);
}

/// An object of a layer that is moved by `offset`.
pub fn object(from: &tiled::Object, offset: Pair) -> Object {
    let mut made = Object {
        id: from.id(),
        name: from.name.clone(),
        class: from.user_type.clone(),
        corner: sum([from.x, from.y].map(pixel), offset),
        rotation: pixel(from.rotation).rem_euclid(360) as i16,
        is_visible: from.visible,
        ..Object::default()
    };
    let mut outline = |points: &[(f32, f32)]| {
        made.points = points.iter().map(|it| sum([it.0, it.1].map(pixel), made.corner)).collect();
        [0.0; 2]
    };
    let (shape, size) = match &from.shape {
        Drawn::Rect { width, height } => (ObjectShape::Rectangle, [*width, *height]),
        Drawn::Ellipse { width, height } => (ObjectShape::Ellipse, [*width, *height]),
        Drawn::Capsule { width, height } => (ObjectShape::Capsule, [*width, *height]),
        Drawn::Point(..) => (ObjectShape::Point, [0.0; 2]),
        Drawn::Polygon { points } => (ObjectShape::Polygon, outline(points)),
        Drawn::Polyline { points } => (ObjectShape::Polyline, outline(points)),
        Drawn::Text { width, height, text, .. } => {
            made.properties.insert("text".into(), Value::Text(text.clone()));
            (ObjectShape::Text, [*width, *height])
        }
    };
    (made.shape, made.size) = (shape, size.map(pixel));
    if !made.points.is_empty() {
        let along = |axis: usize| made.points.iter().map(move |point| point[axis]);
        let corner = [0, 1].map(|axis| along(axis).min().unwrap_or_default());
        made.size = difference([0, 1].map(|axis| along(axis).max().unwrap_or_default()), corner);
        made.corner = corner;
    }
    if let Some(tile) = from.get_tile() {
        take_from_tile(&mut made, &tile);
    }
    made.properties.extend(properties(&from.properties, ""));
    made
}

/// A tile object inherits its tile's class and properties, and is placed by its alignment.
fn take_from_tile(object: &mut Object, tile: &tiled::ObjectTile) {
    let set = tile.get_tileset();
    (object.shape, object.flips) = (ObjectShape::Tile, [tile.flip_h, tile.flip_v]);
    if let Some(own) = tile.get_tile() {
        object.properties = properties(&own.properties, "");
        if object.class.is_empty() {
            object.class.clone_from(&own.user_type);
        }
    }
    if object.size == [0, 0] {
        object.size = [set.tile_width, set.tile_height].map(i64::from);
    }
    let halves = match set.object_alignment {
        ObjectAlignment::TopLeft => [0, 0],
        ObjectAlignment::Top => [1, 0],
        ObjectAlignment::TopRight => [2, 0],
        ObjectAlignment::Left => [0, 1],
        ObjectAlignment::Center => [1, 1],
        ObjectAlignment::Right => [2, 1],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0, 2],
        ObjectAlignment::Bottom => [1, 2],
        ObjectAlignment::BottomRight => [2, 2],
    };
    let anchor = [0, 1].map(|axis| object.size[axis] * halves[axis] / 2);
    let offset = [set.offset_x, set.offset_y].map(i64::from);
    object.corner = sum(difference(object.corner, anchor), offset);
}
