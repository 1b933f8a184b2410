//! The camera for recorded clips and screenshots: either the game's follow camera, or one at a fixed viewpoint.

use glam::{DVec2, DVec3};

use crate::render::{FollowCamera, Frame, Viewport};
use crate::sim::{Event, Sim};

#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub position: DVec3,
    /// Heading and pitch, in degrees.
    pub look: DVec2,
}

pub struct ClipCamera {
    pub size: Viewport,
    /// With `None`, the camera follows the character as it does in the game.
    fixed_viewpoint: Option<Viewpoint>,
    follow: FollowCamera,
}

impl ClipCamera {
    pub fn new(size: Viewport, fixed_viewpoint: Option<Viewpoint>) -> Self {
        Self { size, fixed_viewpoint, follow: FollowCamera::default() }
    }

    /// Captures the simulation `fraction` of the way through its last tick, `seconds` after the last frame.
    pub fn frame(&mut self, sim: &Sim, fraction: f64, events: Vec<Event>, seconds: f64) -> Frame {
        // A clip is never paused or slowed, so its simulated time and its real time are the same.
        let mut frame = Frame { events, seconds, real_seconds: seconds, ..Frame::of(sim, fraction) };
        frame.camera.viewport = self.size;
        match self.fixed_viewpoint {
            Some(Viewpoint { position, look }) => {
                frame.camera.position = position;
                frame.camera.look = look;
                frame.camera.field_of_view = sim.scene().camera.field_of_view;
            }
            None => self.follow.aim(&mut frame, sim.world(), &sim.scene().camera, sim.input().look, seconds),
        }
        frame
    }
}
