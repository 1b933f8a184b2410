//! What a scene holds, and the edits and commands that act on it.

pub mod changes;
pub mod command;
pub mod document;
pub mod figure;
pub mod group;
mod identity;
mod movement;
pub mod object;
pub mod playtest;
pub mod script_settings;
pub mod settings;
pub mod sound;
pub mod timeline;
