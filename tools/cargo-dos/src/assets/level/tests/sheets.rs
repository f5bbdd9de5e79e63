//! Merging layers into the tiles of a sheet.

use serde_json::json;

use super::{Folder, Loaded, PAPER, assert_refused, color, dot, layer, row_of, tmx, word};

fn animated(id: u32, frames: [(u32, u32); 2]) -> String {
    let frames = frames.map(|(id, time)| format!("<frame tileid='{id}' duration='{time}'/>"));
    format!("<tile id='{id}'><animation>{}</animation></tile>", frames.concat())
}

#[test]
fn levels_share_their_equal_tiles() {
    let folder = Folder::new();
    folder.write("a", tmx([2, 1], "", &layer("", &[1, 2])));
    folder.write("b", tmx([2, 1], "", &(layer("", &[1, 1]) + &layer("", &[3, 2]))));
    let versions = folder.convert(json!({}), &[json!({ "from": "a" }), json!({ "from": "b" })]);
    let [sheet, a, b] = &versions.unwrap()[..] else { panic!("one version of each") };
    assert_eq!(Loaded::new(sheet, a).shown(0), row_of(&[0, 1]));
    assert_eq!(Loaded::new(sheet, b).shown(0), row_of(&[2, 1]));
    assert_eq!((sheet.width, sheet.height, sheet.pixels.len()), (2, 6, 12));
}

#[test]
fn stacked_animations_keep_their_own_times() {
    let tiles = animated(0, [(0, 30), (1, 10)]) + &animated(3, [(3, 50), (2, 10)]);
    let map = tmx([1, 1], &tiles, &(layer("", &[1]) + &layer("", &[4])));
    let level = Folder::new().level(map).unwrap();
    for time in (0..250).step_by(5) {
        let mut expected = row_of(&[u32::from(time % 40 >= 30)]);
        expected[0][0] = color(6, 0);
        assert_eq!(level.shown(time), if time % 60 >= 50 { row_of(&[2]) } else { expected });
    }
}

#[test]
fn a_cell_has_the_properties_of_all_its_tiles_and_layers() {
    let tiles = "<tile id='1' type='ice'/><tile id='2' type='door'/>
                 <tile id='3'><properties><property name='removable' type='bool' value='true'/></properties></tile>";
    let body = layer("", &[1, 2, 2]) + &layer("visible='0' class='solid'", &[1, 1, 0]);
    let level = Folder::new().level(tmx([3, 1], tiles, &(body + &layer("", &[0, 0, 4])))).unwrap();
    assert_eq!(level.properties(), ["solid", "ice solid", "ice removable"]);
    let beneath = word(&level.sheet.notes, 20 + 4 * level.map(0)[4]);
    assert_eq!(level.pixel(beneath, [0, 0], 0).unwrap().0, dot(1, 0, 0));
    let door = level.tile_count() - 1;
    assert_eq!(level.pixel(door, [0, 0], 0).unwrap().0, dot(2, 0, 0), "a class names its tile");
}

#[test]
fn a_front_layer_gives_its_cells_its_shape() {
    let folder = Folder::new();
    folder.write("map", tmx([2, 1], "", &(layer("", &[1, 1]) + &layer("name='ivy'", &[0, 4]))));
    let versions = folder.convert(json!({}), &[json!({ "from": "map", "front": "ivy" })]).unwrap();
    let level = Loaded::new(&versions[0], &versions[1]);
    let [_, _, plain, ivy] = level.map(0)[..] else { panic!("two cells") };
    assert_eq!([plain, ivy].map(|it| level.behavior(it).0), [false, true]);
    let top = [0, 1].map(|x| level.pixel(ivy, [x, 0], 0).unwrap());
    assert_eq!(top, [(color(6, 0), true), (dot(0, 1, 0), false)]);
    let misnamed = folder.convert(json!({}), &[json!({ "from": "map", "front": ["vine"] })]);
    assert_refused(misnamed, "`front` names \"vine\"");
}

#[test]
fn a_parallax_layer_is_a_map_of_its_own_unless_that_is_turned_off() {
    let (folder, body) = (Folder::new(), layer("parallaxx='0.5'", &[1, 0]) + &layer("", &[0, 4]));
    let level = folder.level(tmx([2, 1], "", &body)).unwrap();
    assert_eq!((&level.header()[4..], &level.map(0)[..2]), (&[2, 1][..], &[128, 256][..]));
    assert_eq!(level.map(1)[..3], [256, 256, 0xFFFF]);
    assert_eq!(level.shown(0)[0], [dot(0, 0, 0), dot(0, 1, 0), color(6, 0), PAPER]);

    let versions =
        folder.convert(json!({}), &[json!({ "from": "map", "parallax": false })]).unwrap();
    let flat = Loaded::new(&versions[0], &versions[1]);
    assert_eq!((flat.header()[4], flat.shown(0)), (1, level.shown(0)));
}

#[test]
fn each_depth_takes_its_own_picture_from_a_file_or_a_folder() {
    let folder = Folder::new();
    folder.draw("ega.png", [8, 2], |x, _| Some(if x < 2 { [0, 0, 0xAA] } else { [0xAA, 0, 0] }));
    folder.draw("cga/tiles.png", [8, 2], |x, _| Some([if x == 0 { 0xFF } else { 0 }; 3]));
    folder.write("map", tmx([2, 1], "", &layer("", &[1, 2])));
    let mut sheet = json!({ "colors256": "fit", "colors16": "ega", "colors4": "cga-red",
                            "from16": "ega.png", "from4": "cga" });
    let level = [json!({ "from": "map" })];
    let versions = folder.convert(sheet.clone(), &level).unwrap();
    assert_eq!(Loaded::new(&versions[0], &versions[3]).shown(0), row_of(&[0, 1]));
    assert_eq!(versions[1].pixels, [0x11, 0x11, 0x44, 0x44]);
    assert_eq!(versions[2].pixels, [0xC0, 0xC0, 0, 0]);

    folder.draw("small.png", [2, 2], |_, _| None);
    sheet["from16"] = "small.png".into();
    assert_refused(folder.convert(sheet, &level), "small.png must have the size of");
}

#[test]
fn levels_of_different_grids_need_a_cell() {
    let (folder, map) = (Folder::new(), tmx([2, 1], "", &layer("", &[1, 2])));
    folder.write("a", &map).write("b", map.replacen("tilewidth=\"2\"", "tilewidth='4'", 1));
    let levels = [json!({ "from": "a" }), json!({ "from": "b" })];
    assert_refused(
        folder.convert(json!({}), &levels),
        "its tiles are 4x2, but those of A2 are 2x2",
    );
    let versions = folder.convert(json!({ "cell": [4, 1] }), &levels).unwrap();
    let level = Loaded::new(&versions[0], &versions[1]);
    assert_eq!((&level.header()[..4], level.shown(0)), (&[1, 2, 4, 1][..], row_of(&[0, 1])));
}
