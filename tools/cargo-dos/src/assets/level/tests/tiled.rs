//! Tiled's formats.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use super::{Folder, PAPER, assert_refused, color, dot, layer, row_of, tmx};
use crate::assets::level::scene::Value;

#[test]
fn every_encoding_gives_the_same_cells_in_xml_and_json() {
    let (folder, bytes) = (Folder::new(), [3_u32, 1, 2].map(u32::to_le_bytes).concat());
    let mut zlib = ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let packed = [
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
        ("", bytes),
    ];
    let xml = |data: &str| tmx([3, 1], "", &format!("<layer width='3' height='1'>{data}</layer>"));
    let json = |mut layer: serde_json::Value| {
        (layer["type"], layer["width"], layer["height"]) = ("tilelayer".into(), 3.into(), 1.into());
        let set = json!({ "firstgid": 1, "image": "tiles.png", "tilewidth": 2, "tileheight": 2 });
        json!({ "width": 3, "height": 1, "tilewidth": 2, "tileheight": 2.0, "infinite": false,
                "layers": [layer], "tilesets": [set] })
        .to_string()
    };
    let mut files = vec![
        xml("<data encoding='csv'>\r\n3,1,\r\n2\r\n</data>"),
        xml("<data><tile gid='3'/><tile gid='1'/><tile gid='2'/></data>"),
        format!("\u{FEFF}{}", json(json!({ "data": [3, 1, 2] }))),
    ];
    for (method, bytes) in packed {
        let text = BASE64_STANDARD.encode(bytes);
        files.push(xml(&format!(
            "<data encoding='base64' compression='{method}'>\n {text}\n</data>"
        )));
        files.push(json(json!({ "encoding": "base64", "compression": method, "data": text })));
    }
    for file in files {
        assert_eq!(folder.level(&file).unwrap().shown(0), row_of(&[2, 0, 1]), "{file}");
    }
}

#[test]
fn all_eight_flips_show_as_in_tiled_from_two_tiles() {
    let gids: Vec<_> = (0..8).map(|flags| flags << 29 | 1).collect();
    let level = Folder::new().level(tmx([8, 1], "", &layer("", &gids))).unwrap();
    // The corners in reading order, for: plain, diagonal, vertical, both, and then each mirrored.
    let corners = ["0123", "0213", "2301", "1302", "1032", "2031", "3210", "3120"];
    let row = |y: usize| {
        let digits = corners.iter().flat_map(|it| it[2 * y..][..2].bytes().map(u32::from));
        digits.map(|digit| dot(0, digit & 1, digit >> 1 & 1)).collect::<Vec<_>>()
    };
    assert_eq!((level.shown(0), level.tile_count()), (vec![row(0), row(1)], 2));
}

#[test]
fn sets_may_be_external_spaced_or_collections_of_large_pictures() {
    let folder = Folder::new();
    folder.draw("sets/spaced.png", [8, 4], |x, y| Some([x as u8, y as u8, 200]));
    folder.draw("sets/tree.png", [4, 2], |x, y| Some([x as u8, y as u8, 100]));
    let spaced = json!({ "image": "spaced.png", "tilewidth": 2, "tileheight": 2, "margin": 1,
                         "spacing": 2, "transparentcolor": "#0501c8" });
    folder.write("sets/spaced.tsj", spaced).write(
        "sets/trees.tsx",
        r"<tileset tilewidth='4' tileheight='2'><tile id='7'><image source='..\sets\tree.png'/></tile></tileset>",
    );
    let sets = "<tileset firstgid='10' source='sets/spaced.tsj'/><tileset firstgid='20' source='sets/trees.tsx'/>";
    let map = tmx([3, 1], "", &(sets.to_owned() + &layer("", &[11, 27, 0])));
    let trees = |y| (0..4).map(move |x| [x, y, 100]);
    let rows = [[PAPER, [6, 1, 200]], [[5, 2, 200], [6, 2, 200]]].into_iter().zip(0..);
    let rows: Vec<Vec<_>> = rows.map(|(it, y)| it.into_iter().chain(trees(y)).collect()).collect();
    assert_eq!(folder.level(map).unwrap().shown(0), rows);

    let records = folder.records(&json!({}), &[json!({ "from": "map" })]).unwrap();
    let inputs = crate::assets::read_inputs(&records).unwrap();
    let names: Vec<_> = inputs.keys().map(|it| it.strip_prefix(folder.path()).unwrap()).collect();
    let linked = ["map", "sets/spaced.png", "sets/spaced.tsj", "sets/tree.png", "sets/trees.tsx"];
    assert_eq!(names, linked.map(std::path::Path::new), "a change to any of these converts again");
}

#[test]
fn groups_pass_on_their_offset_opacity_and_visibility() {
    let (ground, above) = (layer("", &[1, 1]), layer("offsetx='0.6'", &[4, 0]));
    let body = format!(
        "{ground}<group offsety='1' opacity='0.5'>{above}</group><group visible='0'>{}</group>",
        layer("", &[2, 2])
    );
    let mut expected = row_of(&[0, 0]);
    expected[1][1] = [0, 1, 2].map(|at| dot(0, 1, 1)[at] / 2 + color(6, 0)[at] / 2);
    assert_eq!(Folder::new().level(tmx([2, 1], "", &body)).unwrap().shown(0), expected);
}

#[test]
fn an_image_layer_repeats() {
    let folder = Folder::new();
    folder.draw("sky.png", [3, 1], |x, _| Some([x as u8, 0, 99]));
    let body = "<imagelayer offsetx='1' repeatx='1'><image source='sky.png'/></imagelayer>";
    let sky = [2, 0, 1, 2, 0, 1].map(|x| [x, 0, 99]);
    assert_eq!(folder.level(tmx([3, 1], "", body)).unwrap().shown(0), [sky, [PAPER; 6]]);
}

#[test]
fn tile_objects_are_painted_from_the_top_down_in_a_layer_of_scenery() {
    let body =
        "<objectgroup><properties><property name='scenery' type='bool' value='true'/></properties>
                  <object gid='4' x='1' y='3' width='2' height='2'/>
                  <object gid='2' x='0' y='2' width='4' height='2'/></objectgroup>";
    let stretched = |y| [0, 0, 1, 1].map(|x| dot(1, x, y));
    let mut expected = [stretched(0), stretched(1)];
    expected[1][1] = color(6, 0);
    assert_eq!(Folder::new().level(tmx([2, 1], "", body)).unwrap().shown(0), expected);
}

#[test]
fn an_infinite_map_starts_at_its_first_tile() {
    let body = "<layer width='9' height='9'><data encoding='csv'>
                  <chunk x='-2' y='-5' width='2' height='1'>0,2</chunk>
                  <chunk x='0' y='-5' width='2' height='1'>3,0</chunk></data></layer>
                <objectgroup><object id='1' x='1' y='-9'/></objectgroup>";
    let (folder, map) = (Folder::new(), tmx([9, 9], "", body).replace("<map", "<map infinite='1'"));
    assert_eq!(folder.level(&map).unwrap().shown(0), row_of(&[1, 2]));
    assert_eq!(folder.scene(map).objects[0].corner, [3, 1]);
}

#[test]
fn objects_have_their_templates_tiles_and_properties_in_xml_and_json() {
    let folder = Folder::new();
    let template = json!({ "type": "template", "object": { "type": "bat", "width": 4, "height": 6,
        "properties": [{ "name": "speed", "type": "float", "value": 1.5 }] } });
    folder.write("bat.tj", template);
    let xml = tmx(
        [1, 1],
        "<tile id='1' class='coin'><properties><property name='worth' type='int' value='5'/></properties></tile>",
        "<objectgroup name='things' offsetx='10'>
           <object id='1' template='bat.tj' x='1' y='2'><properties>
             <property name='tint' type='color' value=''/>
             <property name='say'>a&lt;\n\"b\"</property>
             <property name='home' type='class'><properties>
               <property name='safe' type='bool' value='true'/></properties></property>
           </properties></object>
           <object id='2' gid='2147483650' x='0' y='8' width='2' height='2'/>
           <object id='3' name='path' x='5' y='5'><polyline points='0,0 -2,3.4'/></object>
         </objectgroup>",
    );
    let json = json!({ "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
        "tilesets": [{ "firstgid": 1, "image": "tiles.png", "tilewidth": 2, "tileheight": 2, "tiles":
            [{ "id": 1, "type": "coin", "properties": [{ "name": "worth", "type": "int", "value": 5 }] }] }],
        "layers": [{ "type": "objectgroup", "name": "things", "offsetx": 10, "objects": [
            { "id": 1, "template": "bat.tj", "x": 1, "y": 2, "properties": [
                { "name": "tint", "type": "color", "value": "" },
                { "name": "say", "type": "string", "value": "a<\n\"b\"" },
                { "name": "home", "type": "class", "value": { "safe": true } }] },
            { "id": 2, "gid": 2147483650_u32, "x": 0, "y": 8, "width": 2, "height": 2 },
            { "id": 3, "name": "path", "x": 5, "y": 5,
              "polyline": [{ "x": 0, "y": 0 }, { "x": -2, "y": 3.4 }] }] }] });
    let objects = folder.scene(xml).objects;
    assert_eq!(objects, folder.scene(json).objects);

    let [bat, coin, path] = &objects[..] else { panic!("{objects:?}") };
    assert_eq!(
        (&*bat.class, &*bat.layer, bat.corner, bat.size),
        ("bat", "things", [11, 2], [4, 6])
    );
    assert_eq!(Vec::from_iter(bat.properties.keys()), ["home", "home.safe", "say", "speed"]);
    assert_eq!(bat.properties["speed"], Value::Number { whole: 2, fixed: 0x18000 });
    assert_eq!(bat.properties["say"], Value::Text("a<\n\"b\"".into()));
    assert_eq!((&*coin.class, coin.corner, coin.flips), ("coin", [10, 6], [true, false]));
    assert_eq!(
        (coin.shape, &coin.properties["worth"]),
        (move2vid_graphics::ObjectShape::Tile, &Value::number(5))
    );
    assert_eq!(
        (path.corner, path.size, &path.points[..]),
        ([13, 5], [2, 3], &[[15, 5], [13, 8]][..])
    );
}

#[test]
fn what_cannot_be_shown_is_refused_by_name() {
    let (folder, good) = (Folder::new(), tmx([2, 1], "", &layer("name='a'", &[1, 2])));
    for (from, to, cause) in [
        ("orthogonal", "isometric", "map: this map is isometric"),
        ("orthogonal", "hexagonal", "this map is hexagonal"),
        ("name='a'", "name='a' mode='multiply'", "layer \"a\": its blend mode, multiply,"),
        ("1,2", "1", "a layer has fewer tiles"),
        ("1,2", "1,9", "layer \"a\": the cell at 1, 0: the tile set \"set\" has no tile 8"),
        ("\"csv\"", "'base64' compression='lzma'", "base64 lzma, is unknown"),
        ("tiles.png", "gone.png", "gone.png: No such file"),
        ("<layer", "<tileset firstgid='9' source='gone.tsx'/><layer", "gone.tsx: No such file"),
        ("</map>", "", "its XML is damaged"),
        (
            "width=\"2\" height=\"1\" t",
            "width='5000' height='1' t",
            "5000x1 cells are more than 4096",
        ),
        (&good, "<tileset/>", "this is a tile set, not a map"),
        (&good, "{}", "this is not a Tiled or LDtk map"),
        (&good, "", "the file is empty"),
    ] {
        assert_refused(folder.level(good.replace(from, to)), cause);
    }
}
