//! `Variant`: the value of a property in Godot.

use glam::{DVec2, DVec3};

use super::Resource;
use crate::property::Color;

#[derive(Clone, PartialEq)]
pub enum Variant {
    /// A value in Godot's own syntax.
    Literal(String),
    /// The rotation is in degrees, and Godot turns in the same order as swimlab.
    Transform {
        position: DVec3,
        rotation: DVec3,
        scale: f64,
    },
    /// A node, by its path from the root.
    Link(String),
    /// A file of this type, by its path in the project.
    File(&'static str, String),
    Embedded(Resource),
    /// A resource that is written to a file of its own, at this path.
    Stored(String, Resource),
    /// An array of resources that have this script of the add-on.
    Resources(&'static str, Vec<Resource>),
    Array(Vec<Variant>),
    /// An array that is typed to hold dictionaries.
    Dictionaries(Vec<Variant>),
    Dictionary(Vec<(String, Variant)>),
    /// A value that matters only as the scene starts, so that no step has to change it.
    Initial(Box<Variant>),
}

/// Godot reads the escapes that JSON has.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(&text.replace('\0', " ")).expect("text serialises")
}

impl Variant {
    /// A packed array of this `kind`, such as `Vector3`, from the numbers of all its items.
    pub fn packed(kind: &str, numbers: impl IntoIterator<Item = f64>) -> Self {
        let numbers: Vec<String> = numbers.into_iter().map(|number| (number as f32).to_string()).collect();
        Self::Literal(format!("Packed{kind}Array({})", numbers.join(", ")))
    }

    /// A `StringName`.
    pub fn name(name: &str) -> Self {
        Self::Literal(format!("&{}", quoted(name)))
    }
}

impl From<f64> for Variant {
    fn from(number: f64) -> Self {
        Self::Literal(format!("{number:?}"))
    }
}

impl From<usize> for Variant {
    fn from(whole: usize) -> Self {
        Self::Literal(whole.to_string())
    }
}

impl From<bool> for Variant {
    fn from(switch: bool) -> Self {
        Self::Literal(switch.to_string())
    }
}

impl From<&str> for Variant {
    fn from(text: &str) -> Self {
        Self::Literal(quoted(text))
    }
}

impl From<DVec2> for Variant {
    fn from(DVec2 { x, y }: DVec2) -> Self {
        Self::Literal(format!("Vector2({x:?}, {y:?})"))
    }
}

impl From<DVec3> for Variant {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self::Literal(format!("Vector3({x:?}, {y:?}, {z:?})"))
    }
}

impl From<Color> for Variant {
    fn from(Color([red, green, blue]): Color) -> Self {
        Self::Literal(format!("Color({red:.3}, {green:.3}, {blue:.3}, 1)"))
    }
}

impl From<Resource> for Variant {
    fn from(resource: Resource) -> Self {
        Self::Embedded(resource)
    }
}
