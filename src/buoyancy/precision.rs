//! Compiles the buoyancy force model in `any_precision` twice: with `f64` for the general path, and with `f32` for the
//! SIMD fast path.

// The files in `any_precision` are compiled once in each precision.
#![allow(clippy::duplicate_mod)]

#[path = "any_precision"]
pub mod double {
    use glam::{DMat3 as Matrix, DVec3 as Vector};

    pub mod forces;
    pub mod prism;
    pub mod symmetric;

    type Real = f64;
    const TINY: Real = 1e-100;
}

#[path = "any_precision"]
#[allow(dead_code, reason = "the lanes need only a part of it")]
pub mod single {
    use glam::{Mat3 as Matrix, Vec3 as Vector};

    pub mod forces;
    pub mod prism;
    pub mod symmetric;

    type Real = f32;
    const TINY: Real = 1e-20;
}
