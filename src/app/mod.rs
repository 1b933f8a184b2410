//! The frame loops of the designer's window and the tester's. Only these carry out requests and advance the simulation.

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
