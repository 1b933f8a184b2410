//! `WaterBody`: one ocean, lake, river or custom body of water at runtime. It joins the body's settings to its area, its
//! waves and its baked data, and gives its level and current at any place.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec2, DVec3};

use super::fields::{FlowFieldRecipe, SurfRecipe};
use super::river::river_still_water;
use super::still_water::Blend;
use super::{BakeCaches, BodyKind, BodySettings, Current, Fields, Footprint, Joints, Sea, StillWater};
use crate::geometry::{Ground, Solid, at_height, horizontal};

#[derive(Clone, Debug)]
pub struct WaterBody {
    pub id: Arc<str>,
    pub settings: Arc<BodySettings>,
    /// The footprint is shared with the body's earlier versions for as long as its shape stays the same.
    pub footprint: Arc<Footprint>,
    /// How a river connects to other rivers. Other bodies have the default.
    pub joints: Arc<Joints>,
    /// The body's waves.
    pub sea: Sea,
    /// The surf and the river flow that are baked from the ground.
    pub fields: Fields,
}

/// The disc around a river's mouth in which an ocean's waves are damped.
#[derive(Clone, Copy, Debug)]
pub struct Mouth {
    pub center: DVec2,
    pub radius: f64,
}

impl WaterBody {
    /// A body with no neighbours and no fields, at the start of a run.
    #[cfg(test)]
    pub fn alone(id: &str, settings: BodySettings, gravity: f64) -> Arc<Self> {
        let joints = Arc::new(Joints::default());
        let footprint = Arc::new(Footprint::new(&settings, &joints));
        let sea = Sea::new(&settings, gravity, 0.0);
        Arc::new(Self { id: id.into(), footprint, joints, sea, settings: settings.into(), fields: Fields::default() })
    }

    /// The baked fields that the body needs over this ground. Existing ones are kept if their inputs are unchanged.
    pub fn needed_fields(&self, ground: &Arc<Ground>, solids: &[Arc<Solid>], last: &BakeCaches) -> Result<Fields> {
        let surf = SurfRecipe::of(&self.settings, &self.footprint, &self.sea, ground, solids)?;
        let flow_field = FlowFieldRecipe::of(&self.settings, &self.footprint, ground, solids)?;
        Ok(self.fields.request(&self.id, surf, flow_field, last))
    }

    /// The still water at `place`, if the footprint covers it.
    pub fn still_water_at(&self, place: DVec2) -> Option<StillWater> {
        let mut still = match &*self.footprint {
            Footprint::Everywhere => self.level_still_water(),
            Footprint::River(river) => river_still_water(river, &self.joints, &self.settings, place, |section| {
                match self.fields.flow_field() {
                    Some(flow_field) => flow_field.at(section, section.aside(place)).flow,
                    None => section.current(),
                }
            })?,
            Footprint::Outline(outline) if !outline.contains(place) => return None,
            Footprint::Outline(outline) if self.settings.blend_band > 0.0 => {
                let from_edge = place - outline.nearest_boundary_point(place);
                let blend =
                    Blend::from_edge(from_edge.length(), from_edge.normalize_or_zero(), self.settings.blend_band);
                StillWater { blend, ..self.level_still_water() }
            }
            Footprint::Outline(_) => self.level_still_water(),
        };
        still.flow += at_height(self.settings.flow, 0.0);
        Some(still)
    }

    /// The current of a river with a flow field, and the speed that it would have without obstacles.
    pub fn deflected_current(&self, place: DVec2) -> Option<(Current, f64)> {
        let flow_field = self.fields.flow_field()?;
        let section = self.footprint.river()?.section_at(place)?;
        Some((flow_field.at(&section, section.aside(place)), section.speed.abs()))
    }

    fn level_still_water(&self) -> StillWater {
        StillWater {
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

    /// The area around a river's mouth in which waves fade, if it has one.
    pub fn mouth(&self) -> Option<Mouth> {
        let radius = self.settings.mouth_fade_length;
        if radius <= 0.0 {
            return None;
        }
        let river = self.footprint.river()?;
        Some(Mouth { center: horizontal(river.mouth().center), radius })
    }

    pub fn is_ocean(&self) -> bool {
        self.settings.kind == BodyKind::Ocean
    }

    /// Whether the body is an ocean that counts as water only inside the marker volumes that name it.
    pub fn needs_marker(&self) -> bool {
        self.is_ocean() && self.settings.marked_only
    }

    /// The height of the body's lowest point.
    pub fn lowest(&self) -> f64 {
        match self.footprint.river() {
            Some(river) => river.lowest(),
            None => self.level_still_water().bottom,
        }
    }
}
