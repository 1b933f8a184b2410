//! Files on disk: those that a scene names, and where they are kept.

pub mod assets;
pub mod examples;
pub mod pack;
pub mod packing;
pub mod relocate;
pub mod storage;
pub mod waveform;
