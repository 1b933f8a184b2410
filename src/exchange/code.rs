//! The swim step as source code, with a tuning filled in.

use heck::ToPascalCase;

use crate::character::SWIM_CONSTANTS;
use crate::property::{Path, Value};
use crate::scene::{Scene, Units, exported_values};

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

/// The properties of the swim that the templates do not have.
const UNPORTED: &[&str] = &[
    "thrust",
    "braking",
    "quadratic_drag",
    "turn_friction",
    "rise_speed",
    "idle_delay",
    "bob_frequency",
    "bob_damping",
    "dive_by",
    "dive_speed",
    "swim_height",
    "turn_acceleration",
    "bank",
    "pitch_rate",
    "pitch_limit",
    "breach_speed",
    "breach_scale",
    "surface",
];

/// Names those that the scene uses.
pub fn moves_left_out(scene: &Scene) -> Option<String> {
    let is_unported = |path: &Path| match path.keys().as_slice() {
        ["character", "swim", key, ..] => UNPORTED.contains(key),
        keys => matches!(keys, ["character", "dash" | "stamina" | "breath", "enabled"]),
    };
    let used = exported_values(scene)
        .into_iter()
        .filter(|(path, property, value)| is_unported(path) && *value != (property.default)());
    let names: Vec<String> = used.map(|(path, ..)| path[1..].join(".").replace(".enabled", "")).collect();
    (!names.is_empty()).then(|| format!("the code leaves out {}", names.join(", ")))
}

/// Which state wins is the engine's business, so priorities and switches stay out.
fn is_used(path: &Path) -> bool {
    match path.keys().as_slice() {
        ["world", _] | ["character", "height" | "speed_scale" | "body_facing"] => true,
        ["character", "swim" | "sensor", key] => !matches!(*key, "enabled" | "priority") && !UNPORTED.contains(key),
        _ => false,
    }
}

fn field(language: &Language, name: &str, value: &Value, remark: &str) -> String {
    let (kind, literal) = match value {
        Value::Number(number) => ("double".to_owned(), format!("{number:?}")),
        Value::Text(choice) => {
            (name.to_pascal_case(), name.to_pascal_case() + language.scope + &choice.to_pascal_case())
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
    let title = format!("// A swim tuned in swimlab {}. Lengths are in {}.", env!("CARGO_PKG_VERSION"), units.name());
    let notes = super::left_out(scene, super::ExportFormat::Cpp).into_iter().map(|note| format!("// Note: {note}."));
    let header: Vec<String> = [title]
        .into_iter()
        .chain(notes)
        .chain(quoted_comment(&scene.name))
        .chain(quoted_comment(&scene.notes))
        .collect();
    let mut fields = vec![field(language, "metre", &units.express(1.0.into(), "m"), "The length of one metre.")];
    for (_, property, value) in exported_values(scene).into_iter().filter(|(path, ..)| is_used(path)) {
        let unit = property.rule.unit;
        fields.push(field(language, property.name, &units.express(value, unit), &units.label(unit)));
    }
    let fill_in = |code: String, (name, value): &(&str, f64)| code.replace(&format!("@{name}"), &value.to_string());
    let code = SWIM_CONSTANTS.iter().fold(language.template.to_owned(), fill_in);
    // The user's text goes in last, so that nothing in it is taken for a placeholder.
    code.replacen("@TUNING", &fields.join("\n"), 1).replacen("@HEADER", &header.join("\n"), 1)
}
