//! Works out how loud the surf and the rivers are, by sampling the water around the listener.

use glam::DVec3;

use crate::geometry::{at_height, heading_vector};
use crate::water::{Mode, Source, Water};

/// The radii of the rings of samples, in metres.
const RADII: [f64; 5] = [2.0, 6.0, 13.0, 26.0, 50.0];
const SPOKES: u8 = 8;

/// The surf's level and the rivers', each from 0 to 1.
pub fn levels(water: &Water, listener: DVec3) -> [f32; 2] {
    let mut surf_power = 0.0;
    let mut river_power = 0.0;
    for (ring, radius) in RADII.into_iter().enumerate() {
        for spoke in 0..SPOKES {
            let heading = 360.0 * (f64::from(spoke) + ring as f64 / 2.0) / f64::from(SPOKES);
            let place = listener + at_height(heading_vector(heading) * radius, 0.0);
            let sample = water.sample(place, Mode::StillWater);
            let is_sampled_body =
                |id: &str| sample.water.as_deref() == Some(id) && sample.source != Some(Source::Volume);
            let Some(body) = water.registry.bodies.iter().find(|body| sample.depth > 0.0 && is_sampled_body(&body.id))
            else {
                continue;
            };
            let nearness =
                1.0 / (1.0 + place.with_y(sample.height).distance_squared(listener) / 150.0) / f64::from(2 * SPOKES);
            if body.footprint.river().is_some() {
                river_power += nearness * (sample.flow.length() / 4.0).min(1.0).powi(2);
            } else {
                let variance: f64 = water.waves(body).iter().map(|wave| wave.settings().amplitude.powi(2)).sum();
                // Waves are loud where they meet the ground.
                surf_power += nearness * variance.sqrt().min(1.0) * if sample.depth < 2.5 { 1.0 } else { 0.15 };
            }
        }
    }
    [surf_power, river_power].map(|power: f64| power.sqrt().min(1.0) as f32)
}
