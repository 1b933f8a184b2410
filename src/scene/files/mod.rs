//! Files on disk: a scene's assets, packs (a scene zipped with its assets), the built-in examples, and safe reading and
//! saving.

pub mod assets;
pub mod examples;
pub mod pack;
pub mod packing;
pub mod relocate;
pub mod storage;
