//! The OpenGL renderer, which draws a [`Frame`]: sky, ground, props, the character and its ghosts, and water.

mod automatic_quality;
mod camera;
mod capture;
mod cutaway;
mod dynamic_resolution;
mod effects;
mod figure;
mod follow;
mod frame;
mod gates;
mod gl;
mod model_parts;
mod objects;
mod overlay;
mod pass_context;
mod pipeline;
mod quality;
mod read_back;
mod renderer;
mod ropes;
mod shaders;
mod shadows;
mod shapes;
mod targets;
mod terrain;
#[cfg(test)]
mod tests;
mod triggers;
mod view;
mod water;
mod weather;

pub use automatic_quality::AutomaticQuality;
pub use camera::{Camera, Viewport};
pub use figure::Animation;
pub use follow::FollowCamera;
pub use frame::{Figure, Frame, Ghost, Line, Mantling, Overlay, PIN_COLORS, Prop, Rgba, Selection, Splash, Triangle};
pub use gl::driver_name;
pub use quality::Quality;
pub use read_back::ReadBack;
pub use renderer::Renderer;
