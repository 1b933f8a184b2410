//! Blends the height of a tributary's last stretch into the rivers that it runs into (its receivers), so that the
//! water's surface has no step where they meet.

use std::sync::Arc;

use glam::{DVec2, FloatExt};

use super::band::{River, inverse_distance_weight};
use super::section::{Section, falls_of};
use crate::geometry::{horizontal, smoothstep};
use crate::water::still_water::StillWater;

/// A river comes to the height of its receivers over this distance upstream of them, in metres.
pub const LEVELLING_LENGTH: f64 = 12.0;
/// The levelling takes at least this many metres, even if a waterfall ends at the bank.
const MIN_LEVELLING_LENGTH: f64 = 0.5;
/// The surface tilts to follow a receiver's bank within its own half width of it, or within this many metres.
const MIN_EASING_BAND: f64 = 2.0;
/// A receiver's own confluence is followed this deep, which bounds the cost of a query.
const MAX_NESTING: usize = 3;
/// The finite-difference step for finding the slope, in metres.
const SLOPE_STEP: f64 = 1e-3;

/// A river that keeps its own surface where another runs into it.
#[derive(Clone, Debug, PartialEq)]
pub struct Receiver {
    river: Arc<River>,
    confluence: Option<Arc<Confluence>>,
}

impl Receiver {
    pub fn new(river: Arc<River>, confluence: Option<Arc<Confluence>>) -> Self {
        Self { river, confluence: confluence.filter(|confluence| confluence.nesting < MAX_NESTING) }
    }
}

#[derive(Debug, PartialEq)]
pub struct Confluence {
    receivers: Vec<Receiver>,
    /// The distances from the source at which the levelling starts, and from which it is complete.
    start: f64,
    entry: f64,
    easing_band: f64,
    nesting: usize,
}

/// The receivers' surface at a place in or beside them.
struct ReceiverSurface {
    level: f64,
    tide: f64,
    /// The distance to the nearest receiver.
    distance: f64,
}

impl Confluence {
    /// The confluence of the river with these `sections`, which ends in its `receivers`.
    pub fn new(sections: &[Section], receivers: Vec<Receiver>) -> Self {
        let touches = |section: &Section| {
            let mut across = (-4..=4).map(|step| horizontal(section.bank(f64::from(step) / 4.0)));
            across.any(|place| receivers.iter().any(|receiver| receiver.river.section_at(place).is_some()))
        };
        let outside = sections.iter().rfind(|section| !touches(section)).unwrap_or(&sections[0]);
        // A waterfall keeps its height, so only what lies below it is levelled.
        let last_foot = falls_of(sections).last().map_or(0.0, |fall| fall.foot.distance);
        let start = (outside.distance - LEVELLING_LENGTH).max(last_foot);
        let nested = receivers.iter().filter_map(|receiver| receiver.confluence.as_ref());
        Self {
            start,
            entry: outside.distance.max(start + MIN_LEVELLING_LENGTH),
            easing_band: outside.half_width.clamp(MIN_EASING_BAND, LEVELLING_LENGTH),
            nesting: nested.map(|confluence| confluence.nesting + 1).max().unwrap_or(0),
            receivers,
        }
    }

    /// Brings the river's middle line to the receivers' height, and with it the bed that is carved.
    pub fn level_sections(&self, sections: &mut [Section]) {
        let first_level = sections.partition_point(|section| section.distance < self.entry);
        let first_moved = sections.partition_point(|section| section.distance <= self.start);
        let mouth = sections[sections.len() - 1];
        let mut target = ReceiverSurface { level: mouth.center.y, tide: mouth.tide, distance: 0.0 };
        let mut rise = 0.0;
        let mut tide_rise = 0.0;
        for section in sections[first_level..].iter_mut().rev() {
            let range = section.half_width + LEVELLING_LENGTH;
            target = self.receiver_surface_at(horizontal(section.center), range).unwrap_or(target);
            rise = target.level - section.center.y;
            tide_rise = target.tide - section.tide;
            section.set_level(target.level, target.tide);
        }
        for section in &mut sections[first_moved..first_level] {
            let share = self.levelling_at(section.distance);
            section.set_level(section.center.y + share * rise, section.tide + share * tide_rise);
        }
        for index in first_moved..sections.len() {
            let before = sections[index - 1];
            let after = sections[(index + 1).min(sections.len() - 1)];
            sections[index].grade = (after.center.y - before.center.y) / (after.distance - before.distance).max(1e-9);
        }
    }

    /// Eases the `still` water at `place` toward the receivers' surface. Levelling whole cross-sections is not enough,
    /// since a receiver slopes along its bank.
    pub fn ease(&self, still: &mut StillWater, place: DVec2, section: &Section) {
        if section.distance <= self.start {
            return;
        }
        let own_slope = still.slope;
        let level_beside = |step: DVec2| {
            let distance = section.distance + section.tangent.dot(step);
            self.eased_level(place + step, section.center.y + own_slope.dot(step), distance)
        };
        still.level = level_beside(DVec2::ZERO);
        let beside = DVec2::AXES.map(|axis| level_beside(axis * SLOPE_STEP));
        still.slope = (DVec2::from(beside) - still.level) / SLOPE_STEP;
        still.bottom = still.bottom.min(still.level - section.depth);
        still.has_merged = section.distance >= self.entry
            && self.receivers.iter().any(|receiver| receiver.river.section_at(place).is_some());
    }

    /// How complete the levelling is at `distance` from the source.
    fn levelling_at(&self, distance: f64) -> f64 {
        smoothstep((distance - self.start) / (self.entry - self.start))
    }

    fn eased_level(&self, place: DVec2, own_level: f64, distance: f64) -> f64 {
        let share = self.levelling_at(distance);
        if share > 0.0
            && let Some(target) = self.receiver_surface_at(place, self.easing_band)
        {
            return own_level.lerp(target.level, share * (1.0 - smoothstep(target.distance / self.easing_band)));
        }
        own_level
    }

    fn receiver_surface_at(&self, place: DVec2, range: f64) -> Option<ReceiverSurface> {
        let mut mean = ReceiverSurface { level: 0.0, tide: 0.0, distance: range };
        let mut total_weight = 0.0;
        for receiver in &self.receivers {
            let Some(nearby) = receiver.river.nearby(place, range) else { continue };
            let section = nearby.section;
            let distance = nearby.offset.length();
            let level = match &receiver.confluence {
                Some(confluence) => confluence.eased_level(place, section.center.y, section.distance),
                None => section.center.y,
            };
            if distance == 0.0 {
                return Some(ReceiverSurface { level, tide: section.tide, distance });
            }
            let weight = inverse_distance_weight(distance, range);
            total_weight += weight;
            mean.level = mean.level.lerp(level, weight / total_weight);
            mean.tide = mean.tide.lerp(section.tide, weight / total_weight);
            mean.distance = mean.distance.min(distance);
        }
        (total_weight > 0.0).then_some(mean)
    }
}
