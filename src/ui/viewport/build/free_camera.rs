//! The level editor's free camera: mouse look, flying, orbiting, panning, zooming, and framing the selection.

use egui::{PointerButton, Rect, Response};
use glam::{DVec2, DVec3};

use super::projection::{OrthoDirection, OrthoView};
use crate::geometry::{Aabb, look_vector, wrap_degrees};
use crate::property::WORLD_LIMIT;
use crate::render::Camera;
use crate::ui::viewport::screen::vector;

const DEGREES_PER_POINT: f64 = 0.25;
/// At first the camera orbits a point this many metres ahead.
const START_DISTANCE: f64 = 24.0;
/// Framing looks down at least this steeply, since a level view would show ground edge-on or from under it.
const FRAMING_PITCH: f64 = -35.0;
/// The height that an orthographic view spans, for each metre of distance.
const ORTHO_SPAN: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct FreeCamera {
    /// The point that the camera orbits.
    pub focus: DVec3,
    distance: f64,
    pub look: DVec2,
    /// The direction of an orthographic view, or `None` in perspective.
    pub facing: Option<OrthoDirection>,
}

impl FreeCamera {
    /// Starts just where `camera` is, since any other place may be inside a wall or over a roof.
    pub fn at(camera: &Camera) -> Self {
        Self {
            focus: camera.position + look_vector(camera.look) * START_DISTANCE,
            distance: START_DISTANCE,
            look: camera.look.with_y(camera.look.y.clamp(-89.0, 89.0)),
            facing: None,
        }
    }

    pub fn position(&self) -> DVec3 {
        self.focus - look_vector(self.look) * self.distance
    }

    pub fn ortho(&self, area: Rect) -> Option<OrthoView> {
        let metres_per_point = ORTHO_SPAN * self.distance / f64::from(area.height().max(1.0));
        Some(OrthoView { facing: self.facing?, focus: self.focus, metres_per_point, area })
    }

    pub fn frame_bounds(&mut self, bounds: &Aabb) {
        self.focus = bounds.center();
        self.look.y = self.look.y.min(FRAMING_PITCH);
        self.distance = (0.8 * bounds.extents().length() + 4.0).min(2000.0);
    }

    /// Puts an orthographic view's plane through `point`, which leaves all else where it is on the screen.
    pub fn move_plane_to(&mut self, point: DVec3) {
        if let Some(facing) = self.facing {
            self.shift((point - self.focus) * facing.axes().z_axis);
        }
    }

    /// Moves the camera. `motion` is right, up and forward. In an orthographic view, forward is up the screen.
    pub fn fly(&mut self, motion: DVec3, camera: &Camera, seconds: f64) {
        let direction = match self.facing {
            Some(facing) => facing.axes() * DVec3::new(motion.x, motion.y + motion.z, 0.0),
            None => camera.axes() * DVec3::new(motion.x, 0.0, -motion.z) + DVec3::Y * motion.y,
        };
        self.shift(direction * (self.distance.max(6.0) * seconds));
    }

    fn shift(&mut self, offset: DVec3) {
        self.focus = (self.focus + offset).clamp(DVec3::splat(-WORLD_LIMIT), DVec3::splat(WORLD_LIMIT));
    }

    /// The right button looks, the middle one pans, and the left one orbits while it `has_left_button`. Shift swaps
    /// orbiting and panning. In an orthographic view they all pan.
    pub fn handle_mouse(&mut self, response: &Response, camera: &Camera, has_left_button: bool) {
        let drag = vector(response.drag_delta());
        let (shift, scroll) = response.ctx.input(|input| (input.modifiers.shift, input.smooth_scroll_delta.y));
        let is_left = response.dragged_by(PointerButton::Primary) && has_left_button;
        let [is_middle, is_right] = [PointerButton::Middle, PointerButton::Secondary].map(|it| response.dragged_by(it));
        let is_panning = if shift { is_left } else { is_middle };
        let pan = DVec3::new(-drag.x, drag.y, 0.0);
        if let Some(ortho) = self.ortho(response.rect) {
            if is_left || is_middle || is_right {
                self.shift(ortho.facing.axes() * pan * ortho.metres_per_point);
            }
        } else if is_panning {
            let metres_per_point = 2.0 * self.distance * camera.spread().y / f64::from(response.rect.height());
            self.shift(camera.axes() * pan * metres_per_point);
        } else if is_left || is_middle || is_right {
            let position = self.position();
            let turned = self.look - drag * DEGREES_PER_POINT;
            self.look = DVec2::new(wrap_degrees(turned.x), turned.y.clamp(-89.0, 89.0));
            if is_right {
                self.shift(position - self.position());
            }
        }
        if let Some(pointer) = response.hover_pos() {
            let under_pointer = |camera: &Self| camera.ortho(response.rect).map(|ortho| ortho.on_plane(pointer));
            let before = under_pointer(self);
            self.distance = (self.distance * (-f64::from(scroll) / 300.0).exp()).clamp(0.5, 5000.0);
            self.shift(before.zip(under_pointer(self)).map_or(DVec3::ZERO, |(before, after)| before - after));
        }
    }
}
