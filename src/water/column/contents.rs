//! `Column`: everything that one vertical line through the world crosses: bodies of water, fluid volumes, and dry zones
//! (exclusions). It is gathered once, so that the water can be queried at several heights.

use std::borrow::Cow;
use std::cell::OnceCell;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use crate::geometry::NearbyGround;
use crate::water::fields::Shoaled;
use crate::water::span::Span;
use crate::water::volume::Crossing;
use crate::water::waves::{Swell, WavePack, orbital_velocity, pack, swell_at};
use crate::water::{Member, Mode, Query, StillWater, Volume, Water, WaterBody};

/// A body where the column crosses it.
pub(super) struct BodyInColumn<'a> {
    pub(super) body: &'a WaterBody,
    pub(super) still: StillWater,
    /// The waves are evaluated only if the body's surface is needed.
    pub(super) waves: OnceCell<WavesInColumn<'a>>,
}

pub(super) struct WavesInColumn<'a> {
    pub(super) packs: Cow<'a, [WavePack]>,
    /// The waves' height and slope here, before they are faded.
    pub(super) swell: Swell,
    /// The factor that fades the waves near shores and river mouths.
    pub(super) scale: f64,
    /// The waves as the shallows have changed them, if the body has surf.
    pub(super) shoaled: Option<Box<Shoaled>>,
}

/// The surface of the winning body, blended with those below it in priority.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub(super) height: f64,
    pub(super) slope: DVec2,
    pub(super) bottom: f64,
    pub(super) flow: DVec3,
    /// The velocity that the waves give the water.
    pub(super) orbit: DVec3,
    pub(super) breaking: f64,
}

pub struct Column<'a> {
    pub(super) water: &'a Water,
    /// The ground that is near the line, if the caller has already gathered it.
    ground: Option<&'a NearbyGround<'a>>,
    pub(super) place: DVec2,
    pub(super) query: Query,
    pub(super) bodies: SmallVec<[BodyInColumn<'a>; 1]>,
    pub(super) volumes: SmallVec<[(&'a Volume, Crossing); 1]>,
    /// The volumes that hold no water of their own, and only mark where an ocean counts as water.
    pub(super) markers: SmallVec<[(&'a Volume, Crossing); 1]>,
    /// The volumes that hold no fluid, and only stir other water.
    pub(super) bare_streams: SmallVec<[(&'a Volume, Crossing); 1]>,
    pub(super) exclusions: SmallVec<[Span; 1]>,
}

impl<'a> Column<'a> {
    #[inline(always)]
    pub(in crate::water) fn new(water: &'a Water, place: DVec2, query: Query) -> Self {
        let mut column = Self {
            water,
            ground: None,
            place,
            query,
            bodies: SmallVec::new(),
            volumes: SmallVec::new(),
            markers: SmallVec::new(),
            bare_streams: SmallVec::new(),
            exclusions: SmallVec::new(),
        };
        column.gather();
        column
    }

    fn gather(&mut self) {
        let Self { water, place, query, .. } = *self;
        let registry = &*water.registry;
        for member in registry.members_in(place, place) {
            match member {
                Member::Body(index) => {
                    let body = &*registry.bodies[index];
                    if water.has_warmed_up(body)
                        && let Some(still) = body.still_water_at(place)
                    {
                        self.bodies.push(BodyInColumn { body, still, waves: OnceCell::new() });
                    }
                }
                Member::Volume(index) => {
                    let volume = &*registry.volumes[index];
                    let crossing = volume.crossing(place).map(|crossing| (volume, crossing));
                    if volume.settings.is_marker() {
                        self.markers.extend(crossing);
                    } else if volume.settings.fluid {
                        self.volumes.extend(crossing);
                    } else {
                        self.bare_streams.extend(crossing);
                    }
                }
                Member::Exclusion(index) => self.exclusions.extend(registry.exclusions[index].crossing(place)),
            }
        }
        if !query.through_hulls {
            for air in water.hull_air_in(place, place).filter_map(|air| air.crossing(place)) {
                self.exclude_hull_air(air);
            }
        }
    }

    /// Makes the `air` inside a boat's hull dry. Unlike an exclusion, it also cuts off the top of a fluid volume.
    fn exclude_hull_air(&mut self, air: Span) {
        self.exclusions.push(air);
        for (_, Crossing { span, .. }) in self.volumes.iter_mut().filter(|(_, it)| air.contains(it.span.top)) {
            span.top = air.bottom.max(span.bottom);
        }
    }

    /// Adapts the column to an object that spans `line`. An ocean marker only has to cover the object roughly: once the
    /// object is in one, the surface over it is the ocean's, not the marker's top.
    pub fn adapt_to(&mut self, line: Span) {
        for (_, crossing) in &mut self.markers {
            if crossing.span.touches(&line) {
                crossing.span.top = f64::MAX;
            }
        }
    }

    /// Makes the column look for floors and shores in this `ground` first.
    pub fn use_ground(&mut self, ground: &'a NearbyGround<'a>) {
        self.ground = Some(ground);
    }

    pub(super) fn ground(&self) -> Cow<'_, NearbyGround<'_>> {
        self.ground.map_or_else(|| Cow::Owned(self.water.depths.ground()), Cow::Borrowed)
    }

    pub(super) fn volumes_at(&self, y: f64) -> impl Iterator<Item = &(&'a Volume, Crossing)> {
        self.volumes.iter().filter(move |(_, crossing)| crossing.span.contains(y))
    }

    /// The bodies whose footprints cover the line.
    pub fn bodies(&self) -> impl Iterator<Item = (&'a WaterBody, StillWater)> {
        self.bodies.iter().map(|here| (here.body, here.still))
    }

    /// The surface of one body, before it is blended with others.
    pub(super) fn own_surface(&self, here: &BodyInColumn<'a>, y: f64, with_wave_velocity: bool) -> Surface {
        let BodyInColumn { body, still, .. } = here;
        let mut surface = Surface {
            height: still.level,
            slope: still.slope,
            bottom: still.bottom,
            flow: still.flow,
            orbit: DVec3::ZERO,
            breaking: 0.0,
        };
        if self.query.mode == Mode::StillWater {
            return surface;
        }
        let time = self.water.time;
        let WavesInColumn { packs, swell, scale, shoaled } = here.waves.get_or_init(|| self.waves_of(body, still));
        surface.height += swell.height * scale;
        surface.slope += swell.slope * *scale;
        surface.breaking = shoaled.as_ref().map_or(0.0, |shoaled| shoaled.breaking * scale);
        if with_wave_velocity && self.water.running && !packs.is_empty() {
            let under = (surface.height - y).max(0.0);
            surface.orbit = *scale
                * match shoaled {
                    Some(shoaled) => shoaled.velocity(packs, swell.rest, under, time),
                    None => orbital_velocity(packs, swell.rest, under, time),
                };
        }
        surface
    }

    fn waves_of(&self, body: &'a WaterBody, still: &StillWater) -> WavesInColumn<'a> {
        let water = self.water;
        let mut packs = body.sea.packs(water.elapsed);
        if packs.is_empty() {
            return WavesInColumn { packs, swell: Swell::default(), scale: 0.0, shoaled: None };
        }
        let mut shoaled = None;
        if let Some(surf) = body.fields.surf() {
            let local = surf.shoal(&water.waves(body), self.place, still.level, water.time);
            packs = Cow::Owned(pack(&local.waves));
            shoaled = Some(Box::new(local));
        }
        let swell = swell_at(&packs, self.place, water.time);
        WavesInColumn { packs, swell, scale: water.wave_scale_over(&self.ground(), body, still, self.place), shoaled }
    }
}
