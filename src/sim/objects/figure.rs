//! Loads the rigged model that the character is drawn as (its "figure"), and picks its animation clips. If it does not
//! load, the built-in figure is drawn.

use std::sync::Arc;

use super::ObjectKind;
use super::kind::BuildContext;
use crate::property::Diagnostic;
use crate::scene::{Assets, Changes, Collection, FigureSettings, ObjectId};
use crate::sim::RunFiles;
use crate::sim::components::CharacterModel;

pub const KIND: ObjectKind = ObjectKind { sync, ..ObjectKind::inert(Collection::Figure) };

fn sync(BuildContext { world, files, .. }: &mut BuildContext<'_>, changes: &Changes) {
    let id = ObjectId::only(Collection::Figure);
    if changes.to(&id).is_none() {
        return;
    }
    let model = load(files, &id, world.scene.figure.clone());
    world.entities.put(&id, (Arc::new(model),));
}

/// Loads the figure of the object `id`, and notes what is wrong with it as that object's fault.
pub(super) fn load(files: &mut RunFiles, id: &ObjectId, settings: FigureSettings) -> CharacterModel {
    let within_figure = |diagnostic: Diagnostic| {
        if id.collection == Collection::Figure { diagnostic } else { diagnostic.within("figure") }
    };
    files.clear_fault(id);
    let mut rig = None;
    if !settings.file.is_empty() {
        match files.read(id, &settings.file, Assets::rig) {
            Ok(loaded) => rig = Some(loaded),
            Err(message) => files.set_diagnostic(id, within_figure(Diagnostic::at("file", message))),
        }
    }
    let names: Vec<&str> = rig.iter().flat_map(|rig| &rig.clips).map(|clip| clip.name.as_str()).collect();
    let (clips, diagnostics) = settings.clips.assign_clips(&names);
    if rig.is_some()
        && let Some(diagnostic) = diagnostics.into_iter().next()
    {
        files.set_diagnostic(id, within_figure(diagnostic.within("clips")));
    }
    CharacterModel { settings, rig, clips }
}
