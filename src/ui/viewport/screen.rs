//! Converts between world positions and egui's points on the screen, and captures the frame to draw in an area of it.

use egui::{Context, Pos2, Rect};
use glam::{DVec2, DVec3};

use crate::geometry::Ray;
use crate::render::{Camera, Frame, Viewport};
use crate::workspace::{FrameEvents, Playback};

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

/// The pixels that `area` covers.
fn viewport_of(context: &Context, area: Rect) -> Viewport {
    let pixels = area * context.pixels_per_point();
    let [left, top, width, height] =
        [pixels.left(), pixels.top(), pixels.width(), pixels.height()].map(|length| length.round() as u32);
    Viewport { left, top, width: width.max(1), height: height.max(1) }
}

/// Captures the run as `playback` has it, to be drawn in `area`. The camera is yet to be aimed.
pub fn frame_of(context: &Context, area: Rect, playback: &Playback, frame_events: &FrameEvents, seconds: f64) -> Frame {
    let mut frame = Frame {
        events: frame_events.events.clone(),
        seconds: frame_events.simulated,
        real_seconds: seconds,
        has_jumped: frame_events.has_jumped,
        ..Frame::of(playback.run().sim(), playback.tick_fraction())
    };
    frame.camera.viewport = viewport_of(context, area);
    frame
}
