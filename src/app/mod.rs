//! The main loops of the two windows: the designer's editor and the playtester's game. Only these carry out requests
//! and advance the simulation.

mod audio;
#[cfg(target_arch = "wasm32")]
mod browser;
mod clip_export;
mod error_window;
mod frame;
mod playtest;
mod sandbox;
mod shell;
#[cfg(test)]
mod tests;

#[cfg(target_arch = "wasm32")]
pub use browser::main;
pub use error_window::show_error_window;
pub use frame::designer_frame;
pub use playtest::run_playtest;
pub use sandbox::run;
