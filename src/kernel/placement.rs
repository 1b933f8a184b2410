//! Fits a character into the place where it is put. At its start it may lie down, and at a respawn it may also move.

use glam::{DVec2, DVec3};

use super::body::Body;
use super::host::Host;
use super::math::look_vector;
use super::plane;
use super::settings::CharacterSettings;
use super::swim::settings::SwimCollider;

/// The search goes this many steps from the wanted place on each axis, and they add up to the character's height.
const SEARCH_STEPS: i64 = 10;
/// A capsule that is no deeper than this many heights in a solid counts as clear of it.
const TOLERANCE: f64 = 0.011;

/// Lays down a body with the `body` collider that has no room to stand where it is, as in a tunnel.
pub fn lie_down_to_fit(body: &mut Body, settings: &CharacterSettings, host: &mut impl Host) {
    if !host.has_room_above(0.0) && can_lie_at(body.feet, body, settings, host) {
        body.axis = lying_axis(body, settings);
    }
}

/// Moves the body to a near place where it overlaps nothing, and which can be seen from the open point `anchor`.
/// The line of sight keeps it on the right side of a thin floor or wall. With no such place, it stays.
pub fn make_room(body: &mut Body, settings: &CharacterSettings, anchor: DVec3, host: &mut impl Host) {
    if host.has_room_above(0.0) && is_in_sight(anchor, body.center(), host) {
        return;
    }
    // The anchor's own surroundings are tried last, for a wanted place that is buried deep.
    let mut under_anchor = anchor - DVec3::Y * (body.height / 2.0);
    if settings.is_side_on() {
        under_anchor.z = body.feet.z;
    }
    if move_near(body.feet, body, settings, anchor, host)
        || (under_anchor.distance(body.feet) > body.radius && move_near(under_anchor, body, settings, anchor, host))
    {
        body.axis = if host.has_room_to_stand(body.feet) { DVec3::Y } else { lying_axis(body, settings) };
        body.lift = 0.0;
    }
}

/// Searches ever larger cubes around `origin`, and returns whether it has moved the body to an open place.
fn move_near(
    origin: DVec3,
    body: &mut Body,
    settings: &CharacterSettings,
    anchor: DVec3,
    host: &mut impl Host,
) -> bool {
    for steps in 0..=SEARCH_STEPS {
        if move_onto_cube(origin, steps, body, settings, anchor, host) {
            return true;
        }
    }
    false
}

/// Moves the body to the nearest open place on the faces of a cube that reaches `steps` from `origin`, if there is one.
fn move_onto_cube(
    origin: DVec3,
    steps: i64,
    body: &mut Body,
    settings: &CharacterSettings,
    anchor: DVec3,
    host: &mut impl Host,
) -> bool {
    let step = body.height / SEARCH_STEPS as f64;
    let mut nearest_squared = f64::INFINITY;
    let depth_steps = if settings.is_side_on() { 0 } else { steps };
    // Higher places come first, so that they win a tie.
    for down in -steps..=steps {
        for x in -steps..=steps {
            for z in -depth_steps..=depth_steps {
                let offset = DVec3::new(x as f64, -down as f64, z as f64);
                let is_on_face = offset.x.abs().max(offset.y.abs()).max(offset.z.abs()) == steps as f64;
                let feet = origin + offset * step;
                if is_on_face
                    && offset.length_squared() < nearest_squared
                    && is_open(feet, body, settings, anchor, host)
                {
                    body.feet = feet;
                    nearest_squared = offset.length_squared();
                }
            }
        }
    }
    nearest_squared.is_finite()
}

fn is_open(feet: DVec3, body: &Body, settings: &CharacterSettings, anchor: DVec3, host: &mut impl Host) -> bool {
    is_in_sight(anchor, feet + DVec3::Y * (body.height / 2.0), host)
        && (host.has_room_to_stand(feet) || can_lie_at(feet, body, settings, host))
}

/// It lies down only under a roof. A body that is merely sunk into the floor is pushed out of that, and stays standing.
fn can_lie_at(feet: DVec3, body: &Body, settings: &CharacterSettings, host: &mut impl Host) -> bool {
    let center = feet + DVec3::Y * (body.stature / 2.0);
    settings.swim.collider == SwimCollider::Body
        && !is_in_sight(center, center + DVec3::Y * body.stature, host)
        && host.nearest_room(feet, lying_axis(body, settings)).distance(feet) < TOLERANCE * body.height
}

fn lying_axis(body: &Body, settings: &CharacterSettings) -> DVec3 {
    if settings.is_side_on() {
        return plane::flatten(look_vector(DVec2::new(plane::nearest_heading(body.facing), 0.0)));
    }
    look_vector(DVec2::new(body.facing, 0.0))
}

/// From inside a solid everything counts as in sight, since a buried point is on no side of any wall.
fn is_in_sight(from: DVec3, to: DVec3, host: &mut impl Host) -> bool {
    host.cast_ray(from, to).normal == DVec3::ZERO
}
