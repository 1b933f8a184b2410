//! One file for each state. Its `step` moves the character for a tick, and returns the ground that it ends on.

pub mod climb;
pub mod fall;
mod jump;
pub mod swim;
pub mod walk;
