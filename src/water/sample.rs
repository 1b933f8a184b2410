//! `Query` and `Sample`: the options and the result of asking what water is at a point.

use std::sync::Arc;

use glam::DVec3;
use serde::Serialize;

use crate::property::choice;

choice! {
    /// How much of the waves a query works out.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Mode {
        /// The height, the normal and the waves' velocity.
        #[default]
        Default = "default",
        /// The true height, but not the waves' velocity.
        HeightOnly = "height-only",
        /// The water as it would be without waves.
        StillWater = "still-water",
    }

    /// The sort of water that answered.
    #[non_exhaustive]
    pub enum Source {
        /// An ocean, lake, river or custom body.
        Body = "body",
        /// A fluid volume.
        Volume = "volume",
        /// An ocean, through a volume that marks it.
        OceanMarker = "ocean_marker",
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Query {
    pub mode: Mode,
    pub ignore_flow: bool,
    /// Whether to ignore the air in hollow hulls, as a hull must when it asks what it floats in.
    pub through_hulls: bool,
}

impl From<Mode> for Query {
    fn from(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }
}

/// The water at or under a point. With none, `water` is `None` and the numbers are neutral.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// The id of the body or volume.
    pub water: Option<Arc<str>>,
    /// The sort of water that it is.
    pub source: Option<Source>,
    /// Whether the point is under the surface.
    pub inside: bool,
    /// The height of the surface.
    pub height: f64,
    /// The surface's upward normal.
    pub normal: DVec3,
    /// The distance from the surface down to the floor.
    pub depth: f64,
    /// The current.
    pub flow: DVec3,
    /// The current and the waves' motion at the point.
    pub velocity: DVec3,
    /// The density in kg/L.
    pub density: f64,
    /// The factor on the swimmer's Friction.
    pub friction: f64,
    /// The stream's force, in newtons for each submerged cubic metre.
    pub stream_force: DVec3,
    /// How much the water is breaking, from 0 to 1 in the white water of a broken wave.
    pub breaking: f64,
}

impl Sample {
    pub(crate) const DRY: Self = Self {
        water: None,
        source: None,
        inside: false,
        height: 0.0,
        normal: DVec3::Y,
        depth: 0.0,
        flow: DVec3::ZERO,
        velocity: DVec3::ZERO,
        density: 0.0,
        friction: 0.0,
        stream_force: DVec3::ZERO,
        breaking: 0.0,
    };
}
