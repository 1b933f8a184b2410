//! What is heard. An [`Ear`] follows the frames and says what to play, and a [`Mixer`] plays that.

mod ambience;
mod ear;
mod filter;
mod mixer;
mod synthesis;
#[cfg(test)]
mod tests;

pub use ear::Ear;
pub use mixer::Mixer;
pub use synthesis::RATE;
