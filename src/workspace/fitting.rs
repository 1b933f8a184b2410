//! The editor's state for a fit: a search for the swim settings that best reproduce a swim recorded in the user's game.

use std::path::PathBuf;

use anyhow::Result;
use glam::DVec3;

use crate::exchange::Axes;
use crate::lab::Fit;
use crate::property::Path;
use crate::scene::Units;

#[derive(Clone, PartialEq)]
pub struct FitParameters {
    /// The CSV file of the recorded swim.
    pub file: PathBuf,
    pub units: Units,
    pub axes: Axes,
    /// The properties whose values the fit finds.
    pub vary: Vec<Path>,
}

pub struct Fitting {
    pub parameters: FitParameters,
    /// The fit's result, or `None` while it is being worked out.
    pub outcome: Option<Result<Fit>>,
    /// The character's position and the view's heading when the fit was asked for. The recorded and the fitted swims
    /// are drawn from there.
    pub start: (DVec3, f64),
}
