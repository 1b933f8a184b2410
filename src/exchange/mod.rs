//! What leaves and enters the tool: settings and code for a game, a Godot project, runs as CSV, swims that a game has
//! recorded, and the results of a playtest.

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
