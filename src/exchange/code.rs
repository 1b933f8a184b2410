//! The swim step as source code, with a tuning filled in.

use heck::ToPascalCase;

use crate::character::SWIM_CONSTANTS;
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
    field_name: fn(&str) -> String,
}

pub const CPP: Language = Language {
    template: include_str!("../../assets/export/swim.h"),
    access: "",
    scope: "::",
    field_name: str::to_owned,
};

pub const C_SHARP: Language = Language {
    template: include_str!("../../assets/export/Swim.cs"),
    access: "public ",
    scope: ".",
    field_name: str::to_pascal_case,
};

/// The name of the field for the property at `path`, if the step reads it. Which state wins is the engine's business,
/// so priorities and their switches stay out.
fn field_name(path: &Path) -> Option<String> {
    match path.keys().as_slice() {
        ["character", "swim" | "sensor", "enabled" | "priority"] => None,
        ["world", key] | ["character", key @ ("height" | "radius" | "eye_height" | "speed_scale" | "body_facing")] => {
            Some((*key).to_owned())
        }
        ["character", "swim" | "sensor", rest @ ..] => Some(rest.join("_")),
        ["character", "dash" | "stamina" | "breath", _] | ["character", "walk", "turn_rate"] => {
            Some(path[1..].join("_"))
        }
        _ => None,
    }
}

/// A choice is of the enum named for `property`.
fn field(language: &Language, (name, property): (&str, &str), value: &Value, remark: &str) -> String {
    let (kind, literal) = match value {
        Value::Number(number) => ("double".to_owned(), format!("{number:?}")),
        Value::Text(choice) => {
            (property.to_pascal_case(), property.to_pascal_case() + language.scope + &choice.to_pascal_case())
        }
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
    let mut fields = vec![field(language, ("metre", ""), &units.express(1.0.into(), "m"), "The length of one metre.")];
    for (path, property, value) in exported_values(scene) {
        let (Some(name), unit) = (field_name(&path), property.rule.unit) else { continue };
        if matches!(property.kind, Kind::Optional(_)) {
            fields.push(field(language, (&format!("has_{name}"), ""), &(value != Value::None).into(), ""));
        }
        let value = units.express(or_blank(value, property.kind), unit);
        fields.push(field(language, (&name, property.name), &value, &units.label(unit)));
    }
    let code = with_constants(language.template);
    // The user's text goes in last, so that nothing in it is taken for a placeholder.
    code.replacen("@TUNING", &fields.join("\n"), 1).replacen("@HEADER", &header.join("\n"), 1)
}

fn with_constants(template: &str) -> String {
    SWIM_CONSTANTS
        .iter()
        .fold(template.to_owned(), |code, (name, value)| code.replace(&format!("@{name}"), &value.to_string()))
}

/// An optional property is two fields in typed code: whether it is set, and a value, which is this one if it is not.
pub(super) fn or_blank(value: Value, kind: Kind) -> Value {
    match (value, kind.present()) {
        (Value::None, Kind::Choice(names)) => names[0].into(),
        (Value::None, Kind::Vector) => glam::DVec2::ZERO.into(),
        (Value::None, _) => 0.0.into(),
        (value, _) => value,
    }
}
