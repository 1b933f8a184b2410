//! The one integration test binary: a module for each behaviour, and a small fixture.

mod camera;
mod clips;
mod desktop;
mod drivers;
mod engines;
mod export;
mod feel;
mod figure;
mod files;
mod fit;
mod fixture;
mod format_1;
mod gltf_fixture;
mod hulls;
mod levels;
mod modules;
mod moves;
#[cfg(target_os = "linux")]
mod mutations;
mod outputs;
mod parameters;
mod picture;
mod places;
mod playtest;
mod props;
mod real_files;
mod rig_fixture;
mod rivers;
mod scripts;
mod shore;
mod styles;
mod swim;
mod volumes;
mod walk;
mod water;
mod window;
