//! The one integration test binary: a module for each behaviour, and a small fixture.

mod camera;
mod desktop;
mod engines;
mod export;
mod feel;
mod files;
mod fit;
mod fixture;
mod format_1;
mod gltf_fixture;
mod levels;
mod modules;
mod moves;
mod parameters;
mod picture;
mod places;
mod playtest;
mod props;
mod scripts;
mod styles;
mod swim;
mod volumes;
mod walk;
mod water;
mod window;
