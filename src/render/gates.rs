//! Draws the gates of a race course as rings, with the next one lit.

use std::cmp::Ordering;

use glam::Vec4;

use super::Frame;
use super::objects::{ObjectBatches, Shading};
use super::shapes::{Instance, PrimitiveMesh};
use super::view::RenderView;
use crate::geometry::box_bounds;

const PASSED_COLOR: Vec4 = Vec4::new(0.1, 0.45, 0.2, 1.0);
const NEXT_COLOR: Vec4 = Vec4::new(1.0, 0.72, 0.04, 1.0);
const LATER_COLOR: Vec4 = Vec4::new(0.85, 0.85, 0.88, 1.0);

pub fn add_gates(objects: &mut ObjectBatches, view: &RenderView, frame: &Frame) {
    for (index, gate) in frame.gates.iter().enumerate() {
        let bounds = box_bounds(&gate.pose, gate.half_extents * 1.1);
        if !view.sees(&bounds) || view.camera.cuts_away(bounds.mins) {
            continue;
        }
        let radii = gate.half_extents.truncate().as_vec2();
        let mut ring = |shading: Shading, thickness: f32, color: Vec4| {
            let position = view.local(gate.pose.translation);
            let tube_radius = thickness * radii.min_element();
            let instance = Instance::ring(position, gate.pose.rotation.as_quat(), radii, tube_radius, color);
            objects.add(shading, PrimitiveMesh::Ring, instance);
        };
        match index.cmp(&frame.gates_passed) {
            Ordering::Less => ring(Shading::Smooth, 0.025, PASSED_COLOR),
            // Water neither dims nor refracts what has the ghosts' shading, so the next gate is seen from anywhere.
            Ordering::Equal => ring(Shading::Ghost, 0.055, NEXT_COLOR),
            Ordering::Greater => ring(Shading::Smooth, 0.04, LATER_COLOR),
        }
    }
}
