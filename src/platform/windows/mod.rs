//! What miniquad and the standard library leave undone on Windows.

#![allow(unsafe_code)]

pub mod console;
pub mod context;
pub mod messages;
pub mod placement;
