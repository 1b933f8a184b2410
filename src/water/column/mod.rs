//! The water on one vertical line.

mod explain;
mod layers;
mod precedence;
mod streams;

use std::cell::OnceCell;

use glam::{DVec2, DVec3, FloatExt};
use smallvec::SmallVec;

use super::fields::Shoaled;
use super::volume::Crossing;
use super::waves::{Swell, orbital_velocity, swell_at};
use super::{Body, Member, Mode, Query, Sample, Source, Spot, Volume, Water};
use crate::geometry::at_height;

use precedence::Winner;

/// Stretches of water closer together than this count as touching.
const TOUCHING: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub bottom: f64,
    pub top: f64,
}

impl Span {
    pub fn contains(&self, y: f64) -> bool {
        self.bottom <= y && y <= self.top
    }

    pub fn length(&self) -> f64 {
        self.top - self.bottom
    }

    pub fn cut_to(&self, limits: Self) -> Self {
        Self { bottom: self.bottom.max(limits.bottom), top: self.top.min(limits.top) }
    }

    fn touches(&self, other: &Self) -> bool {
        self.bottom <= other.top + TOUCHING && other.bottom <= self.top + TOUCHING
    }
}

struct BodyHere<'a> {
    body: &'a Body,
    spot: Spot,
    /// Worked out only if the body is asked.
    waves: OnceCell<WavesHere>,
}

struct WavesHere {
    swell: Swell,
    /// The factor that fades them.
    scale: f64,
    shoaled: Option<Box<Shoaled>>,
}

/// The surface of the winning body, blended with those below it in priority.
#[derive(Clone, Copy)]
struct Surface {
    height: f64,
    slope: DVec2,
    bottom: f64,
    flow: DVec3,
    orbit: DVec3,
    breaking: f64,
}

pub struct Column<'a> {
    water: &'a Water,
    place: DVec2,
    query: Query,
    bodies: SmallVec<[BodyHere<'a>; 2]>,
    volumes: SmallVec<[(&'a Volume, Crossing); 2]>,
    markers: SmallVec<[(&'a Volume, Crossing); 1]>,
    exclusions: SmallVec<[Span; 1]>,
}

impl<'a> Column<'a> {
    pub(super) fn new(water: &'a Water, place: DVec2, query: Query) -> Self {
        let registry = &*water.registry;
        let mut column = Self {
            water,
            place,
            query,
            bodies: SmallVec::new(),
            volumes: SmallVec::new(),
            markers: SmallVec::new(),
            exclusions: SmallVec::new(),
        };
        for member in registry.members_in(place, place) {
            match member {
                Member::Body(index) => {
                    let body = &*registry.bodies[index];
                    if let Some(spot) = body.spot(place).filter(|_| water.is_warm(body)) {
                        column.bodies.push(BodyHere { body, spot, waves: OnceCell::new() });
                    }
                }
                Member::Volume(index) => {
                    let volume = &*registry.volumes[index];
                    let crossing = volume.crossing(place).map(|crossing| (volume, crossing));
                    if volume.settings.is_marker() {
                        column.markers.extend(crossing);
                    } else {
                        column.volumes.extend(crossing);
                    }
                }
                Member::Exclusion(index) => column.exclusions.extend(registry.exclusions[index].crossing(place)),
            }
        }
        if !query.through_hulls {
            water.hull_air_in(place, place).filter_map(|air| air.crossing(place)).for_each(|air| column.dry_out(air));
        }
        column
    }

    /// Unlike an exclusion, the air in a hull keeps out the top of a volume too.
    fn dry_out(&mut self, air: Span) {
        self.exclusions.push(air);
        for (_, Crossing { span, .. }) in self.volumes.iter_mut().filter(|(_, it)| air.contains(it.span.top)) {
            span.top = air.bottom.max(span.bottom);
        }
    }

    /// The column as an object that fills `line` meets it. A marker only has to cover it roughly:
    /// once the object is in one, the surface over it is the ocean's, not the marker's top.
    pub fn around(mut self, line: Span) -> Self {
        self.markers
            .iter_mut()
            .filter(|(_, crossing)| crossing.span.touches(&line))
            .for_each(|(_, crossing)| crossing.span.top = f64::MAX);
        self
    }

    pub fn sample(&self, y: f64) -> Sample {
        let (mut sample, bottom) = self.answer(y, self.query.mode == Mode::Default);
        if sample.water.is_some() {
            let from = at_height(self.place, y.min(sample.height));
            sample.depth = (sample.height - self.water.depths.floor_below(from, bottom)).max(0.0);
        }
        sample
    }

    /// A sample whose `depth` is left at 0, which saves tracing the floor.
    pub fn sample_without_depth(&self, y: f64) -> Sample {
        self.answer(y, self.query.mode == Mode::Default).0
    }

    /// The stretches of the bodies' water that reach above `lowest`, from the lowest up.
    fn body_spans(&self, lowest: f64) -> SmallVec<[Span; 4]> {
        // Between these heights the same bodies are candidates.
        let edges = self.exclusions.iter().chain(self.markers.iter().map(|(_, crossing)| &crossing.span));
        let bottoms = self.bodies.iter().map(|here| here.spot.bottom);
        let mut steps: SmallVec<[f64; 8]> = edges.flat_map(|span| [span.bottom, span.top]).chain(bottoms).collect();
        steps.sort_unstable_by(f64::total_cmp);
        steps.push(f64::MAX);
        let span = |step: &[f64]| {
            let (_, surface) = self.body_surface(step[0] + (step[1] - step[0]).min(1.0) / 2.0, false)?;
            let top = surface.height.min(step[1]);
            (top > step[0].max(lowest)).then_some(Span { bottom: step[0], top })
        };
        steps.windows(2).filter(|step| step[1] > step[0].max(lowest)).filter_map(span).collect()
    }

    /// The stretches of water that meet `within`, from the lowest up, joined where they touch.
    /// They are not cut to `within`, so the last one's top is the surface above it.
    pub fn wet_spans(&self, within: Span) -> SmallVec<[Span; 2]> {
        let mut pieces = self.body_spans(within.bottom);
        pieces.extend(self.volumes.iter().map(|(_, crossing)| crossing.span));
        pieces.sort_unstable_by(|a, b| a.bottom.total_cmp(&b.bottom));

        let mut spans: SmallVec<[Span; 2]> = SmallVec::new();
        for piece in pieces {
            match spans.last_mut().filter(|last| last.touches(&piece)) {
                Some(last) => last.top = last.top.max(piece.top),
                None => spans.push(piece),
            }
        }
        spans.retain(|span| span.top > within.bottom && span.bottom < within.top);
        spans
    }

    pub fn meets_volume(&self, line: Span) -> bool {
        self.volumes.iter().any(|(_, crossing)| crossing.span.cut_to(line).length() > 0.0)
    }

    /// The sample at height `y` without its depth, and the height of that water's bottom.
    fn answer(&self, y: f64, with_orbit: bool) -> (Sample, f64) {
        let (mut sample, bottom) = match self.winner(y, with_orbit) {
            Some(Winner::Volume(volume, crossing)) => self.volume_sample(volume, crossing, y),
            Some(Winner::Body(body, surface)) => self.body_sample(body, &surface, y),
            None => return (Sample::DRY, y),
        };
        sample.stream_force = self.volumes_at(y).map(|(volume, _)| volume.stream_force(at_height(self.place, y))).sum();
        (sample, bottom)
    }

    fn body_sample(&self, body: &Body, surface: &Surface, y: f64) -> (Sample, f64) {
        let flow = if self.query.ignore_flow { DVec3::ZERO } else { surface.flow };
        let sample = Sample {
            water: Some(body.id.clone()),
            source: Some(if body.needs_marker() { Source::OceanMarker } else { Source::Body }),
            inside: y <= surface.height,
            height: surface.height,
            normal: at_height(DVec2::ZERO - surface.slope, 1.0).normalize(),
            flow,
            velocity: flow + surface.orbit,
            density: body.settings.density,
            friction: body.settings.friction,
            breaking: surface.breaking,
            ..Sample::DRY
        };
        (sample, surface.bottom)
    }

    fn volume_sample(&self, volume: &Volume, crossing: Crossing, y: f64) -> (Sample, f64) {
        let mut unbroken = crossing;
        let extends =
            |whole: Span, other: Span| whole.touches(&other) && (other.top > whole.top || other.bottom < whole.bottom);
        while let Some((_, next)) = self.volumes.iter().find(|(_, other)| extends(unbroken.span, other.span)) {
            unbroken.span.bottom = unbroken.span.bottom.min(next.span.bottom);
            if next.span.top > unbroken.span.top {
                (unbroken.span.top, unbroken.normal) = (next.span.top, next.normal);
            }
        }
        let sample = Sample {
            water: Some(volume.id.clone()),
            source: Some(Source::Volume),
            inside: unbroken.span.contains(y),
            height: unbroken.span.top,
            normal: unbroken.normal,
            density: volume.settings.density,
            friction: volume.settings.friction,
            ..Sample::DRY
        };
        (sample, unbroken.span.bottom)
    }

    fn volumes_at(&self, y: f64) -> impl Iterator<Item = &(&'a Volume, Crossing)> {
        self.volumes.iter().filter(move |(_, crossing)| crossing.span.contains(y))
    }

    /// The bodies whose footprints cover the line.
    pub fn bodies(&self) -> impl Iterator<Item = (&'a Body, Spot)> {
        self.bodies.iter().map(|here| (here.body, here.spot))
    }

    /// The bodies whose heights add up to `body`'s surface, each with its share. Empty where another
    /// body wins whatever the waves do. Markers and exclusions, which never move a surface, are not considered.
    pub fn shares(&self, body: &Body) -> SmallVec<[(&'a Body, Spot, f64); 3]> {
        let mut shares = SmallVec::new();
        let Some(own) = self.bodies.iter().find(|here| std::ptr::eq(here.body, body)) else { return shares };
        let mut ranked = self.ranked(own.spot.level, |_| true);
        if let Some(index) = ranked.iter().position(|here| std::ptr::eq(*here, own))
            && self.can_overtake(own, ranked[0])
        {
            ranked[..=index].rotate_right(1);
        }
        let (mut rest, mut left) = (ranked.as_slice(), 1.0);
        while std::ptr::eq(ranked[0], own) && !rest.is_empty() {
            let (weight, lower) = Self::blend(rest).unwrap_or((1.0, &[]));
            shares.push((rest[0].body, rest[0].spot, left * weight));
            (rest, left) = (lower, left * (1.0 - weight));
        }
        shares
    }

    fn body_surface(&self, y: f64, with_orbit: bool) -> Option<(&'a Body, Surface)> {
        let candidates = self.candidates(y);
        Some((candidates.first()?.body, self.blended_surface(&candidates, y, with_orbit)))
    }

    fn blended_surface(&self, candidates: &[&BodyHere<'a>], y: f64, with_orbit: bool) -> Surface {
        let winner = candidates[0];
        let own = self.own_surface(winner, y, with_orbit);
        let Some((weight, lower)) = Self::blend(candidates) else {
            return own;
        };
        let lower = self.blended_surface(lower, y, with_orbit);
        Surface {
            height: lower.height.lerp(own.height, weight),
            slope: lower.slope.lerp(own.slope, weight) + winner.spot.blend.gradient * (own.height - lower.height),
            bottom: lower.bottom.lerp(own.bottom, weight),
            flow: lower.flow.lerp(own.flow, weight),
            orbit: lower.orbit.lerp(own.orbit, weight),
            breaking: lower.breaking.lerp(own.breaking, weight),
        }
    }

    fn own_surface(&self, here: &BodyHere<'a>, y: f64, with_orbit: bool) -> Surface {
        let BodyHere { body, spot, .. } = here;
        let mut surface = Surface {
            height: spot.level,
            slope: spot.slope,
            bottom: spot.bottom,
            flow: spot.flow,
            orbit: DVec3::ZERO,
            breaking: 0.0,
        };
        let waves = self.water.waves(body);
        if self.query.mode == Mode::StillWater || waves.is_empty() {
            return surface;
        }
        let time = self.water.time;
        let WavesHere { swell, scale, shoaled } = here.waves.get_or_init(|| {
            let shoaled = body.fields.surf().map(|surf| Box::new(surf.shoal(&waves, self.place, spot.level, time)));
            let swell = swell_at(shoaled.as_ref().map_or(&waves, |shoaled| &shoaled.waves), self.place, time);
            WavesHere { swell, scale: self.water.wave_scale(body, spot, self.place), shoaled }
        });
        surface.height += swell.height * scale;
        surface.slope += swell.slope * *scale;
        surface.breaking = shoaled.as_ref().map_or(0.0, |shoaled| shoaled.breaking * scale);
        if with_orbit && self.water.running {
            let under = (surface.height - y).max(0.0);
            surface.orbit = *scale
                * match shoaled {
                    Some(shoaled) => shoaled.velocity(swell.rest, under, time),
                    None => orbital_velocity(&waves, swell.rest, under, time),
                };
        }
        surface
    }
}
