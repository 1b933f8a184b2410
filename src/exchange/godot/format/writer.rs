//! Prints a tree of nodes as a `.tscn` file, and a resource as a `.tres` file.

use std::collections::BTreeMap;

use glam::{DMat3, DVec3};
use heck::ToPascalCase;
use indexmap::IndexMap;

use super::tree::NodeKind;
use super::variant::{Properties, script};
use super::{Node, Resource, Variant, quoted};
use crate::geometry::pose_from;

pub struct SceneText {
    pub text: String,
    /// The resources that it expects in files of their own, by their paths.
    pub stored: BTreeMap<String, Resource>,
    /// The path of every file that it refers to.
    pub files: Vec<String>,
}

pub fn scene_text(root: &Node) -> SceneText {
    let mut writer = Writer::default();
    writer.add_node(root, None);
    SceneText {
        text: writer.text("[gd_scene format=3]\n"),
        files: writer.external.into_keys().collect(),
        stored: writer.stored,
    }
}

pub fn resource_text(resource: &Resource) -> String {
    let mut writer = Writer::default();
    let main = writer.section("resource", &resource.properties, ".");
    writer.nodes.push(main);
    let mut class = String::new();
    if let Some((_, Variant::File("Script", path))) = resource.properties.first() {
        let name = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".gd");
        class = format!(" script_class=\"{}\"", name.to_pascal_case());
    }
    writer.text(&format!("[gd_resource type=\"{}\"{class} format=3]\n", resource.kind))
}

/// The three kinds of section, which must come in this order.
#[derive(Default)]
struct Writer {
    /// The type of each external file, by its path.
    external: IndexMap<String, &'static str>,
    embedded: Vec<String>,
    nodes: Vec<String>,
    stored: BTreeMap<String, Resource>,
}

impl Writer {
    fn text(&self, heading: &str) -> String {
        let mut external = String::new();
        for (index, (path, kind)) in self.external.iter().enumerate() {
            external += &format!("[ext_resource type=\"{kind}\" path=\"res://{path}\" id=\"{}\"]\n", index + 1);
        }
        [&[heading.to_owned(), external][..], &self.embedded, &self.nodes].concat().join("\n")
    }

    /// The root has no `parent`, and its children's is `.`.
    fn add_node(&mut self, node: &Node, parent: Option<&str>) {
        let path = match parent {
            None => ".".to_owned(),
            Some(".") => node.name.clone(),
            Some(parent) => format!("{parent}/{}", node.name),
        };
        let mut heading = format!("node name=\"{}\"", node.name);
        if let NodeKind::Type(kind) = node.kind {
            heading += &format!(" type=\"{kind}\"");
        }
        if let Some(parent) = parent {
            heading += &format!(" parent=\"{parent}\"");
        }
        let links = node.properties.iter().filter(|(_, value)| matches!(value, Variant::Link(_)));
        let links: Vec<String> = links.map(|(key, _)| quoted(key)).collect();
        if !links.is_empty() {
            heading += &format!(" node_paths=PackedStringArray({})", links.join(", "));
        }
        if let NodeKind::Instance(scene) = &node.kind {
            heading += &format!(" instance={}", self.add_external("PackedScene", scene));
        }
        let section = self.section(&heading, &node.properties, &path);
        self.nodes.push(section);
        for child in &node.children {
            self.add_node(child, Some(&path));
        }
    }

    /// Links are written relative to the node at `owner`.
    fn section(&mut self, heading: &str, properties: &Properties, owner: &str) -> String {
        // An image's text is joined once. Growing it would copy megabytes under an allocator lock that a frame may need.
        let mut lines = vec![format!("[{heading}]\n")];
        for (key, value) in properties {
            lines.push([key, " = ", &self.value(value, owner), "\n"].concat());
        }
        lines.concat()
    }

    fn value(&mut self, value: &Variant, owner: &str) -> String {
        match value {
            Variant::Literal(text) => text.clone(),
            Variant::Transform { position, rotation, scale } => transform(*position, *rotation, *scale),
            Variant::Link(path) => format!("NodePath(\"{}\")", relative_path(owner, path)),
            Variant::File(kind, path) => self.add_external(kind, path),
            Variant::Embedded(resource) => self.add_embedded(resource, owner),
            Variant::Stored(path, resource) => {
                self.stored.entry(path.clone()).or_insert_with(|| resource.clone());
                self.add_external(resource.kind, path)
            }
            Variant::Resources(class, items) => {
                let class = self.value(&script(class), owner);
                let items: Vec<String> = items.iter().map(|item| self.add_embedded(item, owner)).collect();
                format!("Array[{class}]([{}])", items.join(", "))
            }
            Variant::Array(items) => {
                let items: Vec<String> = items.iter().map(|item| self.value(item, owner)).collect();
                format!("[{}]", items.join(", "))
            }
            Variant::Dictionaries(items) => {
                let items: Vec<String> = items.iter().map(|item| self.value(item, owner)).collect();
                format!("Array[Dictionary]([{}])", items.join(",\n"))
            }
            Variant::Dictionary(entries) => {
                let mut texts = Vec::new();
                for (key, value) in entries {
                    texts.push(format!("{}: {}", quoted(key), self.value(value, owner)));
                }
                // The keys are in Godot's own order, so that saving there does not look like an edit.
                texts.sort();
                ["{", &texts.join(", "), "}"].concat()
            }
            Variant::Initial(value) => self.value(value, owner),
        }
    }

    fn add_external(&mut self, kind: &'static str, path: &str) -> String {
        let (index, _) = self.external.insert_full(path.to_owned(), kind);
        format!("ExtResource(\"{}\")", index + 1)
    }

    fn add_embedded(&mut self, resource: &Resource, owner: &str) -> String {
        // What it refers to is added first, so its number is known only after that.
        let properties = self.section("", &resource.properties, owner);
        let id = format!("{}_{}", resource.kind, self.embedded.len() + 1);
        let heading = format!("[sub_resource type=\"{}\" id=\"{id}\"]", resource.kind);
        self.embedded.push(properties.replacen("[]", &heading, 1));
        format!("SubResource(\"{id}\")")
    }
}

fn transform(position: DVec3, rotation: DVec3, scale: f64) -> String {
    let rows = (DMat3::from_quat(pose_from(position, rotation).rotation) * scale).transpose().to_cols_array();
    let numbers: Vec<String> = rows.iter().chain(&position.to_array()).map(|number| format!("{number:?}")).collect();
    format!("Transform3D({})", numbers.join(", "))
}

/// The way from the node at `from` to that at `to`, which are both paths from the root.
fn relative_path(from: &str, to: &str) -> String {
    let [from, to]: [Vec<&str>; 2] = [from, to].map(|path| path.split('/').filter(|name| *name != ".").collect());
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let way = [vec![".."; from.len() - shared], to[shared..].to_vec()].concat();
    if way.is_empty() { ".".to_owned() } else { way.join("/") }
}
