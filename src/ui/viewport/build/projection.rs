//! The editor's projection between the world and the screen, which is either perspective or orthographic.

use egui::{Pos2, Rect, vec2};
use glam::{DMat3, DMat4, DVec3};

use crate::geometry::Ray;
use crate::render::Camera;
use crate::sim::Sim;
use crate::ui::viewport::screen::vector;
use crate::workspace::pick;

/// The side from which an orthographic view looks. These are the same as Godot's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrthoDirection {
    Top,
    Front,
    Side,
}

impl OrthoDirection {
    /// The view's axes in the world. The columns point right, up and backward.
    pub fn axes(self) -> DMat3 {
        match self {
            Self::Top => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
            Self::Front => DMat3::IDENTITY,
            Self::Side => DMat3::from_cols(DVec3::NEG_Z, DVec3::Y, DVec3::X),
        }
    }
}

/// An orthographic view along one of the world's axes.
#[derive(Clone, Copy)]
pub struct OrthoView {
    pub facing: OrthoDirection,
    /// The point that shows in the middle of `area`. The view's plane passes through it.
    pub focus: DVec3,
    pub metres_per_point: f64,
    pub area: Rect,
}

impl OrthoView {
    pub fn on_screen(&self, point: DVec3) -> Pos2 {
        let seen = self.facing.axes().transpose() * (point - self.focus) / self.metres_per_point;
        self.area.center() + vec2(seen.x as f32, -seen.y as f32)
    }

    pub fn on_plane(&self, at: Pos2) -> DVec3 {
        let across = vector(at - self.area.center()) * self.metres_per_point;
        self.focus + self.facing.axes() * DVec3::new(across.x, -across.y, 0.0)
    }

    /// How far `point` is in front of the plane.
    pub fn depth_of(&self, point: DVec3) -> f64 {
        self.facing.axes().z_axis.dot(point - self.focus)
    }
}

#[derive(Clone, Copy)]
pub enum Projection {
    Perspective { camera: Camera, pixels_per_point: f32 },
    Orthographic(OrthoView),
}

impl Projection {
    pub fn ortho(&self) -> Option<&OrthoView> {
        if let Self::Orthographic(ortho) = self { Some(ortho) } else { None }
    }

    /// Whether this is the front or the side view, which shows heights and not where things are on the ground.
    pub fn is_front_or_side(&self) -> bool {
        self.ortho().is_some_and(|ortho| ortho.facing != OrthoDirection::Top)
    }

    /// Returns `None` for a point behind the camera.
    pub fn on_screen(&self, point: DVec3) -> Option<Pos2> {
        match self {
            Self::Perspective { camera, pixels_per_point } => {
                camera.project(point).map(|pixel| Pos2::new(pixel.x as f32, pixel.y as f32) / *pixels_per_point)
            }
            Self::Orthographic(ortho) => Some(ortho.on_screen(point)),
        }
    }

    /// The ends of the part of a line that is ahead of the camera.
    pub fn segment_on_screen(&self, mut from: DVec3, mut to: DVec3) -> Option<[Pos2; 2]> {
        if let Self::Perspective { camera, .. } = self {
            // The line is cut half a metre ahead, which is clear of the near plane.
            let ahead = |point: DVec3| (camera.position - point).dot(camera.axes().z_axis) - 0.5;
            let (first, last) = (ahead(from), ahead(to));
            if first < 0.0 && last < 0.0 {
                return None;
            } else if first < 0.0 {
                from = from.lerp(to, first / (first - last));
            } else if last < 0.0 {
                to = to.lerp(from, last / (last - first));
            }
        }
        Some([self.on_screen(from)?, self.on_screen(to)?])
    }

    /// The ray through a point of the screen. In an orthographic view it starts on the view's plane.
    pub fn ray_at(&self, at: Pos2) -> Ray {
        match self {
            Self::Perspective { camera, pixels_per_point } => {
                camera.ray_through(vector(at.to_vec2() * *pixels_per_point))
            }
            Self::Orthographic(ortho) => Ray::new(ortho.on_plane(at), -ortho.facing.axes().z_axis),
        }
    }

    /// Where something goes that is put at this point of the screen: on the ground or the water there, or in the front
    /// or side view on its plane.
    pub fn place_at(&self, sim: &Sim, at: Pos2) -> Option<DVec3> {
        const HEADROOM: f64 = 30.0;
        let mut ray = self.ray_at(at);
        let on_plane = self.ortho().map(|_| ray.origin);
        if self.is_front_or_side() {
            return on_plane;
        }
        if on_plane.is_some() {
            let highest = sim.world().environment.ground.bounds().map_or(0.0, |bounds| bounds.maxs.y);
            ray.origin.y = highest.max(ray.origin.y).max(0.0) + HEADROOM;
        }
        pick::surface(sim, &ray, 2000.0).map(|picked| picked.point).or(on_plane)
    }

    /// The view and the projection, for a world whose zero is at `origin`.
    pub fn matrices(&self, origin: DVec3) -> (DMat4, DMat4) {
        match self {
            Self::Perspective { camera, .. } => {
                (Camera { position: camera.position - origin, ..*camera }.view_from_world(), camera.clip_from_view())
            }
            Self::Orthographic(ortho) => {
                let view =
                    DMat4::from_mat3(ortho.facing.axes().transpose()) * DMat4::from_translation(origin - ortho.focus);
                // The gizmo finds its direction from a point of the near plane, which must therefore be far away.
                let half = vector(ortho.area.size()).extend(-1e6) * ortho.metres_per_point / 2.0;
                (view, DMat4::from_scale(half.recip()))
            }
        }
    }
}
