//! The camera as a rule: a function of its settings, the character, the view's input, the water and the solids.

pub mod chase;
pub mod clearance;
pub mod follow;
pub mod framing;
pub mod host;
pub mod look_ahead;
pub mod memory;
pub mod settings;
pub mod subject;
pub mod surface_gap;
pub mod travel;
