//! The camera as a rule: a function of its settings, the character, the view's input, the water and the solids.
//!
//! A run steps it once a tick, with no window. The window steps a rig of its own once a frame.

mod clearance;
mod rig;
mod settings;
mod steering;
mod water_line;

pub use rig::{Shot, Subject, aim};
pub use settings::{CameraMemory, CameraSettings, Rig, View};
pub use steering::swing_behind;
