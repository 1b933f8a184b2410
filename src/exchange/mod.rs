//! Export and import: tunings and code for a game, traces as CSV, recorded swims, and the results of a playtest.

mod code;
pub mod godot;
mod output;
pub mod playtest;
mod recorded;
mod signature;
mod table;
mod tuning;

pub use output::{OutputKind, check_output, write_moment};
pub use recorded::{Axes, read_recorded};
pub use signature::sign_media;
pub use table::{TraceTable, recording_csv};
pub use tuning::{ExportFormat, export};
