//! One file for each thing that a swimmer can do besides swim.

pub mod mantle;
pub mod water_jump;
