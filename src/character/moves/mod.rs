//! One file for each thing that a swimmer can do besides swim. The swim calls each from its list of phases.

pub mod mantle;
pub mod water_jump;
