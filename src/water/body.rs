//! A body of water, prepared for queries.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec2, DVec3};

use super::fields::{PartingRecipe, SurfRecipe};
use super::river::river_spot;
use super::spot::Blend;
use super::{BodyKind, BodySettings, Current, Fields, Footprint, Joints, LastFields, Sea, Spot};
use crate::geometry::{Ground, Solid, at_height, horizontal};

#[derive(Clone, Debug)]
pub struct Body {
    pub id: Arc<str>,
    pub settings: Arc<BodySettings>,
    /// Shared with the body's earlier versions for as long as its shape stays the same.
    pub footprint: Arc<Footprint>,
    /// Only a river has any.
    pub joints: Arc<Joints>,
    pub sea: Sea,
    pub fields: Fields,
}

/// The disc around a river's mouth in which an ocean's waves are damped.
#[derive(Clone, Copy, Debug)]
pub struct Mouth {
    pub center: DVec2,
    pub radius: f64,
}

impl Body {
    /// A body on its own, as a run starts.
    #[cfg(test)]
    pub fn alone(id: &str, settings: BodySettings, gravity: f64) -> Arc<Self> {
        let joints = Arc::new(Joints::default());
        let footprint = Arc::new(Footprint::new(&settings, &joints));
        let sea = Sea::new(&settings, gravity, 0.0);
        Arc::new(Self { id: id.into(), footprint, joints, sea, settings: settings.into(), fields: Fields::default() })
    }

    /// The fields that the body needs over this ground. Those that it has are kept if they still hold.
    pub fn needed_fields(&self, ground: &Arc<Ground>, solids: &[Arc<Solid>], last: &LastFields) -> Result<Fields> {
        let surf = SurfRecipe::of(&self.settings, &self.footprint, &self.sea, ground, solids)?;
        let parting = PartingRecipe::of(&self.settings, &self.footprint, ground, solids)?;
        Ok(self.fields.order(&self.id, surf, parting, last))
    }

    /// The still water at `place`, if the footprint covers it.
    pub fn spot(&self, place: DVec2) -> Option<Spot> {
        let mut spot = match &*self.footprint {
            Footprint::Everywhere => self.level_spot(),
            Footprint::River(river) => {
                river_spot(river, &self.joints, &self.settings, place, |section| match self.fields.parting() {
                    Some(parting) => parting.at(section, section.aside(place)).flow,
                    None => section.current(),
                })?
            }
            Footprint::Outline(outline) if !outline.contains(place) => return None,
            Footprint::Outline(outline) if self.settings.blend_band > 0.0 => {
                let from_edge = place - outline.nearest_boundary_point(place);
                let blend =
                    Blend::from_edge(from_edge.length(), from_edge.normalize_or_zero(), self.settings.blend_band);
                Spot { blend, ..self.level_spot() }
            }
            Footprint::Outline(_) => self.level_spot(),
        };
        spot.flow += at_height(self.settings.flow, 0.0);
        Some(spot)
    }

    /// The current of a river that parts round its rocks, and the speed that it would have without them.
    pub fn parted(&self, place: DVec2) -> Option<(Current, f64)> {
        let (parting, section) = (self.fields.parting()?, self.footprint.river()?.section_at(place)?);
        Some((parting.at(&section, section.aside(place)), section.speed.abs()))
    }

    fn level_spot(&self) -> Spot {
        Spot {
            level: self.settings.level,
            // A tide leaves the bottom where the bed is.
            bottom: (self.settings.carve_level() - self.settings.depth()).min(self.settings.level),
            slope: DVec2::ZERO,
            flow: DVec3::ZERO,
            blend: Blend::WHOLE,
            wave_scale: 1.0,
            has_merged: false,
        }
    }

    pub fn mouth(&self) -> Option<Mouth> {
        let radius = self.settings.mouth_fade_length;
        let river = self.footprint.river().filter(|_| radius > 0.0)?;
        Some(Mouth { center: horizontal(river.mouth().center), radius })
    }

    pub fn is_ocean(&self) -> bool {
        self.settings.kind == BodyKind::Ocean
    }

    pub fn needs_marker(&self) -> bool {
        self.is_ocean() && self.settings.marked_only
    }

    /// The height of its lowest bottom.
    pub fn lowest(&self) -> f64 {
        match self.footprint.river() {
            Some(river) => river.lowest(),
            None => self.level_spot().bottom,
        }
    }
}
