//! Turns deep-water waves into the waves at one place near a shore. They grow in the shallows (shoal), and break where
//! they are too high for the depth.
//!
//! The result is a list of ordinary waves, so every wave query works on it. `surf.glsl` applies the same rule.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, Vec4Swizzles};

use super::Surf;
use super::refraction::SWASH_DEPTH;
use crate::geometry::{at_height, smoothstep};
use crate::water::Wave;
use crate::water::waves::{WavePack, limit_steepness, orbital_velocity};

/// The greatest amplitude for each metre of depth. It is a wave height of 0.78 times the depth.
const BREAKER: f64 = 0.39;
/// The same limit for what is left of a wave that has crossed a shallow.
const REFORMED: f64 = 0.45;
/// Chop, the waves too minor to be refracted, may take this share of the height that the depth can hold.
const CHOP_SHARE: f64 = 0.4;
/// The ratio of the second harmonic to the first, which gives a breaker its steep face.
const LEAN: f64 = 0.4;
/// White water travels at this share of its wave's speed, besides the wave's own motion.
const SURGE: f64 = 0.6;
/// The surge reaches at least this many metres under the surface, and has its full speed for half of that.
const ROLLER_DEPTH: f64 = 1.3;

/// The constants that the shader shares, with their names there.
pub const SURF_CONSTANTS: [(&str, f64); 5] = [
    ("BREAKER", BREAKER),
    ("REFORMED", REFORMED),
    ("SWASH_DEPTH", SWASH_DEPTH),
    ("CHOP_SHARE", CHOP_SHARE),
    ("LEAN", LEAN),
];

pub struct Shoaled {
    /// The local waves, which are valid only near the place that was asked about.
    pub waves: Vec<Wave>,
    /// How much the water is breaking, from 0 to 1 in white water.
    pub breaking: f64,
    /// The white water's velocity at the surface.
    surge: DVec2,
    roller_depth: f64,
    depth: f64,
    /// The mean wavenumber of the waves that the sea floor affects.
    wavenumber: f64,
}

impl Surf {
    /// What the deep-water `waves` have become at `place`, where the still surface is at `level`.
    pub fn shoal(&self, waves: &[Wave], place: DVec2, level: f64, time: f64) -> Shoaled {
        let point = self.at(place);
        let tide = self.tide(level);
        let depth_with_tide = |baked_depth: f32| (f64::from(baked_depth) + tide).max(SWASH_DEPTH);
        let depth = depth_with_tide(point.depth);
        let (mut waves, count) = self.swells_then_chop(waves);
        let (swells, chop) = waves.split_at_mut(count);

        let chop_height: f64 = chop.iter().map(|wave| wave.amplitude).sum();
        let exposure = f64::from(point.swells[0].w).min(1.0);
        let chop_scale = exposure * (CHOP_SHARE * BREAKER * depth / chop_height.max(1e-30)).min(1.0);
        for wave in chop {
            *wave = wave.scaled(chop_scale);
        }
        let limit = BREAKER * depth - chop_height * chop_scale;

        // The waves sum to one wave, whose height rises and falls in sets. `summed_wave` is its amplitude and phase.
        let mut summed_wave = DVec2::ZERO;
        let mut mean_vector = DVec2::ZERO;
        let mut mean_frequency = 0.0;
        let mut energy = 1e-30;
        for ((wave, field), shallowest) in swells.iter_mut().zip(point.swells).zip(point.shallowest) {
            let field = field.as_dvec4();
            let deep = *wave;
            let amplitude = (deep.amplitude * field.w).min(REFORMED * depth_with_tide(shallowest));
            let angle = deep.angle(place, time) + field.z;
            *wave = wave_with_angle(field.xy(), deep.frequency, amplitude, angle, place, time);
            // Over a floor the water moves in ellipses, which sharpens the crests.
            let stretch = (wave.wavenumber / deep.wavenumber).max(1.0);
            wave.sideways = amplitude * stretch * deep.sideways / deep.amplitude.max(1e-30);
            summed_wave += DVec2::from_angle(angle) * amplitude;
            let weight = amplitude * amplitude;
            mean_vector += field.xy() * weight;
            mean_frequency += deep.frequency * weight;
            energy += weight;
        }
        let vector = mean_vector / energy;
        let frequency = mean_frequency / energy;
        let share_of_limit = summed_wave.length() / limit;
        let lean = LEAN * smoothstep(2.0 * share_of_limit - 1.0);
        let wavenumber = vector.length().max(1e-9);
        let mut breaking = 0.0;
        if lean > 0.0 {
            // This is the peak of `cos θ + lean · sin 2θ`, to within half a percent.
            let crest = 1.0 + 2.0 * lean * lean / (1.0 + 1.2 * lean);
            let scale = (share_of_limit * crest).recip().min(1.0);
            let angle = summed_wave.to_angle();
            for wave in swells {
                *wave = wave.scaled(scale);
            }
            let amplitude = lean * scale * summed_wave.length();
            waves.push(wave_with_angle(2.0 * vector, 2.0 * frequency, amplitude, 2.0 * angle - FRAC_PI_2, place, time));
            // A breaker is white from the foot of its face to a little behind its crest.
            breaking = smoothstep((share_of_limit - 0.95) / 0.15)
                * smoothstep((1.6 - angle) / 0.4)
                * smoothstep((angle + 0.9) / 1.4);
        }
        limit_steepness(&mut waves, 1.0);
        let surge = vector * (SURGE * breaking * frequency / (wavenumber * wavenumber));
        Shoaled { waves, breaking, surge, roller_depth: ROLLER_DEPTH.max(1.5 * limit), depth, wavenumber }
    }
}

/// A sine wave that has this `angle` at `place` and `time`.
fn wave_with_angle(vector: DVec2, frequency: f64, amplitude: f64, angle: f64, place: DVec2, time: f64) -> Wave {
    let wavenumber = vector.length().max(1e-9);
    let phase = angle - vector.dot(place) + frequency * time;
    Wave { direction: vector / wavenumber, wavenumber, frequency, phase, amplitude, sideways: 0.0 }
}

impl Shoaled {
    /// The white water's velocity, this far `under` the surface.
    pub fn surge(&self, under: f64) -> DVec3 {
        at_height(self.surge * smoothstep(2.0 - 2.0 * under / self.roller_depth), 0.0)
    }

    /// All of the water's motion, this far `under` the surface point that lies at `rest` when still. The `packs`
    /// are of these waves.
    pub fn velocity(&self, packs: &[WavePack], rest: DVec2, under: f64, time: f64) -> DVec3 {
        // The floor's mirror image of the wave flattens the orbits, until on the floor they are horizontal.
        let [here, at_surface] =
            [(self.depth - under).max(0.0), self.depth].map(|up| libm::exp(-2.0 * self.wavenumber * up));
        let level = (1.0 + here) / (1.0 + at_surface);
        let upright = (1.0 - here) / (1.0 - at_surface);
        orbital_velocity(packs, rest, under, time) * DVec3::new(level, upright, level) + self.surge(under)
    }
}
