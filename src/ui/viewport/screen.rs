//! Between the world and the interface's points.

use egui::{Context, Pos2};
use glam::{DVec2, DVec3};

use crate::geometry::Ray;
use crate::render::Camera;

/// Where a point of the world shows, in the interface's points.
pub fn on_screen(context: &Context, camera: &Camera, point: DVec3) -> Option<Pos2> {
    camera.project(point).map(|pixel| Pos2::new(pixel.x as f32, pixel.y as f32) / context.pixels_per_point())
}

pub fn ray_at(context: &Context, camera: &Camera, pointer: Pos2) -> Ray {
    camera.ray_through(vector(pointer.to_vec2() * context.pixels_per_point()))
}

pub fn vector(vector: egui::Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}
