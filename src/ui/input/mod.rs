//! From keys and buttons to what they stand for.

pub mod actions;
pub mod clipboard;
pub mod selection_commands;
pub mod shortcuts;
pub mod spent_keys;
