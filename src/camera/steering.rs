//! What the camera does to the view itself, and so to the way that the character is steered.

use super::{CameraSettings, View};
use crate::geometry::wrap_degrees;

/// The degrees by which the view's `heading` swings toward the character's `facing` in a tick.
pub fn swing_behind(settings: &CameraSettings, left_alone: &mut f64, heading: f64, facing: f64, dt: f64) -> f64 {
    if settings.follow_rate == 0.0 || settings.view == View::FirstPerson {
        *left_alone = 0.0;
        return 0.0;
    }
    let most = if *left_alone >= settings.follow_delay - 1e-9 { settings.follow_rate * dt } else { 0.0 };
    *left_alone = (*left_alone + dt).min(settings.follow_delay);
    wrap_degrees(facing - heading).clamp(-most, most)
}
