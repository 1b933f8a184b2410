//! A sandbox for playtesting and tuning how swimming feels.
//!
//! The library runs the same simulation as the `swimlab` program, without a window. Units are
//! metres, seconds and degrees, and Y is up.
//!
//! ```
//! use swimlab::{Input, Scene, Simulation, State};
//!
//! let scene = Scene::parse(
//!     r#"
//!     format = 2
//!     water.sea.kind = "ocean"
//!     character.position = [0, -5, 0]
//!     "#,
//! )?;
//! let mut simulation = Simulation::new(&scene)?;
//! simulation.set("character.swim.max_speed", "5")?;
//!
//! let mut input = Input::default();
//! input.movement.y = 1.0;
//! simulation.set_input(input)?;
//! while simulation.time() < 2.0 {
//!     simulation.step();
//! }
//!
//! let swimmer = simulation.character().expect("the scene has a character");
//! assert_eq!(swimmer.state, State::Swim);
//! assert!((swimmer.velocity.length() - 5.0).abs() < 1e-9);
//! # Ok::<(), swimlab::Error>(())
//! ```

// The web player uses only the tester's window, and the linker drops the rest.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod api;
mod app;
mod buoyancy;
mod camera;
mod character;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod clip;
mod clock;
mod exchange;
mod geometry;
mod import;
mod kernel;
mod lab;
mod platform;
mod property;
mod render;
#[cfg(test)]
#[path = "../tests/rig_fixture.rs"]
mod rig_fixture;
mod scene;
mod script;
mod sim;
mod sorting;
mod sound;
#[cfg(test)]
mod testing;
mod ui;
mod water;
mod workspace;

pub use api::{Error, Scene, Simulation};
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use app::main;
pub use character::{Input, State};
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::main;
pub use glam::{DVec2, DVec3};
pub use sim::{CharacterState, ColliderState, PropState};
pub use water::{Mode, Sample, Source};
