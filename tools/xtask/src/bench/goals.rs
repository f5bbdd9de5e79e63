//! What each case is held against, in cycles.

use cargo_dos::Cpu;

#[derive(Clone, Copy, Default)]
pub struct Goal {
    /// Allegro 4.2.2, measured the same way.
    pub allegro: Option<u32>,
    pub target: Option<u32>,
}

/// The build, the case, the route, Allegro and the target.
const GOALS: [(Cpu, &str, &str, Option<u32>, u32); 41] = [
    (Cpu::I386, "move", "standard", Some(24_628), 21_000),
    (Cpu::I386, "move", "tweaked", Some(190_762), 120_000),
    (Cpu::I386, "move-split", "tweaked", None, 26_000),
    (Cpu::I386, "move", "banked", None, 100_000),
    (Cpu::I386, "move", "linear", None, 99_000),
    (Cpu::I8086, "move", "standard", None, 42_000),
    (Cpu::I8086, "move", "pcjr", None, 22_000),
    (Cpu::I386, "clear", "standard", Some(24_288), 20_500),
    (Cpu::I386, "pixel", "standard", Some(42), 25),
    (Cpu::I386, "line", "standard", Some(4620), 1800),
    (Cpu::I386, "rect", "standard", Some(4474), 1900),
    (Cpu::I386, "circle", "standard", Some(7770), 4600),
    (Cpu::I386, "triangle", "standard", Some(60_706), 14_000),
    (Cpu::I386, "sprite-masked", "standard", Some(3699), 2900),
    (Cpu::I386, "sprite-rle", "standard", Some(1636), 1200),
    (Cpu::I386, "sprite-compiled", "standard", Some(444), 350),
    (Cpu::I386, "text", "standard", Some(31_795), 8000),
    (Cpu::I386, "gouraud", "standard", Some(102_534), 50_000),
    (Cpu::I386, "texture", "standard", Some(224_573), 105_000),
    (Cpu::I386, "perspective", "standard", Some(363_208), 175_000),
    (Cpu::I386, "mix-mono", "standard", Some(258_000), 70_000),
    (Cpu::I386, "mix-stereo", "standard", Some(275_000), 85_000),
    (Cpu::I386, "mix-smooth", "standard", None, 208_000),
    (Cpu::I386, "scene", "standard", None, 50_000),
    (Cpu::I386, "scene", "tweaked", None, 80_000),
    (Cpu::I386, "scene", "banked", None, 60_000),
    (Cpu::I8086, "square", "pcjr", None, 300),
    (Cpu::I8086, "icons", "pcjr", None, 843),
    (Cpu::I8086, "stage", "planar", None, 5000),
    (Cpu::I8086, "stage-any", "planar", None, 5000),
    (Cpu::I8086, "stage", "tweaked", None, 5000),
    (Cpu::I8086, "stage-any", "tweaked", None, 5000),
    (Cpu::I8086, "stage", "cga", None, 10_000),
    (Cpu::I8086, "stage-any", "cga", None, 10_000),
    (Cpu::I8086, "stage", "pcjr", None, 10_000),
    (Cpu::I8086, "stage-any", "pcjr", None, 10_000),
    (Cpu::I8086, "stage", "tandy", None, 10_000),
    (Cpu::I8086, "stage-any", "tandy", None, 10_000),
    (Cpu::I386, "stage", "tweaked", None, 25_000),
    (Cpu::I386, "stage-any", "tweaked", None, 25_000),
    (Cpu::I386, "stage", "standard", None, 130_000),
];

pub fn find(cpu: Cpu, [case, _, route]: &[String; 3]) -> Goal {
    let goal = GOALS.iter().find(|goal| (goal.0, goal.1, goal.2) == (cpu, case, route));
    goal.map_or(Goal::default(), |&(.., allegro, target)| Goal { allegro, target: Some(target) })
}
