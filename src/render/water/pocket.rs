//! The surface of the water in a pocket of air, seen from within it.

use std::sync::Arc;

use glam::DVec3;

use crate::geometry::horizontal;
use crate::water::{Mode, Volume, VolumeSettings, Water};

/// As far as can be seen from under a pocket's walls.
const REACH: f64 = 200.0;

/// The water under the sunken exclusion that holds the `eye`, as a volume to draw. A body draws only its own surface.
pub fn under(eye: DVec3, water: &Water) -> Option<Arc<Volume>> {
    let mut spans = water.registry.exclusions.iter().filter_map(|exclusion| exclusion.crossing(horizontal(eye)));
    let air = spans.find(|span| span.contains(eye.y))?;
    let below = water.sample_without_depth(eye.with_y(air.bottom - 1e-3), Mode::StillWater);
    let is_sunken = water.sample_without_depth(eye.with_y(air.top + 1e-3), Mode::StillWater).inside;
    let body = water.registry.body(&below.water.filter(|_| below.inside && is_sunken)?)?;
    let settings = VolumeSettings {
        // Whole steps, so that its ripples seldom move with the eye.
        position: ((eye / 40.0).round() * 40.0).with_y(air.bottom),
        width: REACH,
        length: REACH,
        depth: REACH,
        color: body.settings.color,
        visibility: body.settings.visibility,
        ..VolumeSettings::default()
    };
    Some(Arc::new(Volume::new(body.id.clone(), Arc::new(settings))))
}
