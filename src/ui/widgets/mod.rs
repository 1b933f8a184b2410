//! The widgets that panels, dialogs and the viewport are made of.

pub mod cards;
pub mod menu;
pub mod theme;
pub mod values;
