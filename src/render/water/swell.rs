//! The waves of a body and of those that it blends into, as uniforms.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec4, Vec2, Vec4};

use super::patch::MOST_SEAS;
use crate::render::gl::Program;
use crate::render::shaders::MOST_WAVES;
use crate::water::{Body, Water, Wave};

/// The error in height, in metres, at which the search for the water over a vertex stops.
const CLOSE_ENOUGH: f64 = 3e-4;

/// Each phase is worked out at `origin` in double precision, so waves are as exact far out as near.
pub fn apply_swell(program: &Program, water: &Water, bodies: &[Arc<Body>], origin: DVec2, shaded: usize) {
    let mut waves: Vec<(usize, Wave)> = Vec::new();
    for (sea, body) in bodies.iter().enumerate() {
        waves.extend(water.waves(body).iter().filter(|wave| wave.amplitude > 0.0).map(|wave| (sea, *wave)));
    }
    waves.sort_by(|(_, a), (_, b)| b.amplitude.total_cmp(&a.amplitude));
    waves.truncate(MOST_WAVES);
    let phase = |wave: &Wave| wave.angle(origin, water.time).rem_euclid(TAU);

    // The steepest waves are shaded in each pixel, and the rest at each vertex. A third sea is not shaded.
    waves.sort_by(|(_, a), (_, b)| (b.amplitude * b.wavenumber).total_cmp(&(a.amplitude * a.wavenumber)));
    let steepest: Vec<(usize, Wave)> = waves.iter().copied().filter(|(sea, _)| *sea < 2).take(shaded).collect();
    let shading = |(sea, wave): &(usize, Wave)| {
        let vector = wave.direction * wave.wavenumber;
        let turns = vector.extend(phase(wave)).extend(wave.wavenumber) / TAU;
        [turns, (vector * wave.amplitude).extend(wave.sideways * wave.wavenumber).extend(*sea as f64)]
    };
    let mut shading: Vec<Vec4> = steepest.iter().flat_map(shading).map(|numbers| numbers.as_vec4()).collect();
    shading.resize(2 * shaded, Vec4::ZERO);
    let shaded_counts = [0, 1].map(|index| steepest.iter().filter(|(sea, _)| *sea == index).count() as f32);

    waves.sort_by_key(|(sea, _)| *sea);
    let seas: [Vec4; MOST_SEAS] = std::array::from_fn(|index| {
        let [first, end] = [index, index + 1].map(|limit| waves.partition_point(|(sea, _)| *sea < limit));
        let sum = |term: fn(&Wave) -> f64| waves[first..end].iter().map(|(_, wave)| term(wave)).sum::<f64>();
        let curvature = sum(|wave| wave.amplitude * wave.wavenumber.powi(2)).max(1e-9);
        DVec4::new(first as f64, end as f64, sum(|wave| wave.sideways), (2.0 * CLOSE_ENOUGH / curvature).sqrt())
            .as_vec4()
    });
    let numbers = |wave: &Wave| (wave.direction * wave.wavenumber).extend(phase(wave)).extend(wave.amplitude).as_vec4();
    let lean = |index: usize| waves.get(index).map_or(0.0, |(_, wave)| (wave.sideways / wave.wavenumber) as f32);
    let leans =
        (0..waves.len()).step_by(4).map(|first| Vec4::from_array([0, 1, 2, 3].map(|index| lean(first + index))));
    program
        .set("seas", seas.as_slice())
        .set("shaded_counts", Vec2::from(shaded_counts))
        .set("waves", waves.iter().map(|(_, wave)| numbers(wave)).collect::<Vec<_>>().as_slice())
        .set("leans", leans.collect::<Vec<_>>().as_slice())
        .set("shaded_waves", shading.as_slice());
}
