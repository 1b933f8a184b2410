//! `Joints`: the data that says how one river connects to the rivers upstream of it, downstream of it and beside it. A
//! long river may be several segments, joined end to end.

use std::sync::Arc;

use super::band::River;
use super::confluence::Confluence;
use super::section::{End, build_sections};
use crate::water::BodySettings;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joints {
    /// Whether another segment runs into the river's source.
    pub has_upstream_segment: bool,
    /// Whether the waves differ across the joint at the source, and so must fade out there.
    pub calm_source: bool,
    /// Whether the waves must likewise fade out at the mouth.
    pub calm_mouth: bool,
    pub outlet: Outlet,
    /// The easing of the river's last stretch, if that runs into the side of other rivers.
    pub confluence: Option<Arc<Confluence>>,
    /// The rivers that meet this one side to side.
    pub neighbours: Vec<Neighbour>,
}

/// How a river ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Outlet {
    /// The river joins no other.
    #[default]
    Open,
    /// The river ends at the source of the next segment.
    Segment(End),
    /// The river ends in the side of a main river.
    Tributary(End),
}

/// The other river of a confluence, as either of the two sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    pub river: Arc<River>,
    /// Whether the neighbour runs into this river, and not the other way round.
    pub is_inflow: bool,
    pub has_same_waves: bool,
}

impl Outlet {
    pub fn end(&self) -> Option<&End> {
        match self {
            Self::Open => None,
            Self::Segment(end) | Self::Tributary(end) => Some(end),
        }
    }
}

impl Joints {
    /// The river of these `settings`, fitted to what it joins.
    pub fn river(&self, settings: &BodySettings) -> River {
        let mut sections = build_sections(settings, self.outlet.end());
        if let Some(confluence) = &self.confluence {
            confluence.level_sections(&mut sections);
        }
        River::new(sections)
    }
}
