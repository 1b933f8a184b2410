//! Where the exported files lie in a Godot project, and the nodes in its scene.

use crate::scene::{Collection, ObjectId, Scene};

pub const PROJECT_FILE: &str = "project.godot";
pub const MAIN_SCENE: &str = "swimlab/main.tscn";
pub const TUNING: &str = "swimlab/tuning.tres";
/// The folder of the add-on.
pub const ADDON_FOLDER: &str = "addons/swimlab";
/// The folders of the other swimmers' tunings, of what swimlab has worked out, and of the copies of glTF files.
pub const TUNINGS: &str = "swimlab/tunings";
pub const BAKED: &str = "swimlab/baked";
pub const MODELS: &str = "swimlab/models";

pub const PLAYER_NODE: &str = "Swimmer";

/// The nodes that group the level's objects, each with the collections that it holds.
pub const GROUPS: [(&str, &[Collection]); 8] = [
    ("Solids", &[Collection::Solids, Collection::Terrain]),
    ("Water", &[Collection::Water, Collection::Volumes, Collection::Exclusions]),
    ("Ladders", &[Collection::Ladders]),
    ("Props", &[Collection::Props]),
    ("Ropes", &[Collection::Ropes]),
    ("Course", &[Collection::Gates]),
    ("Triggers", &[Collection::Triggers]),
    ("Swimmers", &[Collection::Swimmers]),
];

/// `name` as a node or a file can have it. Other characters become their codes, so that two names stay apart.
pub fn plain_name(name: &str) -> String {
    let mut plain = String::new();
    for character in name.chars() {
        if character.is_alphanumeric() || "_- ".contains(character) {
            plain.push(character);
        } else {
            plain += &format!("_{:x}_", u32::from(character));
        }
    }
    plain
}

fn group_of(collection: Collection) -> Option<(&'static str, &'static [Collection])> {
    GROUPS.into_iter().find(|(_, members)| members.contains(&collection))
}

pub fn node_name(scene: &Scene, id: &ObjectId) -> String {
    let Some((_, members)) = group_of(id.collection) else { return PLAYER_NODE.to_owned() };
    let name = if id.collection == Collection::Terrain { "Terrain" } else { &id.name };
    let mut earlier = members.iter().take_while(|member| **member != id.collection);
    if earlier.any(|member| scene.contains(&ObjectId::new(*member, name))) {
        return format!("{} ({})", plain_name(name), id.collection.name());
    }
    plain_name(name)
}

/// The path of an object's node from the root.
pub fn node_path(scene: &Scene, id: &ObjectId) -> String {
    match group_of(id.collection) {
        Some((group, _)) => format!("{group}/{}", node_name(scene, id)),
        None => node_name(scene, id),
    }
}
