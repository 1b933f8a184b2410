//! What a scene holds, and the edits and commands that act on it.

pub mod changes;
pub mod collection;
pub mod command;
pub mod document;
mod editing;
pub mod entry;
pub mod figure;
pub mod group;
pub mod group_index;
pub mod labels;
mod members;
mod movement;
pub mod object;
pub mod playtest;
mod rename_and_delete;
pub mod rope;
mod rounds;
pub mod script_settings;
pub mod settings;
pub mod sound;
mod step_lists;
pub mod steps;
pub mod swimmer;
pub mod timeline;
pub mod trigger;
pub mod tuning;
