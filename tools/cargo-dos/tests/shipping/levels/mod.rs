//! What a program gets when it loads a level, on each CPU.

use std::fs;

use dosbox::Machine;

use crate::project::{Project, cga_colors, scratch, ships};

#[test]
#[ignore = "slow: run by ./x test --all"]
fn a_level_has_the_maps_tiles_objects_and_properties_and_follows_its_picture() {
    let project = Project::empty("tiled", "tiled", "");
    project.write("src/main.rs", include_str!("program.rs"));
    project.write("map.tmx", include_str!("map.tmx"));
    let (art, colors) = (ships(), cga_colors());
    art.save(project.folder.join("tiles.png")).unwrap();

    let pixel = |id: u32, x: u32, y: u32| {
        let [r, g, b, alpha] = art[(id % 6 * 3 + x, id / 6 * 2 + y)].0;
        colors.iter().position(|it| alpha > 0 && *it == [r, g, b]).map(|index| index as u8)
    };
    // The map's two rows, and then what is beneath the coin, the door, and the coin's shape.
    let expected = (0..9 * 6).map(|at| {
        let (x, y) = (at % 3, at / 9 % 2);
        let coin = pixel(7, x, 1 - y);
        let cells = [
            [coin.or(pixel(0, x, y)), pixel(3, 2 - x, y), None],
            [None, pixel(1, x, y), pixel(1, x, 1 - y)],
            [pixel(0, x, y), pixel(9, x, y), coin.and(Some(3))],
        ];
        cells[at as usize / 18][at as usize % 9 / 3].unwrap_or(0)
    });
    let mut exe = Vec::new();
    for cpu in ["386", "8086"] {
        exe = fs::read(project.make(&["build", "--cpu", cpu])).unwrap();
        let machine = Machine::new(scratch(&format!("tiled-{cpu}"))).set("cpu", "cputype", cpu);
        let run = machine.file("TILED.EXE", exe.clone()).command("TILED").run().unwrap();
        assert_eq!(run[0].exit_code, 0, "{}", run[0].screen.text);
        assert_eq!(run.file("PICTURE").unwrap(), expected.clone().collect::<Vec<_>>(), "{cpu}");
    }

    image::imageops::flip_vertical(&art).save(project.folder.join("tiles.png")).unwrap();
    assert!(fs::read(project.make(&["build", "--cpu", "8086"])).unwrap() != exe);
}
