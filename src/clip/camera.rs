//! The camera of a clip or a picture: either the scene's own follow camera, or a fixed one.

use glam::{DVec2, DVec3};

use crate::render::{FollowCamera, Frame, Viewport};
use crate::sim::{Event, Sim};

pub struct ClipCamera {
    pub size: Viewport,
    /// A fixed position, heading and pitch. Without them it is the scene's own camera.
    fixed: Option<(DVec3, DVec2)>,
    follow: FollowCamera,
}

impl ClipCamera {
    pub fn new(size: Viewport, fixed: Option<(DVec3, DVec2)>) -> Self {
        Self { size, fixed, follow: FollowCamera::default() }
    }

    /// Captures the run `fraction` of the way through its last tick, `seconds` after the last frame.
    pub fn frame(&mut self, sim: &Sim, fraction: f64, events: Vec<Event>, seconds: f64) -> Frame {
        let mut frame = Frame { events, seconds, real_seconds: seconds, ..Frame::of(sim, fraction) };
        frame.camera.viewport = self.size;
        match self.fixed {
            Some((position, look)) => {
                frame.camera.position = position;
                frame.camera.look = look;
                frame.camera.field_of_view = sim.scene().camera.field_of_view;
            }
            None => self.follow.aim(&mut frame, sim.world(), &sim.scene().camera, sim.input().look, seconds),
        }
        frame
    }
}
