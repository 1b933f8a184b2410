//! The small wind-driven waves of an ocean, as an FFT ocean on the GPU with three cascades. They are only drawn, and
//! the simulation does not feel them.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DVec2, DVec4, IVec2, UVec2, Vec4};
use rayon::prelude::*;

use crate::render::gl::{Format, Program, Target, Texture};
use crate::render::pass_context::RenderResources;
use crate::water::{CLOCK_PERIOD, Spectrum, SpectrumSettings, Wave};

/// Each cascade repeats after this many metres. No two share a factor, so their sum does not.
const CASCADE_SIDES: [f64; 3] = [379.0, 71.0, 13.0];
const SAMPLERS: [&str; 3] = ["cascade_0", "cascade_1", "cascade_2"];

/// One travelling wave, whose height is the real part of `amplitude · exp(i (vector · x − frequency · t))`.
#[derive(Clone, Copy)]
struct Component {
    vector: DVec2,
    amplitude: DVec2,
    frequency: f64,
}

pub struct WindSea {
    settings: SpectrumSettings,
    gravity: f64,
    side: u32,
    components: Vec<Component>,
    amplitudes: Texture,
    wave_vectors: Texture,
    /// The transform goes back and forth between these.
    ping_pong: [Target; 2],
    cascades: Vec<Target>,
}

impl WindSea {
    /// Returns `None` if the wind raises no sea.
    pub fn new(settings: &SpectrumSettings, gravity: f64, resources: &RenderResources) -> Result<Option<Self>> {
        let Some(spectrum) = Spectrum::new(settings, gravity) else { return Ok(None) };
        let side = resources.budget.fft_side;
        let components = components(&spectrum, settings.seed as u64, gravity, side as usize);
        let size = UVec2::new(side, side * CASCADE_SIDES.len() as u32);
        let texture = |texel: &dyn Fn(usize) -> DVec4| {
            let texels: Vec<Vec4> = (0..components.len()).map(|index| texel(index).as_vec4()).collect();
            Texture::with_pixels(Format::Floats, size, &texels)
        };
        let opposite = |index: usize| {
            let side = side as usize;
            let mirror = |at: usize| (side - at % side) % side;
            index / (side * side) * side * side + mirror(index / side) * side + mirror(index)
        };
        let ping_pong = || Target::new(Texture::new(Format::Floats, size));
        let cascade = |_| Target::new(Texture::new(Format::Halves, UVec2::splat(side)).tiling(side > 64));
        Ok(Some(Self {
            settings: settings.clone(),
            gravity,
            side,
            amplitudes: texture(&|index| (components[index].amplitude, components[opposite(index)].amplitude).into()),
            wave_vectors: texture(&|index| {
                let Component { vector, frequency, .. } = components[index];
                vector.extend((frequency * CLOCK_PERIOD / TAU).round()).extend(0.0)
            }),
            ping_pong: [ping_pong()?, ping_pong()?],
            cascades: CASCADE_SIDES.iter().map(cascade).collect::<Result<_>>()?,
            components,
        }))
    }

    pub fn is_built_for(&self, settings: &SpectrumSettings, gravity: f64) -> bool {
        self.settings == *settings && self.gravity == gravity
    }

    /// Leaves the sums in `ping_pong[0]`, after an even number of steps, and copies them to the cascades.
    pub fn transform(&self, resources: &RenderResources, time: f64) -> Result<()> {
        let evolve = resources.programs.bind("fft.glsl", &["EVOLVE"])?;
        evolve.texture("source", &self.amplitudes).texture("wave_vectors", &self.wave_vectors);
        evolve.set("whole_seconds", time as usize).set("part_second", time.fract());
        resources.draw_fullscreen(&self.ping_pong[0]);

        let butterfly = resources.programs.bind("fft.glsl", &["BUTTERFLY"])?;
        let steps = (0..2_usize).flat_map(|axis| (1..=self.side.ilog2()).map(move |power| (axis, 1_usize << power)));
        for (step, (axis, span)) in steps.enumerate() {
            butterfly.set("axis", axis).set("span", span).texture("source", self.ping_pong[step % 2].texture());
            resources.draw_fullscreen(&self.ping_pong[1 - step % 2]);
        }

        let copy = resources.programs.bind("fft.glsl", &[])?;
        for (index, cascade) in self.cascades.iter().enumerate() {
            copy.set("cascade", index).texture("source", self.ping_pong[0].texture());
            resources.draw_fullscreen(cascade);
            cascade.texture().update_mipmaps();
        }
        Ok(())
    }

    pub fn apply(&self, program: &Program, origin: DVec2) {
        let texels = f64::from(self.side);
        let mapping = |side: f64| {
            ((origin / side).rem_euclid(DVec2::ONE) + 0.5 / texels).extend(1.0 / side).extend(texels / side).as_vec4()
        };
        program.set("cascades", CASCADE_SIDES.map(mapping).as_slice());
        for (sampler, cascade) in SAMPLERS.into_iter().zip(&self.cascades) {
            program.texture(sampler, cascade.texture());
        }
    }

    /// At some texels of each cascade, what the last transform gave and what adding up every wave
    /// at `time` gives: height, crowding, and slope along X and Z.
    pub fn compare_with_direct_sum(&self, time: f64) -> Vec<[DVec4; 2]> {
        let side = self.side as usize;
        let transformed: Vec<Vec4> = self.ping_pong[0].read();
        let compare = |index: usize| {
            let cascade = index / (side * side);
            let texel = DVec2::new((index % side) as f64, (index / side % side) as f64);
            let place = texel * CASCADE_SIDES[cascade] / side as f64;
            let term = |wave: &Component| {
                let value = DVec2::from_angle(wave.vector.dot(place) - wave.frequency * time).rotate(wave.amplitude);
                DVec4::from((DVec2::new(1.0, wave.vector.length()) * value.x, -wave.vector * value.y))
            };
            [
                transformed[index].as_dvec4(),
                self.components[cascade * side * side..][..side * side].iter().map(term).sum(),
            ]
        };
        (0..transformed.len()).step_by(side * side / 16 + 7).map(compare).collect()
    }
}

/// The waves of every cascade, row by row, in the order that the transform takes.
fn components(spectrum: &Spectrum, seed: u64, gravity: f64, side: usize) -> Vec<Component> {
    // A cascade hands over to the next at four texels a wave, past which filtering would blur it.
    let limit = |cascade: usize| {
        TAU / CASCADE_SIDES[cascade] * side as f64 / if cascade + 1 < CASCADE_SIDES.len() { 4.0 } else { 2.5 }
    };
    let component = |index: usize| {
        let cascade = index / (side * side);
        let signed = |at: usize| ((at + side / 2) % side) as i32 - side as i32 / 2;
        let turns = IVec2::new(signed(index), signed(index / side));
        let spacing = TAU / CASCADE_SIDES[cascade];
        let vector = turns.as_dvec2() * spacing;
        let band = cascade.checked_sub(1).map_or(spacing / 2.0, limit)..limit(cascade);
        let variance =
            if band.contains(&vector.length()) { spectrum.detail_density(vector) * spacing * spacing } else { 0.0 };
        // Phases do not depend on the wind, so tuning it only makes these waves grow and shrink.
        let phase = TAU * fastrand::Rng::with_seed((seed << 20) ^ index as u64).f64();
        Component {
            vector,
            amplitude: DVec2::from_angle(phase) * (2.0 * variance).sqrt(),
            frequency: Wave::frequency_of(vector.length(), gravity),
        }
    };
    (0..CASCADE_SIDES.len() * side * side).into_par_iter().map(component).collect()
}
