//! The window's loop: the designer's sandbox, or a tester's playtest.

mod audio;
mod clipping;
mod playtest;
mod refusal;
mod sandbox;
mod shell;

pub use playtest::run_playtest;
pub use refusal::show_refusal;
pub use sandbox::run;
