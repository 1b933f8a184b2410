//! Comparing tunings: pins, A and B, and blind trials.
//!
//! The tunings that are not in use live in the scene, so they are saved and undone like any edit.

use super::blind_trial::Blind;
use super::side::Side;
use crate::property::{Edit, Field, Path};
use crate::scene::{Preset, Scene, Tuning};

#[derive(Default)]
pub struct Comparison {
    /// The trial that is under way. The interface reads it through `Workspace::visible`.
    pub(super) blind: Option<Blind>,
    /// Who won how many rounds in the last blind trial, in words.
    pub last_trial: Option<String>,
    /// The preset that is being looked over.
    pub preset: Option<Preset>,
}

fn tuning_path(name: &str) -> Path {
    Path::new(["tunings", name])
}

pub fn keep(name: &str, tuning: &Tuning) -> Edit {
    Edit::spawn(tuning_path(name), tuning.to_brief_value())
}

/// A name like `wanted` that neither a pin nor a side has, or will have.
pub fn free_pin_name(scene: &Scene, wanted: &str) -> String {
    let is_free =
        |name: &String| scene.tunings.find(name).is_none() && [Side::A, Side::B].iter().all(|side| side.name() != name);
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
    names.find(is_free).expect("numbers never run out")
}

/// The edits that put the other side in use. The first swap makes B a copy of A.
pub fn swap_edits(scene: &Scene) -> Vec<Edit> {
    let Some(now) = Tuning::of(scene) else { return Vec::new() };
    let (leaving, entering) = (Side::in_use(scene).name(), Side::in_use(scene).other().name());
    // A file can hold a pin that has the name of the side in use.
    let namesake = scene.tunings.find(leaving).map(|pin| keep(&free_pin_name(scene, leaving), pin));
    let kept = scene.tunings.find(entering);
    let leave = keep(leaving, &Tuning { ghost: kept.is_some_and(|kept| kept.ghost), ..now });
    let enter = kept
        .into_iter()
        .flat_map(|kept| kept.edits_for(scene).into_iter().chain([Edit::delete(tuning_path(entering))]));
    namesake.into_iter().chain([leave]).chain(enter).collect()
}
