//! The feel lab: recording and rewind, ghosts, measures, solving, fitting and level audits.
//!
//! All of it runs the character's real step. None of it is a formula beside the simulation.

mod audit;
mod cancelled;
mod feel;
mod fit;
mod ghost;
mod least_squares;
mod move_trials;
mod recording;
mod solve;
mod tank;
#[cfg(test)]
mod tests;
mod trail;
mod trial;

pub use audit::{Audit, Traversal};
pub use cancelled::Cancelled;
pub use feel::{Measure, Measures, scripts_left_out};
pub use fit::{Fit, MAX_RECORDING_SECONDS, Row, fit};
pub use ghost::{Drift, Track};
pub use recording::log::{Mark, MarkKind, Point};
pub use recording::run::Run;
pub use recording::take::{MAX_TAKE_SECONDS, Take};
pub use solve::{Target, solve};
pub use trail::{Trail, TrailPoint};
