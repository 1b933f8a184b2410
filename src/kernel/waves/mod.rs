//! Gerstner waves, and the surface that they give over a place.

pub mod displacement;
pub mod swell;
pub mod swell_search;
pub mod wave;
