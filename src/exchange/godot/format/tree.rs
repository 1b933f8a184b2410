//! The nodes of a Godot scene.

use glam::DVec3;

use super::variant::{Properties, Variant, script};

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
