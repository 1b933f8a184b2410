//! Draws the gates of a race course as rings, with the next one lit.

use std::cmp::Ordering;
use std::f64::consts::TAU;

use glam::{DVec2, Vec4};

use super::Frame;
use super::objects::{ObjectBatches, Shading};
use super::shapes::{Instance, PrimitiveMesh};
use super::view::RenderView;
use crate::geometry::box_bounds;

const SIDES: u32 = 28;
const PASSED_COLOR: Vec4 = Vec4::new(0.1, 0.45, 0.2, 1.0);
const NEXT_COLOR: Vec4 = Vec4::new(1.0, 0.72, 0.04, 1.0);
const LATER_COLOR: Vec4 = Vec4::new(0.85, 0.85, 0.88, 1.0);

pub fn add_gates(objects: &mut ObjectBatches, view: &RenderView, frame: &Frame) {
    for (index, gate) in frame.gates.iter().enumerate() {
        let bounds = box_bounds(&gate.pose, gate.half_extents * 1.1);
        if !view.sees(&bounds) || view.camera.cuts_away(bounds.mins) {
            continue;
        }
        let half = gate.half_extents.truncate();
        let mut ring = |shading: Shading, thickness: f64, color: Vec4| {
            let point = |side: u32| {
                let own = DVec2::from_angle(TAU * f64::from(side) / f64::from(SIDES)) * half;
                (view.local(gate.pose * own.extend(0.0)), (thickness * half.min_element()) as f32)
            };
            for side in 0..SIDES {
                objects.add(shading, PrimitiveMesh::Capsule(8), Instance::limb(point(side), point(side + 1), color));
            }
        };
        match index.cmp(&frame.gates_passed) {
            Ordering::Less => ring(Shading::Smooth, 0.025, PASSED_COLOR),
            // Water neither dims nor refracts what has the ghosts' shading, so the next gate is seen from anywhere.
            Ordering::Equal => ring(Shading::Ghost, 0.07, NEXT_COLOR),
            Ordering::Greater => ring(Shading::Smooth, 0.04, LATER_COLOR),
        }
    }
}
