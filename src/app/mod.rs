//! The main loops of the two windows: the designer's editor and the playtester's game. Only these carry out requests
//! and advance the simulation.

mod audio;
mod clip_export;
mod error_window;
mod frame;
mod playtest;
mod sandbox;
mod shell;
#[cfg(test)]
mod tests;

pub use error_window::show_error_window;
pub use playtest::run_playtest;
pub use sandbox::run;
