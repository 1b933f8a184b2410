//! The waves at one place and time, cut down to what the depth can hold.
//!
//! They come out as ordinary waves, so that all that asks about waves works on them. `surf.glsl` is the same rule.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, Vec4Swizzles};

use super::Surf;
use super::refraction::SWASH_DEPTH;
use crate::geometry::{at_height, smoothstep};
use crate::water::Wave;
use crate::water::waves::{limit_steepness, orbital_velocity};

/// The greatest amplitude in each metre of depth: a height of 0.78.
const BREAKER: f64 = 0.39;
/// The same for what is left of a wave that has crossed a shallow.
const REFORMED: f64 = 0.45;
/// Chop may take this share of the height that the depth can hold.
const CHOP_SHARE: f64 = 0.4;
/// The second harmonic, over the first, that gives a breaker its steep face.
const LEAN: f64 = 0.4;
/// White water travels at this share of its wave's speed, besides the wave's own motion.
const SURGE: f64 = 0.6;
/// It reaches at least this far under the surface, and has its full speed for half of that.
const ROLLER_DEPTH: f64 = 1.3;

/// By the names that the shader takes them under.
pub const SURF_CONSTANTS: [(&str, f64); 5] = [
    ("BREAKER", BREAKER),
    ("REFORMED", REFORMED),
    ("SWASH_DEPTH", SWASH_DEPTH),
    ("CHOP_SHARE", CHOP_SHARE),
    ("LEAN", LEAN),
];

pub struct Shoaled {
    /// They hold near the place only.
    pub waves: Vec<Wave>,
    /// From 0 to 1 in white water.
    pub breaking: f64,
    /// The white water's velocity at the surface.
    surge: DVec2,
    roller_depth: f64,
    depth: f64,
    /// The mean of those that feel the floor.
    wavenumber: f64,
}

impl Surf {
    /// What the deep-water `waves` have become at `place`, where the still surface is at `level`.
    pub fn shoal(&self, waves: &[Wave], place: DVec2, level: f64, time: f64) -> Shoaled {
        let (point, tide) = (self.at(place), self.tide(level));
        let felt_depth = |charted: f32| (f64::from(charted) + tide).max(SWASH_DEPTH);
        let (depth, (mut waves, count)) = (felt_depth(point.depth), self.felt_then_chop(waves));
        let (felt, chop) = waves.split_at_mut(count);

        let chop_height: f64 = chop.iter().map(|wave| wave.amplitude).sum();
        let exposure = f64::from(point.swells[0].w).min(1.0);
        let chop_scale = exposure * (CHOP_SHARE * BREAKER * depth / chop_height.max(1e-30)).min(1.0);
        chop.iter_mut().for_each(|wave| *wave = wave.scaled(chop_scale));
        let limit = BREAKER * depth - chop_height * chop_scale;

        // Together the waves are one, whose height swells and ebbs in sets. `whole` is its amplitude and phase.
        let (mut whole, mut mean_vector, mut mean_frequency, mut energy) = (DVec2::ZERO, DVec2::ZERO, 0.0, 1e-30);
        for ((wave, field), shallowest) in felt.iter_mut().zip(point.swells).zip(point.shallowest) {
            let (field, deep) = (field.as_dvec4(), *wave);
            let amplitude = (deep.amplitude * field.w).min(REFORMED * felt_depth(shallowest));
            let angle = deep.angle(place, time) + field.z;
            *wave = passing(field.xy(), deep.frequency, amplitude, angle, place, time);
            // Over a floor the water moves in ellipses, which sharpens the crests.
            let stretch = (wave.wavenumber / deep.wavenumber).max(1.0);
            wave.sideways = amplitude * stretch * deep.sideways / deep.amplitude.max(1e-30);
            whole += DVec2::from_angle(angle) * amplitude;
            let weight = amplitude * amplitude;
            mean_vector += field.xy() * weight;
            (mean_frequency, energy) = (mean_frequency + deep.frequency * weight, energy + weight);
        }
        let (vector, frequency, fullness) = (mean_vector / energy, mean_frequency / energy, whole.length() / limit);
        let (lean, wavenumber) = (LEAN * smoothstep(2.0 * fullness - 1.0), vector.length().max(1e-9));
        let mut breaking = 0.0;
        if lean > 0.0 {
            // The crest of `cos θ + lean · sin 2θ`, to within half a percent.
            let crest = 1.0 + 2.0 * lean * lean / (1.0 + 1.2 * lean);
            let (scale, angle) = ((fullness * crest).recip().min(1.0), whole.to_angle());
            felt.iter_mut().for_each(|wave| *wave = wave.scaled(scale));
            let amplitude = lean * scale * whole.length();
            waves.push(passing(2.0 * vector, 2.0 * frequency, amplitude, 2.0 * angle - FRAC_PI_2, place, time));
            // It is white from the foot of its face to a little behind its crest.
            breaking = smoothstep((fullness - 0.95) / 0.15)
                * smoothstep((1.6 - angle) / 0.4)
                * smoothstep((angle + 0.9) / 1.4);
        }
        limit_steepness(&mut waves, 1.0);
        let surge = vector * (SURGE * breaking * frequency / (wavenumber * wavenumber));
        Shoaled { waves, breaking, surge, roller_depth: ROLLER_DEPTH.max(1.5 * limit), depth, wavenumber }
    }
}

/// A sine wave that has this `angle` at `place` and `time`.
fn passing(vector: DVec2, frequency: f64, amplitude: f64, angle: f64, place: DVec2, time: f64) -> Wave {
    let wavenumber = vector.length().max(1e-9);
    let phase = angle - vector.dot(place) + frequency * time;
    Wave { direction: vector / wavenumber, wavenumber, frequency, phase, amplitude, sideways: 0.0 }
}

impl Shoaled {
    /// The white water's velocity, this far `under` the surface.
    pub fn surge(&self, under: f64) -> DVec3 {
        at_height(self.surge * smoothstep(2.0 - 2.0 * under / self.roller_depth), 0.0)
    }

    /// All of the water's motion, this far `under` the surface point that lies at `rest` when still.
    pub fn velocity(&self, rest: DVec2, under: f64, time: f64) -> DVec3 {
        // The floor's mirror image of the wave flattens the orbits, until on the floor they are level.
        let [here, at_surface] =
            [(self.depth - under).max(0.0), self.depth].map(|up| libm::exp(-2.0 * self.wavenumber * up));
        let (level, upright) = ((1.0 + here) / (1.0 + at_surface), (1.0 - here) / (1.0 - at_surface));
        orbital_velocity(&self.waves, rest, under, time) * DVec3::new(level, upright, level) + self.surge(under)
    }
}
