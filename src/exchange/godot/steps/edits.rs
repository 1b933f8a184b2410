//! Finds what an edit of the scene does to Godot's nodes, by exporting its object before and after. So every property
//! that the export knows can also be set by a step.

use anyhow::Result;
use indexmap::IndexSet;

use crate::exchange::godot::format::{PropertyChange, diff};
use crate::exchange::godot::nodes::{self, ExportContext};
use crate::exchange::godot::paths::node_path;
use crate::exchange::godot::roster::leaves;
use crate::property::{Change, Edit, Value};
use crate::scene::{Collection, ObjectId, Scene};

/// The changes that carry out `edits`, which are also made in `scene`. Those that no node can take are named in
/// `left_out`.
pub fn translate(
    context: ExportContext<'_>,
    scene: &mut Scene,
    edits: &[Edit],
    left_out: &mut IndexSet<String>,
) -> Result<Vec<PropertyChange>> {
    let mut changes = Vec::new();
    // Some values are valid only together, so an edit waits until it can be applied.
    let mut waiting = Vec::new();
    for leaf in edits.iter().flat_map(leaves) {
        waiting.push(leaf);
        let Ok(after) = scene.edited(&waiting) else { continue };
        if let Some(before) = scene_before(context, scene, &waiting) {
            let (found, is_whole) = changes_between(context, &before, &after, &waiting)?;
            if found.is_empty() || !is_whole {
                left_out.extend(waiting.iter().map(describe));
            }
            changes.extend(found);
        }
        waiting.clear();
        *scene = after;
    }
    left_out.extend(waiting.iter().map(describe));
    Ok(changes)
}

fn describe(edit: &Edit) -> String {
    format!("the step that changes {}", edit.path)
}

/// A scene in which the `edits` change something, or `None` if they never can. An edit back to a value of the start
/// matters if another step has changed that value, or if the object has moved away by itself.
fn scene_before(context: ExportContext<'_>, scene: &Scene, edits: &[Edit]) -> Option<Scene> {
    let [edit @ Edit { path, change: Change::Set(value) }] = edits else { return Some(scene.clone()) };
    if scene.edited(std::slice::from_ref(edit)).ok()?.value(path) != scene.value(path) {
        return Some(scene.clone());
    }
    let other = match (context.roster.other_value(path, value), value) {
        (Some(other), _) => other.clone(),
        (None, Value::List(parts))
            if matches!(path.name(), "position" | "rotation" | "velocity" | "angular_velocity") =>
        {
            Value::numbers(parts.iter().filter_map(Value::as_number).map(|part| part + 1.0))
        }
        _ => return None,
    };
    scene.edited(&[Edit::set(path.clone(), other)]).ok()
}

/// The changes, and whether every affected node can take them.
fn changes_between(
    context: ExportContext<'_>,
    before: &Scene,
    after: &Scene,
    edits: &[Edit],
) -> Result<(Vec<PropertyChange>, bool)> {
    let mut changes = Vec::new();
    let mut is_whole = true;
    for id in affected(after, edits).iter().filter(|id| context.roster.is_used(id)) {
        if let Some((old, new)) = nodes::of_object(context, before, id)?.zip(nodes::of_object(context, after, id)?) {
            match diff(&old, &new, &node_path(after, id)) {
                Some(found) => changes.extend(found),
                None => is_whole = false,
            }
        }
    }
    Ok((changes, is_whole))
}

/// The objects whose nodes the `edits` may change.
fn affected(scene: &Scene, edits: &[Edit]) -> IndexSet<ObjectId> {
    let mut objects = IndexSet::new();
    for edit in edits {
        match ObjectId::split(&edit.path) {
            Some((ObjectId { collection: Collection::Camera | Collection::Controls | Collection::Figure, .. }, _)) => {
                objects.insert(ObjectId::only(Collection::Character));
            }
            Some((id, _)) if id.collection != Collection::World => {
                objects.insert(id);
            }
            _ => objects.extend(scene.objects()),
        }
    }
    objects
}
