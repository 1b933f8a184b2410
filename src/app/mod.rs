//! The frame loops of the designer's window and the tester's. Only these carry out requests and advance the simulation.

mod audio;
mod clipping;
mod frame;
mod playtest;
mod refusal;
mod sandbox;
mod shell;
#[cfg(test)]
mod tests;

pub use playtest::run_playtest;
pub use refusal::show_refusal;
pub use sandbox::run;
