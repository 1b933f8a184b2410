//! `Variant`: the value of a property in Godot, which can be a `Resource` with properties of its own.

use glam::{DVec2, DVec3};

use crate::exchange::godot::paths::ADDON_FOLDER;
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

/// Properties in the order in which Godot sets them, so a script comes before its own.
pub type Properties = Vec<(String, Variant)>;

/// The add-on's script of this `name`, such as `water/swim_water`.
pub fn script(name: &str) -> Variant {
    Variant::File("Script", format!("{ADDON_FOLDER}/{name}.gd"))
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
            ("data", Variant::Literal(["PackedByteArray(\"", &base64::encode(pixels), "\")"].concat())),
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

    /// An image of four floats to a pixel, whose layers lie one under another.
    pub fn layered_image(width: usize, layers: &[Vec<[f32; 4]>]) -> Self {
        let pixels = layers.concat();
        Self::image("RGBAFloat", width, pixels.len() / width, bytemuck::cast_slice(&pixels))
    }
}
