//! The OpenGL that the renderer needs, as owned objects. It calls miniquad's bindings rather than its
//! pipelines, which lack float targets, shadow samplers and depth tests that do not write.
//!
//! Everything here must be used on the window's thread, inside a [`Session`].

#![allow(unsafe_code)]

mod driver;
mod mesh;
mod program;
mod session;
mod source;
mod state;
mod texture;

pub use driver::{driver_name, finish, max_texture_side};
pub use mesh::{Buffer, Mesh};
pub use program::{Program, Programs};
pub use session::Session;
pub use state::{Blend, Depth, DrawState, Faces};
pub use texture::{Format, Rectangle, Target, Texture};
