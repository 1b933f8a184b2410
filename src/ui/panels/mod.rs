//! The panels around the view: the menu bar, the object list, the inspector and the dock.

pub mod add_menu;
pub mod dock;
mod export_menu;
pub mod inspector;
pub mod menu_bar;
pub mod objects;
