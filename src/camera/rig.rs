//! Placing the camera: at the character's eye, or behind it.

use glam::{DVec2, DVec3, FloatExt};
use serde::Serialize;

use super::settings::Profile;
use super::{CameraSettings, Rig, View, clearance, water_line};
use crate::character::{Character, CharacterSettings, State, Surroundings};
use crate::geometry::{approach, at_height, heading_vector, look_vector, smoothstep};
use crate::water::Mode;

/// The seconds in which the view settles after a crouch, a dive, a wall or a change of speed.
const EASE_SECONDS: f64 = 0.15;
/// A longer move in one step is a teleport, which the camera does not trail.
const LONGEST_MOVE: f64 = 10.0;
const WIDEST: f64 = 170.0;
/// The figure fades out between these distances from its head, in heights.
const FADE: (f64, f64) = (0.3, 0.75);

/// What the camera follows.
pub struct Subject<'a> {
    pub character: &'a Character,
    pub settings: &'a CharacterSettings,
    /// Where it is drawn, which may be between two ticks.
    pub feet: DVec3,
    /// Since the camera's last step.
    pub moved: DVec3,
    pub look: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shot {
    pub position: DVec3,
    pub look: DVec2,
    pub field_of_view: f64,
    pub under_water: bool,
    /// How solidly the character's figure is drawn, from 0 to 1.
    #[serde(skip)]
    pub opacity: f64,
}

/// Moves the `rig` on by `seconds`, and returns what the camera then shows. Without a rig it starts settled.
pub fn aim(
    rig: &mut Option<Rig>,
    settings: &CameraSettings,
    subject: &Subject<'_>,
    around: &Surroundings,
    seconds: f64,
) -> Shot {
    let settled = settled(settings, subject, around);
    rig.take_if(|_| subject.moved.length() > LONGEST_MOVE);
    let rig = rig.get_or_insert_with(|| Rig { trail: subject.moved, ..settled.clone() });
    let ease = |time: f64| if time > 0.0 { 1.0 - libm::exp(-seconds / time) } else { 1.0 };
    let blend = if settings.blend_time > 0.0 { seconds / settings.blend_time } else { 1.0 };
    rig.diving = approach(rig.diving, settled.diving, blend);
    rig.submerged = approach(rig.submerged, settled.submerged, blend);
    let profile = settings.profile(smoothstep(rig.diving));
    rig.trail = (rig.trail - subject.moved) * (1.0 - ease(profile.lag));
    rig.height = rig.height.lerp(settled.height, ease(EASE_SECONDS));
    rig.haste = rig.haste.lerp(settled.haste, ease(EASE_SECONDS)).clamp(0.0, 1.0);
    (rig.room, rig.headroom) = (rig.room.lerp(1.0, ease(EASE_SECONDS)), rig.headroom.lerp(1.0, ease(EASE_SECONDS)));

    let (position, opacity, tilt) = match settings.view {
        View::FirstPerson => (subject.feet + DVec3::Y * rig.height.min(settled.height), 0.0, 0.0),
        View::ThirdPerson => behind(rig, settings, &profile, subject, around),
    };
    Shot {
        position,
        look: subject.look + DVec2::Y * tilt,
        field_of_view: (profile.field_of_view + settings.speed_field_of_view * rig.haste).min(WIDEST),
        under_water: around.water.sample_without_depth(position, Mode::HeightOnly).inside,
        opacity,
    }
}

/// What the rig is heading for.
fn settled(settings: &CameraSettings, subject: &Subject<'_>, around: &Surroundings) -> Rig {
    let Subject { character, settings: tuning, .. } = subject;
    let (stature, is_diving) = (character.stature(tuning), character.is_diving(tuning));
    let eye = stature * tuning.eye_height;
    // From behind, the view passes over the head, or along the back of a diver, who lies lower.
    let over = match (is_diving, character.memory.lying) {
        (true, true) => 0.55 * stature + 0.3 * tuning.height,
        (true, false) => 0.85 * stature,
        (false, _) => 1.12 * stature,
    };
    let is_swimming = character.state == State::Swim || character.memory.breaching;
    let speed = if is_swimming { character.velocity.distance(character.reading.middle.velocity) } else { 0.0 };
    let max_speed = tuning.swim.max_speed * tuning.speed_scale;
    Rig {
        height: if settings.view == View::FirstPerson { eye } else { over },
        diving: f64::from(is_diving),
        submerged: f64::from(around.water.sample_without_depth(subject.feet + DVec3::Y * eye, Mode::HeightOnly).inside),
        haste: if max_speed > 0.0 { (speed / max_speed - 1.0).clamp(0.0, 1.0) } else { 0.0 },
        ..Rig::default()
    }
}

/// The camera's position, the figure's opacity from there, and the view's tilt.
fn behind(
    rig: &mut Rig,
    settings: &CameraSettings,
    profile: &Profile,
    subject: &Subject<'_>,
    around: &Surroundings,
) -> (DVec3, f64, f64) {
    let Subject { character, settings: tuning, feet, look, .. } = *subject;
    let head = feet + DVec3::Y * (character.stature(tuning) - tuning.capsule_radius());
    let offset = at_height(heading_vector(look.x).perp() * profile.offset.x, rig.height + profile.offset.y);
    let side = water_line::Side {
        submerged: smoothstep(rig.submerged),
        highest: head.y + tuning.height.max(profile.distance / 2.0),
        own_surface: character.reading.surface,
    };
    let off_the_line = |position: DVec3| water_line::keep_off(settings, &around.water, position, &side);
    let orbit = feet + rig.trail + offset - look_vector(look) * profile.distance;
    let mut wanted = off_the_line(orbit);
    if character.memory.lying && wanted.y > head.y {
        rig.headroom = rig.headroom.min(clearance::of_roof(around, tuning, head, wanted));
        wanted.y = head.y.lerp(wanted.y, rig.headroom);
    }

    // It comes in at once, so that it is never in a wall, and goes back out gently.
    let clear = clearance::of_solids(around, tuning, head, wanted);
    rig.room = rig.room.min(clear * clearance::of_falling_water(&around.water, head, head.lerp(wanted, clear)));
    let nearer = head.lerp(wanted, rig.room);
    let moved = if rig.room < 1.0 { off_the_line(nearer) } else { nearer };
    let position =
        if moved == nearer { nearer } else { head.lerp(moved, clearance::of_solids(around, tuning, head, moved)) };
    let opacity = smoothstep(f64::inverse_lerp(FADE.0, FADE.1, position.distance(head) / tuning.height));
    (position, opacity, water_line::tilt(settings, head, orbit, position, profile.field_of_view))
}
