//! Clips: a run rendered as a GIF or a video, or its sound alone.

mod angle;
mod badge;
mod clip_player;
mod clip_renderer;
mod encoder;
mod ghosts;
mod split_view;
mod video;
mod wav;

pub use angle::Angle;
pub use clip_player::ClipPlayer;
pub use clip_renderer::ClipRenderer;
pub use encoder::ClipFormat;
pub use wav::write_sound;

/// The length of the longest clip, in seconds.
pub const LONGEST_CLIP: f64 = 600.0;
