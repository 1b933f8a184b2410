//! The cameras that follow the character: from its eyes, or from behind.

use glam::{DVec2, DVec3, FloatExt};
use rapier3d_f64::parry::query::{ShapeCastOptions, cast_shapes};
use rapier3d_f64::parry::shape::Ball;

use super::{Camera, Frame};
use crate::geometry::{Aabb, Ground, Pose, at_height, look_vector};
use crate::scene::{CameraSettings, Scene, View};

/// The camera keeps this far from the ground, which is more than the near plane reaches.
const CLEARANCE: f64 = 0.2;
/// The seconds in which the view settles after a crouch, a dive or a wall.
const EASE_SECONDS: f64 = 0.15;
/// A longer move in one frame is a teleport, which the camera does not trail.
const LONGEST_MOVE: f64 = 10.0;

#[derive(Clone, Copy)]
struct Trail {
    feet: DVec3,
    /// Above the feet, of the point that is looked through.
    height: f64,
    /// The part of its distance that walls leave the camera.
    room: f64,
}

#[derive(Default)]
pub struct FollowCamera {
    /// The feet in the last frame, and what trails them.
    last: Option<(DVec3, Trail)>,
}

impl FollowCamera {
    /// Places the frame's camera, `seconds` after the last call, and hides the figure if the camera
    /// is in it. Without a character it looks at the scene from outside.
    pub fn aim(&mut self, frame: &mut Frame, scene: &Scene, lens: &CameraSettings, look: DVec2, seconds: f64) {
        let camera = Camera { look, field_of_view: lens.field_of_view, ..frame.camera };
        let Some((figure, settings)) = frame.character.as_mut().zip(scene.character.as_ref()) else {
            frame.camera = overview(frame, camera);
            return;
        };
        let stature = settings.capsule_height(figure.crouching);
        let is_first_person = lens.view == View::FirstPerson;
        // From behind, the view passes over the head, or along the back of a diver, who lies lower.
        let over = if figure.diving { 0.85 } else { 1.12 };
        let wanted = Trail {
            feet: figure.feet,
            height: stature * if is_first_person { settings.eye_height } else { over },
            room: 1.0,
        };
        let last = self.last.filter(|(feet, _)| feet.distance(figure.feet) < LONGEST_MOVE);
        let mut trail = last.map_or(wanted, |(_, trail)| trail);
        let ease = |time: f64| if time > 0.0 { 1.0 - (-seconds / time).exp() } else { 1.0 };
        trail.feet = trail.feet.lerp(wanted.feet, ease(lens.lag));
        trail.height = trail.height.lerp(wanted.height, ease(EASE_SECONDS));

        let head = figure.feet + DVec3::Y * (stature - settings.capsule_radius());
        let position = if is_first_person {
            figure.feet + DVec3::Y * trail.height.min(stature * settings.eye_height)
        } else {
            let behind = trail.feet + DVec3::Y * trail.height - look_vector(look) * lens.distance;
            // It comes in at once, so that it is never in a wall, and goes back out gently.
            trail.room = trail.room.lerp(1.0, ease(EASE_SECONDS)).min(clear_part(&frame.ground, head, behind));
            head.lerp(behind, trail.room)
        };
        figure.hidden = is_first_person || position.distance(head) < 0.25 * stature;
        frame.camera = Camera { position, ..camera };
        self.last = Some((figure.feet, trail));
    }
}

/// How much of the way from `from` to `to` the camera can go.
fn clear_part(ground: &Ground, from: DVec3, to: DVec3) -> f64 {
    let swept = Aabb::new(from.min(to) - CLEARANCE, from.max(to) + CLEARANCE);
    let options =
        ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: false, ..ShapeCastOptions::default() };
    let (start, ball) = (Pose::from_translation(from), Ball::new(CLEARANCE));
    let hits = ground.shapes_near(&swept).filter_map(|(pose, shape)| {
        cast_shapes(&start, to - from, &ball, pose, DVec3::ZERO, &**shape, options).ok()?
    });
    hits.map(|hit| hit.time_of_impact).fold(1.0, f64::min)
}

/// Looks down at the props, or else at the volumes and bounded bodies, or else at the origin.
fn overview(frame: &Frame, camera: Camera) -> Camera {
    let registry = &frame.water.registry;
    let mut points: Vec<DVec3> = frame.props.iter().map(|prop| prop.settings.position).collect();
    if points.is_empty() {
        points.extend(registry.volumes.iter().flat_map(|volume| volume.bounds().vertices()));
        for body in &registry.bodies {
            let corners = body.footprint.bounds().into_iter().flat_map(|(low, high)| [low, high]);
            points.extend(corners.map(|corner| at_height(corner, body.settings.level)));
        }
    }
    let bounds = Aabb::from_points(if points.is_empty() { vec![DVec3::ZERO] } else { points });
    let look = DVec2::new(camera.look.x, -25.0);
    Camera {
        position: bounds.center() - look_vector(look) * (8.0 + bounds.extents().length()).min(300.0),
        look,
        ..camera
    }
}
