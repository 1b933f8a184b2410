//! The example scenes that are built into the program, looked up by name.

use glam::DVec3;
use include_dir::{Dir, include_dir};

use crate::scene::{SceneFile, Text};

static SCENES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/scenes");

pub const DEFAULT_EXAMPLE: &str = "lagoon";
/// This example is made from the lagoon rather than stored, so that the two cannot drift apart.
const FAR_LAGOON: &str = "lagoon_100_km";

pub fn example_names() -> Vec<&'static str> {
    let mut names: Vec<&str> =
        SCENES.files().filter_map(|file| file.path().file_stem()?.to_str()).chain([FAR_LAGOON]).collect();
    names.sort_by_key(|name| (*name != DEFAULT_EXAMPLE, *name));
    names
}

pub fn example(name: &str) -> Option<SceneFile> {
    if name == FAR_LAGOON {
        let lagoon = example(DEFAULT_EXAMPLE)?;
        let mut far = lagoon.scene.translated(DVec3::new(100_000.0, 0.0, 0.0)).expect("100 km is within the world");
        far.name = "Lagoon, 100 km out".to_owned();
        return Some(lagoon.patched_to(&far));
    }
    let content = SCENES.get_file(format!("{name}.toml"))?.contents_utf8()?;
    Some(SceneFile::parse(Text::new(name, content)).expect("the built-in scenes are valid"))
}
