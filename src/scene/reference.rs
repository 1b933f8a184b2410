//! Tests only. One generates docs/properties.md from the settings' declarations, and one checks that files of format
//! version 1 still get the defaults that they were written with.

use std::fmt::Write;

use super::{Scene, SceneFile, Text};
use crate::property::{Field, Kind, Property, Role, Value, WORLD_LIMIT};

/// Each table's path and declaration, parents first.
fn tables(path: &str, kind: Kind, found: &mut Vec<(String, &'static Property, Kind)>) {
    for property in kind.properties() {
        let path = format!("{path}{}", property.name);
        let (path, inner) = match property.kind.present() {
            Kind::Objects(inner) => (path + ".ID", *inner),
            Kind::List(inner) => (path + ".N", *inner),
            inner => (path, inner),
        };
        // A kept tuning repeats the character and the camera.
        if !inner.properties().is_empty() && !path.starts_with("tunings.ID.") {
            found.push((path.clone(), property, inner));
            tables(&(path + "."), inner, found);
        }
    }
}

fn all_tables() -> Vec<(String, &'static Property, Kind)> {
    let mut found = Vec::new();
    tables("", Scene::KIND, &mut found);
    found
}

fn default_text(property: &Property) -> Option<String> {
    match (property.default)() {
        _ if property.rule.required => Some("required".to_owned()),
        Value::Table(_) => None,
        Value::None => Some("left out".to_owned()),
        value => Some(format!("`{value}`")),
    }
}

fn allowed(property: &Property) -> String {
    let rule = &property.rule;
    let range = match (rule.min == -WORLD_LIMIT, rule.max == WORLD_LIMIT) {
        (true, true) => rule.unit.to_owned(),
        (false, true) => format!("{} {} or more", rule.min, rule.unit).replace("  ", " "),
        _ => format!("{} to {} {}", rule.min, rule.max, rule.unit).trim().to_owned(),
    };
    match property.kind.present() {
        Kind::Choice(names) => names.join(", "),
        Kind::Number | Kind::Vector => range,
        Kind::Integer if range.is_empty() => "whole number".to_owned(),
        Kind::Integer => format!("whole number, {range}"),
        Kind::Color => "colour".to_owned(),
        Kind::List(_) if rule.max_items < usize::MAX => format!("up to {} items", rule.max_items),
        _ => String::new(),
    }
}

const INTRODUCTION: &str = "# Properties

This page lists every key of a [scene file](scenes.md). In a heading, `ID` stands for an object's name, and `N` for an index in a
list, counted from 0. The inspector shows the same values under names such as Max Speed for `max_speed`.

A number with no other limit must be within ±1,000,000. A colour is either `[red, green, blue]`, with each from 0 to 1, or text of
the form `\"#rrggbb\"`. [Contributing](contributing.md#generated-files) says how this page is generated.

## The top of the file

These keys come before the first table. The other sections of this page describe the tables.

| Property | Default | Allowed | Meaning |
|---|---|---|---|
| `format` | required | 1, 2 | The version of the [file format](scenes.md#compatibility). Use 2 for a new file. |
";

/// Whether Save Moment writes the table at `path`, or a table that holds it.
fn is_saved_state(path: &str, tables: &[(String, &'static Property, Kind)]) -> bool {
    tables.iter().any(|(outer, table, _)| {
        table.rule.role == Role::Memory && (path == outer || path.starts_with(&format!("{outer}.")))
    })
}

fn row(property: &Property) -> String {
    let mut meaning = property.help().to_owned();
    if let Some((key, choices)) = property.rule.when {
        write!(meaning, " It applies only when `{key}` is {}.", choices.join(" or ")).unwrap();
    }
    if let Some(key) = property.rule.needs.filter(|key| *key != "enabled") {
        write!(meaning, " It applies only while `{key}` is on.").unwrap();
    }
    if property.rule.role == Role::Memory {
        meaning.push_str(" Save Moment writes it.");
    }
    let allowed = allowed(property);
    let default = default_text(property).unwrap_or_default();
    format!("| `{}` | {default} | {allowed} | {meaning} |\n", property.name)
}

fn reference() -> String {
    let tables = all_tables();
    let mut page = INTRODUCTION.to_owned();
    for property in Scene::KIND.properties() {
        if !tables.iter().any(|(_, table, _)| table.name == property.name && table.help() == property.help()) {
            page.push_str(&row(property));
        }
    }
    let mut saved_state = "\n## Saved state\n\n\
        [Save Moment](moments.md) writes the tables below. You do not need to write or edit them yourself.\n"
        .to_owned();
    for (path, table, kind) in &tables {
        // These repeat `figure` and `character.memory`, as their rows say.
        if path.starts_with("swimmers.ID.figure") || path.starts_with("swimmers.ID.memory.body") {
            continue;
        }
        let (text, heading) = if is_saved_state(path, &tables) { (&mut saved_state, "###") } else { (&mut page, "##") };
        write!(text, "\n{heading} `{path}`\n\n{}\n\n", table.help()).unwrap();
        text.push_str("| Property | Default | Allowed | Meaning |\n|---|---|---|---|\n");
        for property in kind.properties() {
            text.push_str(&row(property));
        }
    }
    page + &saved_state
}

#[test]
fn the_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/properties.md");
    if std::env::var_os("SWIMLAB_UPDATE_DOCS").is_some() {
        std::fs::write(path, reference()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == reference(),
        "docs/properties.md is stale: run `SWIMLAB_UPDATE_DOCS=1 cargo test --lib reference`"
    );
}

/// Files leave out what is default, so changing a default changes old files. That needs a migration.
#[test]
fn format_1_keeps_its_defaults() {
    let line = |path: &str, property: &Property| {
        Some(format!("{path}.{} = {}", property.name, default_text(property)?.replace('`', "")))
    };
    let mut today: Vec<String> = all_tables()
        .iter()
        .flat_map(|(path, _, kind)| kind.properties().iter().filter_map(|property| line(path, property)))
        .collect();
    let bare =
        SceneFile::parse(Text::new("bare", "format = 1\ncharacter = {}\nwater.ID.kind = 'ocean'")).unwrap().scene;
    for path in ["character.swim.buoyancy", "character.climb.under_water", "water.ID.shoaling", "water.ID.flow_around"]
    {
        today.push(format!("{path} = {}", bare.value(&path.into()).unwrap()));
    }
    for released in include_str!("../../tests/format_1/defaults.txt").lines() {
        assert!(today.iter().any(|line| line == released), "format 1 has {released}");
    }
}
