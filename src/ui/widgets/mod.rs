//! The widgets that panels, dialogs and the viewport are made of.

pub mod cards;
mod fonts;
pub mod menu;
pub mod theme;
pub mod values;
