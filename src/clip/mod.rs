//! Records the game as a clip: a GIF, a video, or a WAV file of its sound alone.

mod badge;
mod camera;
mod clip_player;
mod clip_renderer;
mod encoder;
mod ghosts;
mod gif_frames;
mod split_view;
mod video;
mod wav;

pub use camera::{ClipCamera, Viewpoint};
pub use clip_player::ClipPlayer;
pub use clip_renderer::ClipRenderer;
pub use encoder::ClipFormat;
pub use wav::write_sound;

/// The length of the longest clip, in seconds.
pub const MAX_CLIP_SECONDS: f64 = 600.0;
