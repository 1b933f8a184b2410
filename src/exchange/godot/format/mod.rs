//! Godot's scenes and resources as data, their text (`.tscn` and `.tres`), and the differences between two of them.

mod diff;
mod tree;
mod variant;
mod writer;

pub use diff::{PropertyChange, diff};
pub use tree::Node;
pub use variant::{Resource, Variant, quoted};
pub use writer::{SceneText, resource_text, scene_text};
