//! Loads the sound files that a scene gives in place of the built-in sounds. Where one does not load, the built-in
//! sound plays.

use std::sync::Arc;

use super::ObjectKind;
use super::kind::BuildContext;
use crate::property::{Diagnostic, Field, Path};
use crate::scene::{Assets, Changes, Collection, ObjectId, SoundName};
use crate::sim::components::SoundBank;

pub const KIND: ObjectKind = ObjectKind { sync, ..ObjectKind::inert(Collection::Sound) };

fn sync(BuildContext { world, files, .. }: &mut BuildContext<'_>, changes: &Changes) {
    let id = ObjectId::only(Collection::Sound);
    if changes.to(&id).is_none() {
        return;
    }
    files.clear_fault(&id);
    let settings = &world.scene.sound;
    let read = |name: &SoundName| {
        let path = Path::new(["files", name.name()]);
        let file = settings.value_at(&path).ok()?.as_text().filter(|file| !file.is_empty())?.to_owned();
        let read = files.read(&id, &file, Assets::waveform);
        read.map_err(|message| files.set_diagnostic(&id, Diagnostic::at(path, message))).ok()
    };
    let bank = SoundBank { volume: settings.volume, recordings: SoundName::ALL.iter().map(read).collect() };
    world.entities.put(&id, (Arc::new(bank),));
}
