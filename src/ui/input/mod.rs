//! From keys and buttons to what they stand for.

pub mod actions;
pub mod shortcuts;
