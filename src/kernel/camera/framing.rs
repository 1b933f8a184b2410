//! Placing the camera: at the character's eye, behind it, or beside it.

use glam::{DVec2, DVec3, FloatExt};
use serde::Serialize;

use super::host::CameraHost;
use super::memory::{CameraArm, CameraMemory, CameraTravel};
use super::settings::{CameraSettings, Profile, View};
use super::subject::Subject;
use super::{clearance, look_ahead, surface_gap, travel};
use crate::kernel::math::{approach, at_height, eased_share, heading_vector, look_vector, smoothstep};

/// The seconds in which the view settles after a crouch, a dive, a wall or a change of speed.
const EASE_SECONDS: f64 = 0.15;
/// For a wall that is only predicted, the arm shortens by at most this share of its length in each `EASE_SECONDS`.
const MAX_PULL_SHARE: f64 = 0.3;
/// A longer move in one step is taken for a teleport, in case the engine has not cleared the rig after one.
const MAX_TRAILED_MOVE: f64 = 10.0;
/// Speed never widens the view past this, where the picture would be all distortion.
const MAX_FIELD_OF_VIEW: f64 = 170.0;
/// The figure is gone at the first of these distances from its head, and whole at the second. Both are in heights.
const FADED_DISTANCE: f64 = 0.3;
const SOLID_DISTANCE: f64 = 0.75;
/// The side view cuts the world this many of the character's radii in front of its plane.
const CUT_RADII: f64 = 1.2;

/// What the camera shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Shot {
    pub position: DVec3,
    /// Its heading and pitch.
    pub look: DVec2,
    pub field_of_view: f64,
    pub under_water: bool,
    /// How solidly the character's figure is drawn, from 0 to 1.
    #[serde(skip)]
    pub opacity: f64,
    /// Whatever is less than this far ahead is cut away. It is 0 in all but the side view.
    #[serde(skip)]
    pub cut_distance: f64,
}

/// Moves the camera on by `seconds`, and returns what it then shows. With no rig in its memory, it starts settled.
pub fn aim(
    memory: &mut CameraMemory,
    settings: &CameraSettings,
    subject: &Subject,
    seconds: f64,
    host: &mut impl CameraHost,
) -> Shot {
    let target = settled_rig(subject, host);
    if memory.rig.is_none() || subject.moved.length() > MAX_TRAILED_MOVE {
        // The trail loses this step's move again below, so that a fresh camera does not lag.
        memory.rig = Some(CameraArm { trail: subject.moved, ..settled_rig(subject, host) });
        memory.travel = None;
    }
    let Some(rig) = &mut memory.rig else { return Shot::default() };
    let blend = if settings.blend_time > 0.0 { seconds / settings.blend_time } else { 1.0 };
    rig.diving = approach(rig.diving, target.diving, blend);
    rig.under_surface = approach(rig.under_surface, target.under_surface, blend);
    let profile = settings.profile(smoothstep(rig.diving));
    rig.trail = (rig.trail - subject.moved) * (1.0 - eased_share(seconds, profile.lag));
    let eased = eased_share(seconds, EASE_SECONDS);
    rig.height = rig.height.lerp(target.height, eased);
    rig.haste = rig.haste.lerp(target.haste, eased).clamp(0.0, 1.0);

    let mut shot = Shot::default();
    let mut tilt = 0.0;
    match settings.view {
        View::FirstPerson => {
            // The eye can be so near a roof that the near plane would reach through it.
            let cap = subject.feet + subject.to_head_cap;
            let eye = subject.feet + subject.to_eye;
            shot.position = cap.lerp(eye, clearance::of_solids(subject, cap, eye, host));
            memory.travel = None;
        }
        View::Side => {
            let focus = subject.feet + rig.trail + DVec3::new(profile.offset.x, subject.height + profile.offset.y, 0.0);
            shot.position = focus + DVec3::new(0.0, 0.0, profile.distance);
            shot.cut_distance = (shot.position.z - subject.feet.z - CUT_RADII * subject.radius).max(0.0);
            shot.opacity = 1.0;
            memory.travel = None;
        }
        View::ThirdPerson => {
            let orbit = orbit_point(rig, &profile, subject);
            shot.position = place_behind(orbit, rig, settings, &profile, subject, eased, host);
            if let Some(last) = &mut memory.travel {
                shot.position = travel::toward(last, shot.position, orbit, subject, seconds, host);
                tilt = surface_gap::tilt(settings, subject.head(), orbit, shot.position, profile.field_of_view);
                tilt = travel::tilt_toward(last, tilt, subject.look.y, seconds);
            } else {
                tilt = surface_gap::tilt(settings, subject.head(), orbit, shot.position, profile.field_of_view);
                memory.travel = Some(CameraTravel {
                    position: shot.position - subject.feet,
                    orbit: orbit - subject.feet,
                    waypoint: subject.to_head,
                    pitch: subject.look.y,
                    tilt,
                    lost_time: 0.0,
                });
            }
            let heights_away = shot.position.distance(subject.head()) / subject.height;
            shot.opacity = smoothstep((heights_away - FADED_DISTANCE) / (SOLID_DISTANCE - FADED_DISTANCE));
        }
    }
    shot.look =
        if settings.view == View::Side { settings.allowed_look(subject.look) } else { subject.look + DVec2::Y * tilt };
    shot.field_of_view = (profile.field_of_view + settings.speed_field_of_view * rig.haste).min(MAX_FIELD_OF_VIEW);
    shot.under_water = host.is_under_water(shot.position);
    shot
}

/// What the rig is heading for.
fn settled_rig(subject: &Subject, host: &mut impl CameraHost) -> CameraArm {
    // From behind, the view passes over the head, or along the back of a diver, who lies lower.
    let mut height = 1.12 * subject.stature;
    if subject.is_diving && subject.is_lying {
        height = 0.55 * subject.stature + 0.3 * subject.height;
    } else if subject.is_diving {
        height = 0.85 * subject.stature;
    }
    let is_submerged = host.is_under_water(subject.feet + subject.to_eye);
    CameraArm {
        height,
        diving: f64::from(subject.is_diving),
        under_surface: f64::from(is_submerged),
        haste: subject.haste,
        ..CameraArm::default()
    }
}

/// Where a third-person camera would be with nothing in its way.
fn orbit_point(rig: &CameraArm, profile: &Profile, subject: &Subject) -> DVec3 {
    let aside = heading_vector(subject.look.x).perp() * profile.offset.x;
    let offset = at_height(aside, rig.height + profile.offset.y);
    subject.feet + rig.trail + offset - look_vector(subject.look) * profile.distance
}

/// The nearest that the camera can be to its `orbit` point: off the surface, under any roof, and in sight of the head.
fn place_behind(
    orbit: DVec3,
    rig: &mut CameraArm,
    settings: &CameraSettings,
    profile: &Profile,
    subject: &Subject,
    eased: f64,
    host: &mut impl CameraHost,
) -> DVec3 {
    let head = subject.head();
    let mut wanted = surface_gap::keep_off_surface(orbit, rig, settings, profile, subject, host);
    let can_duck = subject.is_lying && wanted.y > head.y;
    let headroom = if can_duck { clearance::of_roof(subject, head, wanted, host) } else { 1.0 };
    if eased > 0.0 {
        let shift = look_ahead::predicted_shift(subject, host);
        let predicted_headroom = if can_duck { look_ahead::headroom(subject, shift, wanted, host) } else { 1.0 };
        rig.headroom = rig.headroom.lerp(predicted_headroom, eased).min(headroom);
        // A roof that the camera will duck under is no reason to come nearer.
        let predicted_place = ducked(wanted, rig.headroom.min(predicted_headroom), subject);
        let predicted_room = look_ahead::room(subject, shift, predicted_place, host);
        rig.room = ease_room(rig.room, predicted_room, ducked(wanted, rig.headroom, subject), subject, eased, host);
    }
    rig.headroom = rig.headroom.min(headroom);
    wanted = ducked(wanted, rig.headroom, subject);

    let clear = clearance::of_walls(subject, head, wanted, host);
    rig.room = rig.room.min(clear * clearance::of_falling_water(head, head.lerp(wanted, clear), host));
    if rig.room >= 1.0 {
        return wanted;
    }
    // The nearer place needs its own gap from the surface, and may then have something else in its way.
    let nearer = surface_gap::keep_off_surface(head.lerp(orbit, rig.room), rig, settings, profile, subject, host);
    let under_roof = ducked(nearer, rig.headroom, subject);
    head.lerp(under_roof, clearance::of_walls(subject, head, under_roof, host))
}

/// `place`, lowered toward the height of a lying character's head as far as a roof requires.
fn ducked(place: DVec3, headroom: f64, subject: &Subject) -> DVec3 {
    let head = subject.head();
    if subject.is_lying && place.y > head.y { place.with_y(head.y.lerp(place.y, headroom)) } else { place }
}

/// Eases the arm's `room` toward the `target` that it will soon have, so that it has mostly come in before a wall arrives.
fn ease_room(room: f64, target: f64, wanted: DVec3, subject: &Subject, eased: f64, host: &mut impl CameraHost) -> f64 {
    if target <= room {
        return room.lerp(target.max(room - MAX_PULL_SHARE), eased);
    }
    // On its way out it stops at thin things too, since it could only pass through them with a jump.
    let open = clearance::of_solids(subject, subject.head().lerp(wanted, room), wanted, host);
    room.lerp(target, eased).min(room.lerp(1.0, open))
}
