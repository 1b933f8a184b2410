//! Gerstner waves, and the surface that they give over a place.

pub mod swell;
pub mod wave;
