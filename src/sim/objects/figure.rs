//! Loads the rigged model that the character is drawn as (its "figure"), and picks its animation clips. If it does not
//! load, the built-in figure is drawn.

use std::sync::Arc;

use super::ObjectKind;
use super::kind::BuildContext;
use crate::scene::{Assets, Changes, Collection, ObjectId};
use crate::sim::components::CharacterModel;

pub const KIND: ObjectKind = ObjectKind { sync, ..ObjectKind::inert(Collection::Figure) };

fn sync(BuildContext { world, files, .. }: &mut BuildContext<'_>, changes: &Changes) {
    let id = ObjectId::only(Collection::Figure);
    if changes.to(&id).is_none() {
        return;
    }
    files.clear_fault(&id);
    let settings = world.scene.figure.clone();
    let rig = if settings.file.is_empty() { None } else { files.read(&id, &settings.file, Assets::rig).ok() };
    let names: Vec<&str> = rig.iter().flat_map(|rig| &rig.clips).map(|clip| clip.name.as_str()).collect();
    let (clips, diagnostics) = settings.clips.assign_clips(&names);
    if rig.is_some()
        && let Some(diagnostic) = diagnostics.into_iter().next()
    {
        files.set_diagnostic(&id, diagnostic.within("clips"));
    }
    world.entities.put(&id, (Arc::new(CharacterModel { settings, rig, clips }),));
}
