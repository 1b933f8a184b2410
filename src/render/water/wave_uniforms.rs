//! Packs the waves of a body of water, and of the bodies that it blends into, as uniforms for the surface's shader. A
//! `sea` is the index of one of those bodies. "Felt" waves are the long ones that feel the sea floor, and so shoal and
//! break.

use std::cmp::Ordering;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec4, UVec2, Vec2, Vec4};

use super::mesh::MAX_SEAS;
use crate::render::gl::{Format, Program, Texture};
use crate::render::shaders::{MAX_UNIFORM_WAVES, MAX_WAVES, flag};
use crate::water::{MAX_SHOALED_WAVES, Surf, Water, WaterBody, Wave, total_steepness};

/// The error in height, in metres, at which the search for the water over a vertex stops.
const HEIGHT_TOLERANCE: f64 = 3e-4;

/// A wave that feels the floor is shaded in each pixel, as in deep water, only if it is shorter than this.
const MAX_SHADED_WAVELENGTH: f64 = 14.0;

pub struct WaveUniforms {
    /// The waves that do not shoal, each with its body's index, the steepest first.
    plain: Vec<(usize, Wave)>,
    /// The index of the body that shoals, its waves that feel the floor, and its tide.
    surf: Option<(usize, Vec<Wave>, f64)>,
}

fn steeper_first((_, a): &(usize, Wave), (_, b): &(usize, Wave)) -> Ordering {
    (b.amplitude * b.wavenumber).total_cmp(&(a.amplitude * a.wavenumber))
}

impl WaveUniforms {
    pub fn of(water: &Water, bodies: &[Arc<WaterBody>], shoaling: Option<&(usize, Arc<Surf>)>) -> Self {
        let mut plain = Vec::new();
        let mut surf = None;
        for (sea, body) in bodies.iter().enumerate() {
            let mut waves = water.waves(body).into_owned();
            if let Some((_, field)) = shoaling.filter(|(shoaling, _)| *shoaling == sea) {
                let (mut felt, count) = field.swells_then_chop(&waves);
                waves = felt.split_off(count);
                surf = Some((sea, felt, field.tide(body.settings.level)));
            }
            plain.extend(waves.into_iter().filter(|wave| wave.amplitude > 0.0).map(|wave| (sea, wave)));
        }
        plain.sort_by(|(_, a), (_, b)| b.amplitude.total_cmp(&a.amplitude));
        plain.truncate(MAX_WAVES);
        plain.sort_by(steeper_first);
        Self { plain, surf }
    }

    pub fn flag(&self) -> &'static str {
        match self.surf.as_ref().map(|(_, felt, _)| felt.len()) {
            None => "",
            Some(..=2) => "FELT 2",
            Some(..=4) => "FELT 4",
            Some(_) => "FELT 8",
        }
    }

    pub fn texture_flag(&self) -> &'static str {
        flag("WAVE_TEXTURE", self.plain.len() > MAX_UNIFORM_WAVES)
    }

    /// Sets the uniforms. Each phase is worked out at `origin` in double precision, so waves are as exact far out as
    /// near. The texture that it may return must be kept until the drawing is done.
    pub fn apply(self, program: &Program, origin: DVec2, time: f64, shaded: usize) -> Option<Texture> {
        let Self { plain: mut waves, surf } = self;
        let phase = |wave: &Wave| wave.angle(origin, time).rem_euclid(TAU);

        // The steepest waves are shaded in each pixel, and the rest at each vertex. A third sea is not shaded.
        let felt = surf.iter().flat_map(|(sea, felt, _)| felt.iter().map(|wave| (*sea, *wave)));
        let short = felt.filter(|(_, wave)| wave.wavenumber > TAU / MAX_SHADED_WAVELENGTH);
        let mut steepest: Vec<(usize, Wave)> = waves.iter().copied().chain(short).filter(|(sea, _)| *sea < 2).collect();
        steepest.sort_by(steeper_first);
        steepest.truncate(shaded);
        let shading = |(sea, wave): &(usize, Wave)| {
            let vector = wave.direction * wave.wavenumber;
            let turns = vector.extend(phase(wave)).extend(wave.wavenumber) / TAU;
            [turns, (vector * wave.amplitude).extend(wave.sideways * wave.wavenumber).extend(*sea as f64)]
        };
        let mut shading: Vec<Vec4> = steepest.iter().flat_map(shading).map(|numbers| numbers.as_vec4()).collect();
        shading.resize(2 * shaded, Vec4::ZERO);
        let shaded_counts =
            [0, 1].map(|index| steepest.iter().filter(|it| it.0 == index && waves.contains(it)).count() as f32);

        waves.sort_by_cached_key(|(sea, _)| *sea);
        let seas: [Vec4; MAX_SEAS] = std::array::from_fn(|index| {
            let [first, end] = [index, index + 1].map(|limit| waves.partition_point(|(sea, _)| *sea < limit));
            let sum = |term: fn(&Wave) -> f64| waves[first..end].iter().map(|(_, wave)| term(wave)).sum::<f64>();
            let curvature = sum(|wave| wave.amplitude * wave.wavenumber.powi(2)).max(1e-9);
            DVec4::new(first as f64, end as f64, sum(|wave| wave.sideways), (2.0 * HEIGHT_TOLERANCE / curvature).sqrt())
                .as_vec4()
        });
        let numbers =
            |wave: &Wave| (wave.direction * wave.wavenumber).extend(phase(wave)).extend(wave.amplitude).as_vec4();
        let lean = |index: usize| waves.get(index).map_or(0.0, |(_, wave)| (wave.sideways / wave.wavenumber) as f32);
        let leans =
            (0..waves.len()).step_by(4).map(|first| Vec4::from_array([0, 1, 2, 3].map(|index| lean(first + index))));
        program
            .set("seas", seas.as_slice())
            .set("shaded_counts", Vec2::from(shaded_counts))
            .set("shaded_waves", shading.as_slice());

        let texture = upload(program, waves.iter().map(|(_, wave)| numbers(wave)).collect(), leans.collect());

        let Some((sea, felt, tide)) = surf else { return texture };
        let form = |wave: &Wave| {
            let is_unshaded = !steepest.contains(&(sea, *wave));
            Vec4::new((wave.sideways / wave.amplitude.max(1e-30)) as f32, is_unshaded.into(), 0.0, 0.0)
        };
        let padded = |of: &dyn Fn(&Wave) -> Vec4| -> [Vec4; MAX_SHOALED_WAVES] {
            std::array::from_fn(|index| felt.get(index).map_or(Vec4::ZERO, of))
        };
        let chop: Vec<Wave> = waves.iter().filter(|(of, _)| *of == sea).map(|(_, wave)| *wave).collect();
        let chop = DVec4::new(chop.iter().map(|wave| wave.amplitude).sum(), total_steepness(&chop), tide, 0.0);
        program
            .set("felt_waves", padded(&numbers).as_slice())
            .set("felt_forms", padded(&form).as_slice())
            .set("chop", chop.as_vec4())
            .set("surf_sea", sea)
            .set("chop_sea", seas[sea]);
        texture
    }
}

fn upload(program: &Program, waves: Vec<Vec4>, mut leans: Vec<Vec4>) -> Option<Texture> {
    if waves.len() <= MAX_UNIFORM_WAVES {
        program.set("waves", waves.as_slice()).set("leans", leans.as_slice());
        return None;
    }
    leans.resize(waves.len(), Vec4::ZERO);
    let texture = Texture::with_pixels(Format::Floats, UVec2::new(waves.len() as u32, 2), &[waves, leans].concat());
    program.texture("wave_texture", &texture);
    Some(texture)
}
