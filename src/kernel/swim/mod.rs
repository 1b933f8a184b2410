//! Swimming. `swimming.rs` lists the phases of a tick, which hand a `SwimPlan` from one to the next.

pub mod float_line;
pub mod flying;
pub mod plan;
pub mod propulsion;
pub mod sections;
pub mod settings;
pub mod swimming;
pub mod turning;
pub mod wish;
