//! `TuningSide`: which of two tunings (sets of swim settings), A or B, is meant. The designer swaps between them with a
//! key to compare them.

use crate::scene::{Preset, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TuningSide {
    A,
    B,
}

impl TuningSide {
    /// The side that is being played. The scene stores only the other side, as a tuning under that side's name.
    pub fn in_use(scene: &Scene) -> Self {
        if scene.tunings.find(Self::A.name()).is_some() { Self::B } else { Self::A }
    }

    /// Whether the side that is not in use exists yet.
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

    /// The side's name, followed by the name of the built-in preset that it equals, if any.
    pub(super) fn title(self, scene: &Scene) -> String {
        let kept = scene.tunings.find(self.name()).map(|kept| kept.edits_for(scene)).unwrap_or_default();
        let Ok(scene) = scene.edited(&kept) else { return self.name().to_owned() };
        // The model that a preset may set is no part of a tuning.
        let is_already_applied = |preset: &Preset| {
            scene
                .edited(&preset.edits_for(&scene))
                .is_ok_and(|applied| Scene { figure: scene.figure.clone(), ..applied } == scene)
        };
        let preset = Preset::built_in()
            .into_iter()
            .filter(is_already_applied)
            .max_by_key(|preset| preset.edits_for(&scene).len());
        self.name().to_owned() + &preset.map_or(String::new(), |preset| format!(" ({})", preset.name))
    }
}
