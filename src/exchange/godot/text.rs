//! Writes Godot's text format for scenes and resources (`.tscn` and `.tres`): literals for values, and a builder for a
//! whole file.

use std::collections::HashSet;

use glam::{DVec2, DVec3};

use super::paths::FOLDER;
use crate::geometry::Pose;
use crate::property::Color;

/// The properties of a node or a resource, each as its key and its value in Godot's syntax.
pub type Values = Vec<(&'static str, String)>;

/// Godot reads the escapes that JSON has.
pub fn string(text: &str) -> String {
    serde_json::to_string(&text.replace('\0', " ")).expect("text serialises")
}

pub fn number(number: f64) -> String {
    format!("{number:?}")
}

pub fn vector2(DVec2 { x, y }: DVec2) -> String {
    format!("Vector2({x:?}, {y:?})")
}

pub fn vector3(DVec3 { x, y, z }: DVec3) -> String {
    format!("Vector3({x:?}, {y:?}, {z:?})")
}

pub fn color(Color([red, green, blue]): Color) -> String {
    format!("Color({red:.3}, {green:.3}, {blue:.3}, 1)")
}

pub fn transform(pose: &Pose) -> (&'static str, String) {
    let rows = glam::DMat3::from_quat(pose.rotation).transpose().to_cols_array();
    (
        "transform",
        format!(
            "Transform3D({})",
            rows.into_iter().chain(pose.translation.to_array()).map(number).collect::<Vec<_>>().join(", ")
        ),
    )
}

/// Godot saves a node's position and scale as its transform, and a merge must find them under the same key.
pub fn placement(DVec3 { x, y, z }: DVec3, scale: f64) -> (&'static str, String) {
    ("transform", format!("Transform3D({scale:?}, 0, 0, 0, {scale:?}, 0, 0, 0, {scale:?}, {x:?}, {y:?}, {z:?})"))
}

/// A scene or resource file that is being built. Its three kinds of section must come in this order.
#[derive(Default)]
pub struct FileBuilder {
    external: Vec<String>,
    resources: Vec<String>,
    nodes: Vec<String>,
    paths: HashSet<String>,
}

fn section(heading: String, values: &[(impl AsRef<str>, String)]) -> String {
    values.iter().fold(format!("[{heading}]\n"), |text, (key, value)| text + key.as_ref() + " = " + value + "\n")
}

impl FileBuilder {
    /// Adds an external resource. Like `resource` and `node`, it returns the text that refers to what it adds.
    pub fn external(&mut self, kind: &str, path: &str) -> String {
        let start = format!("[ext_resource type=\"{kind}\" path=\"res://{path}\"");
        let index = self.external.iter().position(|known| known.starts_with(&start)).unwrap_or_else(|| {
            self.external.push(format!("{start} id=\"{}\"]\n", self.external.len() + 1));
            self.external.len() - 1
        });
        format!("ExtResource(\"{}\")", index + 1)
    }

    pub fn resource(&mut self, kind: &str, values: &[(impl AsRef<str>, String)]) -> String {
        let id = format!("{kind}_{}", self.resources.len() + 1);
        self.resources.push(section(format!("sub_resource type=\"{kind}\" id=\"{id}\""), values));
        format!("SubResource(\"{id}\")")
    }

    /// The root has no `parent`. Values that are paths of nodes become references to them.
    pub fn node(&mut self, parent: Option<&str>, name: &str, kind: &str, values: &[(&str, String)]) -> String {
        let plain = name.replace(|c: char| !c.is_alphanumeric() && !"_- ".contains(c), "_");
        let path_of = |name: &String| {
            parent.filter(|parent| *parent != ".").map_or(name.clone(), |parent| format!("{parent}/{name}"))
        };
        let mut names = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}_{number}")));
        let name = names.find(|name| self.paths.insert(path_of(name))).expect("numbers never run out");
        let mut heading = format!("node name=\"{name}\" type=\"{kind}\"");
        if let Some(parent) = parent {
            heading += &format!(" parent=\"{parent}\"");
        }
        let links: Vec<String> =
            values.iter().filter(|(_, value)| value.starts_with("NodePath(")).map(|(key, _)| string(key)).collect();
        if !links.is_empty() {
            heading += &format!(" node_paths=PackedStringArray({})", links.join(", "));
        }
        self.nodes.push(section(heading, values));
        path_of(&name)
    }

    /// The value that gives a node or a resource the add-on's script `name`. It must come before the script's own.
    pub fn script(&mut self, name: &str) -> (&'static str, String) {
        ("script", self.external("Script", &format!("{FOLDER}/{name}.gd")))
    }

    pub fn into_scene(self) -> String {
        self.text("[gd_scene format=3]\n")
    }

    pub fn into_resource(mut self, class: &str, values: &[(impl AsRef<str>, String)]) -> String {
        self.nodes.push(section("resource".to_owned(), values));
        self.text(&format!("[gd_resource type=\"Resource\" script_class=\"{class}\" format=3]\n"))
    }

    fn text(self, heading: &str) -> String {
        [vec![heading.to_owned(), self.external.concat()], self.resources, self.nodes].concat().join("\n")
    }
}
