//! Tiled's JSON, as the XML that says the same. Most fields are attributes of the same name.

use serde_json::Value;

use super::document::Element;

/// A map, a tile set or a template.
pub fn root(json: &Value) -> Element {
    let name = match json["type"].as_str() {
        Some(name @ ("map" | "tileset" | "template")) => name,
        _ if json["layers"].is_array() => "map",
        _ if json.get("tilewidth").is_some() => "tileset",
        _ => "unknown",
    };
    element(name, json)
}

fn element(name: &str, json: &Value) -> Element {
    let mut made = Element::new(name);
    for (key, value) in json.as_object().into_iter().flatten() {
        // Only tiles and objects have their class as `type`.
        let is_kind = key == "type" && !matches!(name, "tile" | "object");
        if let Some(text) = scalar(value).filter(|_| !is_kind && key != "data") {
            made.set(key, text);
        }
    }
    let each = |key: &str| json[key].as_array().into_iter().flatten();
    // The tile sets must come before what refers to them.
    for (key, name) in [("tilesets", "tileset"), ("objects", "object")] {
        made.children.extend(each(key).map(|child| element(name, child)));
    }
    for key in ["tileset", "object", "tileoffset", "objectgroup"] {
        made.children.extend(json.get(key).map(|child| element(key, child)));
    }
    made.children.extend(each("layers").map(layer).chain(tiles(json)));
    if json["image"].is_string() {
        let mut image = Element::new("image");
        image.set("source", made.get("image"));
        if let Some(color) = json["transparentcolor"].as_str() {
            image.set("trans", color);
        }
        made.children.push(image);
    }
    if json["animation"].is_array() {
        made.children.push(parent("animation", each("animation").map(|it| element("frame", it))));
    }
    if name == "object" {
        made.children.extend(shape(json));
    }
    made.children.push(properties(&json["properties"]));
    made
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(flag) => Some(u8::from(*flag).to_string()),
        // This prints a whole number without a point, however the file spells it.
        Value::Number(number) => number.as_f64().map(|it| it.to_string()),
        _ => None,
    }
}

fn parent(name: &str, children: impl IntoIterator<Item = Element>) -> Element {
    Element { children: children.into_iter().collect(), ..Element::new(name) }
}

/// Before Tiled 1.2, tiles and their properties were tables, by ID.
fn tiles(json: &Value) -> Vec<Element> {
    if let Some(tiles) = json["tiles"].as_array() {
        return tiles.iter().map(|tile| element("tile", tile)).collect();
    }
    let ids = ["tiles", "tileproperties"].map(|key| json[key].as_object().into_iter().flatten());
    let tile = |(id, _): (&String, _)| {
        let mut tile = element("tile", &json["tiles"][id]);
        tile.set("id", id);
        tile.children.push(properties(&json["tileproperties"][id]));
        tile
    };
    ids.into_iter().flatten().map(tile).collect()
}

fn layer(json: &Value) -> Element {
    let name =
        json["type"].as_str().filter(|it| matches!(*it, "objectgroup" | "imagelayer" | "group"));
    if let Some(name) = name {
        return element(name, json);
    }
    let with_cells = |name, json: &Value| {
        let text = match &json["data"] {
            Value::Array(gids) => gids.iter().filter_map(scalar).collect::<Vec<_>>().join(","),
            other => scalar(other).unwrap_or_default(),
        };
        Element { text, children: Vec::new(), ..element(name, json) }
    };
    let (mut layer, mut data) = (element("layer", json), with_cells("data", json));
    let chunks = json["chunks"].as_array().into_iter().flatten();
    data.children.extend(chunks.map(|chunk| with_cells("chunk", chunk)));
    layer.children.push(data);
    layer
}

fn shape(json: &Value) -> Option<Element> {
    if let Some(name) = ["point", "ellipse", "capsule"].into_iter().find(|it| json[it] == true) {
        return Some(Element::new(name));
    }
    if let Some(text) = json["text"]["text"].as_str() {
        return Some(Element { text: text.into(), ..Element::new("text") });
    }
    ["polygon", "polyline"].into_iter().find_map(|name| {
        let points = json[name].as_array()?.iter().map(|it| format!("{},{}", it["x"], it["y"]));
        let mut shape = Element::new(name);
        shape.set("points", points.collect::<Vec<_>>().join(" "));
        Some(shape)
    })
}

/// The members of a class are a table without types, as all properties were before Tiled 1.2.
fn properties(json: &Value) -> Element {
    let listed = json.as_array().into_iter().flatten();
    let listed =
        listed.map(|it| (it["name"].as_str().unwrap_or_default(), &it["type"], &it["value"]));
    let members = json.as_object().into_iter().flatten();
    let members = members.map(|(name, value)| (name.as_str(), &Value::Null, value));
    let property = |(name, kind, value)| {
        let mut property = typed("property", kind, value);
        property.set("name", name);
        property
    };
    parent("properties", listed.chain(members).map(property))
}

fn typed(name: &str, kind: &Value, value: &Value) -> Element {
    let mut made = Element::new(name);
    let (kind, text) = match value {
        Value::Bool(flag) => ("bool", flag.to_string()),
        Value::Number(number) => {
            let text = scalar(value).unwrap_or_else(|| number.to_string());
            (if text.parse::<i32>().is_ok() { "int" } else { "float" }, text)
        }
        Value::Array(items) => {
            made.children.extend(items.iter().map(|it| typed("item", &it["type"], &it["value"])));
            ("list", String::new())
        }
        Value::Object(_) => {
            made.children.push(properties(value));
            ("class", String::new())
        }
        _ => (if kind == "color" { "color" } else { "string" }, scalar(value).unwrap_or_default()),
    };
    made.set("type", kind);
    made.set("value", text);
    made
}
