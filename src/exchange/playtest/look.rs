//! How a tester has adjusted looking around. It is kept in their result, so that every round is played with the same.

use serde::{Deserialize, Serialize};

use crate::scene::ControlSettings;

/// Each step changes a sensitivity by this factor, for at most this many steps either way.
const STEP: f64 = 1.25;
const MAX_STEPS: i32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LookChoice {
    /// Whether up and down are the other way round from the scene's.
    pub flipped: bool,
    /// The steps by which the mouse, and the stick, are faster than the scene has them.
    steps: [i32; 2],
}

impl LookChoice {
    /// The factors on the sensitivity of the mouse and of the stick.
    pub fn factors(self) -> [f64; 2] {
        self.steps.map(|steps| STEP.powi(steps.clamp(-MAX_STEPS, MAX_STEPS)))
    }

    /// `device` is an index into [`Self::factors`].
    pub fn stepped(mut self, device: usize, by: i32) -> Self {
        self.steps[device] = self.steps[device].saturating_add(by).clamp(-MAX_STEPS, MAX_STEPS);
        self
    }

    pub fn applied_to(self, controls: &ControlSettings) -> ControlSettings {
        let [mouse, stick] = self.factors();
        ControlSettings {
            invert_look: controls.invert_look != self.flipped,
            mouse_sensitivity: controls.mouse_sensitivity * mouse,
            stick_sensitivity: controls.stick_sensitivity * stick,
            ..controls.clone()
        }
    }
}
