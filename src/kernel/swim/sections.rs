//! The titles of the inspector's sections for the swim.

pub const DRAG: &str = "Thrust and drag";
pub const FLOATING: &str = "Floating";
pub const DIVING: &str = "Diving";
pub const BODY: &str = "Steering and the body";
pub const LEAVING: &str = "Breaching and climbing out";
