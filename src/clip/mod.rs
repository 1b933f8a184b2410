//! Clips: a run filmed as a GIF or a video, or its sound alone.

mod angle;
mod badge;
mod encoder;
mod film;
mod reel;
mod video;
mod wav;

pub use angle::Angle;
pub use encoder::ClipFormat;
pub use film::Film;
pub use reel::Reel;
pub use wav::write_sound;

/// In seconds.
pub const LONGEST_CLIP: f64 = 600.0;
