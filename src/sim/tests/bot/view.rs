//! The rules of the view: the camera is never in a solid or left behind a wall, and neither it nor the eye jumps, shakes or flips.

use glam::DVec3;

use super::played::Played;
use crate::camera::View;
use crate::geometry::{Aabb, Ray};

/// A wall may hide the character for this many seconds, while the camera flies round it.
const MAX_HIDDEN_SECONDS: f64 = 0.5;
/// The eye must move this many heights to and fro for that to be seen as a shake.
const MIN_SHAKE: f64 = 0.01;

pub fn sees_through(Played { sim, tick, past, .. }: &Played<'_>) -> Option<String> {
    if sim.scene().camera.view == View::Side {
        return None;
    }
    let camera = past.back()?.shot.position;
    for (pose, shape) in tick.around.ground.shapes_near(&Aabb::new(camera, camera)) {
        if shape.is_convex() && shape.contains_point(pose, camera) {
            return Some(format!("the camera is in a solid at {camera:.3}"));
        }
    }
    let hidden = past.iter().rev().take_while(|past| past.is_hidden).count() as f64 * sim.dt();
    (hidden > MAX_HIDDEN_SECONDS).then(|| format!("a wall stays between the camera at {camera:.3} and the character"))
}

pub fn jumps(played: &Played<'_>) -> Option<String> {
    let Played { sim, settings, past, .. } = played;
    let now = past.back()?;
    let before = played.last_tick()?;
    let dt = sim.dt();
    let eye_step = now.to_eye.distance(before.to_eye);
    // The collider turns at up to 360 degrees a second, while it is lifted to make up for that, or resized. At high
    // tick rates a wedge can lever it faster for a tick, so the eye is judged over a frame of a sixtieth of a second.
    let ticks = (1.0 / (60.0 * dt)).ceil();
    let eye_jump = now.to_eye.distance(past.iter().rev().nth(ticks as usize)?.to_eye);
    if eye_jump > 10.0 * settings.height * ticks * dt {
        return Some(format!("the eye jumped {eye_jump:.3} m"));
    }
    if now.shot.look.y < now.look.y - now.shot.field_of_view / 4.0 - 0.5 {
        return Some(format!("the view points at {:.1} for a look of {:.1}", now.shot.look.y, now.look.y));
    }
    let turn = (now.shot.look.y - before.shot.look.y).abs();
    if turn > 2.0 * (now.look.y - before.look.y).abs() + 120.0 * dt {
        return Some(format!("the view turned {turn:.1} degrees by itself"));
    }
    // The player turns the camera at once.
    let camera = &sim.scene().camera;
    let arm = camera.distance.max(camera.under_water.distance.unwrap_or(0.0)) + settings.height;
    let step = now.shot.position.distance(before.shot.position);
    let swing = arm * (now.look - before.look).abs().element_sum().to_radians();
    let fastest = past.iter().zip(past.iter().skip(1)).map(|(a, b)| a.feet.distance(b.feet)).fold(0.0, f64::max);
    let allowed = 2.0 * fastest + eye_step + swing + (2.0 * settings.height + 4.0 * arm) * dt;
    let is_eye = camera.view == View::FirstPerson;
    // At the eye it also draws back from a roof.
    let allowed = if is_eye { 2.0 * (fastest + eye_step) + 0.1 * settings.size() } else { allowed };
    // A prop that runs over the camera, or is hurled across its way, is the one thing that it cannot fly round.
    let way = Ray::new(before.shot.position, now.shot.position - before.shot.position);
    let obstacles = sim.world().scenery().in_sight(&*sim.world().player()?, camera).props;
    let is_run_over = obstacles.iter().any(|prop| {
        prop.shape.distance_to_point(&prop.pose, before.shot.position, true) < 0.4 * settings.radius
            || (prop.velocity.length() > 2.0 * settings.height && prop.shape.intersects_ray(&prop.pose, &way, 1.0))
    });
    (step > allowed && !is_run_over).then(|| format!("the camera jumped {step:.3} m, where {allowed:.3} is allowed"))
}

/// With no prop to knock it, the eye does not turn back again and again for a second.
pub fn shakes(Played { sim, tick, settings, past, .. }: &Played<'_>) -> Option<String> {
    let recent: Vec<_> = past.iter().rev().take((1.0 / sim.dt()) as usize).collect();
    let mut reversals = 0;
    let mut last_step = DVec3::ZERO;
    let mut last_eye = recent[0].to_eye;
    for past in &recent {
        let step = past.to_eye - last_eye;
        if step.length() > MIN_SHAKE * settings.height {
            reversals += usize::from(step.dot(last_step) < -0.5 * step.length() * last_step.length());
            last_step = step;
            last_eye = past.to_eye;
        }
    }
    (reversals > 10 && tick.around.props.is_empty()).then(|| format!("the eye turned back {reversals} times"))
}
