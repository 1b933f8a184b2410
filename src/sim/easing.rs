//! Starts the changes that take time, which are a step's `set` with an `over`.

use glam::DVec3;

use super::resources::Ease;
use super::{ObjectKind, World, objects};
use crate::property::{Change, Diagnostic, Edit, Field, Kind, Rule};
use crate::scene::{Collection, ObjectId, Scene, append_leaf_edits};

/// Sets the numbers in `edits` moving from their present values. Returns the edits of all else, which act at once.
pub fn start(world: &mut World, edits: &[Edit], seconds: f64) -> Result<Vec<Edit>, Diagnostic> {
    let arrived = world.scene.edited(edits)?;
    let mut leaves = Vec::new();
    for edit in edits {
        if let Change::Set(value) = &edit.change {
            append_leaf_edits(edit.path.clone(), value, &mut leaves);
        }
    }
    world.agenda.stop_eases(&leaves);
    let present = present_state(world, &leaves);

    let mut at_once = Vec::new();
    let edits_length = |id: &ObjectId| leaves.iter().any(|leaf| leaf.path == id.path().join("length"));
    for edit in leaves.iter().cloned() {
        let to = arrived.value(&edit.path)?;
        if let Some((id, [key])) = ObjectId::split(&edit.path)
            && id.collection == Collection::Solids
            && (key == "position" || key == "rotation" || key == "size")
            && objects::solid::start_tween(world, &id, key, DVec3::from_value(&to, &Rule::ANY)?, seconds)
        {
            continue;
        }
        if let Some((id, [key])) = ObjectId::split(&edit.path)
            && id.collection == Collection::Ropes
            && (key == "anchor" || key == "attach")
            && let Some(length) = present.ropes.find(&id.name).and_then(|rope| rope.length)
            && !edits_length(&id)
        {
            // A rope without a Length is measured at each edit, so it would pay out as its end moved.
            at_once.push(Edit::set(id.path().join("length"), length));
        }
        let is_whole_number = Scene::KIND.descend(&edit.path).is_some_and(|(kind, _)| matches!(kind, Kind::Integer));
        match present.value(&edit.path) {
            Ok(from) if !is_whole_number && from != to && from.lerp(&to, 0.0).is_some() => {
                world.agenda.start_ease(edit.path, Ease { from, to, seconds, elapsed: 0.0 });
            }
            _ => at_once.push(edit),
        }
    }
    Ok(at_once)
}

/// The run's scene, in which the kinds of object that `edits` name start from where they are now.
fn present_state(world: &World, edits: &[Edit]) -> Scene {
    let mut collections: Vec<Collection> = edits.iter().filter_map(|edit| Collection::named(&edit.path[0])).collect();
    collections.dedup();
    let mut present = world.scene.clone();
    for collection in collections {
        (ObjectKind::of(collection).save)(world, &mut present);
    }
    present
}
