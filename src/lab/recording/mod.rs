//! Records a simulation run for rewinding and for ghosts: a log of commands, snapshots to replay them from, and the
//! last seconds of play.

mod curves;
mod keyframes;
pub mod log;
mod memory;
pub mod run;
pub mod take;
#[cfg(test)]
mod tests;
