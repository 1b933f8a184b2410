//! The node that plays the timeline's input and prints each tick, when the game is run with `--trace`.

use crate::exchange::godot::format::{Node, Variant};
use crate::exchange::godot::paths::PLAYER_NODE;
use crate::exchange::godot::steps::input_values;
use crate::scene::{Command, Scene};

pub fn node(scene: &Scene) -> Node {
    let mut entries = Vec::new();
    for entry in scene.timeline.entries() {
        for command in &entry.commands {
            let mut values = match command {
                Command::Respawn => vec![("respawn", true.into())],
                Command::Input(change) => input_values(change),
                _ => continue,
            };
            values.push(("at", entry.at.into()));
            entries.push(Variant::Dictionary(values.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()));
        }
    }
    Node::new("Trace", "Node")
        .script("demo/swim_trace")
        .with("character", Variant::Link(PLAYER_NODE.to_owned()))
        .with("player", Variant::Link(format!("{PLAYER_NODE}/Player")))
        .with("recorder", Variant::Link(format!("{PLAYER_NODE}/Recorder")))
        .with("timeline", Variant::Dictionaries(entries))
}
