//! Where on the level plane a body lies.

use glam::{DVec2, DVec3};

use super::{BodyKind, BodySettings, Joints, River};
use crate::geometry::{Outline, closed_curve};

#[derive(Debug)]
pub enum Footprint {
    Everywhere,
    Outline(Outline),
    River(River),
}

/// A body's still water at one place inside its footprint.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub level: f64,
    pub bottom: f64,
    /// The still surface's gradient along X and Z.
    pub slope: DVec2,
    pub flow: DVec3,
    /// To the nearest boundary that blends. Infinite where there is none, or no blend band.
    pub edge_distance: f64,
    /// The direction in which `edge_distance` grows.
    pub inward: DVec2,
    /// Along a river to its mouth. Infinite in other bodies.
    pub to_mouth: f64,
}

impl Footprint {
    pub fn new(settings: &BodySettings, joints: Joints) -> Self {
        match settings.kind {
            BodyKind::River => Self::River(River::new(settings, joints)),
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

    pub fn river(&self) -> Option<&River> {
        match self {
            Self::River(river) => Some(river),
            _ => None,
        }
    }
}
