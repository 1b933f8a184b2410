//! `Footprint`: the area that a body of water covers, seen from above: everywhere, a polygon, or a river's band.

use glam::DVec2;

use super::{BodyKind, BodySettings, Joints, River};
use crate::geometry::{Outline, closed_curve};

#[derive(Debug)]
pub enum Footprint {
    Everywhere,
    Outline(Outline),
    River(River),
}

impl Footprint {
    pub fn new(settings: &BodySettings, joints: &Joints) -> Self {
        match settings.kind {
            BodyKind::River => Self::River(joints.river(settings)),
            BodyKind::Lake => Self::Outline(Outline::new(closed_curve(settings.corners()))),
            _ if settings.is_unbounded() => Self::Everywhere,
            _ => Self::Outline(Outline::new(settings.corners().to_vec())),
        }
    }

    /// The corners of least and greatest X and Z.
    pub fn bounds(&self) -> Option<(DVec2, DVec2)> {
        match self {
            Self::Everywhere => None,
            Self::Outline(outline) => Some(outline.bounds()),
            Self::River(river) => Some(river.bounds()),
        }
    }

    /// The pieces of the boundary that may lie in the rectangle from `low` to `high`.
    pub fn edges_in(&self, low: DVec2, high: DVec2) -> Vec<[DVec2; 2]> {
        match self {
            Self::Everywhere => Vec::new(),
            Self::Outline(outline) => outline.edges_in(low, high),
            Self::River(river) => river.edges_in(low, high),
        }
    }

    pub fn river(&self) -> Option<&River> {
        match self {
            Self::River(river) => Some(river),
            _ => None,
        }
    }
}
