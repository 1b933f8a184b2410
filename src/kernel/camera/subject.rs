//! What the camera needs to know of the character that it follows.

use glam::{DVec2, DVec3};

use crate::kernel::body::{Body, State};
use crate::kernel::controls;
use crate::kernel::memory::Memory;
use crate::kernel::settings::CharacterSettings;

/// What the camera needs to know of the character that it follows.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Where the character is drawn, which may be between two ticks.
    pub feet: DVec3,
    /// How far it has moved since the camera's last step.
    pub moved: DVec3,
    pub velocity: DVec3,
    /// The view's heading and pitch.
    pub look: DVec2,
    /// The body's heading and pitch, how fast it turns to its left, and the way that its back points.
    pub facing: f64,
    pub pitch: f64,
    pub turn_speed: f64,
    pub up: DVec3,
    /// The stick turns its body, so the view must follow by itself.
    pub is_flying: bool,
    /// Its height when it stands, and the height and the radius of its capsule now.
    pub height: f64,
    pub stature: f64,
    pub radius: f64,
    /// From its feet to its eye.
    pub to_eye: DVec3,
    /// From its feet to the centre of the cap that holds the eye.
    pub to_head_cap: DVec3,
    /// From its feet to the point in its capsule that the camera must be able to see.
    pub to_head: DVec3,
    /// How far the capsule reaches above and below that point.
    pub above_head: f64,
    pub below_head: f64,
    pub is_airborne: bool,
    pub is_diving: bool,
    pub is_lying: bool,
    /// It lies on dry ground, and will stand up as soon as it has room.
    pub is_crawling: bool,
    /// How far past Max Speed it swims, from 0 at that speed to 1 at twice that speed.
    pub haste: f64,
    /// The height of the surface of the water that it is in.
    pub surface: Option<f64>,
}

impl Subject {
    /// The character where it is, for a camera that has kept up with it so far.
    pub fn of(body: &Body, memory: &Memory, settings: &CharacterSettings, view: DVec2) -> Self {
        let is_swimming = body.state == State::Swim || memory.moves.breach.is_in_flight;
        let speed = if is_swimming { body.velocity.distance(body.water.velocity) } else { 0.0 };
        let max_speed = settings.swim.max_speed * settings.speed_scale;
        // This is the head of a standing body and the middle of a lying one, so a turn does not swing the camera.
        let watched = body.center() + body.half_axis() * body.axis.y;
        let half_height = body.half_axis().y.abs() + body.radius;
        Self {
            feet: body.feet,
            moved: DVec3::ZERO,
            velocity: body.velocity,
            look: view,
            facing: body.facing,
            pitch: memory.pose.pitch,
            turn_speed: memory.pose.turn_speed,
            up: memory.pose.up(body.facing),
            is_flying: controls::is_flying(body, memory, settings),
            height: body.height,
            stature: body.stature,
            radius: body.radius,
            to_eye: body.eye() - body.feet,
            to_head_cap: body.center() + body.half_axis() - body.feet,
            to_head: watched - body.feet,
            above_head: body.center().y + half_height - watched.y,
            below_head: watched.y - body.center().y + half_height,
            is_airborne: body.state == State::Fall,
            is_diving: body.is_diving(),
            is_lying: memory.pose.lying || body.axis != DVec3::Y,
            is_crawling: body.state == State::Walk && body.axis.y < 0.9,
            haste: if max_speed > 0.0 { (speed / max_speed - 1.0).clamp(0.0, 1.0) } else { 0.0 },
            surface: body.water.surface,
        }
    }

    /// The point in its capsule that the camera must be able to see.
    pub fn head(&self) -> DVec3 {
        self.feet + self.to_head
    }
}
