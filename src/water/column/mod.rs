//! Point queries of the water: the surface height, depth, current and density at a position. Each goes through a
//! `Column`, which holds all the water on the vertical line through that position.

mod contents;
mod explain;
mod layers;
mod precedence;
mod streams;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

pub use contents::Column;

use self::contents::Surface;
use self::precedence::Winner;
use super::span::Span;
use super::volume::Crossing;
use super::{Mode, Query, Sample, Source, StillWater, Volume, Water, WaterBody};
use crate::geometry::{at_height, horizontal};

impl Water {
    /// Everything on the vertical line through `place`, for asking at several heights.
    #[inline(always)]
    pub fn column(&self, place: DVec2, query: impl Into<Query>) -> Column<'_> {
        Column::new(self, place, query.into())
    }

    pub fn sample(&self, point: DVec3, query: impl Into<Query>) -> Sample {
        self.column(horizontal(point), query).sample(point.y)
    }

    /// A sample whose `depth` is left at 0, which saves tracing the floor.
    pub fn sample_without_depth(&self, point: DVec3, query: impl Into<Query>) -> Sample {
        self.column(horizontal(point), query).sample_without_depth(point.y)
    }
}

impl<'a> Column<'a> {
    pub fn sample(&self, y: f64) -> Sample {
        self.add_depth(y, self.sample_and_bottom(y, self.query.mode == Mode::Default))
    }

    /// A sample whose `velocity` is only the current, which saves summing the waves' motion.
    pub fn sample_without_wave_velocity(&self, y: f64) -> Sample {
        self.add_depth(y, self.sample_and_bottom(y, false))
    }

    #[inline(always)]
    fn add_depth(&self, y: f64, (mut sample, bottom): (Sample, f64)) -> Sample {
        if sample.water.is_some() {
            let from = at_height(self.place, y.min(sample.height));
            sample.depth = (sample.height - self.ground().floor_below(from, bottom)).max(0.0);
        }
        sample
    }

    /// A sample whose `depth` is left at 0, which saves tracing the floor.
    pub fn sample_without_depth(&self, y: f64) -> Sample {
        self.sample_and_bottom(y, self.query.mode == Mode::Default).0
    }

    /// The spans of water that overlap `within`, from the lowest up, merged where they touch. They are not clipped to
    /// `within`, so the last one's top is the surface above it.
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
    #[inline(always)]
    fn sample_and_bottom(&self, y: f64, with_wave_velocity: bool) -> (Sample, f64) {
        let (mut sample, bottom) = match self.winner(y, with_wave_velocity) {
            Some(Winner::Volume(volume, crossing)) => self.volume_sample(volume, crossing, y),
            Some(Winner::Body(body, surface)) => self.body_sample(body, &surface, y),
            None => return (Sample::DRY, y),
        };
        sample.stream_force = self.volumes_at(y).map(|(volume, _)| volume.stream_force(at_height(self.place, y))).sum();
        for (volume, crossing) in &self.bare_streams {
            if sample.inside && crossing.span.contains(y) {
                sample.stream_force += volume.stream_force(at_height(self.place, y));
            }
        }
        (sample, bottom)
    }

    #[inline(always)]
    fn body_sample(&self, body: &WaterBody, surface: &Surface, y: f64) -> (Sample, f64) {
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
        // Volumes that touch count as one, so the surface is the top of the whole stack.
        let mut merged = crossing;
        let extends =
            |whole: Span, other: Span| whole.touches(&other) && (other.top > whole.top || other.bottom < whole.bottom);
        while let Some((_, next)) = self.volumes.iter().find(|(_, other)| extends(merged.span, other.span)) {
            merged.span.bottom = merged.span.bottom.min(next.span.bottom);
            if next.span.top > merged.span.top {
                merged.span.top = next.span.top;
                merged.normal = next.normal;
            }
        }
        let sample = Sample {
            water: Some(volume.id.clone()),
            source: Some(Source::Volume),
            inside: merged.span.contains(y),
            height: merged.span.top,
            normal: merged.normal,
            density: volume.settings.density,
            friction: volume.settings.friction,
            ..Sample::DRY
        };
        (sample, merged.span.bottom)
    }

    /// The bodies whose heights are blended into `body`'s surface, each with its still water and its weight. The list
    /// is empty where another body wins whatever the waves do. Markers and exclusions never move a surface, so they are
    /// not considered.
    pub fn shares(&self, body: &WaterBody) -> SmallVec<[(&'a WaterBody, StillWater, f64); 3]> {
        let mut shares = SmallVec::new();
        let Some(own) = self.bodies.iter().find(|here| std::ptr::eq(here.body, body)) else { return shares };
        let mut ranked = self.ranked_bodies(own.still.level, |_| true);
        if let Some(index) = ranked.iter().position(|here| std::ptr::eq(*here, own))
            && self.can_overtake(own, ranked[0])
        {
            ranked[..=index].rotate_right(1);
        }
        let mut remaining = ranked.as_slice();
        let mut remaining_weight = 1.0;
        while std::ptr::eq(ranked[0], own) && !remaining.is_empty() {
            let (weight, lower) = Self::blend(remaining).unwrap_or((1.0, &[]));
            shares.push((remaining[0].body, remaining[0].still, remaining_weight * weight));
            remaining = lower;
            remaining_weight *= 1.0 - weight;
        }
        shares
    }
}
