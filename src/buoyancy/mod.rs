//! What water does to props: submerged volume, lift and drag.

// The files in `any_precision` are compiled once in each precision.
#![allow(clippy::duplicate_mod)]

mod cut;
mod energy;
mod hollow;
mod hull;
mod immersion;
mod open;
mod palette;
mod part;
mod pass;
mod piece;
mod settings;
#[cfg(test)]
mod tests;

#[path = "any_precision"]
mod double {
    use glam::{DMat3 as Matrix, DVec3 as Vector};

    pub mod forces;
    pub mod prism;
    pub mod symmetric;

    type Real = f64;
    const TINY: Real = 1e-100;
}

#[path = "any_precision"]
#[allow(dead_code, reason = "the lanes need only a part of it")]
mod single {
    use glam::{Mat3 as Matrix, Vec3 as Vector};

    pub mod forces;
    pub mod prism;
    pub mod symmetric;

    type Real = f32;
    const TINY: Real = 1e-20;
}

pub use double::forces::{Screw, Tick};
pub use hollow::{air_in, filling_rate};
pub use hull::Hull;
pub use palette::{Material, PropKind};
pub use pass::{Around, Burden, Drive, Floater, Outcome, Pass, Pressure, Submersion};
pub use settings::{PartSettings, PropSettings};
