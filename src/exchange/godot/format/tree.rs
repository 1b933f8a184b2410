//! The nodes and resources of a Godot scene.

use glam::DVec3;

use super::Variant;
use crate::exchange::godot::paths::FOLDER;

/// Properties in the order in which Godot sets them, so a script comes before its own.
pub type Properties = Vec<(String, Variant)>;

/// The add-on's script of this `name`, such as `water/swim_water`.
pub fn script(name: &str) -> Variant {
    Variant::File("Script", format!("{FOLDER}/{name}.gd"))
}

#[derive(Clone, PartialEq)]
pub struct Resource {
    pub kind: &'static str,
    pub properties: Properties,
}

impl Resource {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, properties: Vec::new() }
    }

    pub fn scripted(name: &str) -> Self {
        Self::new("Resource").with("script", script(name))
    }

    /// An image in this `format`, such as `RGBAFloat`, whose `pixels` run row by row.
    pub fn image(format: &str, width: usize, height: usize, pixels: &[u8]) -> Self {
        let data = [
            ("data", Variant::Literal(format!("PackedByteArray(\"{}\")", base64::encode(pixels)))),
            ("format", format.into()),
            ("height", height.into()),
            ("mipmaps", false.into()),
            ("width", width.into()),
        ];
        let data = data.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Self::new("Image").with("data", Variant::Dictionary(data))
    }

    pub fn with(mut self, key: &str, value: impl Into<Variant>) -> Self {
        self.properties.push((key.to_owned(), value.into()));
        self
    }
}

#[derive(Clone, PartialEq)]
pub enum NodeKind {
    Type(&'static str),
    /// An instance of the scene at this path in the project.
    Instance(String),
}

#[derive(Clone, PartialEq)]
pub struct Node {
    pub name: String,
    pub kind: NodeKind,
    pub properties: Properties,
    pub children: Vec<Node>,
}

impl Node {
    pub fn new(name: &str, kind: &'static str) -> Self {
        Self { name: name.to_owned(), kind: NodeKind::Type(kind), properties: Vec::new(), children: Vec::new() }
    }

    pub fn instance(name: &str, scene: String) -> Self {
        Self { kind: NodeKind::Instance(scene), ..Self::new(name, "") }
    }

    pub fn with(mut self, key: &str, value: impl Into<Variant>) -> Self {
        self.properties.push((key.to_owned(), value.into()));
        self
    }

    pub fn script(self, name: &str) -> Self {
        self.with("script", script(name))
    }

    /// Godot saves a node's position, rotation and scale as its transform, and a merge must find them under that key.
    pub fn placed(self, position: DVec3, rotation: DVec3) -> Self {
        self.with("transform", Variant::Transform { position, rotation, scale: 1.0 })
    }

    pub fn child(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }
}
