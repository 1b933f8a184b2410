//! The rules of the view: the camera is never in a solid or behind a wall, and neither it nor the eye jumps or flips.

use glam::DVec3;

use super::played::Played;
use crate::geometry::{Aabb, Ray};

/// Solids that are no thinner than this, in metres, on two of their axes, may not come between the camera and the body.
const WALL_WIDTH: f64 = 0.7;

pub fn sees_through(Played { tick, character, settings, past, .. }: &Played<'_>) -> Option<String> {
    let camera = past.back()?.shot.position;
    let body = character.body(settings);
    let head = body.center() + body.half_axis() * body.axis.y;
    let ray = Ray::new(head, (camera - head).normalize_or(DVec3::Y));
    let region = Aabb::new(head.min(camera), head.max(camera));
    for (pose, shape) in tick.around.ground.shapes_near(&region) {
        let Some(cuboid) = shape.as_cuboid() else { continue };
        if shape.contains_point(pose, camera) {
            return Some(format!("the camera is in a solid at {camera:.3}"));
        }
        let wide_axes = cuboid.half_extents.to_array().iter().filter(|half| 2.0 * **half >= WALL_WIDTH).count();
        // A wall that is seen edge-on is thin, so only a line through its broad face counts.
        let crossing = shape.cast_ray_and_get_normal(pose, &ray, head.distance(camera), true);
        if wide_axes >= 2 && crossing.is_some_and(|hit| hit.normal.dot(ray.dir) < -0.9) && {
            let face = (pose.rotation.inverse() * crossing?.normal).abs();
            (cuboid.half_extents + face * WALL_WIDTH).min_element() * 2.0 >= WALL_WIDTH
        } {
            return Some(format!("a wall is between the camera at {camera:.3} and the character"));
        }
    }
    None
}

pub fn jumps(played: &Played<'_>) -> Option<String> {
    let Played { sim, tick, character, settings, past } = played;
    let now = past.back()?;
    let before = played.last_tick()?;
    let dt = sim.dt();
    let eye_step =
        (character.eye(settings) - character.position).distance(tick.start.eye(settings) - tick.start.position);
    // The collider turns at up to 360 degrees a second, while it is lifted to make up for that, or resized.
    if eye_step > 10.0 * settings.height * dt {
        return Some(format!("the eye jumped {eye_step:.3} m"));
    }
    if now.shot.look.y < now.look.y - now.shot.field_of_view / 4.0 - 1e-6 {
        return Some(format!("the view points at {:.1} for a look of {:.1}", now.shot.look.y, now.look.y));
    }
    // A wall brings the camera in at once, and the player turns it at once.
    let camera = &sim.scene().camera;
    let step = now.shot.position.distance(before.shot.position);
    let fastest = past.iter().zip(past.iter().skip(1)).map(|(a, b)| a.feet.distance(b.feet)).fold(0.0, f64::max);
    let allowed = 2.0 * fastest + eye_step + (6.0 * settings.height + 4.0 * camera.distance) * dt + 0.1;
    (now.is_view_free && before.is_view_free && now.look == before.look && step > allowed)
        .then(|| format!("the camera jumped {step:.3} m, where {allowed:.3} is allowed"))
}
