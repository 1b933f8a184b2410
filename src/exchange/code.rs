//! Exports the swimming code as one C++ or C# source file for the user's game. It joins the embedded source templates,
//! and fills in the scene's settings as the defaults of a struct's fields.

use heck::ToPascalCase;

use crate::character::is_move_table;
use crate::lab::scripts_left_out;
use crate::property::{Kind, Path, Value};
use crate::scene::{Scene, Units, exported_values};

/// How every exported source file starts.
pub const TITLE: &str = "// A swim tuned in swimlab";

pub struct Language {
    template: &'static str,
    /// What comes before a field's type.
    access: &'static str,
    /// What comes between an enum and its variant.
    scope: &'static str,
    /// What comes before a constructor.
    new: &'static str,
    field_name: fn(&str) -> String,
}

pub const CPP: Language = Language {
    template: concat!(
        include_str!("../../assets/export/cpp/opening.h"),
        include_str!("../../assets/export/kernel/choices.h"),
        include_str!("../../assets/export/cpp/values.h"),
        include_str!("../../assets/export/kernel/kernel.h"),
        include_str!("../../assets/export/cpp/swimmer.h"),
        include_str!("../../assets/export/cpp/camera.h"),
        include_str!("../../assets/export/cpp/waves.h"),
        "\n}  // namespace swimlab\n"
    ),
    access: "",
    scope: "::",
    new: "",
    field_name: str::to_owned,
};

pub const C_SHARP: Language = Language {
    template: concat!(
        include_str!("../../assets/export/csharp/Opening.cs"),
        include_str!("../../assets/export/kernel/Choices.cs"),
        include_str!("../../assets/export/csharp/Values.cs"),
        include_str!("../../assets/export/kernel/Kernel.cs"),
        include_str!("../../assets/export/csharp/Swimmer.cs"),
        include_str!("../../assets/export/csharp/Camera.cs"),
        include_str!("../../assets/export/csharp/Waves.cs"),
        "\n}\n"
    ),
    access: "public ",
    scope: ".",
    new: "new ",
    field_name: str::to_pascal_case,
};

/// The name of the field for the property at `path`, or `None` if the exported code does not read it. The game's engine
/// chooses between walking and swimming, so states' priorities and switches are left out.
fn field_name(path: &Path) -> Option<String> {
    match path.keys().as_slice() {
        ["character", "swim" | "sensor", "enabled" | "priority"] => None,
        ["world", key]
        | ["character", key @ ("height" | "radius" | "eye_height" | "speed_scale" | "body_facing" | "plane")] => {
            Some((*key).to_owned())
        }
        ["character", "swim" | "sensor", rest @ ..] => Some(rest.join("_")),
        ["character", "walk", "turn_rate" | "crouch_height"] => Some(path[1..].join("_")),
        ["character", table, ..] if is_move_table(table) => Some(path[1..].join("_")),
        ["camera", ..] => Some(path[..].join("_")),
        _ => None,
    }
}

/// The enum of a property that is a choice. Two names have a prefix, or they would clash with Unity's own types.
fn enum_name(property: &str) -> String {
    let prefix = if matches!(property, "collider" | "plane") { "Swim" } else { "" };
    prefix.to_owned() + &property.to_pascal_case()
}

/// One field's declaration. A choice has the type of the enum that is named for `property`.
fn field_declaration(language: &Language, name: &str, property: &str, value: &Value, remark: &str) -> String {
    let (kind, literal) = match value {
        Value::Number(number) => ("double".to_owned(), format!("{number:?}")),
        Value::Text(choice) => (enum_name(property), enum_name(property) + language.scope + &choice.to_pascal_case()),
        Value::List(parts) => ("Vec2".to_owned(), format!("{}Vec2({}, {})", language.new, parts[0], parts[1])),
        switch => ("bool".to_owned(), switch.to_string()),
    };
    let line = format!("    {}{kind} {} = {literal};", language.access, (language.field_name)(name));
    // Compilers disagree on the encoding of a source file.
    let remark = remark.replace('°', "degrees").replace('²', "^2");
    if remark.is_empty() { line } else { format!("{line}  // {remark}") }
}

/// The user's `text` as line comments. The closing quote keeps a backslash from joining the next line to one.
fn quoted_comment(text: &str) -> impl Iterator<Item = String> {
    let ends_or_reorders_line =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.lines().map(move |line| {
        let line = line.replace(ends_or_reorders_line, " ").replace("*/", "* /").replace("??", "? ? ");
        format!("// \"{line}\"")
    })
}

pub fn source(language: &Language, scene: &Scene, units: Units) -> String {
    let title = format!("{TITLE} {}. Lengths are in {}.", env!("CARGO_PKG_VERSION"), units.name());
    let notes = scripts_left_out(scene).into_iter().map(|note| format!("// Note: {note}."));
    let header: Vec<String> = [title]
        .into_iter()
        .chain(notes)
        .chain(quoted_comment(&scene.name))
        .chain(quoted_comment(&scene.notes))
        .collect();
    let mut fields =
        vec![field_declaration(language, "metre", "", &units.express(1.0.into(), "m"), "The length of one metre.")];
    for (path, property, value) in exported_values(scene) {
        let Some(name) = field_name(&path) else { continue };
        let unit = property.rule.unit;
        if matches!(property.kind, Kind::Optional(_)) {
            fields.push(field_declaration(language, &format!("has_{name}"), "", &(value != Value::None).into(), ""));
        }
        let value = units.express(or_placeholder(value, property.kind), unit);
        fields.push(field_declaration(language, &name, property.name, &value, &units.label(unit)));
    }
    // The user's text goes in last, so that nothing in it is taken for a placeholder.
    language.template.replacen("@TUNING", &fields.join("\n"), 1).replacen("@HEADER", &header.join("\n"), 1)
}

/// An optional property is two fields in typed code: whether it is set, and a value, which is this one if it is not.
pub(super) fn or_placeholder(value: Value, kind: Kind) -> Value {
    match (value, kind.present()) {
        (Value::None, Kind::Choice(names)) => names[0].into(),
        (Value::None, Kind::Vector) => glam::DVec2::ZERO.into(),
        (Value::None, _) => 0.0.into(),
        (value, _) => value,
    }
}
