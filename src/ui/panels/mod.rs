//! What stands around the view.

pub mod add_menu;
pub mod dock;
mod export_menu;
pub mod inspector;
pub mod menu_bar;
pub mod objects;
