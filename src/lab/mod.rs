//! The feel lab: recording and rewind, ghosts, measures, solving and level audits.
//!
//! All of it runs the character's real step. None of it is a formula beside the simulation.

mod audit;
mod curves;
mod export;
mod feel;
mod ghost;
mod keyframes;
mod log;
mod run;
mod solve;
mod take;
mod tank;
#[cfg(test)]
mod tests;
mod trial;

pub use audit::{Audit, Going};
pub use export::{ExportFormat, TraceTable, export, recording_csv};
pub use feel::{Measure, Measures};
pub use ghost::{Drift, Track};
pub use log::{Log, MarkKind, Point};
pub use run::Run;
pub use solve::solve;
pub use take::{LONGEST_TAKE, Take};
