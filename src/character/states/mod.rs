//! One file for each state. Its `step` moves the character for a tick, and returns the ground that it ends on.

pub mod climb;
pub mod fall;
pub mod swim;
pub mod walk;
