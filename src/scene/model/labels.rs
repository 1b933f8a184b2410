//! The words by which the interface names a property, in place of its path.

use heck::ToTitleCase;

use super::collection::Collection;

/// `character.walk.priority` is "Walk Priority", and `props.raft.parts.0.size` is "Parts 0 Size of raft".
pub fn label_of(path: &[String]) -> String {
    let words = |keys: &[String]| keys.join(" ").to_title_case();
    let holds_many = |table: &str| table == "tunings" || Collection::named(table).is_some_and(Collection::holds_many);
    match path {
        [table, name] if holds_many(table) => name.clone(),
        [_, script, parameters, name, _] if parameters == "parameters" => format!("{name} of {script}"),
        [table, name, rest @ ..] if holds_many(table) => format!("{} of {name}", label_of(rest)),
        // The swim is what is tuned most, so its properties go by their own names, unless every state has them.
        [character, swim, key, ..] if character == "character" && swim == "swim" => {
            words(if matches!(key.as_str(), "priority" | "enabled") { &path[1..] } else { &path[2..] })
        }
        [character, _, _, ..] if character == "character" => words(&path[1..]),
        _ => words(path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property::Path;

    #[test]
    fn a_path_reads_as_the_inspector_names_it() {
        for (path, label) in [
            ("character.walk.priority", "Walk Priority"),
            ("character.swim.priority", "Swim Priority"),
            ("character.swim.max_speed", "Max Speed"),
            ("character.height", "Character Height"),
            ("camera.under_water.lag", "Camera Under Water Lag"),
            ("props.old_raft", "old_raft"),
            ("props.old_raft.density", "Density of old_raft"),
            ("tunings.B.character.swim.friction", "Friction of B"),
            ("scripts.rules.parameters.power.value", "power of rules"),
        ] {
            assert_eq!(label_of(&Path::parse(path)), label);
        }
    }
}
