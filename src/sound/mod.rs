//! The game's sound. An [`AudioListener`] watches the frames and decides what to play, and a [`Mixer`] turns that into
//! samples.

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
