//! The editor's camera: look, fly, orbit, pan, zoom and frame.

use egui::{PointerButton, Response};
use glam::{DVec2, DVec3};

use crate::geometry::{Aabb, look_vector, wrap_degrees};
use crate::property::WORLD_LIMIT;
use crate::render::Camera;
use crate::ui::viewport::screen::vector;

const DEGREES_PER_POINT: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct FreeCamera {
    /// What it orbits.
    pub focus: DVec3,
    distance: f64,
    pub look: DVec2,
}

impl FreeCamera {
    /// Steps back and up from `camera`, to show the surroundings of what it saw.
    pub fn above(camera: &Camera) -> Self {
        Self {
            focus: camera.position + look_vector(camera.look) * 6.0,
            distance: 24.0,
            look: camera.look.with_y(-35.0),
        }
    }

    pub fn position(&self) -> DVec3 {
        self.focus - look_vector(self.look) * self.distance
    }

    pub fn frame(&mut self, bounds: &Aabb) {
        (self.focus, self.distance) = (bounds.center(), (0.6 * bounds.extents().length() + 4.0).min(2000.0));
    }

    /// `motion` is right, up and forward.
    pub fn fly(&mut self, motion: DVec3, camera: &Camera, seconds: f64) {
        let direction = camera.axes() * DVec3::new(motion.x, 0.0, -motion.z) + DVec3::Y * motion.y;
        self.shift(direction * (self.distance.max(6.0) * seconds));
    }

    fn shift(&mut self, offset: DVec3) {
        self.focus = (self.focus + offset).clamp(DVec3::splat(-WORLD_LIMIT), DVec3::splat(WORLD_LIMIT));
    }

    /// The left button orbits when nothing else wants it, the right looks and the middle pans.
    pub fn steer(&mut self, response: &Response, camera: &Camera, may_orbit: bool) {
        let drag = vector(response.drag_delta());
        let (shift, scroll) = response.ctx.input(|input| (input.modifiers.shift, input.smooth_scroll_delta.y));
        let is_left = response.dragged_by(PointerButton::Primary) && may_orbit;
        if response.dragged_by(PointerButton::Middle) || (is_left && shift) {
            let metres_per_point = 2.0 * self.distance * camera.spread().y / f64::from(response.rect.height());
            self.shift(camera.axes() * DVec3::new(-drag.x, drag.y, 0.0) * metres_per_point);
        } else if is_left || response.dragged_by(PointerButton::Secondary) {
            let (position, turned) = (self.position(), self.look - drag * DEGREES_PER_POINT);
            self.look = DVec2::new(wrap_degrees(turned.x), turned.y.clamp(-89.0, 89.0));
            if !is_left {
                self.shift(position - self.position());
            }
        }
        if response.hovered() {
            self.distance = (self.distance * (-f64::from(scroll) / 300.0).exp()).clamp(0.5, 5000.0);
        }
    }
}
