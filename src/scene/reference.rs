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
        Kind::Integer => format!("whole, {range}"),
        Kind::List(_) if rule.max_items < usize::MAX => format!("up to {} items", rule.max_items),
        _ => String::new(),
    }
}

fn reference() -> String {
    let mut page = "# Properties\n\n\
        Every property of a [scene](scenes.md). `ID` is an object's name, and `N` an index in a list, from 0.\n\
        A number with no other limit stays within ±1,000,000.\n\n\
        This page is generated from the declarations: `SWIMLAB_UPDATE_DOCS=1 cargo test --lib reference` rewrites it.\n"
        .to_owned();
    for (path, table, kind) in all_tables() {
        writeln!(
            page,
            "\n## `{path}`\n\n{}\n\n| Property | Default | Allowed | Meaning |\n|---|---|---|---|",
            table.help()
        )
        .unwrap();
        for property in kind.properties() {
            let only = property
                .rule
                .when
                .map_or(String::new(), |(key, choices)| format!(" Only when `{key}` is {}.", choices.join(", ")));
            let needs = property
                .rule
                .needs
                .filter(|key| *key != "enabled")
                .map_or(String::new(), |key| format!(" Only with `{key}`."));
            let saved = if property.rule.role == Role::Memory { " Written by Save Moment." } else { "" };
            let default = default_text(property).unwrap_or_default();
            writeln!(
                page,
                "| `{}` | {default} | {} | {}{only}{needs}{saved} |",
                property.name,
                allowed(property),
                property.help()
            )
            .unwrap();
        }
    }
    page
}

#[test]
fn the_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/properties.md");
    if std::env::var_os("SWIMLAB_UPDATE_DOCS").is_some() {
        std::fs::write(path, reference()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == reference(),
        "docs/properties.md is stale; it says how to rewrite it"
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
