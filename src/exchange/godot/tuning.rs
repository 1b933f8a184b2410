//! Exports the character's and the camera's settings (the tuning) as a Godot resource, and generates the GDScript
//! classes that declare its fields, with their ranges and help.

use glam::DVec2;
use heck::ToPascalCase;

use super::format::{Resource, Variant, quoted};
use crate::character::CharacterSettings;
use crate::exchange::code::or_placeholder;
use crate::property::{Field, Kind, Path, Property, Rule, Value};
use crate::scene::{Scene, exported_values};

const LINE_LENGTH: usize = 100;

/// One setting: its path, its declaration and its value.
type Leaf = (Path, &'static Property, Value);

/// The script's name for the table at `path`.
fn script_name_of(path: &[String]) -> String {
    path.last().map_or("swim_tuning".to_owned(), |key| format!("swim_{key}_tuning"))
}

/// What the table at `path` holds, in order: single values, and tables with all the values under them.
fn children_of<'a>(leaves: &'a [Leaf], path: &[String]) -> impl Iterator<Item = (Vec<String>, Option<&'a Leaf>)> {
    let mut keys: Vec<Vec<String>> = leaves
        .iter()
        .filter(|(leaf, ..)| leaf.starts_with(path))
        .map(|(leaf, ..)| leaf[..=path.len()].to_vec())
        .collect();
    keys.dedup();
    // The add-on runs no Luau.
    keys.retain(|key| key[0] != "scripts");
    keys.into_iter().map(|key| (key.clone(), leaves.iter().find(|(leaf, ..)| leaf[..] == key[..])))
}

fn literal(value: &Value, kind: Kind) -> String {
    match (or_placeholder(value.clone(), kind), kind.present()) {
        (Value::Number(whole), Kind::Integer) => format!("{whole:.0}"),
        (Value::Number(value), _) => format!("{value:?}"),
        (Value::Text(choice), _) => quoted(&choice),
        (list @ Value::List(_), _) => {
            let DVec2 { x, y } = Field::from_value(&list, &Rule::ANY).expect("a tuning's vectors have two parts");
            format!("Vector2({x:?}, {y:?})")
        }
        (switch, _) => switch.to_string(),
    }
}

pub fn resource(scene: &Scene) -> Resource {
    table(&exported_values(scene), &[])
}

fn table(leaves: &[Leaf], path: &[String]) -> Resource {
    let mut resource = Resource::scripted(&format!("tuning/{}", script_name_of(path)));
    for (key, leaf) in children_of(leaves, path) {
        let name = &key[path.len()];
        let Some((_, property, value)) = leaf else {
            resource = resource.with(name, table(leaves, &key));
            continue;
        };
        if matches!(property.kind, Kind::Optional(_)) {
            resource = resource.with(&format!("has_{name}"), *value != Value::None);
        }
        resource = resource.with(name, Variant::Literal(literal(value, property.kind)));
    }
    resource
}

/// A script for each table of the tuning, with its path in the add-on.
pub fn scripts() -> Vec<(String, String)> {
    let leaves = exported_values(&Scene { character: Some(CharacterSettings::default()), ..Scene::default() });
    let mut scripts = Vec::new();
    let mut tables = vec![Vec::new()];
    while let Some(path) = tables.pop() {
        let about = Scene::KIND
            .descend(&path)
            .map_or("How the character moves and is seen, as tuned in swimlab.", |(_, it)| it.help());
        let mut text =
            format!("class_name {}\nextends Resource\n{}\n", script_name_of(&path).to_pascal_case(), comment(about));
        for (key, leaf) in children_of(&leaves, &path) {
            let (_, property) = Scene::KIND.descend(&key).expect("a tuning's paths are declared");
            text += &match leaf {
                Some((_, _, value)) => declaration(property, value),
                None => format!(
                    "{}@export var {} := {}.new()\n",
                    comment(property.help()),
                    property.name,
                    script_name_of(&key).to_pascal_case()
                ),
            };
            if leaf.is_none() {
                tables.push(key);
            }
        }
        scripts.push((format!("tuning/{}.gd", script_name_of(&path)), text));
    }
    scripts
}

fn comment(help: &str) -> String {
    textwrap::fill(
        &help.split_whitespace().collect::<Vec<_>>().join(" "),
        textwrap::Options::new(LINE_LENGTH).initial_indent("## ").subsequent_indent("## "),
    ) + "\n"
}

fn declaration(property: &Property, default: &Value) -> String {
    let Property { name, kind, rule, .. } = property;
    let export = match kind.present() {
        Kind::Choice(names) => {
            format!("@export_enum({})", names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", "))
        }
        Kind::Number | Kind::Integer => {
            let (low, high) = rule.slider.unwrap_or((rule.min, rule.max));
            let step = if matches!(kind, Kind::Integer) { "1" } else { "0.001" };
            let hints = [
                (low > rule.min).then(|| "or_less".to_owned()),
                (high < rule.max).then(|| "or_greater".to_owned()),
                (!rule.unit.is_empty()).then(|| format!("suffix:{}", rule.unit)),
            ];
            format!(
                "@export_range({low:?}, {high:?}, {step}{})",
                hints.iter().flatten().map(|hint| format!(", {}", quoted(hint))).collect::<String>()
            )
        }
        _ => "@export".to_owned(),
    };
    let switch = matches!(kind, Kind::Optional(_))
        .then(|| format!("## Whether [member {name}] applies.\n@export var has_{name} := false\n"));
    let variable = format!("var {name} := {}", literal(default, *kind));
    let gap = if export.len() + variable.len() < LINE_LENGTH { ' ' } else { '\n' };
    format!("{}{}{export}{gap}{variable}\n", switch.unwrap_or_default(), comment(property.help()))
}
