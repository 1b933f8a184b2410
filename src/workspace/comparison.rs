//! The state and the edits for comparing tunings (sets of swim and camera settings). A "pin" is a tuning kept under a
//! name, and A and B are two tunings that a key swaps. Those not in use are stored in the scene, so they are saved and
//! undone like any edit.

use super::blind_trial::BlindTrial;
use super::tuning_side::TuningSide;
use crate::property::{Edit, Field, Path};
use crate::scene::{Preset, Scene, Tuning};

#[derive(Default)]
pub struct Comparison {
    /// The trial that is under way. The interface reads it through `Workspace::visible`.
    pub(super) trial: Option<BlindTrial>,
    /// Who won how many rounds in the last blind trial, in words.
    pub last_trial: Option<String>,
    /// The preset that is being previewed.
    pub preset: Option<Preset>,
}

fn tuning_path(name: &str) -> Path {
    Path::new(["tunings", name])
}

/// The edit that stores `tuning` in the scene under `name`.
pub fn store_tuning_edit(name: &str, tuning: &Tuning) -> Edit {
    Edit::spawn(tuning_path(name), tuning.to_brief_value())
}

/// A name like `wanted` that neither a pin nor a side has, or will have.
pub fn free_pin_name(scene: &Scene, wanted: &str) -> String {
    let is_free = |name: &String| {
        scene.tunings.find(name).is_none() && [TuningSide::A, TuningSide::B].iter().all(|side| side.name() != name)
    };
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
    names.find(is_free).expect("numbers never run out")
}

/// The edits that put the other side in use. The first swap makes B a copy of A.
pub fn swap_edits(scene: &Scene) -> Vec<Edit> {
    let Some(current) = Tuning::of(scene) else { return Vec::new() };
    let leaving = TuningSide::in_use(scene).name();
    let entering = TuningSide::in_use(scene).other().name();
    let mut edits = Vec::new();
    // A file can hold a pin that has the name of the side in use.
    if let Some(pin) = scene.tunings.find(leaving) {
        edits.push(store_tuning_edit(&free_pin_name(scene, leaving), pin));
    }
    let stored = scene.tunings.find(entering);
    edits.push(store_tuning_edit(leaving, &Tuning { ghost: stored.is_some_and(|stored| stored.ghost), ..current }));
    if let Some(stored) = stored {
        edits.extend(stored.edits_for(scene));
        edits.push(Edit::delete(tuning_path(entering)));
    }
    edits
}
