//! The sensor: one look at the water each tick, which states, scripts and the inspector all read.

use glam::DVec3;

use crate::geometry::{NearbyGround, horizontal};
use crate::kernel::body::{USUAL_HEIGHT, WaterReading};
use crate::kernel::sensor::{is_waterfall, may_be_waterfall};
use crate::water::{Mode, Sample, Source, Span, Water};

/// The normal of the surface at `point` without its waves. The side of a volume is no waterfall, so its normal is up.
pub fn still_normal(water: &Water, point: DVec3) -> DVec3 {
    let still = water.sample_without_depth(point, Mode::StillWater);
    if still.source == Some(Source::Volume) { DVec3::Y } else { still.normal }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The wet fraction of the line from the feet to standing height.
    pub immersion: f64,
    /// The water at the lowest wet point, or at the feet when dry. A body of water counts before a volume. Its
    /// velocity leaves out the waves.
    pub sample: Sample,
    /// The water at the middle of the wet part, which is what the swimmer moves through.
    pub middle: Sample,
    /// The height of the surface over the highest wet point, or under the feet.
    pub surface: Option<f64>,
    pub normal: DVec3,
    pub is_in_waterfall: bool,
}

impl Reading {
    pub const DRY: Self = Self {
        immersion: 0.0,
        sample: Sample::DRY,
        middle: Sample::DRY,
        surface: None,
        normal: DVec3::Y,
        is_in_waterfall: false,
    };

    pub fn take(water: &Water, ground: &NearbyGround<'_>, feet: DVec3, height: f64) -> Self {
        let line = Span { bottom: feet.y, top: feet.y + height };
        let mut column = water.column(horizontal(feet), Mode::Default);
        column.adapt_to(line);
        column.use_ground(ground);
        let spans = column.wet_spans(line);
        let (Some(lowest), Some(highest)) = (spans.first(), spans.last()) else {
            let sample = column.sample_without_wave_velocity(feet.y);
            return Self {
                surface: sample.water.is_some().then_some(sample.height),
                normal: sample.normal,
                sample,
                ..Self::DRY
            };
        };

        let named = column.named_span(line, *lowest);
        // A little above the feet, which may be slightly inside the floor.
        let lowest_point = named.bottom + (named.length() / 2.0).min(0.01 * (height / USUAL_HEIGHT));
        let sample = column.sample_without_wave_velocity(lowest_point);

        let wet_parts = || spans.iter().map(|span| span.cut_to(line));
        let longest = wet_parts().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(named);
        let center = feet.with_y((longest.bottom + longest.top) / 2.0);
        let middle = column.sample_without_depth(center.y);
        let is_in_waterfall = may_be_waterfall(middle.normal) && is_waterfall(still_normal(water, center));
        let another_surface = highest.top != middle.height;
        let normal = if another_surface { column.sample_without_depth(highest.top).normal } else { middle.normal };
        let is_covered = lowest.bottom <= line.bottom && lowest.top >= line.top;
        let immersion = if is_covered { 1.0 } else { wet_parts().map(|part| part.length()).sum::<f64>() / height };
        Self { immersion, sample, middle, surface: Some(highest.top), normal, is_in_waterfall }
    }

    pub(super) fn for_kernel(&self) -> WaterReading {
        WaterReading {
            immersion: self.immersion,
            surface: self.surface,
            normal: self.normal,
            depth: self.sample.depth,
            velocity: self.middle.velocity,
            stream_force: self.middle.stream_force,
            density: self.middle.density,
            friction: self.middle.friction,
            is_waterfall: self.is_in_waterfall,
        }
    }

    pub fn is_wet(&self) -> bool {
        self.immersion > 0.0
    }

    /// The depth of the water named, from its surface to the floor.
    pub fn fluid_height(&self) -> Option<f64> {
        self.sample.water.is_some().then_some(self.sample.depth)
    }
}
