//! Draws a [`Frame`]: sky, ground, props, figures and water.

mod camera;
mod frame;
mod gl;
mod quality;
mod renderer;
mod shaders;
mod window;

pub use camera::{Camera, Viewport};
pub use frame::{Activity, Figure, Frame, Ghost, Ladder, Line, Overlay, Prop, Rgba, Selection, Splash, Triangle};
pub use quality::Quality;
pub use renderer::Renderer;
pub use window::{display_available, open_window};
