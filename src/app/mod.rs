//! The window's loop: the designer's sandbox, or a tester's playtest.

mod playtest;
mod sandbox;
mod shell;

pub use playtest::run_playtest;
pub use sandbox::run;
