mod bot;
mod characters;
mod edits;
mod extremes;
mod floating;
mod moments;
mod scripts;

use glam::DVec3;

use crate::property::{Edit, Value};
use crate::scene::{SceneFile, Text};

const EVERY_TABLE: &str = include_str!("../../../tests/format_1/scene.toml");

fn parse(text: &str) -> anyhow::Result<SceneFile> {
    SceneFile::parse(Text::new("test", text))
}

/// The scene of every table, with a character that wades off the terrain into waves and props.
fn busy_scene() -> SceneFile {
    let file = parse(EVERY_TABLE).unwrap();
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
