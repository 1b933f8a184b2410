//! What each of the open scene's background jobs hands back.

use std::sync::Arc;

use anyhow::Result;

use super::ghosts::Ghosts;
use super::{FitParameters, Import, ImportedRun, Playback, PreparedReport};
use crate::lab::{Audit, Fit, Measures};
use crate::property::Path;

pub enum JobResult {
    Imported(Result<Import>),
    Autosaved(Result<()>),
    Solved(Result<Vec<(Path, f64)>>),
    Measured(Option<Measures>),
    GhostsSimulated(Ghosts),
    Audited(Option<Audit>),
    Fitted(Box<(FitParameters, Result<Fit>)>),
    /// The live link has written the tuning. The list holds warnings for the user.
    Linked(Result<Vec<String>>),
    /// The water's fields are baked. They are shared with the run, which has them already.
    Baked,
    Reported(Result<Arc<PreparedReport>>),
    RoundLoaded(Result<Box<(Playback, ImportedRun)>>),
}
