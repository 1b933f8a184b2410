mod bot;
mod characters;
mod contacts;
mod edits;
mod extremes;
mod floating;
mod moments;
mod scripts;

use glam::DVec3;

use crate::property::{Edit, Value};
use crate::scene::{SceneFile, Text};

const EVERY_TABLE: &str = include_str!("../../../tests/format_1/scene.toml");

/// The tables that came after format 1.
const MECHANICS: &str = "
[solids.lift]
position = [3, -1, 1]
motion = { path = [[0, -1, 1]], speed = 4, spin = [0, 20, 0] }

[ropes.tether]
prop = 'slab'
anchor = [0, -3, 2]

[swimmers.rival]
position = [1, -1, 0]
behavior = 'chase'
path = [[5, -1, 5]]
touch = [{ refill = ['breath'] }]

[triggers.lever]
position = [0, 0, 1]
size = [3, 3, 3]
enter = [{ set = { 'solids.lift.motion.speed' = 1, 'solids.lift.position' = [3, -2, 1] }, over = 2 }]
";

fn parse(text: &str) -> anyhow::Result<SceneFile> {
    SceneFile::parse(Text::new("test", text))
}

/// The scene of every table, with a character that wades off the terrain into waves and props.
fn busy_scene() -> SceneFile {
    let file = parse(&format!("{EVERY_TABLE}{MECHANICS}")).unwrap();
    let mut scene = file.scene.clone();
    let waves = scene.value(&"water.lake.waves".into()).unwrap();
    let edits = [
        Edit::set("water.sea.waves", waves),
        Edit::set("terrain", Value::table([("position", DVec3::new(0.0, 3.0, -49.0).into())])),
        Edit::set("character.position", DVec3::new(0.0, -1.0, 0.8)),
        Edit::set("props.slab.position", DVec3::new(0.5, 0.0, 2.2)),
        Edit::set("volumes.jet.position", DVec3::ZERO),
    ];
    scene.apply(&edits).unwrap();
    file.patched_to(&scene)
}
