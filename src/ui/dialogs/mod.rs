//! The editor's dialogs and floating windows.

pub mod bindings;
pub mod file_picker;
pub mod file_purpose;
pub mod fit;
pub mod gallery;
pub mod godot_export;
pub mod palette;
pub mod plan;
pub mod questions;
pub mod report;
mod report_map;
pub mod skinned_model;
