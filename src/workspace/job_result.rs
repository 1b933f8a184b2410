//! The results that the editor's background jobs hand back for the open scene, one variant for each kind of job.

use std::sync::Arc;

use anyhow::Result;

use super::ghosts::Ghosts;
use super::{FitParameters, Import, ImportedRun, Playback, PreparedReport};
use crate::lab::{Audit, Fit, Measures};
use crate::property::Path;

pub enum JobResult {
    Imported(Result<Import>),
    Autosaved(Result<()>),
    /// The solver has found these values, by property path, for the measures that the user asked for.
    Solved(Result<Vec<(Path, f64)>>),
    Measured(Option<Measures>),
    GhostsSimulated(Ghosts),
    Audited(Option<Audit>),
    Fitted(Box<(FitParameters, Result<Fit>)>),
    /// The tuning has been written to the linked Godot project. The list holds warnings for the user.
    Linked(Result<Vec<String>>),
    /// The water's surf and flow fields are baked. The simulation shares them, so there is nothing to hand back.
    Baked,
    Reported(Result<Arc<PreparedReport>>),
    /// A round that a playtester sent back is ready to watch or race.
    RoundLoaded(Result<Box<(Playback, ImportedRun)>>),
}
