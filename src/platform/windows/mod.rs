//! Win32 calls for what miniquad and the standard library leave undone: the console, the OpenGL version, dropped files
//! and the window's position.

#![allow(unsafe_code)]

pub mod console;
pub mod context;
pub mod messages;
pub mod placement;
