//! Input mapping: key bindings, shortcuts, and the commands that act on the selection.

pub mod actions;
pub mod clipboard;
pub mod consumed_keys;
pub mod control_card;
pub mod selection_commands;
pub mod shortcuts;
