//! LDtk's format.

use serde_json::{Value as Json, json};

use super::{Folder, PAPER, assert_refused, color, dot};
use crate::assets::level::scene::Value;

fn layer(name: &str, uid: u32, own: Json) -> Json {
    let mut layer = json!({ "__identifier": name, "__type": "", "__cWid": 2, "__cHei": 1,
        "__gridSize": 2, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
        "__tilesetDefUid": 9, "iid": name, "levelId": 0, "layerDefUid": uid, "pxOffsetX": 0,
        "pxOffsetY": 0, "visible": true, "optionalRules": [], "seed": 0, "intGridCsv": [],
        "autoLayerTiles": [], "gridTiles": [], "entityInstances": [] });
    layer.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
    layer
}

fn level(name: &str) -> Json {
    let tile =
        |x, id, flips| json!({ "px": [x, 0], "src": [2 * id, 0], "f": flips, "t": id, "d": [] });
    let field = |name, value| json!({ "__identifier": name, "__type": "", "__value": value, "defUid": 0, "realEditorValues": [] });
    let fields =
        [field("path", json!([{ "cx": 1, "cy": 3 }])), field("to", json!({ "entityIid": "e" }))];
    let bat = json!({ "__identifier": "Bat", "__grid": [0, 0], "__pivot": [0.5, 1], "__tags": ["foe"],
        "__smartColor": "", "iid": "e", "defUid": 0, "px": [3, 2], "width": 2, "height": 2,
        "fieldInstances": fields });
    let layers = [
        layer("Things", 1, json!({ "entityInstances": [bat] })),
        layer("Top", 2, json!({ "gridTiles": [tile(0, 3, 0), tile(2, 3, 0)] })),
        layer("Walls", 3, json!({ "autoLayerTiles": [tile(0, 1, 1)], "intGridCsv": [0, 7] })),
    ];
    json!({ "identifier": name, "iid": name, "uid": 0, "pxWid": 4, "pxHei": 2, "worldX": 0,
        "worldY": 0, "worldDepth": 0, "__bgColor": "#000009", "__smartColor": "", "__neighbours": [],
        "bgPivotX": 0, "bgPivotY": 0, "useAutoIdentifier": true, "fieldInstances": [],
        "layerInstances": layers })
}

fn project(levels: &[Json]) -> Json {
    let set = json!({ "uid": 9, "identifier": "Set", "relPath": "tiles.png", "__cWid": 4, "__cHei": 1,
        "pxWid": 8, "pxHei": 2, "tileGridSize": 2, "spacing": 0, "padding": 0, "tags": [],
        "savedSelections": [], "customData": [], "enumTags": [{ "enumValueId": "Ice", "tileIds": [1] }] });
    let walls = json!({ "uid": 3, "intGridValues": [{ "value": 7, "identifier": "rock" }] });
    json!({ "jsonVersion": "1.5.3", "defaultGridSize": 2, "levels": levels,
        "defs": { "tilesets": [set], "layers": [{ "uid": 1 }, { "uid": 2 }, walls] } })
}

#[test]
fn the_first_layer_is_on_top_and_int_grids_and_tags_are_properties() {
    let level = Folder::new().level(project(&[level("One")])).unwrap();
    let top = [color(6, 0), dot(1, 0, 0), color(6, 0), PAPER];
    assert_eq!(level.shown(0), [top, [dot(1, 1, 1), dot(1, 0, 1), PAPER, PAPER]]);
    assert_eq!(level.properties(), ["Ice", "Walls rock"]);
}

#[test]
fn entities_are_placed_by_their_pivots_and_keep_their_fields() {
    let bat = Folder::new().scene(project(&[level("One")])).objects.remove(0);
    assert_eq!((bat.id, &*bat.class, &*bat.layer, bat.corner), (1, "Bat", "Things", [2, 0]));
    assert_eq!(["foe", "path", "to"].map(|name| &bat.properties[name]), [&Value::number(1); 3]);
    assert_eq!(bat.properties["path.0"], Value::Point([2, 6]));
}

#[test]
fn a_level_is_chosen_by_name_and_may_have_its_own_file() {
    let (folder, apart) =
        (Folder::new(), json!({ "identifier": "Two", "externalRelPath": "l/2.ldtkl" }));
    folder.write("map", project(&[level("One"), apart])).write("l/2.ldtkl", level("Two"));
    let named = |name| json!({ "from": "map", "level": name });
    let versions = folder.convert(json!({}), &[named("One"), named("Two")]).unwrap();
    assert_eq!(versions[1].pixels, versions[2].pixels);
    assert_refused(
        folder.convert(json!({}), &[named("Six")]),
        r#"no level "Six", only ["One", "Two"]"#,
    );
    assert_refused(
        folder.convert(json!({}), &[json!({ "from": "map" })]),
        "`level` must name one of",
    );
}
