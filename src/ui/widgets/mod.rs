//! The widgets that panels, dialogs and the viewport are made of.

pub mod cards;
pub mod dialog_window;
mod fonts;
pub mod menu;
pub mod pictures;
pub mod recent_scenes;
pub mod tags;
pub mod theme;
pub mod values;
