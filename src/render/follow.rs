//! Runs the follow camera at the frame rate, on a character that is interpolated between two ticks.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Camera, Frame};
use crate::camera::{self, CameraMemory, CameraSettings, Shot, Subject};
use crate::character::Surroundings;
use crate::geometry::{Aabb, at_height, look_vector};
use crate::sim::{PawnPose, World};

#[derive(Default)]
pub struct FollowCamera {
    memory: CameraMemory,
    /// The position of the feet in the last frame.
    feet: Option<DVec3>,
    /// The character's count of teleports in the last frame.
    teleports: Option<u64>,
}

impl FollowCamera {
    /// Places the frame's camera, `seconds` after the last call, and fades the figure if the camera
    /// is near it. Without a character it looks at the scene from outside.
    pub fn aim(&mut self, frame: &mut Frame, world: &World, settings: &CameraSettings, look: DVec2, seconds: f64) {
        let Some((figure, player)) = frame.character.as_mut().zip(world.player()) else {
            frame.camera = overview(frame, Camera { look, field_of_view: settings.field_of_view, ..frame.camera });
            return;
        };
        let mut around = Surroundings { water: frame.water.clone(), ..world.scenery().in_sight(&player, settings) };
        for prop in &mut around.props {
            let drawn = frame.props.iter().find(|drawn| drawn.id == prop.id).map(|drawn| drawn.pose);
            let moving = frame.moving_solids.iter().find(|drawn| Arc::ptr_eq(&drawn.shape.0, &prop.shape.0));
            prop.pose = drawn.or(moving.map(|drawn| drawn.pose)).unwrap_or(prop.pose);
        }
        let moved = figure.feet - self.feet.replace(figure.feet).unwrap_or(figure.feet);
        if self.teleports.replace(player.teleports) != Some(player.teleports) {
            self.memory.rig = None;
        }
        let pose = PawnPose { feet: figure.feet, facing: figure.facing, roll: figure.roll, capsule: figure.capsule };
        let subject = Subject { moved, ..player.as_subject(pose, look) };
        let shot = camera::aim(&mut self.memory, settings, &subject, &around, seconds);
        figure.opacity = shot.opacity;
        let Shot { position, look, field_of_view, cut_distance, .. } = shot;
        frame.camera = Camera { position, look, field_of_view, cut_distance, ..frame.camera };
    }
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
