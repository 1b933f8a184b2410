//! The windows that open over the rest.

pub mod bindings;
pub mod file_picker;
pub mod file_purpose;
pub mod palette;
pub mod questions;
