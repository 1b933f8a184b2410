//! Corrects what pasted objects refer to. A reference goes to the copy of its object if that is pasted too, and else
//! to the scene's object of that name.

use std::collections::BTreeMap;

use crate::property::{Edit, Path};
use crate::scene::{Collection, ObjectId, Scene};
use crate::water::BodyKind;

/// The edits that drop the `pasted` ropes whose props are nowhere.
pub fn loose_rope_edits(pasted: &Scene, scene: &Scene) -> Vec<Edit> {
    let exists = |prop: &str| pasted.props.find(prop).or(scene.props.find(prop)).is_some();
    let mut edits = Vec::new();
    for (name, rope) in pasted.ropes.iter() {
        if !exists(&rope.prop) || !(rope.anchor_prop.is_empty() || exists(&rope.anchor_prop)) {
            edits.push(Edit::delete(Path::new(["ropes", name])));
        }
    }
    edits
}

/// The edits to the `pasted` objects. `copies` has the id that each will get in the `scene`.
pub fn repoint_edits(pasted: &Scene, scene: &Scene, copies: &BTreeMap<ObjectId, ObjectId>) -> Vec<Edit> {
    let copy_of = |collection: Collection, name: &str| copies.get(&ObjectId::new(collection, name)).map(|id| &*id.name);
    let mut edits = Vec::new();
    let mut repoint = |path: [&str; 3], target: &str| edits.push(Edit::set(Path::new(path), target));
    let is_kind = |name: &str, kind: BodyKind| scene.water.find(name).is_some_and(|body| body.kind == kind);
    for (name, river) in pasted.water.iter() {
        let kept = if is_kind(&river.joins, BodyKind::River) { &river.joins } else { "" };
        repoint(["water", name, "joins"], copy_of(Collection::Water, &river.joins).unwrap_or(kept));
    }
    for (name, marker) in pasted.volumes.iter() {
        let kept = if is_kind(&marker.ocean, BodyKind::Ocean) { &marker.ocean } else { "" };
        repoint(["volumes", name, "ocean"], copy_of(Collection::Water, &marker.ocean).unwrap_or(kept));
    }
    for (name, rope) in pasted.ropes.iter() {
        for (key, prop) in [("prop", &rope.prop), ("anchor_prop", &rope.anchor_prop)] {
            repoint(["ropes", name, key], copy_of(Collection::Props, prop).unwrap_or(prop));
        }
    }
    for (name, trigger) in pasted.triggers.iter() {
        let Some(watched) = trigger.watched().filter(|id| id.collection.holds_many()) else { continue };
        let target = copies.get(&watched).or(scene.contains(&watched).then_some(&watched));
        repoint(["triggers", name, "object"], &target.map_or(String::new(), |id| id.path().to_string()));
    }
    edits.extend(pasted.step_edits(|command| {
        let edited = command.edits().iter().filter_map(|edit| Some(ObjectId::split(&edit.path)?.0));
        for id in edited.chain(command.subject()).collect::<Vec<_>>() {
            if let Some(copy) = copies.get(&id) {
                command.follow_rename(&id, &copy.name);
            }
        }
        true
    }));
    edits
}
