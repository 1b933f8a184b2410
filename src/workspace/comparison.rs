//! Comparing tunings: pins, A and B, and blind trials.
//!
//! The tunings that are not in use live in the scene, so they are saved and undone like any edit.

use super::blind_trial::Blind;
use crate::property::{Edit, Field, Path};
use crate::scene::{Preset, Scene, Tuning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    A,
    B,
}

impl Side {
    /// The other is the tuning that is kept under its name.
    pub fn in_use(scene: &Scene) -> Self {
        if scene.tunings.find(Self::A.name()).is_some() { Self::B } else { Self::A }
    }

    pub fn has_other(scene: &Scene) -> bool {
        scene.tunings.find(Self::in_use(scene).other().name()).is_some()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }

    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }

    /// With the name of the built-in preset that it is, if any.
    pub(super) fn title(self, scene: &Scene) -> String {
        let kept = scene.tunings.find(self.name()).map(|kept| kept.edits_for(scene)).unwrap_or_default();
        let Ok(scene) = scene.edited(&kept) else { return self.name().to_owned() };
        let holds = |preset: &Preset| scene.edited(&preset.edits_for(&scene)).is_ok_and(|applied| applied == scene);
        let preset = Preset::built_in().into_iter().filter(holds).max_by_key(|preset| preset.edits_for(&scene).len());
        self.name().to_owned() + &preset.map_or(String::new(), |preset| format!(" ({})", preset.name))
    }
}

#[derive(Default)]
pub struct Comparison {
    pub blind: Option<Blind>,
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
