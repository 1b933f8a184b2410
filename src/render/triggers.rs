//! Draws the triggers that have an appearance: air bubbles and switches.

use glam::{DVec3, Quat, Vec3, Vec4};

use super::Frame;
use super::objects::{ObjectBatches, Shading};
use super::shapes::{Instance, PrimitiveMesh};
use super::view::RenderView;
use crate::geometry::{Shape, smoothstep};
use crate::scene::Appearance;
use crate::sim::Trigger;

const BUBBLE: Vec4 = Vec4::new(0.72, 0.92, 1.0, 0.3);
const GLINT: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.85);
const HOUSING: Vec4 = Vec4::new(0.1, 0.1, 0.12, 1.0);
const READY: Vec4 = Vec4::new(1.0, 0.1, 0.05, 1.0);
const USED: Vec4 = Vec4::new(0.1, 0.9, 0.2, 1.0);
/// A bubble grows back over the last of these seconds of its cooldown.
const GROWING_SECONDS: f64 = 1.5;

pub fn add_triggers(objects: &mut ObjectBatches, view: &RenderView, frame: &Frame) {
    for trigger in &frame.triggers {
        let bounds = trigger.shape.compute_aabb(&trigger.pose);
        if !view.sees(&bounds) || view.camera.cuts_away(bounds.mins) {
            continue;
        }
        match trigger.settings.appearance {
            Appearance::Bubble => add_bubble(objects, view, trigger, frame.time),
            Appearance::Switch => add_switch(objects, view, trigger),
            Appearance::None => {}
        }
    }
}

/// A bubble's radius when it is whole. It is less than the trigger's, so that brushing it counts.
pub fn bubble_radius(trigger: &Trigger) -> f64 {
    0.7 * trigger.shape.compute_local_aabb().half_extents().min_element()
}

fn add_bubble(objects: &mut ObjectBatches, view: &RenderView, trigger: &Trigger, time: f64) {
    let growing = GROWING_SECONDS.min(trigger.settings.cooldown).max(1e-6);
    let is_spent = trigger.settings.once && trigger.memory.has_fired;
    let radius = bubble_radius(trigger) * smoothstep(1.0 - trigger.memory.wait / growing);
    if is_spent || trigger.memory.is_active || radius == 0.0 {
        return;
    }
    let phase = time + trigger.pose.translation.element_sum();
    let wobble = DVec3::new(3.1 * phase, 2.3 * phase + 2.0, 2.7 * phase + 4.0).map(f64::sin);
    let center = trigger.pose.translation + DVec3::Y * (0.1 * radius * (1.3 * phase).sin());
    let toward_eye = (view.eye() - center).normalize_or(DVec3::Z);
    let glint = center + (toward_eye + DVec3::Y * 0.9 + toward_eye.cross(DVec3::Y) * 0.5).normalize() * (0.9 * radius);
    let balls = [(center, (DVec3::ONE + 0.06 * wobble) * radius, BUBBLE), (glint, DVec3::splat(0.11 * radius), GLINT)];
    for (center, radii, color) in balls {
        let ball = Instance::new(Shape::Sphere, view.local(center), Quat::IDENTITY, radii.as_vec3(), color);
        objects.add(Shading::Ghost, PrimitiveMesh::of(Shape::Sphere, radii.x / center.distance(view.eye())), ball);
    }
}

/// A round button that stands on the bottom of the trigger, so that a turned trigger puts it on a wall.
fn add_switch(objects: &mut ObjectBatches, view: &RenderView, trigger: &Trigger) {
    let half = trigger.shape.compute_local_aabb().half_extents();
    let radius = (0.6 * half.x.min(half.z)).min(0.8);
    let is_pressed = trigger.memory.is_active || !trigger.is_ready();
    let (height, color) = if is_pressed { (0.3, USED) } else { (0.6, READY) };
    for (width, height, color) in [(1.0, 0.25, HOUSING), (0.72, height, color)] {
        let center = trigger.pose * (DVec3::Y * (height * radius / 2.0 - half.y));
        let size = Vec3::new(width, height as f32 / 2.0, width) * radius as f32;
        let disc = Instance::new(Shape::Cylinder, view.local(center), trigger.pose.rotation.as_quat(), size, color);
        objects.add(Shading::Smooth, PrimitiveMesh::Cylinder(20), disc);
    }
    // Water soaks up red, so a glow that it does not dim marks the switch from afar.
    let top = trigger.pose * (DVec3::Y * (height * radius - half.y));
    let size = Vec3::new(0.6, 0.12, 0.6) * radius as f32;
    let glow = Instance::new(Shape::Sphere, view.local(top), trigger.pose.rotation.as_quat(), size, color.with_w(0.75));
    objects.add(Shading::Ghost, PrimitiveMesh::Capsule(20), glow);
}
