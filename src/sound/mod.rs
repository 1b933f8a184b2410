//! Sound. An [`AudioListener`] follows the frames and says what to play, and a [`Mixer`] plays that.

mod ambience;
mod filter;
mod listener;
mod mixer;
mod synthesis;
#[cfg(test)]
mod tests;

pub use listener::AudioListener;
pub use mixer::Mixer;
pub use synthesis::RATE;
