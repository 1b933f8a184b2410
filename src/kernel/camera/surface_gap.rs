//! Keeps the camera a gap above or below the water's surface, when its `water_line` is `avoid`.

use glam::{DVec3, FloatExt};

use super::host::CameraHost;
use super::memory::CameraArm;
use super::settings::{CameraSettings, Profile, WaterLine};
use super::subject::Subject;
use crate::kernel::math::{pitch_of, smoothstep};

/// Keeping off the surface may move the head this share of the field of view up or down the picture.
const MAX_SHIFT: f64 = 0.25;
/// The view tilts down by at most this share of the field of view, or looking straight up would turn it over.
const MAX_DOWNWARD_TILT: f64 = 0.25;

/// `position`, raised or lowered to keep the gap on the side where the character's eye is.
pub fn keep_off_surface(
    position: DVec3,
    rig: &CameraArm,
    settings: &CameraSettings,
    profile: &Profile,
    subject: &Subject,
    host: &mut impl CameraHost,
) -> DVec3 {
    if settings.water_line == WaterLine::Free {
        return position;
    }
    let mut surface = host.surface_at(position);
    // Over dry ground or a boat's hollow there is no surface, and dropping the gap there would make the camera jump.
    if !surface.is_finite() {
        surface = subject.surface.unwrap_or(surface);
    }
    if !surface.is_finite() {
        return position;
    }
    // A surface higher than this is not the one that the character swims at. The character may be in a pocket of air.
    let highest = subject.head().y + subject.height.max(profile.distance / 2.0);
    if surface >= highest {
        surface = subject.surface.unwrap_or(surface);
    }
    // The camera stays no higher than `highest`, so that a fast diver drags it under gradually.
    let is_own_water = surface < highest || subject.surface.is_some();
    let above = if is_own_water { position.y.max(surface.min(highest) + settings.water_line_gap) } else { position.y };
    let under = position.y.min(surface - settings.water_line_gap);
    // `under_surface` goes from 0 to 1 as the eye goes under, and takes the camera from one side to the other.
    position.with_y(above.lerp(under, smoothstep(rig.under_surface)))
}

/// The degrees by which the view tilts up to keep the `head` in the picture, for a camera moved from its `orbit`.
pub fn tilt(settings: &CameraSettings, head: DVec3, orbit: DVec3, position: DVec3, field_of_view: f64) -> f64 {
    if settings.water_line == WaterLine::Free {
        return 0.0;
    }
    let shift = pitch_of(head - position) - pitch_of(head - orbit);
    let allowed = MAX_SHIFT * field_of_view;
    (shift - shift.clamp(-allowed, allowed)).max(-MAX_DOWNWARD_TILT * field_of_view)
}
