//! Gates, as rings. The next one is lit.

use std::cmp::Ordering;
use std::f64::consts::TAU;

use glam::{DVec2, Vec4};

use super::Frame;
use super::objects::{Finish, Objects};
use super::shapes::{Form, Instance};
use super::view::View;
use crate::geometry::box_bounds;

const SIDES: u32 = 28;
const PASSED: Vec4 = Vec4::new(0.1, 0.45, 0.2, 1.0);
const NEXT: Vec4 = Vec4::new(1.0, 0.72, 0.04, 1.0);
const LATER: Vec4 = Vec4::new(0.85, 0.85, 0.88, 1.0);

pub fn add_rings(objects: &mut Objects, view: &View, frame: &Frame) {
    let (gates, passed) = &frame.gates;
    for (index, gate) in
        gates.iter().enumerate().filter(|(_, gate)| view.sees(&box_bounds(&gate.pose, gate.half_extents * 1.1)))
    {
        let half = gate.half_extents.truncate();
        let mut ring = |finish: Finish, thickness: f64, color: Vec4| {
            let point = |side: u32| {
                let own = DVec2::from_angle(TAU * f64::from(side) / f64::from(SIDES)) * half;
                (view.local(gate.pose * own.extend(0.0)), (thickness * half.min_element()) as f32)
            };
            (0..SIDES).for_each(|side| {
                objects.add(finish, Form::Capsule(8), Instance::limb(point(side), point(side + 1), color))
            });
        };
        match index.cmp(passed) {
            Ordering::Less => ring(Finish::Smooth, 0.025, PASSED),
            // Water neither dims nor bends a ghost, so it is seen from anywhere.
            Ordering::Equal => ring(Finish::Ghost, 0.07, NEXT),
            Ordering::Greater => ring(Finish::Smooth, 0.04, LATER),
        }
    }
}
