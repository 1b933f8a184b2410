//! Finds unused names for new objects in a scene: `crate`, `crate_2`, and so on.

use std::sync::Arc;

use crate::scene::{Collection, ObjectId, Scene};

/// Returns `name` without its number.
pub fn stem(name: &str) -> String {
    match name.rsplit_once('_') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem.to_owned(),
        _ => name.to_lowercase().replace(' ', "_"),
    }
}

fn names_like(wanted: &str) -> impl Iterator<Item = Arc<str>> + use<> {
    let stem = stem(wanted);
    (1_usize..).map(move |number| if number == 1 { stem.as_str().into() } else { format!("{stem}_{number}").into() })
}

/// The ids like `wanted` that `scene` does not use yet, without end.
pub fn free_ids<'a>(
    scene: &'a Scene,
    collection: Collection,
    wanted: &str,
) -> impl Iterator<Item = ObjectId> + use<'a> {
    names_like(wanted).map(move |name| ObjectId::new(collection, name)).filter(|id| !scene.contains(id))
}

pub fn free_id(scene: &Scene, collection: Collection, wanted: &str) -> ObjectId {
    if collection.holds_many() {
        free_ids(scene, collection, wanted).next().expect("numbers never run out")
    } else {
        ObjectId::only(collection)
    }
}

/// Returns `wanted` itself, or a numbered form of it if it `is_taken`.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Arc<str> {
    [wanted.into()].into_iter().chain(names_like(wanted)).find(|name| !is_taken(name)).expect("numbers never run out")
}
