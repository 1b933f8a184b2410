//! A fit of the tuning to a game's recorded swim: what was asked, and how it came out.

use std::path::PathBuf;

use anyhow::Result;
use glam::DVec3;

use crate::exchange::Axes;
use crate::lab::Fit;
use crate::property::Path;
use crate::scene::Units;

#[derive(Clone, PartialEq)]
pub struct FitParameters {
    pub file: PathBuf,
    pub units: Units,
    pub axes: Axes,
    /// The properties whose values the fit finds.
    pub vary: Vec<Path>,
}

pub struct Fitting {
    pub parameters: FitParameters,
    /// This is `None` while the fit is being worked out.
    pub outcome: Option<Result<Fit>>,
    /// The character's place and the view's heading when the fit was asked for. Its ghosts set off from there.
    pub start: (DVec3, f64),
}
