//! The component that holds one character's input for the coming tick.

use glam::DVec2;

use crate::character::Input;
use crate::geometry::wrap_degrees;

#[derive(Clone)]
pub struct Controls {
    pub input: Input,
    /// What the player or the timeline holds, which scripts may have overridden in `input`.
    pub player_input: Input,
    /// The product of the speed scales that scripts and the timeline have given for this tick.
    pub speed_scale: f64,
}

impl Default for Controls {
    fn default() -> Self {
        Self { input: Input::default(), player_input: Input::default(), speed_scale: 1.0 }
    }
}

impl Controls {
    /// Points the view at a heading and a pitch, in degrees.
    pub fn set_view(&mut self, look: DVec2) {
        self.input.look = look.with_y(look.y.clamp(-90.0, 90.0));
    }

    pub fn turn_view(&mut self, degrees: f64) {
        if degrees != 0.0 {
            self.input.look.x = wrap_degrees(self.input.look.x + degrees);
        }
    }
}
