//! A sandbox for playtesting how swimming feels.

#![allow(dead_code, unused_imports)]

mod buoyancy;
mod geometry;
mod property;
mod render;
mod water;
