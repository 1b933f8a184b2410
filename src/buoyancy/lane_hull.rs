//! The single-precision copy of a floating prop's shape and mass data, which the SIMD fast path of buoyancy loads into
//! one lane for each prop.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::precision::single::forces::HullConstants;

/// The numbers of a `Hull` that the fast path needs. Each field means what the `Hull`'s of the same name does.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LaneConstants {
    pub constants: HullConstants,
    pub centroid: Vec3,
    pub spread: Vec3,
    pub reach: Vec3,
    pub radius: f32,
    pub volume: f32,
    /// The density in kg/L.
    pub density: f32,
}

/// A hull that single precision can serve, so that its forces can be worked out in SIMD lanes.
#[derive(Clone, Debug)]
pub struct LaneHull {
    pub form: LaneConstants,
    pub is_box: bool,
}

/// Converts a struct that is made only of numbers of type `A` to its twin that is made of `B`, such as `f64` to `f32`.
#[inline(always)]
pub fn convert_precision<From: Pod, To: Pod, A: Pod, B: Pod>(from: &From, convert: impl Fn(A) -> B) -> To {
    let mut to = To::zeroed();
    let numbers: &[A] = bytemuck::cast_slice(std::slice::from_ref(from));
    for (to, from) in bytemuck::cast_slice_mut(std::slice::from_mut(&mut to)).iter_mut().zip(numbers) {
        *to = convert(*from);
    }
    to
}
